//! Stores conversation turns and what is derived from them, in one transaction.

use std::collections::HashMap;

use jiff::ZonedDateTime;

use crate::access::actor;
use crate::record::{Address, Body, Entry, Head, Meeting};
use crate::storage::{Lookup, Snapshot};
use crate::store::{Call, DEFAULT_BRAIN, Rules};
use crate::text::hash_fields;
use crate::write::compare::clearance::Clearance;
use crate::write::compare::first_in;
use crate::write::screen::{self, Content};
use crate::write::settle::filing;
use crate::write::settle::vectors::Embedded;
use crate::write::settle::{Done, Writer};
use crate::write::understand;
use crate::write::understand::derive::{self, Excerpt};
use crate::{Ingest, Privacy, Result, Tense, Turn, names};

pub(crate) struct Said {
    pub(crate) body: Body,
    pub(crate) at: ZonedDateTime,
    pub(crate) source: Option<Lookup>,
    pub(crate) excerpts: Vec<Excerpt>,
}

impl Said {
    fn is_in(&self, snapshot: &Snapshot, head: &Head, clearance: &Clearance) -> Result<bool> {
        let Some(source) = self.source else { return Ok(false) };
        Ok(snapshot.was_erased(&head.name, source, true)?
            || first_in(snapshot, head, source, clearance)?.is_some())
    }
}

/// What a batch came to.
#[derive(Default)]
pub(crate) struct Stored {
    pub(crate) turns: Vec<Address>,
    pub(crate) derived: Vec<Done>,
    /// Turns that were there already, and turns that were only Brain's own words.
    pub(crate) duplicates: u32,
    pub(crate) skipped: u32,
}

/// `meetings` are those of the first turns. `answer` sees the record with the batch in it, even
/// in a dry run, and the notices come with its result.
pub(crate) fn store<T>(
    call: &Call,
    mut request: Ingest,
    meetings: Vec<Option<Meeting>>,
    answer: impl FnOnce(&Snapshot, &str, Stored) -> Result<T>,
) -> Result<(T, Vec<String>)> {
    request.agent = call.actor.and_then(actor::agent).map(str::to_owned).or(request.agent);
    let contents = screen::batch(&mut request)?;
    let turns = std::mem::take(&mut request.turns);
    let brain = request.brain.as_deref().unwrap_or(DEFAULT_BRAIN);
    let (mut batch, mut repeats, mut meetings) = (Vec::new(), HashMap::new(), meetings.into_iter());
    for (turn, &content) in turns.into_iter().zip(&contents) {
        let meeting = meetings.next().flatten().or_else(|| meeting_with(&turn, &request));
        if content != Content::Echo {
            let at = call.local_time(turn.at, request.time_zone.as_deref())?;
            let source = source_lookup(&turn, &request, &mut repeats);
            let body = understand::turn(turn, meeting, &request, content, &at, call.now);
            batch.push(Said { body, at, source, excerpts: Vec::new() });
        }
    }
    let (offered, skipped) = (batch.len() as u32, (contents.len() - batch.len()) as u32);

    // Looking first spares the turns that are already there the model and the lock.
    let (head, rules, mut batch) = call.file.read(|snapshot| {
        let (head, mut new) = (snapshot.head(brain)?, Vec::new());
        let known = head.clone().unwrap_or_else(|| Head::unborn(brain));
        let clearance = Clearance::read(call, snapshot, &known)?;
        for said in batch {
            clearance.rights.check_write(&said.body)?;
            if !said.is_in(snapshot, &known, &clearance)? {
                new.push(said);
            }
        }
        Ok((head, Rules::read(snapshot)?, new))
    })?;
    if batch.is_empty() {
        let stored = Stored { duplicates: offered, skipped, ..Stored::default() };
        return Ok((call.file.read(|snapshot| answer(snapshot, brain, stored))?, Vec::new()));
    }
    for Said { body, at, excerpts, .. } in
        batch.iter_mut().filter(|_| request.derive != Some(false))
    {
        *excerpts = derive::excerpts(body, request.domain.as_ref(), at, &rules.attributes)?;
    }
    let is_dry_run = request.dry_run == Some(true);
    let bodies: Vec<_> = batch.iter().map(|said| &said.body).filter(|_| !is_dry_run).collect();
    let embedded = Embedded::make(call, head.as_ref(), &bodies, request.defer_embedding)?;

    let (answer, head) = call.write_unless(is_dry_run, |edit| {
        let mut writer = Writer::with_vectors(call, &rules, edit, brain, &embedded)?;
        let mut stored = add_all(&mut writer, batch, &embedded)?;
        (stored.duplicates, stored.skipped) = (offered - stored.turns.len() as u32, skipped);
        let head = writer.finish()?;
        Ok((answer(edit, brain, stored)?, head))
    })?;
    Ok((answer, if is_dry_run { Vec::new() } else { embedded.follow_up(call, &head) }))
}

