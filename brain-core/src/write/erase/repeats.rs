//! Whether a turn says a memory word for word, though nothing was derived from it.

use std::collections::HashMap;

/// Fewer words may come together by chance.
const FEWEST_WORDS: usize = 3;

/// Statements by their first words.
#[derive(Default)]
pub(super) struct Statements(HashMap<Vec<String>, Vec<Vec<String>>>);

fn words(text: &str) -> Vec<String> {
    let words = text.split(|sign: char| !sign.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

impl Statements {
    pub(super) fn add(&mut self, text: &str) {
        let words = words(text);
        if let Some(start) = words.get(..FEWEST_WORDS) {
            self.0.entry(start.to_vec()).or_default().push(words);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn are_in(&self, text: &str) -> bool {
        let said = words(text);
        said.windows(FEWEST_WORDS).enumerate().any(|(at, start)| {
            self.0.get(start).into_iter().flatten().any(|words| said[at..].starts_with(words))
        })
    }
}
