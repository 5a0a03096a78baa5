//! `reviews`: what waits for the person, with all that they need to answer.

use super::scope::Scope;
use super::view::{Brains, View, brain_names};
use crate::record::Entry;
use crate::storage::{ALL_RANKS, Lookup};
use crate::store::Call;
use crate::{Error, Memory, Result, Review, ReviewQueue, Reviews, Timestamp, limits};

pub(crate) fn reviews(call: &Call, request: Reviews) -> Result<ReviewQueue> {
    let size = limits::result_count(request.limit, limits::DEFAULT_RESULTS)?;
    let brains = brain_names(request.brain, None)?;
    View::with(call, Brains::Named(&brains), &Scope::new(call, None), |view| {
        let last_shown = request.cursor.as_deref().map(|id| view.find(id)).transpose();
        let last_shown = last_shown
            .map_err(|_| Error::invalid("cursor is not from a page of this queue"))?
            .map(|entry| entry.address);
        let mut entries = pending(view).collect::<Result<Vec<_>>>()?;
        let pending = entries.len() as u32;
        for entry in view
            .listed(Lookup::Resolved, ALL_RANKS)
            .filter(|_| request.include_resolved == Some(true))
        {
            entries.push(entry?);
        }
        entries.retain(|entry| last_shown.is_none_or(|last| entry.address > last));
        entries.sort_by_key(|entry| entry.address);
        entries.dedup_by_key(|entry| entry.address);
        let next = entries.get(size - 1).filter(|_| entries.len() > size);
        let next = next.map(|last| last.body.id.clone());
        let items = entries.into_iter().take(size).filter_map(|e| review(view, e).transpose());
        Ok(ReviewQueue { items: items.collect::<Result<_>>()?, pending, next })
    })
}

/// The memories whose question still needs an answer.
pub(super) fn pending<'v>(view: &'v View) -> impl Iterator<Item = Result<Entry>> + 'v {
    let waits = |entry: &Entry| entry.is_pending(view.scope.now);
    view.listed(Lookup::Pending, ALL_RANKS).filter(move |entry| entry.as_ref().map_or(true, waits))
}

fn review(view: &View, entry: Entry) -> Result<Option<Review>> {
    let Some(state) = entry.review.clone() else { return Ok(None) };
    let mut others = Vec::new();
    for link in &state.question.against {
        others.extend(view.entry(entry.address.follow(link))?.map(|it| view.show(it)).transpose()?);
    }
    let memory = view.show(entry)?;
    let mut evidence: Vec<Memory> = Vec::new();
    for cited in [&memory].into_iter().chain(&others).flat_map(|side| &side.evidence) {
        if evidence.iter().all(|known| known.id != cited.id) {
            evidence.extend(view.cited(&cited.id)?);
        }
    }
    Ok(Some(Review {
        id: memory.id.clone(),
        rule: state.question.rule,
        memory,
        others,
        evidence,
        raised_at: Timestamp::from_unix_micros(state.raised_at),
        resolution: state.answer.map(|(resolution, _)| resolution),
        note: state.note,
        resolved_at: state.answer.map(|(_, at)| Timestamp::from_unix_micros(at)),
    }))
}
