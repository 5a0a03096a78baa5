//! What the file holds, and what follows from it.
//!
//! A memory is an immutable [`Body`], a growing list of [`Event`]s and some [`Counters`]. Its
//! status and its links are derived, which is what lets a read ask what was known at a past time.
//! Times are microseconds since 1970.

mod claim;
mod entry;
mod head;
mod stored;

pub(crate) use claim::{Claim, Reading};
pub(crate) use entry::Entry;
pub(crate) use head::{Head, Partition, SegmentInfo};
pub(crate) use stored::{Address, Body, Change, Counters, Event, Link, Passage, Period, Quote};
