//! Turns clauses into claims.

mod action;
mod change;
mod copula;
mod guard;
mod noun_phrase;
mod phrases;

use self::noun_phrase::Entity;
use super::Attributes;
use super::attributes::Count;
use super::grammar::{self, Chunk, Clause, Mood};
use super::lexicon::*;
use super::tokens::{Source, Token, show};
use crate::record::{Claim, Reading};
use crate::{EntityType, Tense};

/// Anything longer is a document, not a statement.
const LONGEST_TEXT: usize = 2048;
const LONGEST_VALUE: usize = 12;
const MOST_CLAIMS: usize = 24;
const SIGNS_OF_CODE: &[&str] = &["{", "}", "```", "=>", "==", " = ", "();", "</", ":=", "&&"];

/// The claims of a statement of a few sentences. The speaker is "I", and what is theirs "my …".
pub(crate) fn read(text: &str, attributes: &Attributes) -> Reading {
    if text.len() > LONGEST_TEXT || SIGNS_OF_CODE.iter().any(|sign| text.contains(sign)) {
        return Reading::default();
    }
    let source = Source::new(text);
    let mut reader = Reader { attributes, claims: Vec::new(), is_whole: true, topic: None };
    for sentence in source.sentences().split_inclusive(Token::ends_sentence) {
        let parse = grammar::parse(sentence, attributes);
        reader.is_whole &= parse.is_whole;
        for clause in &parse.clauses {
            let is_read = reader.clause(clause).is_some();
            reader.is_whole &= is_read;
        }
    }
    let is_whole = reader.is_whole && (1..=MOST_CLAIMS).contains(&reader.claims.len());
    reader.claims.truncate(MOST_CLAIMS);
    Reading { claims: reader.claims, is_whole }
}

struct Reader<'r> {
    attributes: &'r Attributes,
    claims: Vec<Claim>,
    is_whole: bool,
    /// Whom or what a later "she" or "it" means.
    topic: Option<Entity>,
}

/// A claim before its value is cut up and spelled out.
#[derive(Clone)]
struct Draft<'t, 'a> {
    subject: Entity,
    attribute: String,
    value: &'t [Token<'a>],
    /// In place of `value`.
    fixed_value: Option<String>,
    qualifiers: Vec<String>,
    tail: Vec<Chunk<'t, 'a>>,
    mood: Mood,
}

impl<'t, 'a> Draft<'t, 'a> {
    fn new(subject: &Entity, attribute: &str, mood: Mood) -> Self {
        Self {
            subject: subject.clone(),
            attribute: attribute.to_owned(),
            value: &[],
            fixed_value: None,
            qualifiers: Vec::new(),
            tail: Vec::new(),
            mood,
        }
    }

    /// The first phrase of `tokens` is the value, and the others qualify it.
    fn valued(mut self, tokens: &'t [Token<'a>]) -> Self {
        self.tail = grammar::chunks(tokens);
        if !self.tail.is_empty() {
            self.value = self.tail.remove(0).tokens;
        }
        self
    }

    /// All the times at the start of `tokens` are the value: "Friday at 3".
    fn timed(mut self, tokens: &'t [Token<'a>]) -> Self {
        self.tail = grammar::chunks(tokens);
        let count = self.tail.iter().take_while(|chunk| chunk.is_time).count().max(1);
        let count = count.min(self.tail.len());
        let length = self.tail.drain(..count).map(|chunk| chunk.tokens.len()).sum();
        let has_link = length > 1 && tokens[0].is_any(&["at", "on", "in", "for", "by"]);
        self.value = &tokens[usize::from(has_link)..length];
        self
    }

    fn fixed(mut self, value: &str, tail: &'t [Token<'a>]) -> Self {
        (self.fixed_value, self.tail) = (Some(value.to_owned()), grammar::chunks(tail));
        self
    }

    fn qualified(mut self, qualifier: impl Into<String>) -> Self {
        self.qualifiers.extend(Some(qualifier.into()).filter(|text| !text.is_empty()));
        self
    }
}

