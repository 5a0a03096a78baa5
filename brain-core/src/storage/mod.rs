//! The file. This is the only module that speaks redb and bincode.

mod backend;
mod codec;
mod connection;
mod draft;
mod file;
mod file_wide;
mod lookups;
mod rights;
mod rows;
mod sweeps;
mod tables;
mod tombstones;

pub(crate) use connection::Settings;
pub(crate) use draft::Draft;
pub(crate) use file::{File, Patience};
pub(crate) use lookups::{ALL_RANKS, Lookup, rank_of};
pub(crate) use rows::Part;
pub(crate) use tables::{Bytes, Edit, FORMAT_VERSION, Snapshot, Trail};
pub(crate) use tombstones::Tombstone;
