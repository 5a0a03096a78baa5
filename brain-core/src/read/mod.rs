//! The read pipeline. A request reaches it authorised, and goes one way:
//!
//! `scope` (which memories count) → `query` (parse) → `search` (gather, rank) → `view` (show) →
//! `pack` (for a prompt).

mod browse;
mod context;
mod filter;
mod pack;
mod query;
mod recall;
mod scope;
mod search;
mod stats;
#[cfg(feature = "tuning")]
pub mod tuning;
mod view;

pub(crate) use browse::{get, history, list};
pub(crate) use context::context;
pub(crate) use recall::recall;
pub(crate) use stats::stats;
