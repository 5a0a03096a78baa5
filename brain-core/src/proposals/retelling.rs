//! Summaries and profiles: sentences that tell in the third person what someone said.

use std::cmp::Reverse;

use super::facts::is_complete;
use super::grounding::{is_about_speaker, supports};
use super::prompts;
use super::tokens::{Token, adds_no_marks, answer_sentences, tokens};
use super::vocabulary::*;
use crate::models::Chat;
use crate::{Result, speech};

const MOST_SPEAKERS: usize = 4;
const MOST_SAID: usize = 6;
const MOST_TRAITS: usize = 16;
const NOTE_BYTES: usize = 300;
const NAME_BYTES: usize = 80;
const MOST_SENTENCES: usize = 20;

/// Someone, and what is known to be their word.
struct Person<'a> {
    name: &'a str,
    sources: Vec<Vec<Token>>,
}

impl Person<'_> {
    /// Asks `chat` to retell `notes`, and keeps the sentences that the sources support.
    fn retold(&self, chat: &Chat, notes: &[&str]) -> Result<Option<String>> {
        if notes.is_empty() || self.name.len() > NAME_BYTES {
            return Ok(None);
        }
        let (request, input) = (prompts::retelling(self.name, notes), notes.concat() + self.name);
        let answer = chat.complete(&request)?;
        let mut kept: Vec<String> = Vec::new();
        for sentence in answer_sentences(&answer, request.max_tokens).take(MOST_SENTENCES) {
            if sentence.len() > NOTE_BYTES || !adds_no_marks(sentence, &input) {
                continue;
            }
            // The sentence that a pronoun leans on may be dropped, so each gets the name.
            let sentence = sentence.trim_end_matches(['.', '!']);
            let sentence = match sentence.split_once(' ') {
                Some(("He" | "She", rest)) => format!("{} {rest}.", self.name),
                Some(("His" | "Her" | "My", rest)) => format!("{}'s {rest}.", self.name),
                _ => format!("{sentence}."),
            };
            let told = tokens(&sentence);
            let is_third_person =
                !told.iter().any(|t| t.is(SPEAKER) || t.is(SPEAKERS_OWN) || t.is(&["me", "us"]));
            let is_grounded = self.in_own_words(&told).is_some_and(|claim| self.said(&claim));
            if is_third_person && is_grounded && !kept.contains(&sentence) {
                kept.push(sentence);
            }
        }
        Ok((!kept.is_empty()).then(|| kept.join(" ")))
    }

    /// `sentence` as this person would say it, if it starts with their name.
    fn in_own_words(&self, sentence: &[Token]) -> Option<Vec<Token>> {
        let name = tokens(self.name);
        let after_name = |start: usize| {
            let (head, rest) = sentence.get(start..)?.split_at_checked(name.len().max(1))?;
            head.iter().map(|t| &t.word).eq(name.iter().map(|t| &t.word)).then_some(rest)
        };
        match after_name(0).or_else(|| after_name(1).filter(|_| sentence[0].word == "the"))? {
            [mark, rest @ ..] if mark.word == "'s" => Some(with_subject("my", rest)),
            rest => Some(with_subject("i", rest)),
        }
    }

    /// Whether they said `claim`, or each of the claims that it joins with "and".
    fn said(&self, claim: &[Token]) -> bool {
        let is_said = |claim: &[Token]| {
            // "Her dog" may be the speaker's, or that of someone they spoke of.
            let own = |token: &Token| {
                if token.is(OTHERS_OWN) { Token::plain("my") } else { token.clone() }
            };
            let own: Vec<Token> = claim.iter().map(own).collect();
            is_complete(claim)
                && self
                    .sources
                    .iter()
                    .any(|source| supports(source, claim) || supports(source, &own))
        };
        let mut rest = claim.to_vec();
        while !is_said(&rest) {
            let joins = |at: &usize| {
                rest[0].is(SPEAKER) && rest[*at].is(&["and", ","]) && is_said(&rest[..*at])
            };
            let Some(at) = (2..rest.len()).rev().find(joins) else { return false };
            rest = with_subject("i", &rest[at + 1..]);
        }
        true
    }
}

fn with_subject(subject: &str, rest: &[Token]) -> Vec<Token> {
    [&[Token::plain(subject)], rest].concat()
}

/// What each speaker told of themselves in one conversation. A turn is a speaker and a text.
///
/// The model hears one speaker at a time: a small one mixes them up, or answers them.
pub(crate) fn summary(chat: &Chat, turns: &[(&str, &str)]) -> Result<Option<String>> {
    let mut speakers: Vec<&str> = Vec::new();
    for (speaker, _) in turns {
        if speakers.len() < MOST_SPEAKERS && !speakers.contains(speaker) {
            speakers.push(speaker);
        }
    }
    let mut parts = Vec::new();
    for name in speakers {
        let own = turns.iter().filter(|(speaker, _)| *speaker == name);
        let said = own.flat_map(|(_, text)| statements(text)).collect();
        let notes = most_telling(said);
        let sources = notes.iter().map(|note| tokens(note)).collect();
        parts.extend(Person { name, sources }.retold(chat, &notes)?);
    }
    Ok((!parts.is_empty()).then(|| parts.join(" ")))
}

fn statements(text: &str) -> impl Iterator<Item = &str> {
    speech::assertions(text).into_iter().filter(|at| at.len() <= NOTE_BYTES).map(|at| &text[at])
}

/// The sentences that say most about their speaker, in the order in which they were said.
fn most_telling(said: Vec<&str>) -> Vec<&str> {
    let weight = |sentence: &str| {
        let source = tokens(sentence);
        let substance = source.iter().filter(|token| token.has_substance()).count();
        let is_event = source.iter().any(Token::is_past);
        let is_aimed_at_listener = source.iter().any(|token| token.is(&["you", "your"]));
        match (is_about_speaker(&source), is_aimed_at_listener) {
            (false, _) => 0,
            (true, true) => substance.min(1),
            (true, false) => substance.min(4) * (1 + usize::from(is_event)),
        }
    };
    let mut ranked: Vec<_> = said.iter().map(|sentence| weight(sentence)).zip(0..).collect();
    ranked.retain(|(weight, _)| *weight > 0);
    ranked.sort_by_key(|(weight, _)| Reverse(*weight));
    ranked.truncate(MOST_SAID);
    ranked.sort_by_key(|(_, at)| *at);
    ranked.into_iter().map(|(_, at)| said[at]).collect()
}

/// A few sentences on one person, from the first of their traits. A trait may start with "I", with
/// their name or with its verb.
pub(crate) fn profile(chat: &Chat, name: &str, traits: &[&str]) -> Result<Option<String>> {
    let fits = |text: &&str| text.len() <= NOTE_BYTES;
    let notes: Vec<&str> = traits.iter().copied().filter(fits).take(MOST_TRAITS).collect();
    let mut person = Person { name, sources: Vec::new() };
    for note in &notes {
        let source = tokens(note);
        let is_verb = |first: &Token| first.is(AUXILIARIES) || first.word.ends_with('s');
        person.sources.push(match person.in_own_words(&source) {
            Some(own) => own,
            None if source.first().is_some_and(is_verb) => with_subject("i", &source),
            None => source,
        });
    }
    person.retold(chat, &notes)
}
