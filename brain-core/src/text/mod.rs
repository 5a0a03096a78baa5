//! Text as the index sees it: passages, words and terms.

mod hash;
mod passages;
pub(crate) mod vocabulary;
mod words;

pub(crate) use hash::{Term, hash_fields, pair};
pub(crate) use passages::passages;
pub(crate) use words::{Role, Word, words};
