//! The commands. Each turns its flags into one request of the core, and lays out the answer.

mod amend;
mod call;
mod context;
mod export;
mod flags;
mod import;
mod ingest;
mod inspect;
mod list;
mod model;
mod recall;
mod remember;
mod stats;
mod upkeep;

use clap::Subcommand;

use crate::failure::Result;
use crate::settings::Settings;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Remember one thing
    Remember(remember::Arguments),
    /// Store a conversation from a JSON Lines file, all or none
    Ingest(ingest::Arguments),
    /// Find the memories that bear on a query
    Recall(recall::Arguments),
    /// Print a block of memories for a prompt
    Context(context::Arguments),
    /// Show one memory in full
    Get(inspect::Arguments),
    /// List memories, the most recently recorded first
    List(list::Arguments),
    /// Show every version of a memory, oldest first
    History(inspect::Arguments),
    /// Withdraw a memory as never true
    Retract(amend::RetractArguments),
    /// Strengthen a memory that proved right or useful
    Reinforce(amend::ReinforceArguments),
    /// Count what the file holds
    Stats(stats::Arguments),
    /// Make vectors, merge restatements, refresh profiles and do the other upkeep
    Maintain(upkeep::MaintainArguments),
    /// Rewrite the file without its unused space
    Compact,
    /// Bring in chat exports, calendars, notes or another memory's dump
    Import(import::Arguments),
    /// Write out what the file holds, as JSON Lines or Markdown
    Export(export::Arguments),
    /// Look through the file in a browser
    Ui(crate::ui::Arguments),
    /// Serve memory tools to an agent over MCP
    Mcp(crate::mcp::Arguments),
    /// Answer one of Claude Code's hooks
    Hook(crate::hook::Arguments),
    /// Connect an agent's app to Brain
    Setup(crate::setup::Arguments),
    /// Work with the encoder
    #[command(subcommand)]
    Model(model::Command),
    /// Answer JSON requests from standard input, one a line
    #[command(after_help = call::EXAMPLE)]
    Call,
    /// The background worker, which `encode` starts
    #[command(hide = true)]
    Worker,
}

impl Command {
    pub(crate) fn run(self, settings: &Settings) -> Result {
        match self {
            Self::Remember(arguments) => remember::run(arguments, settings),
            Self::Ingest(arguments) => ingest::run(arguments, settings),
            Self::Recall(arguments) => recall::run(arguments, settings),
            Self::Context(arguments) => context::run(arguments, settings),
            Self::Get(arguments) => inspect::get(arguments, settings),
            Self::List(arguments) => list::run(arguments, settings),
            Self::History(arguments) => inspect::history(arguments, settings),
            Self::Retract(arguments) => amend::retract(arguments, settings),
            Self::Reinforce(arguments) => amend::reinforce(arguments, settings),
            Self::Stats(arguments) => stats::run(arguments, settings),
            Self::Maintain(arguments) => upkeep::maintain(arguments, settings),
            Self::Compact => upkeep::compact(settings),
            Self::Import(arguments) => import::run(arguments, settings),
            Self::Export(arguments) => export::run(arguments, settings),
            Self::Ui(arguments) => crate::ui::run(arguments, settings),
            Self::Mcp(arguments) => crate::mcp::run(arguments, settings),
            Self::Hook(arguments) => crate::hook::run(arguments, settings),
            Self::Setup(arguments) => crate::setup::run(arguments, settings),
            Self::Model(command) => model::run(command, settings),
            Self::Call => call::run(settings),
            Self::Worker => Ok(crate::worker::run(settings)?),
        }
    }
}
