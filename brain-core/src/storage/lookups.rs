//! Exact ways to find a memory. All of them can be derived again from the records.
//!
//! They share one table, so that a write touches few trees. Keys hold hashes, never text.

use super::rows::last_u32;
use super::tables::{Edit, Snapshot, Table};
use crate::record::{Address, Head};
use crate::{Error, Result};

/// An ordered list of a brain's rows. Each row in it has a rank, which orders it.
#[derive(Clone, Copy)]
pub(crate) enum Lookup {
    /// What came from one source with one content.
    Source { id: u64, content: u64 },
    /// The statements with one wording.
    Wording(u64),
    /// The values of one key, ranked by `valid_from`.
    Key(u64),
    /// Current `told` memories, ranked by importance.
    Told,
    /// Current `now` memories, ranked by expiry.
    Live,
}

const ID_TAG: u8 = 0;

impl Lookup {
    fn key(self, brain: u32, rank: i64, row: u32) -> Vec<u8> {
        let (tag, hashes) = match self {
            Self::Source { id, content } => (1, &[id, content][..]),
            Self::Wording(hash) => (2, &[hash][..]),
            Self::Key(hash) => (3, &[hash][..]),
            Self::Told => (4, &[][..]),
            Self::Live => (5, &[][..]),
        };
        let mut key = Vec::with_capacity(33);
        key.push(tag);
        key.extend(brain.to_be_bytes());
        key.extend(hashes.iter().flat_map(|hash| hash.to_be_bytes()));
        // Flipping the sign bit makes the bytes sort as the numbers do.
        key.extend((rank ^ i64::MIN).to_be_bytes());
        key.extend(row.to_be_bytes());
        key
    }
}

fn id_key(id: &str) -> Vec<u8> {
    [&[ID_TAG], id.as_bytes()].concat()
}

impl Snapshot<'_> {
    /// Where the memory with this id is, and its brain.
    pub(crate) fn locate(&self, id: &str) -> Result<Option<(Head, Address)>> {
        let Some(value) = self.get(Table::Lookups, &id_key(id))? else {
            return Ok(None);
        };
        let row = last_u32(&value)?;
        let name = str::from_utf8(&value[..value.len() - 4]).map_err(Error::damaged)?;
        let head = self.head(name)?.ok_or_else(|| Error::damaged("a brain is missing"))?;
        let address = head.address(row);
        Ok(Some((head, address)))
    }

    /// The rows of a lookup with a rank in `ranks`, by rank and then by age.
    pub(crate) fn look_up(
        &self,
        brain: u32,
        lookup: Lookup,
        ranks: std::ops::RangeInclusive<i64>,
    ) -> Result<impl DoubleEndedIterator<Item = Result<Address>>> {
        let first = lookup.key(brain, *ranks.start(), 0);
        let last = lookup.key(brain, *ranks.end(), u32::MAX);
        let rows = self.range(Table::Lookups, &first[..]..=&last[..])?;
        Ok(rows.map(move |row| Ok(Address { brain, row: last_u32(&row?.0)? })))
    }
}

impl Edit<'_> {
    pub(crate) fn register_id(&mut self, id: &str, brain: &str, row: u32) -> Result<()> {
        self.put(Table::Lookups, &id_key(id), &[brain.as_bytes(), &row.to_be_bytes()].concat())
    }

    pub(crate) fn enlist(&mut self, lookup: Lookup, rank: i64, address: Address) -> Result<()> {
        self.put(Table::Lookups, &lookup.key(address.brain, rank, address.row), &[])
    }

    pub(crate) fn delist(&mut self, lookup: Lookup, rank: i64, address: Address) -> Result<()> {
        let key = lookup.key(address.brain, rank, address.row);
        self.delete(Table::Lookups, &key[..]..=&key[..])
    }
}
