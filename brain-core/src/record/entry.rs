//! A memory's state, derived from its events.

use super::{Address, Body, Change, Counters, Event, Link};
use crate::{Evidence, Json, Layer, Memory, Status, Timestamp};

/// Below this confidence a memory is `uncertain`.
const LEAST_SURE: f64 = 0.4;
/// How long an unused memory takes to lose half its activation.
const HALF_LIFE_DAYS: f64 = 30.0;

/// A body, and where its events have left it.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub(crate) address: Address,
    pub(crate) body: Body,
    /// The body's layer, unless the person has confirmed it.
    pub(crate) layer: Layer,
    /// What replaces it, and from when.
    pub(crate) successor: Option<(Link, i64)>,
    pub(crate) predecessors: Vec<Link>,
    pub(crate) is_held: bool,
    pub(crate) disputes: Option<Link>,
    pub(crate) is_retracted: bool,
    retraction_reason: Option<String>,
    updated_at: i64,
}

impl Entry {
    /// Plays the events that were known at `known_at`, or all of them.
    pub(crate) fn new(
        address: Address,
        body: Body,
        events: &[Event],
        known_at: Option<i64>,
    ) -> Self {
        let mut entry = Self {
            address,
            layer: body.layer,
            updated_at: body.created_at,
            body,
            successor: None,
            predecessors: Vec::new(),
            is_held: false,
            disputes: None,
            is_retracted: false,
            retraction_reason: None,
        };
        for event in events.iter().filter(|event| known_at.is_none_or(|known| event.at <= known)) {
            entry.updated_at = event.at;
            match event.change.clone() {
                Change::Superseded { by, from } => entry.successor = Some((by, from)),
                Change::Reinstated => entry.successor = None,
                Change::Replaced(link) => entry.predecessors.push(link),
                Change::Released(link) => entry.predecessors.retain(|other| *other != link),
                Change::Held { against } => (entry.is_held, entry.disputes) = (true, against),
                Change::Confirmed => entry.layer = Layer::Told,
                Change::Retracted { reason } => {
                    (entry.is_retracted, entry.retraction_reason) = (true, reason);
                }
            }
        }
        entry
    }

    pub(crate) fn link(&self) -> Link {
        Link { row: self.address.row, id: self.body.id.clone() }
    }

    /// Whether it has a place in a line of succession. Held and retracted memories stand aside.
    pub(crate) fn is_in_line(&self) -> bool {
        !self.is_held && !self.is_retracted
    }

    pub(crate) fn valid_until(&self) -> Option<i64> {
        let replaced_from = self.successor.as_ref().map(|(_, from)| *from);
        replaced_from.into_iter().chain(self.body.valid_until).min()
    }

    pub(crate) fn holds_at(&self, time: i64) -> bool {
        !self.is_retracted
            && self.body.valid_from <= time
            && self.valid_until().is_none_or(|until| time < until)
    }

    pub(crate) fn status(&self, time: i64) -> Status {
        if self.is_retracted {
            Status::Retracted
        } else if self.successor.as_ref().is_some_and(|(_, from)| *from <= time) {
            Status::Superseded
        } else if self.body.valid_until.is_some_and(|until| until <= time) {
            Status::Expired
        } else if self.disputes.is_some() {
            Status::Disputed
        } else if self.is_held || (self.body.confidence < LEAST_SURE && self.layer != Layer::Told) {
            Status::Uncertain
        } else {
            Status::Active
        }
    }

    /// Use makes a memory both stronger and slower to fade.
    fn activation(&self, counters: Counters, time: i64) -> f64 {
        let strength = 1.0
            + f64::from(counters.accesses).ln_1p()
            + 2.0 * f64::from(counters.reinforcements).ln_1p();
        let touched = counters.last_accessed_at.max(counters.last_reinforced_at);
        let idle = time - touched.unwrap_or(self.body.created_at);
        let idle_days = idle.max(0) as f64 / Timestamp::DAY as f64;
        strength / (strength + 1.0) * 0.5_f64.powf(idle_days / (HALF_LIFE_DAYS * strength))
    }

    /// The memory as a reader sees it at `time`.
    pub(crate) fn into_memory(self, brain: &str, counters: Counters, time: i64) -> Memory {
        let stamp = Timestamp::from_unix_micros;
        let (status, valid_until) = (self.status(time), self.valid_until());
        let activation = self.activation(counters, time);
        let body = self.body;
        Memory {
            metadata: Json(body.metadata()),
            id: body.id,
            text: body.text,
            title: body.title,
            tags: body.tags,
            kind: body.kind,
            project: body.project,
            domain: body.domain,
            circumstances: body.circumstances,
            brain: brain.to_owned(),
            layer: self.layer,
            source: body.source,
            source_id: body.source_id,
            session: body.session,
            speaker: body.speaker,
            agent: body.agent,
            extraction_method: body.extraction_method,
            evidence: (body.evidence.into_iter())
                .map(|quote| Evidence { id: quote.id, quote: quote.words })
                .collect(),
            created_at: stamp(body.created_at),
            updated_at: stamp(self.updated_at),
            event_time: body.event_time.map(Into::into),
            valid_from: stamp(body.valid_from),
            valid_until: valid_until.map(stamp),
            confidence: body.confidence,
            importance: body.importance,
            reinforcement_count: counters.reinforcements,
            last_reinforced_at: counters.last_reinforced_at.map(stamp),
            status,
            retraction_reason: self.retraction_reason,
            supersedes: self.predecessors.last().map(|link| link.id.clone()),
            superseded_by: self.successor.map(|(link, _)| link.id),
            disputes: self.disputes.map(|link| link.id),
            key: body.key,
            access_count: counters.accesses,
            last_accessed_at: counters.last_accessed_at.map(stamp),
            activation,
            privacy: body.privacy,
        }
    }
}
