//! Finds what the record already holds that bears on a write. It decides nothing.

use super::restatement;
use super::succession::{self, Place};
use super::understand::guard;
use crate::record::{Body, Entry, Head};
use crate::storage::{Lookup, Snapshot};
use crate::store::{Call, DEFAULT_BRAIN};
use crate::text::hash_fields;
use crate::{Error, Layer, Privacy, Remember, Result};

pub(super) struct Findings {
    pub(super) brain: String,
    pub(super) head: Option<Head>,
    /// The newcomer, with what it inherits from the memories it replaces or cites.
    pub(super) body: Body,
    /// The memory that this same source and content made before.
    pub(super) same_source: Option<Entry>,
    /// A memory that already says this.
    pub(super) restated: Option<Entry>,
    pub(super) place: Place,
}

pub(super) fn compare(
    call: &Call,
    snapshot: &Snapshot,
    request: &Remember,
    draft: &Body,
) -> Result<Findings> {
    let mut body = draft.clone();
    let named = request.supersedes.as_deref().map(|id| call.find(snapshot, id)).transpose()?;
    let brain = match (&request.brain, &named) {
        (Some(brain), Some((head, _))) if *brain != head.name => {
            return Err(Error::invalid("supersedes names a memory of another brain"));
        }
        (_, Some((head, _))) => head.name.clone(),
        (brain, None) => brain.clone().unwrap_or_else(|| DEFAULT_BRAIN.to_owned()),
    };
    let named = named.map(|(_, entry)| entry);
    if let Some(named) = &named {
        take_over(&mut body, request, &named.body)?;
    }
    check_evidence(call, snapshot, &mut body)?;

    let head = snapshot.head(&brain)?;
    let (mut same_source, mut restated, mut place) = (None, None, Place::default());
    if let Some(head) = &head {
        if let Some(lookup) = source_lookup(draft) {
            same_source = first_in(snapshot, head, lookup)?;
        }
        // A write that names what it replaces means to replace it.
        if named.is_none() {
            restated = restatement::find(snapshot, head, request, &body)?;
        }
        let reissued =
            restated.take_if(|same| restatement::needs_new_version(request, &body, same));
        place = succession::find_place(snapshot, head, &mut body, named.or(reissued))?;
    }
    inherit_protection(&mut body, request, &place);
    Ok(Findings { brain, head, body, same_source, restated, place })
}

/// Identifies a statement's source and content, as the request gave them.
pub(super) fn source_lookup(draft: &Body) -> Option<Lookup> {
    let privacy = draft.privacy.to_string();
    let content =
        [Some(&*draft.text), draft.project.as_deref(), draft.key.as_deref(), Some(&privacy)];
    let id = hash_fields([Some(draft.source_id.as_deref()?)]);
    Some(Lookup::Source { id, content: hash_fields(content) })
}

pub(super) fn first_in(snapshot: &Snapshot, head: &Head, lookup: Lookup) -> Result<Option<Entry>> {
    let address = snapshot.look_up(head.number, lookup, 0..=0)?.next().transpose()?;
    address.map(|address| snapshot.entry(address)).transpose()
}

/// What a write takes from the memory that it names.
fn take_over(body: &mut Body, request: &Remember, named: &Body) -> Result<()> {
    if (body.layer == Layer::Now) != (named.layer == Layer::Now) {
        return Err(Error::invalid("a `now` memory and a lasting one cannot supersede each other"));
    }
    if body.project.is_some() && body.project != named.project {
        return Err(Error::invalid("supersedes names a memory of another project"));
    }
    body.project.clone_from(&named.project);
    // A plan that has not begun can still be corrected.
    let is_undated = request.valid_from.is_none() && request.said_at.is_none();
    if is_undated && body.valid_until.is_none_or(|until| named.valid_from < until) {
        body.valid_from = body.valid_from.max(named.valid_from);
    }
    Ok(())
}

/// Evidence must exist and say what is quoted. What is derived is at least as private as it is.
fn check_evidence(call: &Call, snapshot: &Snapshot, body: &mut Body) -> Result<()> {
    let mut strictest = Privacy::Public;
    for quote in &body.evidence {
        let (_, cited) =
            call.find(snapshot, &quote.id).map_err(|error| error.within("evidence"))?;
        if quote.words.as_ref().is_some_and(|words| !cited.body.text.contains(words)) {
            return Err(Error::invalid(format!("evidence: {} does not hold the quote", quote.id)));
        }
        strictest = strictest.max(cited.body.privacy);
    }
    guard(body, strictest);
    Ok(())
}

/// A new value is as well guarded as the one before, unless the request says otherwise.
fn inherit_protection(body: &mut Body, request: &Remember, place: &Place) {
    let mut at_least = Privacy::Public;
    for neighbour in place.neighbours() {
        if body.domain.is_none() {
            body.domain.clone_from(&neighbour.body.domain);
        }
        if request.privacy.is_none() {
            at_least = at_least.max(neighbour.body.privacy);
        }
    }
    guard(body, at_least);
}
