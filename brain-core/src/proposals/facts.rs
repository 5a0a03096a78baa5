//! The facts in one turn.

use std::ops::Range;

use super::grounding::{is_about_speaker, supports};
use super::tokens::{Token, adds_no_marks, answer_sentences, tokens};
use super::vocabulary::*;
use super::{Proposal, prompts};
use crate::models::Chat;
use crate::{Kind, Result};

/// A small model loses its way in more text than this.
const PASSAGE_BYTES: usize = 600;
const MOST_PASSAGES: usize = 4;
const MOST_FACTS_PER_PASSAGE: usize = 8;
const FACT_TOKENS: Range<usize> = 3..25;
const FACT_BYTES: usize = 240;

/// What `chat` finds in the `asserted` sentences of a turn. It is shown nothing else.
pub(crate) fn facts(chat: &Chat, turn: &str, asserted: &[Range<usize>]) -> Result<Vec<Proposal>> {
    let mut proposals: Vec<Proposal> = Vec::new();
    for passage in passages(turn, asserted) {
        let text: Vec<&str> = passage.iter().map(|at| &turn[at.clone()]).collect();
        let request = prompts::facts(&text);
        let answer = chat.complete(&request)?;
        let quotes = quotes(turn, &passage);
        for sentence in answer_sentences(&answer, request.max_tokens).take(MOST_FACTS_PER_PASSAGE) {
            let sentence = trimmed(sentence);
            let claim = tokens(sentence);
            if sentence.len() > FACT_BYTES || !stands_alone(&claim) {
                continue;
            }
            let Some((quote, _)) = quotes.iter().find(|(at, source)| {
                supports(source, &claim) && adds_no_marks(sentence, &turn[at.clone()])
            }) else {
                continue;
            };
            if !proposals.iter().any(|known| supports(&tokens(&known.text), &claim)) {
                let text = sentence.to_owned();
                proposals.push(Proposal { text, quote: quote.clone(), kind: kind(&claim) });
            }
        }
    }
    Ok(proposals)
}

/// Without its final stop, or the words that tied it to the conversation.
fn trimmed(sentence: &str) -> &str {
    let sentence = sentence.trim_end_matches(['.', '!', ' ']);
    let sentence = ["So, ", "Also, ", "Plus, "]
        .iter()
        .find_map(|link| sentence.strip_prefix(link))
        .unwrap_or(sentence);
    sentence.strip_suffix(" too").unwrap_or(sentence).trim_end_matches(',')
}

/// Runs of sentences to ask about. Only those by which a fact could be grounded are included.
fn passages(turn: &str, asserted: &[Range<usize>]) -> Vec<Vec<Range<usize>>> {
    let mut passages: Vec<Vec<Range<usize>>> = Vec::new();
    let (mut room, mut follows_speaker) = (0, false);
    for at in asserted.iter().filter(|at| at.len() <= PASSAGE_BYTES) {
        let Some(source) = turn.get(at.clone()).map(tokens) else { continue };
        let is_about_speaker = is_about_speaker(&source);
        let goes_on =
            follows_speaker && source.iter().take(2).any(|t| t.is(OTHERS) || t.is(OTHERS_OWN));
        follows_speaker = is_about_speaker;
        if !(is_about_speaker && source.iter().any(Token::has_substance) || goes_on) {
            continue;
        }
        if at.len() > room {
            if passages.len() == MOST_PASSAGES {
                break;
            }
            passages.push(Vec::new());
            room = PASSAGE_BYTES;
        }
        room -= at.len();
        passages.last_mut().into_iter().for_each(|passage| passage.push(at.clone()));
    }
    passages
}

/// Each sentence, then each pair with nothing between them.
fn quotes(turn: &str, passage: &[Range<usize>]) -> Vec<(Range<usize>, Vec<Token>)> {
    let pairs = passage.windows(2).filter_map(|pair| {
        let between = turn.get(pair[0].end..pair[1].start)?;
        let is_adjacent = between.len() < 8 && !between.contains(char::is_alphanumeric);
        is_adjacent.then_some(pair[0].start..pair[1].end)
    });
    passage.iter().cloned().chain(pairs).map(|at| (at.clone(), tokens(&turn[at]))).collect()
}

