//! Text to token ids.

mod frame;
mod general;
#[cfg(test)]
mod tests;
mod vocabulary;
mod wordpiece;

pub(crate) use frame::{Frame, Input};
pub(crate) use general::GeneralTokenizer;
pub(crate) use vocabulary::{Vocabulary, VocabularyTable};
pub(crate) use wordpiece::WordPiece;

use std::ops::Range;

/// The tokens of a text, with the bytes that each came from.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Tokens {
    pub ids: Vec<u32>,
    pub spans: Vec<Range<usize>>,
}

impl Tokens {
    fn push(&mut self, id: u32, span: Range<usize>) {
        self.ids.push(id);
        self.spans.push(span);
    }

    fn truncate(&mut self, length: usize) {
        self.ids.truncate(length);
        self.spans.truncate(length);
    }
}
