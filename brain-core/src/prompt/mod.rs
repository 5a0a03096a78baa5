//! For a host that lays out a prompt's memories itself, or captures what was typed.

mod block;
mod harness;

pub(crate) use block::strip_context_blocks;
pub use block::{BLOCK_END, BLOCK_START, quote};
pub use harness::strip_harness;
