//! Whether a hit bears on the query at all. Scores only order hits, so this test is absolute.

use super::features::{Reading, Setting, Yardstick, closeness};

/// The share of the query's subject, by weight, that is enough to have in words.
const ENOUGH_WORDS: f32 = 0.6;
/// With no vector to confirm it, less has to do.
const ENOUGH_WORDS_ALONE: f32 = 0.3;
/// What having all the words adds to the cosine.
const WORDS_AS_COSINE: f32 = 0.3;
/// Unrelated texts seldom reach this cosine with the default model.
const ENOUGH_MEANING: f32 = 0.33;
/// A request for advice shares only its field with the preferences that bear on it.
const ENOUGH_MEANING_FOR_ADVICE: f32 = 0.28;

impl Yardstick<'_> {
    /// An answer is relevant when its question is.
    pub(super) fn is_relevant(&self, setting: &Setting) -> bool {
        self.bears_on_query(&setting.own)
            || setting.question().is_some_and(|question| self.bears_on_query(question))
    }

    fn bears_on_query(&self, reading: &Reading) -> bool {
        let terms = || self.words.terms.iter().zip(&reading.terms);
        let has_subject = terms().any(|(term, _)| term.is_subject);
        let counted = || terms().filter(|(term, _)| term.is_subject || !has_subject);
        let total = counted().map(|(term, _)| term.weight).sum::<f32>().max(1e-6);
        let present = counted().filter(|(_, score)| **score > 0.0);
        let coverage = present.map(|(term, _)| term.weight).sum::<f32>() / total;

        let is_on_the_day = closeness(&reading.row, &self.query.dates) >= 1.0;
        let is_theirs = terms().any(|(term, _)| term.speaker == Some(reading.row.speaker));
        if (is_on_the_day && coverage > 0.0) || (!has_subject && (is_on_the_day || is_theirs)) {
            return true;
        }
        let Some(likeness) = &reading.likeness else { return coverage >= ENOUGH_WORDS_ALONE };
        let enough = match self.query.intent.wants_advice {
            true => ENOUGH_MEANING_FOR_ADVICE,
            false => ENOUGH_MEANING,
        };
        coverage >= ENOUGH_WORDS || likeness.cosine + WORDS_AS_COSINE * coverage >= enough
    }
}
