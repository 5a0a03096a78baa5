//! `ingest`: a batch of conversation turns, in one transaction.

use std::collections::HashMap;

use super::commit::Appender;
use super::compare::first_in;
use super::screen::{self, Content};
use super::understand;
use super::vectors::Embedded;
use crate::record::{Body, Head};
use crate::storage::{Lookup, Snapshot};
use crate::store::{Call, DEFAULT_BRAIN};
use crate::text::hash_fields;
use crate::{Ingest, Ingested, Result, Turn};

struct Draft {
    body: Body,
    source: Option<Lookup>,
}

impl Draft {
    fn is_in(&self, snapshot: &Snapshot, head: &Head) -> Result<bool> {
        self.source.map_or(Ok(false), |source| Ok(first_in(snapshot, head, source)?.is_some()))
    }
}

pub(crate) fn ingest(call: &Call, mut request: Ingest) -> Result<Ingested> {
    let contents = screen::batch(&mut request)?;
    let turns = std::mem::take(&mut request.turns);
    let brain = request.brain.as_deref().unwrap_or(DEFAULT_BRAIN);
    let mut drafts = Vec::with_capacity(turns.len());
    let mut repeats = HashMap::new();
    for (turn, &content) in turns.into_iter().zip(&contents) {
        if content != Content::Echo {
            let said = call.local_time(turn.at, request.time_zone.as_deref())?;
            let source = source_lookup(&turn, &request, &mut repeats);
            drafts.push(Draft {
                body: understand::turn(turn, &request, content, &said, call.now),
                source,
            });
        }
    }
    let offered = drafts.len() as u32;
    let answer = |stored, notices| Ingested {
        stored,
        duplicates: offered - stored,
        skipped: contents.len() as u32 - offered,
        notices,
    };

    // Looking first spares the turns that are already there the model and the lock.
    let (head, drafts) = call.file.read(|snapshot| {
        let Some(head) = snapshot.head(brain)? else { return Ok((None, drafts)) };
        let mut new = Vec::new();
        for draft in drafts {
            if !draft.is_in(snapshot, &head)? {
                new.push(draft);
            }
        }
        Ok((Some(head), new))
    })?;
    if drafts.is_empty() {
        return Ok(answer(0, Vec::new()));
    }
    let bodies: Vec<_> = drafts.iter().map(|draft| &draft.body).collect();
    let embedded = Embedded::make(call, head.as_ref(), &bodies, request.defer_embedding)?;

    let (stored, head) = call.write(|edit| {
        let mut appender = Appender::new(call, edit, brain, &embedded)?;
        let mut stored = 0;
        for (index, draft) in drafts.into_iter().enumerate() {
            // The batch may repeat itself, or another process may be syncing the same source.
            if draft.is_in(appender.edit, appender.head())? {
                continue;
            }
            let entry = appender.append(draft.body, embedded.of(index))?;
            if let Some(source) = draft.source {
                appender.edit.enlist(source, 0, entry.address)?;
            }
            stored += 1;
        }
        Ok((stored, appender.finish()?))
    })?;
    Ok(answer(stored, embedded.follow_up(call, &head)))
}

/// A turn is known by its id, or else by its time. With neither, "yes" twice is two turns.
///
/// A whole session may share one time, so `repeats` counts the like turns that the batch has had.
fn source_lookup(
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