/// Short, complete, about the speaker, and understood with nothing around it.
fn stands_alone(claim: &[Token]) -> bool {
    // "I will keep at it" is a mood too, unless it says where or when.
    let is_definite = claim.iter().any(|token| token.is_name || token.is(TIMES));
    let is_musing =
        claim.get(1).is_some_and(|verb| verb.is(MUSING) || (verb.word == "will" && !is_definite));
    let is_echo =
        matches!(claim, [_, verb, too, ..] if too.word == "too" && verb.is(&["do", "did"]));
    let starts = |list| claim.first().is_some_and(|first| first.is(list));
    let has_stranger = starts(SPEAKER) && claim.iter().any(|token| token.is(OTHERS_OWN));
    // "We" is often the speaker and the listener, cheering each other on.
    let is_cheer =
        starts(&["we"]) && !is_definite && claim.iter().filter(|t| t.has_substance()).count() < 2;
    let is_impatience =
        matches!(claim, [_, _, not, wait, ..] if not.word == "not" && wait.word == "wait");
    let is_vague = is_musing || is_echo || has_stranger || is_cheer || is_impatience;
    FACT_TOKENS.contains(&claim.len()) && is_complete(claim) && !is_vague
}

pub(super) fn is_complete(claim: &[Token]) -> bool {
    let points_outside = claim.iter().enumerate().any(|(at, token)| {
        let is_time = token.word == "this" && claim.get(at + 1).is_some_and(|next| next.is(TIMES));
        let stands_for_noun = token.word == "one"
            && !claim.get(at + 1).is_some_and(|next| next.is_content() || next.word == "of");
        (token.is(POINTERS) && !is_time) || stands_for_noun
    });
    let dangles = |last: &Token| {
        [
            ARTICLES,
            AUXILIARIES,
            PREPOSITIONS,
            CONJUNCTIONS,
            OTHERS_OWN,
            SPEAKERS_OWN,
            NEGATIONS,
            &["called", "do"],
        ]
        .iter()
        .any(|list| last.is(list))
    };
    let has_verb = !claim.first().is_some_and(|first| first.is(SPEAKERS_OWN))
        || claim
            .iter()
            .skip(2)
            .any(|t| t.is(AUXILIARIES) || t.is(TASTES) || t.is_past() || t.word.ends_with('s'))
        || claim.get(1).is_some_and(|subject| subject.word.ends_with('s'));
    let last = claim.iter().rfind(|token| !token.is_aside());
    !points_outside
        && has_verb
        && !last.is_none_or(dangles)
        && claim.iter().any(Token::has_substance)
        && !is_mood(claim)
}

/// "My family is awesome" and "I am totally hooked" tell nothing that lasts.
fn is_mood(claim: &[Token]) -> bool {
    let Some(verb) =
        claim.iter().take(4).position(|token| token.is(&["is", "was", "been", "feel", "felt"]))
    else {
        return false;
    };
    let said = claim[verb + 1..].iter().find(|token| !token.is_aside());
    said.is_some_and(|token| token.is(MOODS))
}

fn kind(claim: &[Token]) -> Kind {
    let verb = claim
        .iter()
        .skip(1)
        .find(|token| token.is(TASTES) || !token.is_aside() && !token.is(NEGATIONS));
    if (verb.is_some_and(|verb| verb.is(TASTES))
        || claim.iter().any(|t| t.is(&["favorite", "fan", "rather"])))
        && !claim.iter().take(4).any(Token::is_past)
    {
        Kind::Preference
    } else if verb.is_some_and(Token::is_past) {
        Kind::Episodic
    } else {
        Kind::Semantic
    }
}
