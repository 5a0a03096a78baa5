//! What erasure leaves behind: hashes of sources, and a note that the file's bytes are not yet clean.

use super::lookups::Lookup;
use super::tables::{Edit, Snapshot, Table};
use crate::text::hash_fields;
use crate::{Error, Result};

/// A copy of the file never holds this row, so the rewrite that scrubs it also clears it.
pub(super) const UNSCRUBBED_KEY: &[u8] = b"unscrubbed";

/// Stands for a source that was erased from a brain. It outlasts the brain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tombstone(pub(crate) u64);

impl Tombstone {
    /// A note may be edited, so its id alone counts. A turn is not, and hosts reuse ids such as
    /// "1" from one conversation to the next, so its content counts too.
    pub(crate) fn new(brain: &str, (id, content): (u64, u64), is_turn: bool) -> Self {
        let source = format!("{id} {}", if is_turn { content } else { 0 });
        Self(hash_fields([Some(brain), Some(&source)]))
    }

    pub(crate) fn of_id(id: &str) -> Self {
        Self(hash_fields([Some(id)]))
    }

    /// A later brain of the same name is another.
    pub(crate) fn of_brain(name: &str, created_at: i64) -> Self {
        Self(hash_fields([Some(name), Some(&created_at.to_string()), None]))
    }

    fn key(self) -> Vec<u8> {
        [b"erased/", &self.0.to_be_bytes()[..]].concat()
    }
}

impl Snapshot<'_> {
    pub(crate) fn has_tombstone(&self, tombstone: Tombstone) -> Result<bool> {
        Ok(self.get(Table::Meta, &tombstone.key())?.is_some())
    }

    pub(crate) fn was_erased(&self, brain: &str, source: Lookup, is_turn: bool) -> Result<bool> {
        let Lookup::Source { id, content } = source else { return Ok(false) };
        self.has_tombstone(Tombstone::new(brain, (id, content), is_turn))
    }

    pub(crate) fn tombstones(&self) -> Result<impl Iterator<Item = Result<Tombstone>>> {
        let rows =
            self.range(Table::Meta, &Tombstone(0).key()[..]..=&Tombstone(u64::MAX).key()[..])?;
        Ok(rows.map(|row| {
            let hash = row?.0.last_chunk().copied();
            Ok(Tombstone(u64::from_be_bytes(hash.ok_or_else(|| Error::damaged("a short key"))?)))
        }))
    }

    pub(crate) fn needs_scrub(&self) -> Result<bool> {
        Ok(self.get(Table::Meta, UNSCRUBBED_KEY)?.is_some())
    }
}

impl Edit<'_> {
    pub(crate) fn put_tombstone(&mut self, tombstone: Tombstone) -> Result<()> {
        self.put(Table::Meta, &tombstone.key(), &[])
    }

    pub(crate) fn ask_for_scrub(&mut self) -> Result<()> {
        self.put(Table::Meta, UNSCRUBBED_KEY, &[])
    }
}
