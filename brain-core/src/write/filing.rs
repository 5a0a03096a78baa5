//! Enters a memory in the lookups by which later writes and reads will find it.

use super::restatement::{wording, wording_lookup};
use super::{guard, instructions, queue, stand_ins};
use crate::claims::{self, Attributes};
use crate::record::{Body, Change, Detail, Entry, Event, Reading, Saying, Step};
use crate::storage::{Edit, Lookup, rank_of};
use crate::text::hash_fields;
use crate::{Kind, Layer, Result, Status, TaskOutcome, names};

/// Files what never changes about a new memory.
pub(super) fn file(edit: &mut Edit, entry: &Entry, attributes: &Attributes) -> Result<()> {
    let (body, address) = (&entry.body, entry.address);
    if let Some(meeting) = body.detail.meeting() {
        edit.enlist(Lookup::contact(&meeting.contact), body.valid_from, address)?;
    }
    let listed = match &body.detail {
        Detail::Turn { .. } | Detail::Interaction(_) => return Ok(()),
        Detail::Procedure { .. } => Some((Lookup::Procedures, 0)),
        Detail::Agreement { .. } => Some((Lookup::Agreements, 0)),
        Detail::Budget { .. } => Some((Lookup::Budgets, 0)),
        Detail::StandIn { source, .. } => Some((Lookup::standing_in(source), 0)),
        Detail::HandOff { to } => Some((Lookup::handed_to(to), 0)),
        Detail::Outcome { action, outcome: TaskOutcome::Failure } => {
            Some((Lookup::failures(action), 0))
        }
        Detail::Reservation { budget, reserved_at, .. } => {
            Some((Lookup::ledger(budget), *reserved_at))
        }
        _ => body.engagement().map(|period| (Lookup::Timed, period.end)),
    };
    listed.map_or(Ok(()), |(lookup, rank)| edit.enlist(lookup, rank, address))?;
    edit.enlist(wording_lookup(body), 0, address)?;
    for quote in &body.evidence {
        edit.enlist(Lookup::citing(&quote.id), 0, address)?;
    }
    for (lookup, items) in [(Lookup::Stopped, &body.stopped), (Lookup::Urging, &body.urged)] {
        items.iter().try_for_each(|item| edit.enlist(lookup, guard::rank(body, item), address))?;
    }
    if let Some((slot, _)) = instructions::gist(body) {
        edit.enlist(slot, body.valid_from, address)?;
    }
    file_claims(edit, entry, attributes)
}

pub(super) fn file_claims(edit: &mut Edit, entry: &Entry, attributes: &Attributes) -> Result<()> {
    let (body, address) = (&entry.body, entry.address);
    for claim in &body.reading.claims {
        for name in names::named_in(claim) {
            edit.enlist(Lookup::entity(name), rank_of(&claim.attribute), address)?;
        }
    }
    if takes_slots(body) {
        for slot in slots(&body.reading, body, attributes) {
            edit.enlist(slot, body.valid_from, address)?;
        }
    }
    Ok(())
}

/// A noticed pattern neither replaces what was said nor is replaced by it.
pub(super) fn takes_slots(body: &Body) -> bool {
    !body.reading.claims.is_empty() && body.kind != Kind::Observation
}

/// The slots of `reading` in the project of `body`.
pub(super) fn slots(reading: &Reading, body: &Body, attributes: &Attributes) -> Vec<Lookup> {
    let project = hash_fields([body.project.as_deref()]);
    let mut slots: Vec<_> =
        reading.claims.iter().flat_map(|claim| claims::slots(claim, attributes)).collect();
    slots.sort_unstable();
    slots.dedup();
    slots.into_iter().map(|slot| Lookup::Slot(slot ^ project)).collect()
}

pub(super) fn corrected_lookup(evidence: &Body) -> Lookup {
    Lookup::Corrected(hash_fields([Some(&wording(&evidence.text))]))
}

/// Keeps every list that depends on a memory's status in step with it.
pub(crate) fn relist(edit: &mut Edit, entry: &Entry, now: i64) -> Result<()> {
    let address = entry.address;
    let is_replaced = matches!(entry.status(now), Status::Superseded | Status::Retracted);
    let is_closed = entry.steps.last().is_some_and(Step::is_closed);
    match entry.layer {
        Layer::Told => {
            let rank = (entry.body.importance * 1000.0) as i64;
            edit.set_listed(Lookup::Told, rank, address, !is_replaced && !is_closed)?;
        }
        Layer::Now => {
            let rank = entry.body.valid_until.unwrap_or(i64::MAX);
            edit.set_listed(Lookup::Live, rank, address, !entry.has_ended(now))?;
        }
        Layer::Learned => {}
    }
    // Only the last step can be new, so only the one before can still be listed.
    for (age, step) in entry.steps.iter().rev().take(2).enumerate().rev() {
        let list = if step.is_closed() { Lookup::ClosedLoops } else { Lookup::OpenLoops };
        edit.set_listed(list, step.due.unwrap_or(i64::MAX), address, age == 0 && !is_replaced)?;
    }
    queue::relist(edit, entry, now)?;
    stand_ins::question(edit, entry, now)?;
    mark_turns(edit, entry, now)
}

/// A turn is taken at its word until something it says no longer simply stands. Only then is it
/// linked to that, so that recalling any other turn reads nothing more.
pub(super) fn mark_turns(edit: &mut Edit, entry: &Entry, now: i64) -> Result<()> {
    let stands_as_said = entry.layer == entry.body.layer
        && entry.is_in_line()
        && entry.valid_until().is_none()
        && entry.challengers.is_empty();
    for quote in entry.body.evidence.iter().filter(|_| !stands_as_said) {
        if let Some((words, (_, address))) = quote.words.as_ref().zip(edit.locate(&quote.id)?) {
            mark_turn(edit, &edit.entry(address)?, words, entry, now)?;
        }
    }
    Ok(())
}

/// Notes that `words` of `turn` stand or fall with `memory`.
pub(super) fn mark_turn(
    edit: &mut Edit,
    turn: &Entry,
    words: &str,
    memory: &Entry,
    now: i64,
) -> Result<()> {
    let is_new = turn.body.is_turn()
        && turn.address.brain == memory.address.brain
        && turn.sayings.iter().all(|saying| saying.memory.row != memory.address.row);
    let Some(start) = turn.body.text.find(words).filter(|_| is_new) else { return Ok(()) };
    let bytes = start as u32..(start + words.len()) as u32;
    let change = Change::Says(Saying { memory: memory.link(), bytes });
    edit.append_event(turn.address, Event { at: now, change })
}
