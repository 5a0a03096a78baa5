//! What the passing of time alone brings about: expiry and stale loops.

use super::run::Run;
use crate::record::{Entry, Head};
use crate::storage::{ALL_RANKS, Lookup, Snapshot};
use crate::write::{self, Writer};
use crate::{Chore, LoopState, Result, Timestamp};

/// A loop goes stale this long after it was last touched, or was due if that is later.
const STALE_AFTER: i64 = 30 * Timestamp::DAY;
const BATCH: usize = 1024;

/// Reads honour an expiry from its first moment. This takes what has expired off their lists.
pub(super) fn expire(run: &mut Run, head: &Head) -> Result<bool> {
    let now = run.call.now;
    let find = |snapshot: &Snapshot| {
        let live = snapshot.listed(head.number, Lookup::Live, i64::MIN..=now)?;
        let asked = snapshot.listed(head.number, Lookup::Pending, ALL_RANKS)?;
        let mut ended = select(live.chain(asked), |entry| Ok(entry.has_ended(now)))?;
        ended.sort_by_key(|entry| entry.address);
        ended.dedup_by_key(|entry| entry.address);
        Ok(ended)
    };
    treat(run, head, Chore::Expire, find, |writer, entry| write::relist(writer.edit(), entry, now))
}

pub(super) fn mark_stale(run: &mut Run, head: &Head) -> Result<bool> {
    let now = run.call.now;
    let find = |snapshot: &Snapshot| {
        select(snapshot.listed(head.number, Lookup::OpenLoops, ALL_RANKS)?, |entry| {
            let Some(last) = entry.steps.last().filter(|last| last.state != LoopState::Stale)
            else {
                return Ok(false);
            };
            let restated = snapshot.counters(entry.address)?.last_reinforced_at;
            let touched = Some(last.at).max(last.due).max(restated).unwrap_or(last.at);
            Ok(touched + STALE_AFTER <= now && !entry.has_ended(now))
        })
    };
    treat(run, head, Chore::MarkStale, find, |writer, entry| {
        write::mark_stale(writer.edit(), entry, now)
    })
}

fn select(
    entries: impl Iterator<Item = Result<Entry>>,
    is_due: impl Fn(&Entry) -> Result<bool>,
) -> Result<Vec<Entry>> {
    let chosen = entries.map(|entry| entry.and_then(|e| Ok(is_due(&e)?.then_some(e))));
    chosen.filter_map(Result::transpose).take(BATCH).collect()
}

/// Looks without the lock first, since there is seldom anything to do.
fn treat(
    run: &mut Run,
    head: &Head,
    chore: Chore,
    find: impl Fn(&Snapshot) -> Result<Vec<Entry>>,
    change: impl Fn(&mut Writer, &Entry) -> Result<()>,
) -> Result<bool> {
    if run.call.file.read(&find)?.is_empty() {
        return Ok(false);
    }
    run.write(head, |writer, _| {
        let entries = find(writer.edit())?;
        entries.iter().try_for_each(|entry| change(writer, entry))?;
        Ok([(chore, entries.into_iter().map(|entry| entry.body.id).collect())])
    })?;
    Ok(true)
}
