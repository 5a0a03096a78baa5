//! Text as the index sees it: passages, words and terms.

mod context_block;
mod hash;
mod passages;
pub(crate) mod vocabulary;
mod words;

pub(crate) use context_block::{BLOCK_END, BLOCK_START, strip_context_blocks};
pub(crate) use hash::{Term, hash_fields, pair};
pub(crate) use passages::passages;
pub(crate) use words::{Role, Word, words};
