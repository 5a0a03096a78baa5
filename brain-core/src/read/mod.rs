//! The read pipeline. A request reaches it authorised, and goes one way:
//!
//! `scope` (which memories count) → `query` (parse) → `search` (gather, rank) → `view` (show) →
//! `pack` (for a prompt).

mod browse;
mod caveats;
mod context;
mod entities;
mod file_wide;
mod filter;
mod graph;
mod pack;
mod people;
mod query;
mod recall;
mod reviews;
mod scope;
mod search;
mod stats;
#[cfg(feature = "tuning")]
pub mod tuning;
mod view;
mod work;

pub(crate) use browse::{get, history, list};
pub(crate) use context::context;
pub(crate) use entities::{entities, find_path, neighbors};
pub(crate) use file_wide::{activity, settings};
pub(crate) use people::{Sitter, contacts, interactions, profile, sitters};
pub(crate) use recall::recall;
pub(crate) use reviews::reviews;
pub(crate) use stats::stats;
pub(crate) use work::{loops, procedures};
