//! The medication guard: nothing urges on a person what is on record as stopped.
//!
//! It sees the whole brain: every project and layer, secrets, and guesses that wait for review.

use std::borrow::Cow;

use crate::care::{self, Item};
use crate::record::{Address, Body, Entry, Question};
use crate::storage::{ALL_RANKS, Edit, Lookup, Snapshot, rank_of};
use crate::write::settle::queue;
use crate::{Layer, Privacy, Result, Source, WriteRule};

/// A secret is listed without a word of it, so all secrets share one rank.
const SECRET_RANK: i64 = 0;

pub(crate) fn rank(body: &Body, item: &Item) -> i64 {
    if body.privacy == Privacy::Secret { SECRET_RANK } else { rank_of(&item.name) }
}

/// The memories that say to stop something that `reminder` urges.
pub(crate) fn cautions(
    snapshot: &Snapshot,
    brain: u32,
    reminder: &Body,
    now: i64,
) -> Result<Vec<Entry>> {
    let mut found = standing(snapshot, brain, Lookup::Stopped, &reminder.urged, now)?;
    found.retain(|caution| clash(&caution.body, reminder));
    Ok(found)
}

/// Whether the person has accepted `reminder` in spite of `caution`.
pub(crate) fn is_waived(reminder: &Entry, caution: &Entry) -> bool {
    let answered = reminder.review.as_ref().filter(|review| review.answer.is_some());
    answered.is_some_and(|review| review.question.against.contains(&caution.link()))
}

pub(crate) fn has_cautions(snapshot: &Snapshot, brain: u32) -> Result<bool> {
    Ok(snapshot.look_up(brain, Lookup::Stopped, ALL_RANKS)?.next().is_some())
}

/// Whether a memory that the guard could not hold urges something that is stopped: a turn, or the
/// person's reminder while the stop is only a guess.
pub(crate) fn is_cautioned(snapshot: &Snapshot, entry: &Entry, now: i64) -> Result<bool> {
    let brain = entry.address.brain;
    if (entry.body.urged.is_empty() && !entry.body.is_turn()) || !has_cautions(snapshot, brain)? {
        return Ok(false);
    }
    let mut body = Cow::Borrowed(&entry.body);
    if body.is_turn() {
        let anyones = |item| Item { person: None, ..item };
        body.to_mut().urged = care::urged(&entry.body.text).into_iter().map(anyones).collect();
    }
    Ok(cautions(snapshot, brain, &body, now)?.iter().any(|caution| !is_waived(entry, caution)))
}

fn is_persons_word(entry: &Entry) -> bool {
    entry.layer == Layer::Told || (entry.layer == Layer::Now && entry.body.source == Source::Manual)
}

/// Sends to review the reminders that a newly recorded `caution` speaks against.
pub(crate) fn hold_reminders(edit: &mut Edit, caution: &Entry, now: i64) -> Result<()> {
    if caution.has_ended(now) {
        return Ok(());
    }
    let brain = caution.address.brain;
    for reminder in standing(edit, brain, Lookup::Urging, &caution.body.stopped, now)? {
        // A guess cannot unsettle the person's word. This runs again if they accept it.
        let is_unconfirmed = caution.is_held() || !is_persons_word(caution);
        let is_out_of_reach = reminder.layer == Layer::Told && is_unconfirmed;
        let asked = reminder.question();
        if !is_out_of_reach
            && clash(&caution.body, &reminder.body)
            && asked.is_none_or(|question| question.rule != WriteRule::ReminderGuard)
        {
            hold(edit, &reminder, std::slice::from_ref(caution), now)?;
        }
    }
    Ok(())
}

/// For a memory that holds again, which the guard passed over while it did not.
pub(crate) fn meet_again(edit: &mut Edit, address: Address, now: i64) -> Result<()> {
    let entry = edit.entry(address)?;
    let cautions = cautions(edit, address.brain, &entry.body, now)?;
    if !cautions.is_empty() && !entry.has_ended(now) {
        hold(edit, &entry, &cautions, now)?;
    }
    hold_reminders(edit, &entry, now)
}

/// Holds a stored memory against `cautions`. It keeps any place that it was waiting for.
pub(crate) fn hold(edit: &mut Edit, reminder: &Entry, cautions: &[Entry], now: i64) -> Result<()> {
    let question = Question {
        rule: WriteRule::ReminderGuard,
        against: cautions.iter().map(Entry::link).collect(),
        replaces: reminder.question().map(|asked| asked.replaces.clone()).unwrap_or_default(),
    };
    queue::ask(edit, reminder, question, now)
}

fn standing(
    snapshot: &Snapshot,
    brain: u32,
    lookup: Lookup,
    items: &[Item],
    now: i64,
) -> Result<Vec<Entry>> {
    let mut found: Vec<Entry> = Vec::new();
    let ranks = items.iter().map(|item| rank_of(&item.name));
    for rank in ranks.chain(items.first().map(|_| SECRET_RANK)) {
        for entry in snapshot.listed(brain, lookup, rank..=rank)? {
            let entry = entry?;
            if !entry.has_ended(now) && found.iter().all(|known| known.address != entry.address) {
                found.push(entry);
            }
        }
    }
    Ok(found)
}

/// Where it is not plain whose drug it is, it is taken to be the same person's.
fn clash(caution: &Body, reminder: &Body) -> bool {
    let is_same = |stopped: &Item, urged: &Item| {
        let people = stopped.person.as_ref().zip(urged.person.as_ref());
        stopped.name == urged.name && people.is_none_or(|(a, b)| a == b)
    };
    caution.id != reminder.id
        && caution.stopped.iter().any(|a| reminder.urged.iter().any(|b| is_same(a, b)))
}
