//! The stored parts of a memory. Field order is the file format, and variants are only appended.

use serde::{Deserialize, Serialize};

use crate::{Kind, Layer, Privacy, Source, TimeRange, Timestamp};

/// Where a memory is stored. Rows count up within a brain, so they never leave the crate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address {
    pub(crate) brain: u32,
    pub(crate) row: u32,
}

impl Address {
    /// Another memory of the same brain.
    pub(crate) fn follow(self, link: &Link) -> Self {
        Self { row: link.row, ..self }
    }
}

/// What was written. It never changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Body {
    pub(crate) id: String,
    pub(crate) text: String,
    pub(crate) title: Option<String>,
    pub(crate) tags: Vec<String>,
    /// A JSON object. bincode cannot hold free-form values.
    pub(crate) metadata: Option<String>,
    pub(crate) kind: Kind,
    pub(crate) project: Option<String>,
    pub(crate) domain: Option<String>,
    pub(crate) circumstances: Option<String>,
    pub(crate) layer: Layer,
    pub(crate) source: Source,
    pub(crate) source_id: Option<String>,
    pub(crate) session: Option<String>,
    pub(crate) speaker: Option<String>,
    pub(crate) agent: Option<String>,
    pub(crate) extraction_method: Option<String>,
    pub(crate) evidence: Vec<Quote>,
    pub(crate) created_at: i64,
    pub(crate) event_time: Option<Period>,
    pub(crate) valid_from: i64,
    pub(crate) valid_until: Option<i64>,
    pub(crate) confidence: f64,
    pub(crate) importance: f64,
    pub(crate) key: Option<String>,
    pub(crate) privacy: Privacy,
    /// A message of a conversation, rather than a statement that stands alone.
    pub(crate) is_turn: bool,
    /// Fixed here so that words and vectors always mean the same pieces. A secret has none, which
    /// is what keeps it out of every index and away from every model.
    pub(crate) passages: Vec<Passage>,
}

impl Body {
    /// The time a memory is about: the one it speaks of, or else the instant it began to hold.
    pub(crate) fn period(&self) -> Period {
        self.event_time.unwrap_or(Period { start: self.valid_from, end: self.valid_from + 1 })
    }

    pub(crate) fn text_of(&self, passage: &Passage) -> &str {
        self.text.get(passage.start as usize..passage.end as usize).unwrap_or_default()
    }

    pub(crate) fn metadata(&self) -> serde_json::Value {
        let parsed = self.metadata.as_deref().and_then(|json| serde_json::from_str(json).ok());
        parsed.unwrap_or_else(|| serde_json::Map::new().into())
    }
}

/// A piece of a text, in bytes, that is indexed on its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Passage {
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) event_time: Option<Period>,
}

/// A stretch of time. The end is exclusive.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Period {
    pub(crate) start: i64,
    pub(crate) end: i64,
}

impl Period {
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

impl From<&TimeRange> for Period {
    fn from(range: &TimeRange) -> Self {
        Self { start: range.start.unix_micros(), end: range.end.unix_micros() }
    }
}

impl From<Period> for TimeRange {
    fn from(period: Period) -> Self {
        Self::new(
            Timestamp::from_unix_micros(period.start),
            Timestamp::from_unix_micros(period.end),
        )
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Quote {
    pub(crate) id: String,
    pub(crate) words: Option<String>,
}

/// Another memory of the same brain.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Link {
    pub(crate) row: u32,
    pub(crate) id: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Event {
    /// When the store learned of the change.
    pub(crate) at: i64,
    pub(crate) change: Change,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Change {
    /// Its successor is now this one, which holds from the given time.
    Superseded {
        by: Link,
        from: i64,
    },
    /// It has no successor any more.
    Reinstated,
    /// It is the successor of this one.
    Replaced(Link),
    /// It is no longer the successor of this one.
    Released(Link),
    /// It waits for the person, perhaps because it goes against their word.
    Held {
        against: Option<Link>,
    },
    /// The person said it too, so it is `told`.
    Confirmed,
    Retracted {
        reason: Option<String>,
    },
}

/// What changes too often to be worth an event.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counters {
    pub(crate) reinforcements: u32,
    pub(crate) last_reinforced_at: Option<i64>,
    pub(crate) accesses: u32,
    pub(crate) last_accessed_at: Option<i64>,
}
