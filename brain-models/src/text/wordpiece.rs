//! BERT's normaliser, word splitter and WordPiece, in one pass that stops at the token limit.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use unicode_categories::UnicodeCategories;
use unicode_normalization_alignments::char::decompose_canonical;

use super::{Tokens, Vocabulary};

/// The settings of a BERT tokenizer. Lengths are in characters.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(crate) struct WordPiece {
    pub(super) lowercase: bool,
    pub(super) strip_accents: bool,
    pub(super) split_ideographs: bool,
    pub(super) longest_word: usize,
    pub(super) longest_piece: usize,
    pub(super) unknown: u32,
}

impl WordPiece {
    /// The first `limit` tokens.
    pub(crate) fn tokenize(&self, vocabulary: Vocabulary, text: &str, limit: usize) -> Tokens {
        let mut splitter = Splitter {
            settings: self,
            vocabulary,
            word: String::new(),
            letters: Vec::new(),
            tokens: Tokens::default(),
        };
        for (at, character) in text.char_indices() {
            if splitter.tokens.ids.len() >= limit {
                break;
            }
            splitter.read(character, at..at + character.len_utf8());
        }
        splitter.end_word();
        splitter.tokens.truncate(limit);
        splitter.tokens
    }
}

/// One character of a normalised word.
struct Letter {
    /// Its bytes in the word.
    bytes: Range<usize>,
    /// The bytes of the original text that it came from.
    origin: Range<usize>,
}

struct Splitter<'a> {
    settings: &'a WordPiece,
    vocabulary: Vocabulary<'a>,
    word: String,
    letters: Vec<Letter>,
    tokens: Tokens,
}

impl Splitter<'_> {
    fn read(&mut self, character: char, origin: Range<usize>) {
        if is_dropped(character) {
            return;
        }
        let stands_alone = self.settings.split_ideographs && is_ideograph(character);
        if stands_alone {
            self.end_word();
        }
        if self.settings.strip_accents && !character.is_ascii() {
            decompose_canonical(character, |part| {
                if !part.is_mark_nonspacing() {
                    self.fold_case(part, &origin);
                }
            });
        } else {
            self.fold_case(character, &origin);
        }
        if stands_alone {
            self.end_word();
        }
    }

    fn fold_case(&mut self, character: char, origin: &Range<usize>) {
        if self.settings.lowercase {
            character.to_lowercase().for_each(|lower| self.split(lower, origin));
        } else {
            self.split(character, origin);
        }
    }

    fn split(&mut self, character: char, origin: &Range<usize>) {
        if character.is_whitespace() {
            self.end_word();
        } else if is_punctuation(character) {
            self.end_word();
            self.extend_word(character, origin);
            self.end_word();
        } else {
            self.extend_word(character, origin);
        }
    }

    fn extend_word(&mut self, character: char, origin: &Range<usize>) {
        let too_long = self.letters.len() > self.settings.longest_word;
        match self.letters.last_mut() {
            // It will be one unknown token, so only its end still matters.
            Some(last) if too_long => last.origin.end = origin.end,
            _ => {
                let start = self.word.len();
                self.word.push(character);
                self.letters.push(Letter { bytes: start..self.word.len(), origin: origin.clone() });
            }
        }
    }

    fn end_word(&mut self) {
        let (Some(first), Some(last)) = (self.letters.first(), self.letters.last()) else {
            return;
        };
        let whole = first.origin.start..last.origin.end;
        let before = self.tokens.ids.len();
        if self.letters.len() > self.settings.longest_word || self.push_pieces().is_none() {
            self.tokens.truncate(before);
            self.tokens.push(self.settings.unknown, whole);
        }
        self.word.clear();
        self.letters.clear();
    }

    /// Covers the word with the longest pieces that match, from the left, or gives up.
    fn push_pieces(&mut self) -> Option<()> {
        let mut rest = self.letters.as_slice();
        while let Some(first) = rest.first() {
            let longest = rest.len().min(self.settings.longest_piece);
            let (last, id) = (0..longest).rev().find_map(|last| {
                let piece = &self.word.as_bytes()[first.bytes.start..rest[last].bytes.end];
                Some((last, self.vocabulary.get(piece, first.bytes.start > 0)?))
            })?;
            self.tokens.push(id, first.origin.start..rest[last].origin.end);
            rest = &rest[last + 1..];
        }
        Some(())
    }
}

/// Control and format characters vanish without ending a word.
fn is_dropped(character: char) -> bool {
    match character {
        '\t' | '\n' | '\r' | ' '..='~' => false,
        _ => character == char::REPLACEMENT_CHARACTER || character.is_other(),
    }
}

fn is_punctuation(character: char) -> bool {
    if character.is_ascii() { character.is_ascii_punctuation() } else { character.is_punctuation() }
}

/// The CJK ranges that `tokenizers` treats as one word a character.
fn is_ideograph(character: char) -> bool {
    matches!(
        character,
        '\u{3400}'..='\u{4dbf}'
            | '\u{4e00}'..='\u{9fff}'
            | '\u{f900}'..='\u{faff}'
            | '\u{20000}'..='\u{2a6df}'
            | '\u{2a700}'..='\u{2b81f}'
            | '\u{2b920}'..='\u{2ceaf}'
            | '\u{2f800}'..='\u{2fa1f}'
    )
}
