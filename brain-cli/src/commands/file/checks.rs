//! `brain verify` and `brain rebuild`.

use brain_core::{Rebuild, Verify};

use crate::failure::{Failure, Result};
use crate::output::{self, count};
use crate::settings::Settings;

pub(crate) fn verify(settings: &Settings) -> Result {
    let report = settings.open_existing()?.verify(Verify::new())?;
    if report.scrub_pending {
        output::notice("Erased text may still be in the file's bytes; `brain compact` removes it");
    }
    output::answer(settings, &report, |page| {
        report.faults.iter().for_each(|fault| page.line(fault));
        page.line(match (report.ok, report.rebuild_repairs) {
            (true, _) => {
                format!("Checked {}. All is well.", count(report.memories, "memory", "memories"))
            }
            (_, true) => "The records are whole. Run `brain rebuild` to mend the index.".to_owned(),
            _ => "The records are damaged. Run `brain restore BACKUP --overwrite`.".to_owned(),
        });
    })?;
    if report.ok { Ok(()) } else { Err(Failure::Reported) }
}

pub(crate) fn rebuild(settings: &Settings) -> Result {
    let report = settings.open_existing()?.rebuild(Rebuild::new())?;
    output::answer(settings, &report, |page| {
        page.line(format!("Indexed {} anew.", count(report.memories, "memory", "memories")));
        if report.pending_vectors > 0 {
            let waiting = count(report.pending_vectors, "has", "have");
            page.line(format!("{waiting} no vector; `brain maintain` makes them."));
        }
    })
}
