//! The write pipeline. A request reaches it authorised, and goes one way:
//!
//! `screen` (limits, redaction) → `understand` (dates, passages) → `compare` (with the record) →
//! `route` (the policy) → `commit`.

mod amend;
mod commit;
mod compare;
mod ingest;
mod remember;
mod restatement;
mod route;
mod screen;
mod succession;
mod understand;
mod vectors;

pub(crate) use amend::{reinforce, retract};
pub(crate) use ingest::ingest;
pub(crate) use remember::remember;
pub(crate) use succession::key_lookup;
