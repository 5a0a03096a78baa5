//! Changes to a stored memory. Each is an event or a count, never an edit.

use super::{screen, succession};
use crate::record::{Change, Entry, Event};
use crate::storage::Edit;
use crate::store::Call;
use crate::{Error, OneMemory, Reinforce, Result, Retract, Status};

pub(crate) fn retract(call: &Call, request: Retract) -> Result<OneMemory> {
    let Retract { id, mut reason } = request;
    screen::label("reason", &mut reason)?;
    amend(call, &id, |edit, entry| withdraw(edit, entry, reason, call.now))
}

pub(super) fn withdraw(
    edit: &mut Edit,
    entry: &Entry,
    reason: Option<String>,
    now: i64,
) -> Result<()> {
    if entry.is_retracted {
        return Ok(());
    }
    succession::leave(edit, entry, now)?;
    record(edit, entry, Change::Retracted { reason }, now)
}

pub(crate) fn reinforce(call: &Call, request: Reinforce) -> Result<OneMemory> {
    amend(call, &request.id, |edit, entry| match entry.status(call.now) {
        status @ (Status::Superseded | Status::Expired | Status::Retracted) => {
            Err(Error::invalid(format!("{} is {status}, so it cannot be reinforced", request.id)))
        }
        _ => strengthen(edit, entry, call.now),
    })
}

fn amend(
    call: &Call,
    id: &str,
    change: impl FnOnce(&mut Edit, &Entry) -> Result<()>,
) -> Result<OneMemory> {
    call.write(|edit| {
        let (head, entry) = call.find(edit, id)?;
        change(edit, &entry)?;
        Ok(OneMemory { memory: call.show(edit, &head.name, edit.entry(entry.address)?, call.now)? })
    })
}

pub(super) fn strengthen(edit: &mut Edit, entry: &Entry, now: i64) -> Result<()> {
    edit.count(entry.address, |counters| {
        counters.reinforcements = counters.reinforcements.saturating_add(1);
        counters.last_reinforced_at = Some(now);
    })
}

/// Appends an event that may change whether the memory is current or `told`.
pub(super) fn record(edit: &mut Edit, entry: &Entry, change: Change, now: i64) -> Result<()> {
    edit.append_event(entry.address, Event { at: now, change })?;
    let changed = edit.entry(entry.address)?;
    succession::relist(edit, &changed, now)
}
