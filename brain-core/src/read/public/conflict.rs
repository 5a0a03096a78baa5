//! Whether a sentence repeats what no longer holds, or goes against what does.

use super::sources::Source;
use super::wording::{Class, Token, Wording};
use crate::claims::{self, Attributes, Verdict};
use crate::record::Reading;

/// Whether it says most of what `ended` said, with the part that no current source keeps.
pub(super) fn repeats(sentence: &Wording, ended: &Wording, current: &[&Source]) -> bool {
    let content = ended.content();
    let shared: Vec<_> = content.iter().filter(|token| sentence.has(token)).collect();
    let still_holds = |it: &&Source| {
        shared.iter().all(|token| it.wording.has(token))
            && it.wording.is_negated() == sentence.is_negated()
    };
    shared.len() >= 2
        && 2 * shared.len() >= content.len()
        && sentence.is_negated() == ended.is_negated()
        && !replaces(sentence, ended, Class::Figure)
        && !current.iter().any(still_holds)
}

/// `reading` is that of `sentence`.
pub(super) fn contradicts(
    sentence: &Wording,
    reading: &Reading,
    current: &Wording,
    attributes: &Attributes,
) -> bool {
    let (own, other) = (sentence.content(), current.content());
    let shared = own.iter().filter(|token| current.has(token)).count();
    let is_denial = sentence.is_negated() != current.is_negated()
        && shared >= 2
        && 3 * shared >= 2 * own.len().min(other.len());
    // Sentences that share only a name are about different things.
    let frame: Vec<_> = other.iter().filter(|token| token.class == Class::Word).collect();
    let framed = frame.iter().filter(|token| sentence.has(token)).count();
    let is_same_frame = shared >= 2 && framed > 0 && 2 * framed >= frame.len();
    let is_swap = is_same_frame
        && (replaces(sentence, current, Class::Figure) || replaces(sentence, current, Class::Name));
    let verdict = || claims::judge(&claims::read(&current.text, attributes), reading, attributes);
    // "The director is" is a frame of one word, which the claims must bear out.
    let is_other_holder = framed == frame.len() && replaces(sentence, current, Class::Name);
    let is_conflict =
        |verdict| verdict == Verdict::Change || (verdict == Verdict::Doubt && is_other_holder);
    is_denial || is_swap || (shared > 0 && is_conflict(verdict()))
}

/// Whether each has a token of this class that the other lacks.
fn replaces(sentence: &Wording, source: &Wording, class: Class) -> bool {
    let is_of_class =
        |it: &Token| it.class == class || (class == Class::Name && it.class == Class::Opening);
    let has_own =
        |a: &Wording, b: &Wording| a.tokens.iter().any(|it| is_of_class(it) && !b.has(it));
    has_own(sentence, source) && has_own(source, sentence)
}