/// A speaker with a name is a contact.
pub(crate) fn meeting_with(turn: &Turn, batch: &Ingest) -> Option<Meeting> {
    let speaker = turn.speaker.as_deref().filter(|_| batch.derive != Some(false));
    let is_person = !names::is_software(speaker, batch.agent.as_deref());
    let contact = names::voice(speaker, DEFAULT_BRAIN).filter(|_| is_person)?.to_owned();
    Some(Meeting { contact, name: None, contact_type: None, outcome: None })
}

pub(crate) fn add_all(
    writer: &mut Writer,
    mut batch: Vec<Said>,
    embedded: &Embedded,
) -> Result<Stored> {
    guard_replies(&mut batch);
    let (mut stored, mut last_said) = (Stored::default(), 0);
    for (index, said) in batch.into_iter().enumerate() {
        // The batch may repeat itself, or another process may be syncing the same source.
        if said.is_in(writer.rows.edit, &writer.rows.head, &writer.clearance)? {
            continue;
        }
        let turn = writer.add(said.body, embedded.of(index))?;
        stored.turns.push(turn.address);
        if let Some(source) = said.source {
            writer.edit().enlist(source, 0, turn.address)?;
        }
        if names::is_software(turn.body.speaker.as_deref(), turn.body.agent.as_deref()) {
            mark_echoes(writer, &turn, &stored.derived[last_said..])?;
        }
        last_said = stored.derived.len();
        for excerpt in said.excerpts {
            stored.derived.extend(writer.add_excerpt(&turn, excerpt)?);
        }
    }
    Ok(stored)
}

/// An answer about health or money repeats the matter in words that no rule would know.
fn guard_replies(batch: &mut [Said]) {
    for at in 1..batch.len() {
        let [Said { body: before, .. }, Said { body: reply, .. }] = &mut batch[at - 1..=at] else {
            continue;
        };
        if before.is_guarded()
            && !reply.is_guarded()
            && before.session == reply.session
            && names::is_software(reply.speaker.as_deref(), reply.agent.as_deref())
        {
            reply.domain.clone_from(&before.domain);
            understand::protect(reply, Privacy::Sensitive);
        }
    }
}

/// "Noted, 40 euros" goes out of date with the price that it repeats.
fn mark_echoes(writer: &mut Writer, reply: &Entry, just_said: &[Done]) -> Result<()> {
    let (now, edit) = (writer.call.now, writer.edit());
    let lowered = reply.body.text.to_ascii_lowercase();
    for done in just_said {
        let said = edit.entry(done.address)?;
        let lasting = said.body.reading.claims.iter().filter(|claim| claim.tense == Tense::Present);
        let values = lasting.map(|claim| claim.value.to_ascii_lowercase());
        let echo = values.filter(|value| value.len() > 1).find_map(|value| {
            lowered.find(&value).map(|start| &reply.body.text[start..start + value.len()])
        });
        if let Some(words) = echo {
            filing::mark_turn(edit, reply, words, &said, now)?;
        }
    }
    Ok(())
}

/// A turn is known by its id, or else by its time. With neither, "yes" twice is two turns.
///
/// A whole session may share one time, so `repeats` counts the like turns that the batch has had.
pub(crate) fn source_lookup(
    turn: &Turn,
    batch: &Ingest,
    repeats: &mut HashMap<(i64, u64), u32>,
) -> Option<Lookup> {
    let content = hash_fields([
        Some(turn.text.as_str()),
        batch.project.as_deref(),
        turn.session.as_deref(),
        turn.speaker.as_deref(),
    ]);
    let id = match (&turn.id, turn.at) {
        (Some(id), _) => hash_fields([Some(id.as_str())]),
        (None, at) => {
            let at = at?.unix_micros();
            let repeat = repeats.entry((at, content)).and_modify(|count| *count += 1).or_default();
            hash_fields([None, Some(format!("{at} {repeat}").as_str())])
        }
    };
    Some(Lookup::Source { id, content })
}
