//! A brain's own record: how far its rows, its index and its vectors have come.

use serde::{Deserialize, Serialize};

use super::{Address, Body};
use crate::Privacy;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Head {
    pub(crate) name: String,
    pub(crate) number: u32,
    pub(crate) created_at: i64,
    /// Rises with every change to the head.
    pub(crate) revision: u64,
    pub(crate) next_row: u32,
    /// How many rows have passages.
    pub(crate) searchable: u32,

    /// Rows from here on are the tail: in no segment yet, and indexed by each reader.
    pub(crate) first_unfolded: u32,
    pub(crate) tail_passages: u32,
    pub(crate) segments: Vec<SegmentInfo>,
    pub(crate) next_segment: u32,

    /// The one embedder whose vectors the brain holds.
    pub(crate) embedder: Option<String>,
    pub(crate) dimensions: u32,
    /// Every row before this has its vectors. With `pending_vectors`, it is the whole queue.
    pub(crate) first_unembedded: u32,
    pub(crate) pending_vectors: u32,
    /// Rises whenever rows that were already there gain or lose vectors.
    pub(crate) vector_revision: u32,

    /// How far maintenance has come: the first row that it has not looked at for repeats, offered
    /// to the chat model, or summarized. Each moves in the same commit as the work.
    pub(crate) first_unexamined: u32,
    pub(crate) first_unread: u32,
    pub(crate) first_unsummarized: u32,
    pub(crate) has_stale_profiles: bool,
}

impl Head {
    pub(crate) fn new(name: &str, number: u32, created_at: i64) -> Self {
        Self {
            name: name.to_owned(),
            number,
            created_at,
            revision: 0,
            next_row: 0,
            searchable: 0,
            first_unfolded: 0,
            tail_passages: 0,
            segments: Vec::new(),
            next_segment: 0,
            embedder: None,
            dimensions: 0,
            first_unembedded: 0,
            pending_vectors: 0,
            vector_revision: 0,
            first_unexamined: 0,
            first_unread: 0,
            first_unsummarized: 0,
            has_stale_profiles: false,
        }
    }

    /// Stands in for a brain that nothing has been written to. Its number is no brain's.
    pub(crate) fn unborn(name: &str) -> Self {
        Self::new(name, u32::MAX, 0)
    }

    /// Whether its vectors, if it has any, are from the embedder with this identity.
    pub(crate) fn goes_with(&self, embedder: &str) -> bool {
        self.embedder.as_deref().is_none_or(|own| own == embedder)
    }

    /// How many of its memories have no vector from that embedder.
    pub(crate) fn missing_vectors(&self, embedder: &str) -> u32 {
        if self.goes_with(embedder) { self.pending_vectors } else { self.searchable }
    }

    pub(crate) fn address(&self, row: u32) -> Address {
        Address { brain: self.number, row }
    }
}

/// The memories of a brain that are shown or hidden together. No segment mixes two partitions, so
/// a search can leave one out entirely, term statistics included.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Partition {
    pub(crate) domain: Option<String>,
    pub(crate) privacy: Privacy,
}

impl Partition {
    pub(crate) fn of(body: &Body) -> Self {
        Self { domain: body.domain.clone(), privacy: body.privacy }
    }
}

/// What is known of a segment without loading it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SegmentInfo {
    pub(crate) number: u32,
    pub(crate) partition: Partition,
    pub(crate) passages: u32,
    /// The passages' total length, for BM25.
    pub(crate) words: u64,
    pub(crate) first_row: u32,
    pub(crate) last_row: u32,
    pub(crate) term_buckets: u32,
    /// The head's `vector_revision` when the sign bits were last written.
    pub(crate) vector_revision: u32,
}
