//! `brain grants`.

use brain_core::{
    Disclosure, GiveGrant, GiveRelease, Grant, GrantList, Grants, Preview, Release, Revoke,
    Timestamp,
};
use clap::{Args, Subcommand};

use crate::commands::scope::OneBrain;
use crate::failure::Result;
use crate::output::{self, Page, day};
use crate::settings::Settings;

const EXAMPLES: &str = "\
Examples:
  brain grants --user ana
  brain grants give agent:shopper --user ana --read full --write true
  brain grants give agent:shopper --user ana --domain health --read summary
  brain grants preview agent:shopper --user ana
  brain grants revoke agent:shopper --user ana";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    brain: OneBrain,
}

#[derive(Subcommand)]
enum Action {
    /// Let an actor read or write
    Give {
        #[command(flatten)]
        holder: Holder,
        /// none, existence, summary or full [default: full, unless --write is given]
        #[arg(long, value_name = "LEVEL")]
        read: Option<Disclosure>,
        /// Whether they may write
        #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
        write: Option<bool>,
        /// When it ends [default: never]
        #[arg(long, value_name = "TIME")]
        expires_at: Option<Timestamp>,
    },
    /// Let an actor hear one sensitive memory, or a domain of them
    Release {
        #[command(flatten)]
        holder: Holder,
        /// The memory
        #[arg(long, required_unless_present = "domain")]
        id: Option<String>,
        /// When it ends [default: never]
        #[arg(long, value_name = "TIME")]
        expires_at: Option<Timestamp>,
    },
    /// Take back an actor's grants and releases
    Revoke(Holder),
    /// Show what an actor would see
    Preview {
        /// person:NAME or agent:NAME
        actor: String,
    },
}

#[derive(Args)]
struct Holder {
    /// person:NAME, agent:NAME, group:NAME or brain:NAME
    actor: String,
    /// Only this area of life [default: all]
    #[arg(long)]
    domain: Option<String>,
}

pub(crate) fn run(Arguments { action, brain }: Arguments, settings: &Settings) -> Result {
    if !matches!(action, None | Some(Action::Preview { .. })) {
        settings.require_owner("give or take back a right")?;
    }
    let brain = brain.name();
    let matrix = match action {
        None => {
            let mut request = Grants::new();
            request.brain = brain;
            settings.open_existing()?.grants(request)?
        }
        Some(Action::Revoke(Holder { actor, domain })) => {
            let mut request = Revoke::new(actor);
            (request.brain, request.domain) = (brain, domain);
            settings.open_existing()?.revoke(request)?
        }
        Some(Action::Give { holder, read, write, expires_at }) => {
            let mut request = GiveGrant::new(holder.actor);
            (request.brain, request.domain, request.expires_at) =
                (brain, holder.domain, expires_at);
            (request.read, request.write) = (read, write);
            let grant = settings.open()?.grant(request)?;
            return output::answer(settings, &grant, |page| describe_grant(page, &grant));
        }
        Some(Action::Release { holder, id, expires_at }) => {
            let mut request = GiveRelease::new(holder.actor);
            (request.brain, request.domain, request.expires_at) =
                (brain, holder.domain, expires_at);
            request.id = id;
            let release = settings.open_existing()?.release(request)?;
            return output::answer(settings, &release, |page| describe_release(page, &release));
        }
        Some(Action::Preview { actor }) => return preview(actor, brain, settings),
    };
    output::answer(settings, &matrix, |page| describe(page, &matrix))
}

fn preview(actor: String, brain: Option<String>, settings: &Settings) -> Result {
    let mut request = Preview::new(actor);
    request.brain = brain;
    let seen = settings.open_existing()?.preview(request)?;
    output::answer(settings, &seen, |page| page.previews(&seen.memories, "They see nothing."))
}

fn describe(page: &mut Page, matrix: &GrantList) {
    page.each(&matrix.grants, "No grants in this brain.", describe_grant);
    matrix.releases.iter().for_each(|release| describe_release(page, release));
}

fn describe_grant(page: &mut Page, grant: &Grant) {
    let Grant { actor, brain, .. } = grant;
    let read = grant.read.map(|level| format!("read {level}{}", until(grant.read_expires_at)));
    let write = grant.write.map(|may| {
        format!("{}{}", if may { "write" } else { "no write" }, until(grant.write_expires_at))
    });
    let rights = read.into_iter().chain(write).collect::<Vec<_>>().join(", ");
    let domain = grant.domain.as_deref().unwrap_or("every domain");
    page.line(format!("- {actor} in {brain}, {domain}: {rights}"));
}

fn describe_release(page: &mut Page, release: &Release) {
    let Release { actor, brain, id, domain, expires_at, .. } = release;
    let what = id.as_deref().or(domain.as_deref()).unwrap_or_default();
    page.line(format!("- {actor} in {brain}: may hear {what}{}", until(*expires_at)));
}

fn until(end: Option<Timestamp>) -> String {
    end.map(|time| format!(" until {}", day(time))).unwrap_or_default()
}
