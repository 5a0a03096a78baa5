//! Runs the `brain` binary as real processes.

mod call;
mod chat;
mod commands;
mod export;
mod hook;
mod import;
mod ingest;
mod mcp;
mod model;
mod setup;
mod sharing;
mod support;
mod terminal;
mod ui;
