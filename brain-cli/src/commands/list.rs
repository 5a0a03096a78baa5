//! `brain list`.

use brain_core::List;
use clap::Args;

use super::flags::{Filters, Times};
use crate::failure::Result;
use crate::output;
use crate::settings::Settings;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The brain to list [default: self]
    #[arg(long, value_name = "NAME")]
    brain: Option<String>,
    /// List only this project's memories
    #[arg(long)]
    project: Option<String>,
    /// The page's size [default: 50]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Where the page before ended
    #[arg(long)]
    cursor: Option<String>,
    #[command(flatten)]
    times: Times,
    #[command(flatten)]
    filters: Filters,
}

pub(super) fn run(arguments: Arguments, settings: &Settings) -> Result {
    let mut request = List::new();
    request.brain = arguments.brain;
    request.limit = arguments.limit;
    request.cursor = arguments.cursor;
    request.as_of = arguments.times.as_of;
    request.known_at = arguments.times.known_at;
    request.include_history = arguments.times.include_history();
    request.filter = arguments.filters.into_filter();
    if arguments.project.is_some() {
        request.filter.get_or_insert_default().project = arguments.project;
    }

    let listed = settings.open_existing()?.list(request)?;
    output::answer(settings, &listed, |page| {
        if listed.memories.is_empty() {
            page.line("No memories.");
        }
        listed.memories.iter().for_each(|memory| page.preview("- ", memory));
        if let Some(cursor) = &listed.next {
            page.line("");
            page.line(format!("For more, add --cursor {cursor}"));
        }
    })
}
