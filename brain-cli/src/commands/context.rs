//! `brain context`.

use brain_core::{Context, Mode};
use clap::Args;

use super::flags::Filters;
use crate::failure::Result;
use crate::settings::Settings;
use crate::{input, output};

#[derive(Args)]
pub(crate) struct Arguments {
    /// What the conversation is about, or - for standard input. Without it, the block holds what
    /// was told and what is live
    query: Option<String>,
    /// The block's budget [default: 1000]
    #[arg(long, value_name = "N")]
    max_tokens: Option<u32>,
    /// fast (no model), balanced or deep (reranked) [default: balanced]
    #[arg(long)]
    mode: Option<Mode>,
    /// A brain to read. Repeat it to read several [default: self]
    #[arg(long, value_name = "NAME")]
    brain: Option<Vec<String>>,
    /// Read only this project's memories and those with no project
    #[arg(long)]
    project: Option<String>,
    #[command(flatten)]
    filters: Filters,
}

pub(super) fn run(arguments: Arguments, settings: &Settings) -> Result {
    let mut request = Context::new();
    request.query = arguments.query.map(input::text).transpose()?;
    request.max_tokens = arguments.max_tokens;
    request.mode = arguments.mode;
    request.brains = arguments.brain;
    request.project = arguments.project;
    request.filter = arguments.filters.into_filter();

    let store = settings.open_existing()?;
    let block = store.context(request)?;
    output::notices(&block.notices);
    output::answer(settings, &block, |page| block.text.lines().for_each(|line| page.line(line)))
}
