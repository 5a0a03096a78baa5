//! A claim in the form in which it is compared.

use std::sync::LazyLock;

use crate::Tense;
use crate::claims::Attributes;
use crate::claims::attributes::Count;
use crate::claims::gist::{Gist, fold};
use crate::claims::grammar;
use crate::claims::lexicon::{self, *};
use crate::claims::measures::Measure;
use crate::claims::tokens::{Source, Token};
use crate::record::Claim;

/// The attribute of "X is Y" where Y is a label, and of any noun that the vocabulary lacks.
pub(super) const IDENTITY: &str = "identity";

#[derive(Clone)]
pub(super) struct Frame<'c> {
    pub(super) claim: &'c Claim,
    pub(super) attribute: &'c str,
    pub(super) count: Count,
    /// Built in or declared, so that its count can be trusted.
    pub(super) is_known: bool,
    pub(super) is_declared: bool,
    pub(super) is_verb: bool,
    pub(super) is_place: bool,
    /// The subject is the speaker, or something of theirs.
    pub(super) is_mine: bool,
    /// The subject's words, which are none for the speaker.
    pub(super) subject: Vec<String>,
    /// The "plan" of "the Atlas plan".
    pub(super) light_word: Option<String>,
    /// Where the claim applies: "work", "in production".
    pub(super) scope: Gist,
    /// Words of the qualifier that add to the claim without narrowing it.
    pub(super) details: Vec<String>,
    /// Prepositions and particles that tie the verb to its value.
    pub(super) links: Vec<String>,
    /// With the times and amounts of the qualifier.
    pub(super) value: Gist,
    /// When a change or an event took place.
    pub(super) date: Gist,
    /// It depends on when it was said: "yesterday".
    pub(super) is_relative: bool,
    pub(super) is_habit: bool,
    pub(super) is_added: bool,
    pub(super) is_negated: bool,
}

impl<'c> Frame<'c> {
    pub(super) fn new(claim: &'c Claim, attributes: &Attributes) -> Self {
        let definition = attributes.named(&claim.attribute);
        let is_verb = lexicon::verb_classes(&claim.attribute) != 0;
        let is_time = definition.is_some_and(|definition| definition.takes == "time");
        let (is_mine, mut subject) = name_words(&claim.subject);
        let mut attribute = claim.attribute.as_str();
        if definition.is_none() && !is_verb && attribute != IDENTITY {
            subject.extend(name_words(&attribute.replace('_', " ")).1);
            attribute = IDENTITY;
        } else if attributes.for_noun(&subject.join(" ")).is_some_and(|own| own.name == attribute)
            && !is_mine
        {
            // "The rent" is no more a subject than the "my" of "my rent".
            subject.clear();
        }
        let is_light = |word: &mut String| lexicon::classes(word) & LIGHT != 0;
        let light_word = match subject.len() {
            0 | 1 => None,
            _ if subject[0] == "project" => Some(subject.remove(0)),
            _ => subject.pop_if(is_light),
        };
        let source = Source::new(&claim.value);
        let value = source.phrase();
        let mut frame = Self {
            claim,
            attribute,
            count: match definition {
                Some(definition) => definition.count,
                None if is_verb => Count::Rival,
                None => Count::Usual,
            },
            is_known: definition.is_some(),
            is_declared: definition.is_some_and(|definition| definition.is_declared),
            is_verb,
            is_place: definition.is_some_and(|definition| definition.takes == "place"),
            is_mine,
            subject,
            light_word,
            scope: Gist::default(),
            details: Vec::new(),
            links: Vec::new(),
            value: Gist::of(&value, is_time),
            date: Gist::default(),
            is_relative: value.iter().any(|token| token.is(RELATIVE)),
            is_habit: value.iter().any(|token| token.is(HABIT)),
            is_added: false,
            is_negated: claim.is_negated,
        };
        for part in claim.qualifier.iter().flat_map(|qualifier| qualifier.split(", ")) {
            frame.qualify(&Source::new(part).phrase());
        }
        frame
    }