impl Reader<'_> {
    fn clause(&mut self, clause: &Clause) -> Option<()> {
        let mut clause = clause.clone();
        // "There are 24 students in the class" is "the class has 24 students".
        if matches!(&clause.subject[..], [only] if only.word == "there") && clause.verb == "be" {
            let link = clause.rest.iter().position(|token| token.is_any(&["in", "on", "at"]))?;
            clause.rest.first().filter(|first| first.is(NUMBER))?;
            clause.subject = clause.rest.split_off(link).split_off(1);
            clause.verb = "have".to_owned();
        }
        self.split_apposition(&mut clause.subject);
        let subject = self.entity(&clause.subject)?;
        if clause.subject.iter().any(|token| token.is(FORMER))
            && clause.verb == "be"
            && !subject.is_person()
        {
            clause.mood.tense = Tense::Past;
        }
        let is_ahead = |token: &Token| token.is_any(&["next", "tomorrow", "tonight"]);
        if clause.mood.is_progressive && clause.rest.iter().any(is_ahead) {
            clause.mood.tense = Tense::Future;
        }
        if !subject.is_speaker() {
            self.topic = Some(subject.clone());
        }
        if let Some(draft) = self.declared(&subject, &clause) {
            return self.add(draft);
        }
        if clause.rest.first().is_some_and(|token| token.is_any(&["that", "what", "how"])) {
            return None;
        }
        if let Some(()) = self.mutual(&clause) {
            return Some(());
        }
        // "Got pushed" is "was pushed".
        let is_passive = clause.verb == "get"
            && clause.rest.first().is_some_and(|t| t.form() == Some(Form::Past));
        if clause.verb == "be" || (is_passive && self.stated_attribute(&subject, &clause).is_none())
        {
            clause.verb = "be".to_owned();
            return self.copula(&subject, &clause);
        }
        self.change(&subject, &clause).or_else(|| self.action(&subject, &clause))
    }

    /// Adds the claims of a draft, unless its value cannot be understood alone.
    fn add(&mut self, mut draft: Draft) -> Option<()> {
        // "My wife's name is Farah" says who my wife is.
        if draft.attribute == "name"
            && let Some((owner, noun)) = draft.subject.split_owner()
            && let Some(relation) =
                self.attributes.for_noun(noun).filter(|d| d.value_type == Some(EntityType::Person))
        {
            (draft.attribute, draft.subject) = (relation.name.to_string(), owner);
        }
        let Draft { subject, attribute, mut value, fixed_value, mut qualifiers, tail, mut mood } =
            draft;
        if let [first, rest @ ..] = value
            && first.word == "no"
            && !rest.is_empty()
        {
            (value, mood) = (rest, mood.denied());
        }
        let is_bare_count = matches!(value, [only] if only.word == "one" || (only.is(NUMBER) && attribute == "has"))
            && attribute != "age";
        if value.len() > LONGEST_VALUE || is_bare_count || !noun_phrase::stands_alone(value) {
            return None;
        }
        let definition = self.attributes.named(&attribute);
        let is_single = definition.is_some_and(|d| matches!(d.count, Count::One | Count::Usual));
        if definition.is_some_and(|definition| definition.is_lasting) {
            mood = mood.settled();
        }
        let is_denial = |chunk: &&Chunk| {
            matches!(chunk.link, "not" | "instead of")
                || (attribute == "prefers" && matches!(chunk.link, "to" | "over" | "than"))
        };
        let is_clear =
            |chunk: &&Chunk| chunk.link == "when" || noun_phrase::stands_alone(chunk.tokens);
        if !tail.iter().all(|chunk| is_clear(&chunk)) {
            self.is_whole = false;
            (!value.is_empty() && attribute != "is").then_some(())?;
        }
        if attribute == "has"
            && (guard::passes("pet", value) || guard::passes("person", value))
            && guard::passes("a", value)
        {
            self.topic = Some(subject.owned(&value[1..]));
        }
        let kept = tail.iter().filter(|chunk| !is_denial(chunk)).filter(is_clear);
        qualifiers.extend(kept.map(|chunk| show(chunk.tokens)));
        qualifiers.extend((mood.is_added && is_single).then(|| "also".to_owned()));
        qualifiers
            .extend((mood.is_repeat && mood.tense == Tense::Past).then(|| "again".to_owned()));
        let subject_type = definition.and_then(|d| d.subject_type).unwrap_or(subject.kind);
        let claim = |value: &[Token], is_negated| Claim {
            subject: subject.name.clone(),
            attribute: attribute.clone(),
            qualifier: (!qualifiers.is_empty()).then(|| qualifiers.join(", ")),
            value: noun_phrase::name(value),
            is_negated,
            tense: mood.tense,
            is_change: (mood.is_change && !mood.is_added)
                || (mood.is_fresh && is_single && mood.tense == Tense::Present),
            subject_type,
            value_type: match definition.and_then(|definition| definition.value_type) {
                _ if attribute == "alias" && subject.kind != EntityType::Thing => {
                    Some(subject.kind)
                }
                Some(kind)
                    if guard::is_name(value) || definition.is_some_and(|d| d.is_declared) =>
                {
                    Some(kind)
                }
                _ if attribute == "name" => None,
                _ => noun_phrase::named_type(value),
            },
        };
        match fixed_value {
            Some(value) => {
                let value_type =
                    definition.and_then(|d| d.value_type).filter(|_| !value.is_empty());
                self.claims.push(Claim { value, value_type, ..claim(&[], mood.is_negated) });
            }
            None if is_single || value.is_empty() || grammar::is_time(value) => {
                self.claims.push(claim(value, mood.is_negated));
            }
            None => {
                let values = grammar::conjuncts(value).into_iter();
                self.claims.extend(values.map(|value| claim(value, mood.is_negated)));
            }
        }
        for denied in tail.iter().filter(is_denial) {
            let links = denied
                .tokens
                .iter()
                .take_while(|t| t.is(PREPOSITION | NEGATION) || t.word == "instead of");
            let value = &denied.tokens[links.count()..];
            if !value.is_empty() && noun_phrase::stands_alone(value) {
                self.claims.push(claim(value, !mood.is_negated));
            }
        }
        Some(())
    }
}
