//! Work that no single write has to wait for.

mod backlog;
mod fill;

pub(crate) use backlog::Backlog;

use crate::store::{Call, check_brain_name};
use crate::{Compact, Compacted, Maintain, Maintained, Result};

/// Passages embedded between two commits.
const BATCH_PASSAGES: usize = 512;

pub(crate) fn maintain(call: &Call, request: Maintain) -> Result<Maintained> {
    request.brain.as_deref().map_or(Ok(()), check_brain_name)?;
    let read_heads = || {
        call.file.read(|snapshot| match &request.brain {
            Some(brain) => Ok(snapshot.head(brain)?.into_iter().collect()),
            None => snapshot.heads(),
        })
    };
    let takes_over = request.reembed == Some(true) || call.models.is_chosen();
    let (mut work, mut notices) = (Vec::new(), Vec::new());
    // The model is left alone, and not downloaded, unless there may be work for it.
    for head in read_heads()?.into_iter().filter(|head| takes_over || head.pending_vectors > 0) {
        match call.models.encoder_for(Some(&head).filter(|_| !takes_over)) {
            Ok(encoder) => {
                work.push((head.missing_vectors(encoder.identity()), head.name, encoder))
            }
            Err(cause) if head.pending_vectors > 0 => {
                notices.push(format!("No vectors were made: {cause}"))
            }
            Err(_) => {}
        }
    }
    notices.dedup();

    let total = work.iter().map(|(missing, ..)| *missing as usize).sum::<usize>();
    let mut embedded = 0;
    for (missing, brain, encoder) in work {
        // Bounded by what was missing at the start, since other writers may keep adding.
        let goal = embedded + missing;
        while embedded < goal {
            let Some(count) =
                fill::next_batch(call, &brain, &*encoder, takes_over, BATCH_PASSAGES)?
            else {
                break;
            };
            embedded += count;
            call.options.report("embedding", total.min(embedded as usize), total);
        }
    }
    let pending_vectors = read_heads()?.iter().map(|head| head.pending_vectors).sum();
    Ok(Maintained { embedded, pending_vectors, notices })
}

pub(crate) fn compact(call: &Call, _: Compact) -> Result<Compacted> {
    let bytes_before = call.file.size()?;
    call.file.rewrite()?;
    Ok(Compacted { bytes_before, bytes_after: call.file.size()? })
}