    fn qualify(&mut self, part: &[Token]) {
        let Some(first) = part.first() else { return };
        if part.len() == 1 && first.is(PREPOSITION | PARTICLE) {
            return self.links.push(first.word.to_owned());
        }
        if first.word == "also" {
            self.is_added = true;
            return;
        }
        let is_time = grammar::is_time(part) || part.last().is_some_and(|last| last.is(RELATIVE));
        let mut gist = Gist::of(part, false);
        let is_habit = part.iter().any(|token| token.is(HABIT));
        let is_relative = part.iter().any(|token| token.is(RELATIVE));
        let has_year = gist.has_measure("year");
        let is_span = first.word == "since"
            || (first.word == "for"
                && part
                    .last()
                    .is_some_and(|t| t.word.starts_with("year") || t.word.starts_with("month")));
        let is_dated =
            self.claim.is_change && !gist.has_measure("clock") && !gist.has_measure("period");
        if is_span
            || has_year
            || (is_time
                && !is_habit
                && (is_relative || is_dated || self.claim.tense != Tense::Present))
        {
            self.is_relative |= is_relative || !has_year && !gist.has_measure("month");
            self.date.words.append(&mut gist.words);
            self.date.measures.append(&mut gist.measures);
        } else if is_time || (gist.words.is_empty() && !gist.measures.is_empty()) {
            self.is_habit |= is_habit;
            self.details.append(&mut gist.words);
            self.value.measures.append(&mut gist.measures);
        } else if (first.is_any(&["with", "near", "after", "because"])
            && self.count != Count::Rival)
            || (first.is(PREPOSITION) && self.is_sole())
        {
            self.details.append(&mut gist.words);
        } else {
            let is_filler =
                |word: &String| classes(word) & (SUBORDINATOR | PRONOUN | AUXILIARY) != 0;
            self.scope.words.extend(gist.words.into_iter().filter(|word| !is_filler(word)));
            self.scope.words.extend(gist.measures.iter().map(Measure::key));
        }
    }

    /// Attributes that a person has once, whatever is added about them.
    fn is_sole(&self) -> bool {
        matches!(
            self.attribute,
            "home"
                | "employer"
                | "occupation"
                | "marital status"
                | "spouse"
                | "location"
                | "school"
                | "diet"
                | "age"
        )
    }

    /// The subject and the scope as a set, since "the staging database" and "our database for
    /// staging" are one thing.
    pub(super) fn topic(&self) -> Vec<&str> {
        let mut words: Vec<&str> =
            self.subject.iter().chain(&self.scope.words).map(String::as_str).collect();
        words.sort_unstable();
        words.dedup();
        words
    }

    /// Attributes that may be two wordings of one fact share a family.
    pub(super) fn family(&self) -> &str {
        match self.attribute {
            "price" | "amount" | "age" | "version" => IDENTITY,
            "deadline" => "time",
            "location" => "home",
            "status" | "colour" => "is",
            "prefers" => "likes",
            other => other,
        }
    }

    /// What this claim rules out, as denials.
    pub(super) fn denials(&self) -> impl Iterator<Item = Self> {
        static RULES: LazyLock<Vec<(&str, &str, &str)>> = LazyLock::new(|| {
            let rules = lexicon::lines(include_str!("../vocabulary/implications.txt"));
            rules
                .filter_map(|(cause, effects)| {
                    cause.split_once(" = ").map(|(a, v)| (a, v, effects))
                })
                .collect()
        });
        RULES
            .iter()
            .filter(|(attribute, value, _)| {
                !self.is_negated
                    && self.attribute == *attribute
                    && self.value.words.join(" ") == *value
            })
            .flat_map(|(_, _, effects)| lexicon::list(effects))
            .map(|effect| {
                let (attribute, value) = effect.split_once(" = ").unwrap_or((effect, ""));
                Self {
                    attribute,
                    value: Gist::of_text(value, false),
                    is_negated: true,
                    ..self.clone()
                }
            })
    }
}

/// Whether a name is the speaker or starts with "my", and its other words.
fn name_words(name: &str) -> (bool, Vec<String>) {
    let source = Source::new(name);
    let tokens = source.phrase();
    let is_mine = matches!(&tokens[..], [only] if only.is(SPEAKER) && only.text != "US")
        || tokens.first().is_some_and(|first| first.is_any(&["my", "our"]));
    let mut words = Vec::new();
    for (at, token) in tokens.iter().enumerate().skip(usize::from(is_mine)) {
        let is_empty = token.is(GENITIVE | MARK | POSSESSIVE)
            || (token.is(ARTICLE) && at + 1 < tokens.len() && (at == 0 || token.text != "A"))
            || token.is_any(&["of", "for", "current"])
            || (token.word == "new" && token.text == "new");
        if !is_empty {
            let word = fold(token.word);
            let is_common = !token.is_capitalised() || token.verb.is_some();
            let word = lexicon::synonym(&word).map_or_else(
                || if is_common { singular(&word) } else { word.clone() },
                str::to_owned,
            );
            words.push(word.trim_start_matches('#').to_owned());
        }
    }
    (is_mine, words)
}

/// What two spellings of one entity share: "the Atlas plan" and "Atlas Plan", never "Locker 214"
/// and "Locker 215".
pub(crate) fn entity_key(name: &str) -> String {
    let plain = fold(&name.replace('’', "'"));
    let words = plain
        .split_whitespace()
        .map(|word| word.trim_end_matches(['.', ',', '!', '?']).trim_matches(['"', '“', '”']));
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.len() > 1 && words[0] == "the" {
        words.remove(0);
    }
    if words.is_empty() { plain } else { words.join(" ") }
}
