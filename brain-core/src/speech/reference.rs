//! Finds words that lean on something said elsewhere.

use super::lexicon::{Form, List};
use super::substance;
use super::tokens::{Run, Token};

/// Whether the words cannot stand alone: "I love it", "I went there too".
pub(super) fn dangles(tokens: &[Token]) -> bool {
    // A pronoun may stand for a noun of an earlier phrase: "I baked a pie and froze it".
    let (mut has_noun, mut has_antecedent) = (false, false);
    for (at, token) in tokens.iter().enumerate() {
        if hangs(tokens, at, has_noun, has_antecedent) {
            return true;
        }
        let is_joint = token.is_any(&["and", "but", "so", ",", "to", "that", "which", "who"])
            || token.is(List::Subordinator);
        has_antecedent |= has_noun && is_joint;
        let is_noun_place = at > 0
            && (tokens[at - 1].is(List::Determiner)
                || !tokens[at - 1].is_grammar() && token.form != Form::Ing);
        let is_plain = substance::is_concrete(token) && !token.is_form_of(List::Kin);
        has_noun |= is_plain && (!token.is_verb() || is_noun_place);
    }
    false
}

fn hangs(tokens: &[Token], at: usize, has_noun: bool, has_antecedent: bool) -> bool {
    let (before, token, after) = (&tokens[..at], &tokens[at], tokens.past(at + 1));
    let is_time = |token: &Token| token.is_form_of(List::Time) || token.is(List::Day);
    let has_person =
        || before.iter().any(|word| word.is_form_of(List::Kin) || substance::is_name(word));
    match token.word {
        "this" | "these" if after.iter().take(2).any(is_time) => false,
        "this" if after.is_at(0, List::Workplace) => false,
        // "I joined this climbing club" brings the club in, where "I love this club" points at it.
        "this" => {
            let is_told = before.last().is_some_and(|verb| verb.form == Form::Past);
            !is_told || after.iter().take_while(|word| !word.is_grammar()).count() < 2
        }
        "these" | "those" | "such" => after.at(0) != "as",
        "that" => {
            let follows_noun = before
                .last()
                .is_some_and(|word| !word.is_grammar() && (has_noun || word.form == Form::S));
            let opens_clause = after.first().is_some_and(|next| {
                next.is_verb()
                    || next.is_grammar() && !next.is_mark() && !next.is(List::Preposition)
                    || next.form == Form::S
            });
            !(follows_noun && opens_clause)
        }
        "one" | "ones" => {
            let is_count =
                after.first().is_some_and(|next| !next.is_grammar() || next.word == "of");
            !has_noun && (!is_count || before.last().is_some_and(|word| word.is(List::Determiner)))
        }
        "it" if after.at(0) == "when" || before.last().is_some_and(|verb| verb.word == "find") => {
            false
        }
        "there" | "here" => !has_antecedent && !(has_noun && matches!(after.at(0), "in" | "at")),
        "he" | "she" | "him" | "her" | "his" => !has_antecedent && !has_person(),
        "its" | "their" => !has_noun && !has_person(),
        "they" => !has_antecedent && !has_person(),
        // In "I wrote a song for them", the song is not who is meant.
        "it" | "them" if before.last().is_some_and(|word| word.is_any(&["for", "about"])) => {
            !before.has_word(&["because", "but", "so", ","])
        }
        "them" => !has_antecedent && !has_person(),
        "above" | "below" => after.first().is_none_or(Token::is_mark),
        "following" => {
            before.last().is_some_and(|word| word.word == "the") && !after.is_at(0, List::Time)
        }
        "same" | "similar" => {
            before.last().is_some_and(|word| word.is_any(&["the", "something", "a"]))
                && !after.has_word(&["as", "to"])
        }
        _ => token.is(List::Pointer) && !has_antecedent,
    }
}
