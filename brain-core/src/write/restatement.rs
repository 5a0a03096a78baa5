//! Whether a write says again what a memory already says.

use unicode_normalization::UnicodeNormalization;

use crate::record::{Body, Entry, Head};
use crate::storage::{Lookup, Snapshot};
use crate::text::hash_fields;
use crate::{Layer, Privacy, Remember, Result};

/// How many memories with the same wording are checked, the newest first.
const SAME_WORDING_CHECKED: usize = 64;

pub(super) fn wording_lookup(body: &Body) -> Lookup {
    let wording = spelling(&body.text).to_lowercase();
    Lookup::Wording(hash_fields([Some(wording.as_str()), body.project.as_deref()]))
}

pub(super) fn has_same_words(a: &Body, b: &Body) -> bool {
    spelling(&a.text).to_lowercase() == spelling(&b.text).to_lowercase()
}

/// A text without the differences that never make a different statement.
fn spelling(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ").trim_end_matches(['.', '!', '。']).nfc().collect()
}

/// The memory that holds and already says all of this.
pub(super) fn find(
    snapshot: &Snapshot,
    head: &Head,
    request: &Remember,
    body: &Body,
) -> Result<Option<Entry>> {
    let same_wording = snapshot.look_up(head.number, wording_lookup(body), 0..=0)?;
    for address in same_wording.rev().take(SAME_WORDING_CHECKED) {
        let other = snapshot.entry(address?)?;
        // Another writer may have read the clock after this one, and still have committed first.
        let time = match body.valid_from == body.created_at {
            true => body.created_at.max(other.body.created_at),
            false => body.valid_from,
        };
        let takes_key = other.body.key.is_none() && other.successor.is_none();
        let keys_agree = takes_key || agrees(&body.key, &other.body.key);
        if other.holds_at(time) && keys_agree && adds_nothing(request, body, &other.body) {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

fn agrees<T: PartialEq>(given: &Option<T>, other: &Option<T>) -> bool {
    given.is_none() || given == other
}

/// Whether `other` has the same words and every detail that the request gives, so that nothing is
/// lost by not storing it. "I ran today" on two days is two memories.
fn adds_nothing(request: &Remember, body: &Body, other: &Body) -> bool {
    (body.layer == Layer::Now) == (other.layer == Layer::Now)
        && body.project == other.project
        && has_same_words(body, other)
        && agrees(&body.event_time, &other.event_time)
        && agrees(&request.kind, &Some(other.kind))
        && has_details_of(other, body)
}

fn has_details_of(body: &Body, other: &Body) -> bool {
    agrees(&other.title, &body.title)
        && agrees(&other.speaker, &body.speaker)
        && agrees(&other.metadata, &body.metadata)
        && agrees(&other.circumstances, &body.circumstances)
        && (body.layer == Layer::Now || agrees(&other.valid_until, &body.valid_until))
        && other.tags.iter().all(|tag| body.tags.contains(tag))
}

/// Whether saying a thing again changes something about it, which a stored body cannot do.
pub(super) fn needs_new_version(request: &Remember, body: &Body, same: &Entry) -> bool {
    let old = &same.body;
    let changes_audience = request.privacy.is_some_and(|_| body.privacy != old.privacy)
        || body.privacy > old.privacy.max(Privacy::Private)
        || !agrees(&body.domain, &old.domain);
    // A key's value may be a name in which case matters. A later start is kept, since a value from
    // between the two may yet arrive.
    let changes_value = body.key.is_some()
        && (old.key.is_none()
            || spelling(&body.text).chars().skip(1).ne(spelling(&old.text).chars().skip(1))
            || (request.valid_from.is_some() && body.valid_from != old.valid_from));
    let changes = changes_audience || changes_value;
    match (body.layer, same.layer) {
        (Layer::Now, _) => true,
        (Layer::Learned, Layer::Told) => false,
        // Confirming a guess would pass off whatever else it holds as the person's word.
        (Layer::Told, Layer::Learned) => {
            changes || same.is_held || old.privacy < body.privacy || !has_details_of(body, old)
        }
        _ => changes,
    }
}
