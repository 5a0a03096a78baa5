//! `brain remember`.

use brain_core::{Json, Kind, Layer, Outcome, Privacy, Remember, Remembered, Timestamp};
use clap::Args;

use super::flags::{Tags, parse_json};
use super::upkeep::finish_vectors;
use crate::failure::Result;
use crate::settings::Settings;
use crate::{input, output};

const EXAMPLES: &str = "\
Examples:
  brain remember \"I live in Porto\" --key home --valid-from 2024-03-01
  brain remember \"At the airport until six\" --layer now
  brain remember - --kind procedural --project shop < deploy.md";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// What to remember, or - for standard input
    text: String,
    /// The brain to write to, made on first use [default: self]
    #[arg(long, value_name = "NAME")]
    brain: Option<String>,
    /// told, learned or now [default: told, or learned with --agent]
    #[arg(long)]
    layer: Option<Layer>,
    /// episodic, semantic, preference, procedural, contextual, commitment or observation
    #[arg(long)]
    kind: Option<Kind>,
    /// A slot with one current value. A new value supersedes the old
    #[arg(long)]
    key: Option<String>,
    /// The memory that this replaces
    #[arg(long, value_name = "ID")]
    supersedes: Option<String>,
    /// When it began to hold, such as 2024-03-09 or 2024-03-09T14:30:00Z [default: now]
    #[arg(long, value_name = "TIME")]
    valid_from: Option<Timestamp>,
    /// When it stops holding
    #[arg(long, value_name = "TIME")]
    valid_until: Option<Timestamp>,
    /// public, private, sensitive or secret [default: private]
    #[arg(long, value_name = "LEVEL")]
    privacy: Option<Privacy>,
    /// Its area of life, such as health
    #[arg(long)]
    domain: Option<String>,
    /// The project it belongs to
    #[arg(long)]
    project: Option<String>,
    #[command(flatten)]
    tags: Tags,
    /// Its id in the system it came from. The same id and text again write nothing
    #[arg(long, value_name = "ID")]
    source_id: Option<String>,
    /// The agent writing it
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Your own data, as a JSON object
    #[arg(long, value_name = "JSON", value_parser = parse_json)]
    metadata: Option<Json>,
    /// Say what would happen, and by which rule, but store nothing
    #[arg(long)]
    dry_run: bool,
}

pub(super) fn run(arguments: Arguments, settings: &Settings) -> Result {
    let mut request = Remember::new(input::text(arguments.text)?);
    request.brain = arguments.brain.clone();
    request.layer = arguments.layer;
    request.kind = arguments.kind;
    request.key = arguments.key;
    request.supersedes = arguments.supersedes;
    request.valid_from = arguments.valid_from;
    request.valid_until = arguments.valid_until;
    request.privacy = arguments.privacy;
    request.domain = arguments.domain;
    request.project = arguments.project;
    request.tags = arguments.tags.into_list();
    request.source_id = arguments.source_id;
    request.agent = arguments.agent;
    request.metadata = arguments.metadata;

    let store = settings.open()?;
    let remembered = store.remember(request.dry_run(arguments.dry_run))?;
    if arguments.dry_run {
        let Remembered { outcome, rule, .. } = remembered;
        let line = format!("Dry run: the outcome would be {outcome}, by the rule {rule}.");
        return output::answer(settings, &remembered, |page| page.line(line));
    }
    output::notices(&remembered.notices);
    output::answer(settings, &remembered, |page| {
        page.line(headline(&remembered));
        page.preview("  ", &remembered.memory);
    })?;
    finish_vectors(&store, arguments.brain, &remembered.notices, settings)
}

fn headline(Remembered { outcome, rule, memory, .. }: &Remembered) -> String {
    match (outcome, &memory.supersedes) {
        (Outcome::Stored, _) => "Stored:".to_owned(),
        (Outcome::Superseded, Some(old)) => format!("Stored in place of {old}:"),
        (Outcome::Reinforced, _) => "Already known, and reinforced:".to_owned(),
        (Outcome::Duplicate, _) => "Already known, so nothing changed:".to_owned(),
        (Outcome::Review, _) => format!("Stored, and waiting for review (rule {rule}):"),
        (outcome, _) => format!("{outcome}:"),
    }
}
