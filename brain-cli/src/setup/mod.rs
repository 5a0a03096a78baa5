//! `brain setup`: connects an app to Brain by editing the app's own settings.

mod apps;
mod change;
mod json;
mod launch;
mod skill;
mod toml;

use brain_core::{Error, ErrorKind};
use clap::Args;
use serde::Serialize;

use self::apps::{App, Part};
use self::change::Change;
use self::launch::Launch;
use crate::failure::Result;
use crate::output::{self, Page};
use crate::settings::Settings;

const EXAMPLES: &str = "\
Examples:
  brain setup claude-code
  brain setup codex --dry-run
  brain setup cursor --file ~/work.brain --user ada
  brain setup claude-desktop --undo";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    app: App,
    /// Always use this person's brain [default: whoever `brain whoami` names at the time]
    #[arg(long, value_name = "ID")]
    user: Option<String>,
    /// Serve the reference memory server's nine tools in place of Brain's own
    #[arg(long)]
    compat: bool,
    /// Show the change, but write nothing
    #[arg(long)]
    dry_run: bool,
    /// Take Brain out of the app's settings. The memories stay
    #[arg(long, visible_alias = "remove")]
    undo: bool,
}

#[derive(Serialize)]
struct Report {
    dry_run: bool,
    changes: Vec<Change>,
}

pub(crate) fn run(arguments: Arguments, settings: &Settings) -> Result {
    let launch = Launch::new(&arguments, settings)?;
    // Every file is read before any is written, so that one that is refused leaves all as they were.
    let mut changes = Vec::new();
    for (path, part) in arguments.app.files()? {
        changes.extend(Change::plan(path, |text| edit(text, part, &launch, arguments.undo))?);
    }
    if !arguments.dry_run {
        changes.iter().try_for_each(Change::apply)?;
    }
    let report = Report { dry_run: arguments.dry_run, changes };
    output::answer(settings, &report, |page| describe(page, &report, &arguments))
}

/// What a file should hold, or `None` if there should be no file.
fn edit(text: &str, part: Part, launch: &Launch, undo: bool) -> brain_core::Result<Option<String>> {
    match (part, undo) {
        (Part::Hooks, false) => json::add_hooks(text, &launch.hook()).map(Some),
        (Part::Hooks, true) => json::remove_hooks(text).map(Some),
        (Part::JsonServer, false) => json::add_server(text, &launch.server()).map(Some),
        (Part::JsonServer, true) => json::remove_server(text).map(Some),
        (Part::TomlServer, false) => toml::add_server(text, &launch.server()).map(Some),
        (Part::TomlServer, true) => toml::remove_server(text).map(Some),
        (Part::Skill, false) => Ok(Some(skill::install(text))),
        (Part::Skill, true) => Ok(skill::remove(text)),
    }
}

fn describe(page: &mut Page, report: &Report, arguments: &Arguments) {
    for change in &report.changes {
        change.describe(page);
        page.line("");
    }
    let (app, name) = (arguments.app.title(), arguments.app.name());
    page.line(match (report.changes.is_empty(), arguments.undo) {
        (true, true) => format!("Nothing to undo: Brain is not set up for {app}."),
        (true, false) => format!("Nothing to change: Brain is already set up for {app}."),
        _ if report.dry_run => "Dry run: nothing was written.".to_owned(),
        (false, true) => format!("Brain is no longer set up for {app}. Its memories are kept."),
        (false, false) => format!(
            "Brain is set up for {app}, from its next start. To undo: brain setup {name} --undo"
        ),
    });
}

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidInput, cause.to_string())
}

fn name_is_taken() -> Error {
    invalid("it has a server called \"brain\" that runs another program; rename that one first")
}
