//! The chore of giving vectors to what lacks them.

use super::fill;
use super::run::Run;
use crate::record::Head;
use crate::{Chore, Result};

/// Passages embedded between two commits.
const BATCH_PASSAGES: usize = 512;

pub(super) fn fill(run: &mut Run, head: &Head) -> Result<bool> {
    let call = run.call;
    let takes_over = run.request.reembed == Some(true) || call.models.is_chosen();
    // The model is left alone, and not downloaded, unless there may be work for it.
    if !takes_over && head.pending_vectors == 0 {
        return Ok(false);
    }
    let encoder = match call.models.encoder_for(Some(head).filter(|_| !takes_over)) {
        Ok(encoder) => encoder,
        Err(cause) => {
            if head.pending_vectors > 0 {
                run.notice(format!("No vectors were made: {cause}"));
            }
            return Ok(false);
        }
    };
    let total = (run.report.embedded + head.missing_vectors(encoder.identity())) as usize;
    let batch = fill::next_batch(call, &head.name, &*encoder, takes_over, BATCH_PASSAGES)?;
    if let Some(count) = batch.filter(|count| *count > 0) {
        run.log(head, Chore::Embed, count)?;
        call.options.report("embedding", total.min(run.report.embedded as usize), total);
    }
    Ok(batch.is_some())
}
