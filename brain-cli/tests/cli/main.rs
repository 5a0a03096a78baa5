//! Runs the `brain` binary as real processes.

mod call;
mod chat;
mod commands;
mod ingest;
mod model;
mod sharing;
mod support;
mod terminal;
