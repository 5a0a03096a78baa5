//! Asks a chat model for facts, summaries and profiles, and keeps only what its input supports.
//!
//! A model chooses and shortens. It cannot add: a sentence is kept only if it can be read off the
//! source word by word, leaving out nothing that changes the meaning.

mod facts;
mod grounding;
mod prompts;
mod retelling;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;

pub(crate) use facts::facts;
pub(crate) use retelling::{profile, summary};

use std::ops::Range;

use crate::Kind;

/// A fact that a model found in a turn.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Proposal {
    /// In the speaker's first person.
    pub(crate) text: String,
    /// The one or two sentences of the turn that support it.
    pub(crate) quote: Range<usize>,
    pub(crate) kind: Kind,
}
