//! `brain get` and `brain history`.

use brain_core::{Get, History, Timestamp};
use clap::Args;

use crate::failure::Result;
use crate::output;
use crate::settings::Settings;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The memory's id
    id: String,
    /// Show it as the store knew it at this time
    #[arg(long, value_name = "TIME")]
    known_at: Option<Timestamp>,
}

pub(crate) fn get(arguments: Arguments, settings: &Settings) -> Result {
    let mut request = Get::new(arguments.id);
    request.known_at = arguments.known_at;
    let found = settings.open_existing()?.get(request)?;
    output::answer(settings, &found, |page| page.record(&found.memory))
}

pub(crate) fn history(arguments: Arguments, settings: &Settings) -> Result {
    let mut request = History::new(arguments.id);
    request.known_at = arguments.known_at;
    let versions = settings.open_existing()?.history(request)?;
    output::answer(settings, &versions, |page| {
        for (number, memory) in (1..).zip(&versions.memories) {
            page.excerpt(&format!("{number}. "), memory, &memory.text);
        }
    })
}
