//! `brain maintain` and `brain compact`, and the upkeep that follows a write.

use brain_core::{Compact, Maintain, Store};
use clap::Args;

use crate::failure::Result;
use crate::output::{self, count, size};
use crate::settings::{Model, Settings};

#[derive(Args)]
pub(crate) struct MaintainArguments {
    /// Maintain only this brain
    #[arg(long, value_name = "NAME")]
    brain: Option<String>,
    /// Let the default model replace vectors that another embedder made
    #[arg(long)]
    reembed: bool,
}

pub(super) fn maintain(arguments: MaintainArguments, settings: &Settings) -> Result {
    let mut request = Maintain::new().reembed(arguments.reembed);
    request.brain = arguments.brain;
    let report = settings.open_existing()?.maintain(request)?;
    output::notices(&report.notices);
    output::answer(settings, &report, |page| {
        let embedded = count(report.embedded, "memory", "memories");
        page.line(match report.pending_vectors {
            0 => format!("Embedded {embedded}."),
            left => format!("Embedded {embedded}; {} no vector.", count(left, "has", "have")),
        });
    })
}

pub(super) fn compact(settings: &Settings) -> Result {
    let report = settings.open_existing()?.compact(Compact::new())?;
    output::answer(settings, &report, |page| {
        let (before, after) = (size(report.bytes_before), size(report.bytes_after));
        page.line(format!("Compacted from {before} to {after}."));
    })
}

/// Embeds what earlier writes left without vectors. The core would do so on a background thread,
/// but this process is about to end. A write with notices had no model to do it with.
pub(super) fn finish_vectors(
    store: &Store,
    brain: Option<String>,
    notices: &[String],
    settings: &Settings,
) -> Result {
    if !notices.is_empty() || matches!(settings.model()?, Model::None) {
        return Ok(());
    }
    match store.maintain(Maintain::new().brain(brain.as_deref().unwrap_or("self"))) {
        Ok(report) => output::notices(&report.notices),
        // The write itself succeeded, and the exit code must say so.
        Err(error) => output::notice(&format!("Earlier memories still lack vectors: {error}")),
    }
    Ok(())
}
