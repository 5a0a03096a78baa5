//! Summaries and profiles: sentences that tell in the third person what someone said.

use super::facts::is_complete;
use super::grounding::supports;
use super::prompts;
use super::tokens::{Token, adds_no_marks, answer_sentences, sentences, tokens};
use super::vocabulary::*;
use crate::Result;
use crate::models::Chat;

const INPUT_BYTES: usize = 3000;
const TURN_BYTES: usize = 600;
const NAME_BYTES: usize = 80;
const MOST_SENTENCES: usize = 8;
const SENTENCE_BYTES: usize = 300;

/// Someone, and what is known to be their word.
struct Person<'a> {
    name: &'a str,
    name_tokens: Vec<Token>,
    sources: Vec<Vec<Token>>,
}

impl<'a> Person<'a> {
    fn new(name: &'a str) -> Self {
        Self { name, name_tokens: tokens(name), sources: Vec::new() }
    }

    /// `sentence` as this person would say it, if it starts with their name.
    fn in_own_words(&self, sentence: &[Token]) -> Option<Vec<Token>> {
        let sentence = match sentence {
            [the, rest @ ..] if the.word == "the" && !self.name_tokens.first()?.is(&["the"]) => {
                rest
            }
            _ => sentence,
        };
        let (name, rest) = sentence.split_at_checked(self.name_tokens.len().max(1))?;
        let (subject, rest) = match rest {
            [mark, rest @ ..] if mark.word == "'s" => ("my", rest),
            _ => ("i", rest),
        };
        let is_named = name.iter().map(|t| &t.word).eq(self.name_tokens.iter().map(|t| &t.word));
        is_named.then(|| with_subject(subject, rest))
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

/// A few sentences on one conversation, whose turns are each a speaker and a text.
pub(crate) fn summary(chat: &Chat, turns: &[(&str, &str)]) -> Result<Option<String>> {
    let mut people: Vec<Person> = Vec::new();
    let mut lines = Vec::new();
    let mut room = INPUT_BYTES;
    // Every turn gets a share, so that a long opening does not crowd out the rest.
    let share = (INPUT_BYTES / turns.len().max(1)).clamp(TURN_BYTES / 3, TURN_BYTES);
    for &(speaker, text) in turns.iter().filter(|(speaker, _)| speaker.len() <= NAME_BYTES) {
        let mut said = String::new();
        for sentence in statements(text) {
            if said.len() + sentence.len() <= share {
                said.extend([sentence, if sentence.ends_with(['.', '!']) { " " } else { ". " }]);
            }
        }
        let Some(left) = room.checked_sub(speaker.len() + said.len()) else { break };
        if said.is_empty() {
            continue;
        }
        room = left;
        let known = people.iter().position(|person| person.name == speaker);
        let index = known.unwrap_or_else(|| {
            people.push(Person::new(speaker));
            people.len() - 1
        });
        people[index].sources.push(tokens(&said));
        lines.push(format!("{speaker}: {}", said.trim_end()));
    }
    if lines.is_empty() {
        return Ok(None);
    }
    let answer = chat.complete(&prompts::summary(&lines))?;
    Ok(grounded(&answer, &people, &lines.concat()))
}

fn statements(text: &str) -> impl Iterator<Item = &str> {
    let is_statement = |sentence: &&str| !sentence.contains(['?', '"', '“', '`']);
    sentences(text).into_iter().map(|at| &text[at]).filter(is_statement)
}

/// A few sentences on one person. A trait may start with "I", with their name or with its verb.
pub(crate) fn profile(chat: &Chat, name: &str, traits: &[&str]) -> Result<Option<String>> {
    let mut room = INPUT_BYTES;
    let fits = |text: &&str| room.checked_sub(text.len() + 1).map(|left| room = left).is_some();
    let traits: Vec<&str> =
        traits.iter().copied().filter(|text| text.len() <= TURN_BYTES).take_while(fits).collect();
    if traits.is_empty() || name.len() > NAME_BYTES {
        return Ok(None);
    }
    let mut person = Person::new(name);
    for text in &traits {
        let source = tokens(text);
        let starts_with_verb =
            source.first().is_some_and(|t| t.is(AUXILIARIES) || t.word.ends_with('s'));
        let source = match person.in_own_words(&source) {
            Some(own) => own,
            None if starts_with_verb => with_subject("i", &source),
            None => source,
        };
        person.sources.push(source);
    }
    let answer = chat.complete(&prompts::profile(name, &traits))?;
    Ok(grounded(&answer, &[person], &(traits.concat() + name)))
}

/// The sentences of `answer` that someone's own words support.
fn grounded(answer: &str, people: &[Person], input: &str) -> Option<String> {
    let mut kept: Vec<String> = Vec::new();
    let mut subject = people.first().filter(|_| people.len() == 1);
    for sentence in answer_sentences(answer).take(2 * MOST_SENTENCES) {
        if sentence.len() > SENTENCE_BYTES || !adds_no_marks(sentence, input) {
            continue;
        }
        // The sentence that a pronoun leans on may be dropped, so each gets the name.
        let sentence = sentence.trim_end_matches(['.', '!']);
        let sentence = match (sentence.split_once(' '), subject) {
            (Some(("He" | "She", rest)), Some(person)) => format!("{} {rest}.", person.name),
            (Some(("His" | "Her", rest)), Some(person)) => format!("{}'s {rest}.", person.name),
            _ => format!("{sentence}."),
        };
        let told = tokens(&sentence);
        let claim = people.iter().find_map(|person| Some((person, person.in_own_words(&told)?)));
        subject = claim.as_ref().map(|(person, _)| *person);
        let is_grounded =
            claim.is_some_and(|(person, claim)| person.said(&claim)) || names_topics(&told, people);
        if is_grounded && kept.len() < MOST_SENTENCES && !kept.contains(&sentence) {
            kept.push(sentence);
        }
    }
    (!kept.is_empty()).then(|| kept.join(" "))
}

/// "Ana and Ben talked about the lease and the move", where each topic is a phrase that was used.
fn names_topics(told: &[Token], people: &[Person]) -> bool {
    let Some(verb) = told.iter().position(|token| token.is(DISCUSSING)) else { return false };
    let is_glue = |token: &Token| token.is(ARTICLES) || token.is(&["and", ",", "about"]);
    let is_speaker = |token: &Token| {
        people.iter().flat_map(|p| &p.name_tokens).any(|name| name.word == token.word)
    };
    let was_used = |topic: &[Token]| {
        let mut phrases =
            people.iter().flat_map(|p| &p.sources).flat_map(|source| source.windows(topic.len()));
        topic.iter().all(Token::is_content)
            && phrases.any(|phrase| phrase.iter().zip(topic).all(|(a, b)| a.matches(b)))
    };
    let mut topics = told[verb + 1..].split(is_glue).filter(|topic| !topic.is_empty()).peekable();
    people.len() > 1
        && told[..verb].iter().any(is_speaker)
        && told[..verb].iter().all(|token| is_glue(token) || is_speaker(token))
        && topics.peek().is_some()
        && topics.all(was_used)
}
