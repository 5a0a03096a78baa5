//! The segments that a process holds in memory, kept in step with the file by each brain's head.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use super::builder::Builder;
use super::describe::{Description, describe};
use super::segment::Segment;
use crate::Result;
use crate::record::{Head, Partition};
use crate::storage::Snapshot;
use crate::sync::lock;

/// One brain's index at one revision.
pub(crate) struct BrainIndex {
    /// The file's generation, and the head's revision.
    version: (u64, u64),
    stored: Vec<Arc<Segment>>,
    tail: Vec<Arc<Segment>>,
    /// Kept so that the next revision analyses only its new memories.
    described: Vec<Arc<Description>>,
}

impl BrainIndex {
    pub(crate) fn segments(&self) -> impl Iterator<Item = &Arc<Segment>> {
        self.stored.iter().chain(&self.tail)
    }

    /// Takes from `other`, an index of the same brain, whatever has not changed.
    fn read(snapshot: &Snapshot, head: &Head, other: Option<&Self>) -> Result<Self> {
        let mut stored = Vec::with_capacity(head.segments.len());
        for info in &head.segments {
            let held = other.and_then(|other| other.stored.iter().find(|held| held.info == *info));
            stored.push(match held {
                Some(held) => Arc::clone(held),
                None => Arc::new(Segment::load(snapshot, head, info)?),
            });
        }

        let tail_rows = head.first_unfolded..head.next_row;
        let held = other.into_iter().flat_map(|other| &other.described);
        let mut described: Vec<_> = (held
            .skip_while(|memory| memory.address.row != tail_rows.start))
        .take(tail_rows.len())
        .cloned()
        .collect();
        for body in
            snapshot.bodies(head.number, tail_rows.start + described.len() as u32..tail_rows.end)?
        {
            let (address, body) = body?;
            described.push(Arc::new(describe(address, &body)));
        }
        let mut builders = BTreeMap::<&Partition, Builder>::new();
        for memory in described.iter().filter(|memory| !memory.passages.is_empty()) {
            builders.entry(&memory.partition).or_default().add_memory(memory);
        }
        let mut tail = Vec::new();
        for (partition, builder) in builders {
            tail.push(Arc::new(Segment::in_memory(
                head,
                builder.finish(snapshot, head, partition.clone())?,
            )));
        }
        Ok(Self { version: (snapshot.generation, head.revision), stored, tail, described })
    }

    fn bytes(&self) -> usize {
        let passages = self.described.iter().flat_map(|memory| &memory.passages);
        let described: usize = passages.map(|passage| 128 + size_of_val(&passage.terms[..])).sum();
        described + self.segments().map(|segment| segment.bytes()).sum::<usize>()
    }
}

struct Held {
    index: Arc<BrainIndex>,
    bytes: usize,
    last_used: u64,
}

#[derive(Default)]
struct Brains {
    held: HashMap<u32, Held>,
    bytes: usize,
    uses: u64,
}

pub(crate) struct IndexCache {
    brains: Mutex<Brains>,
    most_bytes: usize,
}

impl IndexCache {
    pub(crate) fn new(most_bytes: usize) -> Self {
        Self { brains: Mutex::default(), most_bytes }
    }

    pub(crate) fn clear(&self) {
        *lock(&self.brains) = Brains::default();
    }

    /// The index that matches `head` exactly. Loading happens outside the lock.
    pub(crate) fn get(&self, snapshot: &Snapshot, head: &Head) -> Result<Arc<BrainIndex>> {
        let held = lock(&self.brains).touch(head.number);
        let held = held.filter(|held| held.version.0 == snapshot.generation);
        if let Some(current) = held.as_ref().filter(|held| held.version.1 == head.revision) {
            return Ok(Arc::clone(current));
        }
        let index = Arc::new(BrainIndex::read(snapshot, head, held.as_deref())?);
        lock(&self.brains).keep(head.number, &index, self.most_bytes);
        Ok(index)
    }
}

impl Brains {
    fn touch(&mut self, brain: u32) -> Option<Arc<BrainIndex>> {
        self.uses += 1;
        let held = self.held.get_mut(&brain)?;
        held.last_used = self.uses;
        Some(Arc::clone(&held.index))
    }

    fn keep(&mut self, brain: u32, index: &Arc<BrainIndex>, most_bytes: usize) {
        // A reader on an older snapshot must not push out what a newer one loaded.
        if self.held.get(&brain).is_some_and(|held| held.index.version > index.version) {
            return;
        }
        let held = Held { index: Arc::clone(index), bytes: index.bytes(), last_used: self.uses };
        self.bytes += held.bytes;
        self.bytes -= self.held.insert(brain, held).map_or(0, |replaced| replaced.bytes);
        if self.bytes <= most_bytes {
            return;
        }
        // Makes room for many at once, since finding the oldest means a sort.
        let mut by_age: Vec<_> =
            self.held.iter().map(|(brain, held)| (held.last_used, *brain)).collect();
        by_age.sort_unstable();
        for (_, oldest) in by_age {
            let is_newest_and_fits = oldest == brain && self.bytes <= most_bytes;
            if self.bytes <= most_bytes / 8 * 7 || is_newest_and_fits {
                break;
            }
            self.bytes -= self.held.remove(&oldest).map_or(0, |held| held.bytes);
        }
    }
}
