//! The one way from a read to the record. Whatever a reader is shown has come through here.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::scope::Scope;
use crate::index::Segment;
use crate::record::{Address, Counters, Entry, Head};
use crate::storage::{Lookup, Snapshot};
use crate::store::{Call, DEFAULT_BRAIN, check_brain_name};
use crate::{Error, Memory, Result, limits};

/// Some brains at one commit, seen within a scope.
pub(super) struct View<'v> {
    call: &'v Call<'v>,
    pub(super) snapshot: &'v Snapshot<'v>,
    pub(super) scope: &'v Scope,
    pub(super) heads: Vec<Head>,
}

/// The brains that a request names.
pub(super) fn brain_names(
    brain: Option<String>,
    brains: Option<Vec<String>>,
) -> Result<Vec<String>> {
    let mut names = match (brain, brains) {
        (Some(_), Some(_)) => return Err(Error::invalid("give brain or brains, not both")),
        (None, Some(names)) => names,
        (brain, None) => vec![brain.unwrap_or_else(|| DEFAULT_BRAIN.to_owned())],
    };
    limits::check("brains", names.len(), limits::LIST_ITEMS, "items")?;
    names.iter().try_for_each(|name| check_brain_name(name))?;
    names.sort_unstable();
    names.dedup();
    Ok(names)
}

/// Which brains a view is of.
#[derive(Clone, Copy)]
pub(super) enum Brains<'a> {
    /// A name that nothing was written to is an empty brain.
    Named(&'a [String]),
    /// The one that holds the memory with this id.
    Holding(&'a str),
    All,
}

impl View<'_> {
    pub(super) fn with<T>(
        call: &Call,
        brains: Brains,
        scope: &Scope,
        work: impl FnOnce(&View) -> Result<T>,
    ) -> Result<T> {
        call.file.read(|snapshot| {
            let heads = match brains {
                Brains::Named(names) => {
                    let heads = names.iter().filter_map(|name| snapshot.head(name).transpose());
                    heads.collect::<Result<_>>()?
                }
                Brains::Holding(id) => vec![call.find(snapshot, id)?.0],
                Brains::All => snapshot.heads()?,
            };
            work(&View { call, snapshot, scope, heads })
        })
    }

    /// The parts of a brain's index that the reader may search.
    pub(super) fn segments(&self, head: &Head) -> Result<Vec<Arc<Segment>>> {
        Ok(self.call.indexes.get(self.snapshot, head)?.segments().cloned().collect())
    }

    /// A memory as it was known at the scope's time.
    pub(super) fn entry(&self, address: Address) -> Result<Entry> {
        let (body, events) = (self.snapshot.body(address)?, self.snapshot.events(address)?);
        Ok(Entry::new(address, body, &events, self.scope.known_at))
    }

    /// Every memory of a brain before the row `end`, in the order they were recorded.
    pub(super) fn entries(
        &self,
        head: &Head,
        end: u32,
    ) -> Result<impl DoubleEndedIterator<Item = Result<Entry>>> {
        Ok(self.snapshot.bodies(head.number, 0..end)?.map(|stored| {
            let (address, body) = stored?;
            Ok(Entry::new(address, body, &self.snapshot.events(address)?, self.scope.known_at))
        }))
    }

    pub(super) fn find(&self, id: &str) -> Result<Entry> {
        let (head, found) = self.call.find(self.snapshot, id)?;
        let entry = self.entry(found.address)?;
        let is_in_view = self.heads.contains(&head) && self.scope.knows(&entry);
        is_in_view.then_some(entry).ok_or_else(|| Call::not_found(id))
    }

    /// The memories of one of a brain's lists that are in the scope's project, by rank.
    pub(super) fn listed_in(
        &self,
        head: &Head,
        lookup: Lookup,
        ranks: RangeInclusive<i64>,
    ) -> impl DoubleEndedIterator<Item = Result<Entry>> {
        let (addresses, failure) = match self.snapshot.look_up(head.number, lookup, ranks) {
            Ok(addresses) => (Some(addresses), None),
            Err(error) => (None, Some(Err(error))),
        };
        let entries = addresses.into_iter().flatten().chain(failure).map(|at| self.entry(at?));
        entries.filter(|entry| entry.as_ref().map_or(true, |entry| self.scope.is_of_project(entry)))
    }

    /// As `listed_in`, for each brain in turn.
    pub(super) fn listed(
        &self,
        lookup: Lookup,
        ranks: RangeInclusive<i64>,
    ) -> impl DoubleEndedIterator<Item = Result<Entry>> {
        self.heads.iter().flat_map(move |head| self.listed_in(head, lookup, ranks.clone()))
    }

    /// A memory that one in view cites. It may be of any brain.
    pub(super) fn cited(&self, id: &str) -> Result<Option<Memory>> {
        let show = |(head, address): (Head, Address)| {
            self.call.show(self.snapshot, &head.name, self.entry(address)?, self.scope.now)
        };
        self.snapshot.locate(id)?.map(show).transpose()
    }

    pub(super) fn show(&self, entry: Entry) -> Result<Memory> {
        self.show_as(entry, Entry::into_memory)
    }

    /// `form` is `Entry::into_memory` or one of its like.
    pub(super) fn show_as<T>(
        &self,
        entry: Entry,
        form: fn(Entry, &str, Counters, i64) -> T,
    ) -> Result<T> {
        let head = self.heads.iter().find(|head| head.number == entry.address.brain);
        let brain = &head.ok_or_else(|| Call::not_found(&entry.body.id))?.name;
        let (counters, time) = (self.call.counters(self.snapshot, &entry)?, self.scope.time_for(&entry));
        Ok(form(entry, brain, counters, time))
    }
}
