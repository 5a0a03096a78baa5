//! Commands that write, find and change single memories.

pub(super) mod amend;
pub(super) mod ingest;
pub(super) mod inspect;
pub(super) mod list;
pub(super) mod recall;
pub(super) mod remember;
