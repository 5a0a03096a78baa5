//! A claim in the form in which it is compared.

use std::sync::LazyLock;

use crate::claims::Attributes;
use crate::claims::attributes::Count;
use crate::claims::gist::{Gist, fold};
use crate::claims::grammar;
use crate::claims::lexicon::{self, *};
use crate::claims::measures::Measure;
use crate::claims::places;
use crate::claims::tokens::{Source, Token};
use crate::record::Claim;
use crate::{EntityType, Tense};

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
    pub(super) is_amount: bool,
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
    /// The words may mean something else: one joins a club as well as a firm.
    pub(super) is_tentative: bool,
    /// The value is a name and nothing more.
    pub(super) is_proper: bool,
    /// The preposition of the scope.
    pub(super) scope_link: String,
    pub(super) is_negated: bool,
    pub(super) tense: Tense,
    /// Prepositions that turn a claim around: "from Monday" is not "until Monday".
    pub(super) turns: Vec<String>,
    /// Its value is not the one that the claim gives.
    pub(super) is_derived: bool,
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
            is_amount: definition.is_some_and(|definition| definition.takes == "number"),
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
            is_tentative: false,
            is_proper: is_proper(&value),
            scope_link: String::new(),
            is_negated: claim.is_negated,
            tense: claim.tense,
            turns: turns(&value).collect(),
            is_derived: attribute == "dose",
        };
        for part in claim.qualifier.iter().flat_map(|qualifier| qualifier.split(", ")) {
            frame.qualify(&Source::new(part).phrase());
        }
        // "A vegan diet" is "vegan".
        if frame.value.words.len() > 1 && frame.is_single() {
            frame.value.words.pop_if(|last| last == attribute);
        }
        // "Once a week" is "weekly".
        if frame.value.has_measure("period")
            && !frame.value.has_measure("times")
            && frame.value.measures.iter().all(|m| m.dimension == "period")
            && frame.family() != IDENTITY
        {
            frame.value.measures.push(Measure::new("times", 1.0));
        }
        // "Munich, Germany" says no more than "Munich".
        if frame.is_place
            && let [town, land] = &frame.value.words[..]
            && places::lies_in(town, land)
        {
            frame.value.words.pop();
        }
        match attribute {
            "age" => frame.value.measures.iter_mut().for_each(Measure::count_years),
            // "My aspirin dose is 75 mg" is "I take 75 mg of aspirin".
            "dose" => {
                (frame.attribute, frame.value.words) =
                    ("takes", std::mem::take(&mut frame.scope.words))
            }
            _ => {}
        }
        frame
    }

    fn qualify(&mut self, part: &[Token]) {
        let Some(first) = part.first() else { return };
        if part.len() == 1 && first.is(PREPOSITION | PARTICLE) {
            return self.links.push(first.word.to_owned());
        }
        if part.len() == 1 && first.word == "joined" {
            self.is_tentative = true;
            return;
        }
        if first.word == "again" {
            self.is_relative = true;
            return;
        }
        if first.word == "also" {
            self.is_added = true;
            return;
        }
        self.turns.extend(turns(part));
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
        let is_dated = self.claim.is_change
            && !["clock", "period", "duration"].iter().any(|d| gist.has_measure(d));
        let is_event = self.claim.is_change || self.claim.tense != Tense::Present;
        if is_span
            || (has_year && is_event)
            || (is_time
                && !is_habit
                && (is_relative || is_dated || self.claim.tense != Tense::Present))
        {
            self.is_relative |= is_relative || !has_year && !gist.has_measure("month");
            self.date.words.append(&mut gist.words);
            self.date.measures.append(&mut gist.measures);
        } else if is_time
            || (gist.words.iter().all(|word| classes(word) & PREPOSITION != 0)
                && !gist.measures.is_empty())
        {
            self.is_habit |= is_habit;
            self.details.append(&mut gist.words);
            self.value.measures.append(&mut gist.measures);
        } else if (first.is_any(&["with", "near", "after", "because"])
            && self.count != Count::Rival)
            || (first.is(PREPOSITION) && self.is_unscoped())
        {
            self.details.append(&mut gist.words);
        } else {
            if first.is(PREPOSITION) {
                first.word.clone_into(&mut self.scope_link);
            }
            let is_filler =
                |word: &String| classes(word) & (SUBORDINATOR | PRONOUN | AUXILIARY) != 0;
            self.scope.words.extend(gist.words.into_iter().filter(|word| !is_filler(word)));
            self.scope.words.extend(gist.measures.iter().map(Measure::key));
        }
    }

    /// Attributes that a person has once, whatever is added about them.
    fn is_unscoped(&self) -> bool {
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
            "host" => "uses",
            "visit" | "travel" => "go",
            other => other,
        }
    }

    pub(super) fn is_single(&self) -> bool {
        matches!(self.count, Count::One | Count::Usual)
    }

    /// The attribute was picked for want of a better, and may stand for any of its family.
    pub(super) fn is_loose(&self) -> bool {
        matches!(self.attribute, IDENTITY | "amount" | "status" | "is" | "location" | "uses")
    }

    /// The subject is not a person, nor a bare name that could be one's.
    pub(super) fn is_thing(&self) -> bool {
        let is_name =
            self.claim.subject.split(' ').all(|word| word.starts_with(char::is_uppercase));
        self.claim.subject_type != EntityType::Person
            && (!is_name
                || self.claim.subject.ends_with('s')
                || self.claim.subject.ends_with("ing"))
    }

    /// "The Atlas plan" is not "the Atlas app", though either may be "Atlas".
    pub(super) fn is_other_part_than(&self, other: &Self) -> bool {
        self.subject == other.subject
            && matches!((&self.light_word, &other.light_word), (Some(a), Some(b)) if a != b)
    }

    /// It is said of one day, and is not said to be a change: "I can't swim today".
    pub(super) fn is_passing(&self) -> bool {
        let is_day = |word: &String| {
            matches!(word.as_str(), "today" | "tonight" | "tomorrow" | "this" | "next")
        };
        !self.claim.is_change && self.family() != "time" && self.date.words.iter().any(is_day)
    }

    pub(super) fn is_capitalised(&self) -> bool {
        self.claim.value.contains(char::is_uppercase)
    }

    /// The first word of the value, as it was written.
    pub(super) fn first_word(&self) -> &str {
        self.claim.value.split(' ').next().unwrap_or("")
    }

    /// The smallest place that the value names.
    pub(super) fn place_name(&self) -> Option<&str> {
        let first = self.value.words.first().map(String::as_str);
        let known = self.value.place();
        let is_named = known.is_some() || self.claim.value_type.is_some();
        known.filter(|_| !self.claim.value.contains(',')).or(first).filter(|_| is_named)
    }

    pub(super) fn verb_is(&self, class: Classes) -> bool {
        lexicon::verb_classes(self.attribute) & class != 0
    }

    pub(super) fn is_tool(&self) -> bool {
        matches!(self.attribute, "uses" | "host" | "database" | "does" | IDENTITY)
    }

    /// Every content word, whatever part it plays.
    pub(super) fn all_words(&self) -> Vec<&str> {
        let is_telling = !matches!(
            self.attribute,
            "has" | "is" | "status" | "amount" | "time" | "uses" | IDENTITY
        );
        let mut words = self.topic();
        words.extend(self.value.words.iter().chain(&self.details).map(String::as_str));
        words.extend(self.attribute.split(' ').filter(|_| is_telling));
        words.sort_unstable();
        words.dedup();
        words
    }

    /// "Is a maths teacher" as "teaches maths".
    pub(super) fn paraphrase(&self) -> Option<Self> {
        let (head, modifiers) = self
            .value
            .words
            .split_last()
            .filter(|_| matches!(self.attribute, "is" | "occupation"))?;
        let (_, meaning) = lexicon::lines(include_str!("../vocabulary/paraphrases.txt"))
            .find(|(noun, _)| noun == head)?;
        let mut frame = Self { count: Count::Many, is_derived: true, ..self.clone() };
        frame.value.words = modifiers.to_vec();
        let (attribute, value) = meaning.split_once(" = ").unwrap_or((meaning, ""));
        frame.attribute = attribute;
        frame.value.words.extend((!value.is_empty()).then(|| value.to_owned()));
        Some(frame)
    }

    /// What this claim rules out, as denials.
    pub(super) fn denials(&self) -> impl Iterator<Item = Self> {
        static RULES: LazyLock<Vec<(&str, &str, &str)>> = LazyLock::new(|| {
            let rules = lexicon::lines(include_str!("../vocabulary/implications.txt"));
            rules
                .filter_map(|(cause, effects)| {
                    cause.split_once(" =").map(|(a, v)| (a, v.trim(), effects))
                })
                .collect()
        });
        RULES
            .iter()
            .filter(|(attribute, value, _)| {
                !self.is_negated
                    && self.attribute == *attribute
                    && self.value.words.join(" ") == *value
                    && (self.tense == Tense::Present
                        || (self.is_verb
                            && self.tense == Tense::Past
                            && !self.date.has_measure("year")))
            })
            .flat_map(|(_, _, effects)| lexicon::list(effects))
            .map(|effect| {
                let (attribute, value) = effect.split_once(" = ").unwrap_or((effect, ""));
                Self {
                    attribute,
                    value: Gist::of_text(value, false),
                    is_negated: true,
                    tense: Tense::Present,
                    links: Vec::new(),
                    is_derived: true,
                    ..self.clone()
                }
            })
    }
}

fn turns(tokens: &[Token]) -> impl Iterator<Item = String> {
    const TURNS: &[&str] = &[
        "to", "from", "until", "since", "against", "above", "below", "behind", "inside", "outside",
    ];
    tokens.iter().filter(|token| token.is_any(TURNS)).map(|token| token.word.to_owned())
}

fn is_proper(value: &[Token]) -> bool {
    match value.last() {
        Some(last) if value.iter().any(Token::is_capitalised) => {
            last.is_capitalised() || last.is(NUMBER)
        }
        _ => !value.iter().any(|token| token.is(OPENS_NOUN)),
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
            || token.is_any(&["of", "for", "at", "in", "on", "with", "current"])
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
