//! The write pipeline. A request reaches it authorised, and goes one way:
//!
//! `screen` (limits, redaction) → `interpret`, `understand` (claims, dates, passages) → `compare`
//! (with the record) → `route` (the policy) → `settle` (commit).

mod agreements;
mod amend;
mod brains;
mod budgets;
mod clearance;
mod commit;
mod compare;
mod configure;
mod conflicts;
mod conversation;
mod derive;
mod entities;
mod filing;
mod grants;
mod guard;
mod hand_off;
mod instructions;
mod interact;
mod interpret;
mod lessons;
mod loops;
mod outcomes;
mod procedures;
mod queue;
mod remember;
mod restatement;
mod review;
mod route;
mod screen;
mod settle;
mod signals;
mod stand_ins;
mod succession;
mod timing;
mod turns;
mod understand;
mod vectors;

pub(crate) use agreements::{SUBSTITUTION_KEY, agree, set_substitution};
pub(crate) use amend::{merge, reinforce, retract};
pub(crate) use brains::{define_brain, dissolve, purge};
pub(crate) use budgets::{reserve, set_budget, spend, unreserve};
pub(crate) use configure::configure;
pub(crate) use conflicts::restated_by;
pub(crate) use conversation::{encode, ingest};
pub(crate) use derive::Finding;
pub(crate) use entities::{merge_entities, split_entity};
pub(crate) use filing::relist;
pub(crate) use grants::{grant, release, revoke, set_group};
pub(crate) use guard::is_cautioned;
pub(crate) use hand_off::hand_off;
pub(crate) use interact::interact;
pub(crate) use lessons::return_lesson;
pub(crate) use loops::{mark_stale, open_loop, update_loop};
pub(crate) use outcomes::record_outcome;
pub(crate) use procedures::record_attempt;
pub(crate) use remember::remember;
pub(crate) use restatement::says_the_same;
pub(crate) use review::{confirm, correct, resolve};
pub(crate) use screen::action as screen_action;
pub(crate) use settle::Writer;
pub(crate) use signals::set_signal;
pub(crate) use stand_ins::set_stand_in;
pub(crate) use succession::{key_lookup, key_lookup_of};
