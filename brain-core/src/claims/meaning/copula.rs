//! Reads clauses whose verb is "be".

use super::noun_phrase::{Entity, Property};
use super::{Draft, Reader, guard};
use crate::claims::gist::Gist;
use crate::claims::grammar::{self, Clause, Mood};
use crate::claims::lexicon::{self, *};
use crate::claims::tokens::{Token, show, spell};
use crate::{EntityType, Tense};

/// Kinds of word that give a person's attribute of the same name.
const PERSONAL_KINDS: &[&str] = &["marital status", "diet", "occupation", "nationality"];

impl Reader<'_> {
    pub(super) fn copula(&mut self, subject: &Entity, clause: &Clause) -> Option<()> {
        let Clause { rest, mood, .. } = clause;
        let first = rest.first()?;
        if subject.is_speaker()
            && first.is_any(&["good", "well", "fine", "great", "alright"])
            && rest.len() == 1
        {
            return None;
        }
        if let [way, to, amount @ ..] = &rest[..]
            && way.is_any(&["up", "down"])
            && to.word == "to"
            && amount.first()?.is(NUMBER)
            && (way.word == "down" || mood.is_change)
        {
            return self.equate(&clause.subject, amount, mood.changed());
        }
        if first.word == "to" && mood.is_perfect {
            return self.deed(subject, "go", rest, *mood);
        }
        match self.stated_attribute(subject, clause) {
            // "The deadline is set for Friday" gives a deadline.
            Some("time") => {
                let value = &rest[rest.iter().position(|token| token.is(PREPOSITION))?..];
                return self.equate(&clause.subject, value, *mood);
            }
            Some(_) => return self.phrase(subject, "be", rest, *mood),
            None => {}
        }
        let is_state = lexicon::kinds(first.word).iter().any(|member| member.is_exclusive())
            || lexicon::synonym(&spell(&rest[..rest.len().min(2)])).is_some()
            || first.is(ADJECTIVE);
        match first.verb {
            Some((verb, Form::Past)) if !is_state => {
                let passive =
                    Clause { verb: verb.to_owned(), rest: rest[1..].to_vec(), ..clause.clone() };
                self.shift(subject, &passive, true)
                    .or_else(|| self.deed(subject, verb, &passive.rest, *mood))
            }
            None if !is_state
                && first.classes == 0
                && first.word.ends_with("ed")
                && !subject.may_be_person()
                && rest.get(1).is_some_and(|next| next.is(PREPOSITION | HABIT)) =>
            {
                self.deed(subject, &lexicon::any_verb(first.word).0, &rest[1..], *mood)
            }
            // What "was cancelled" stays so.
            _ if is_state
                && first.word.ends_with("ed")
                && !first.is(ADJECTIVE)
                && !subject.is_person()
                && !mood.is_change =>
            {
                let is_fresh = mood.tense == Tense::Past;
                self.equate(&clause.subject, rest, if is_fresh { mood.changed() } else { *mood })
            }
            _ => self.equate(&clause.subject, rest, *mood),
        }
    }

    /// Says that `subject` is `rest`.
    pub(super) fn equate(
        &mut self,
        subject: &[Token],
        rest: &[Token],
        mut mood: Mood,
    ) -> Option<()> {
        let chunks = grammar::chunks(rest);
        let first = chunks.first()?;
        let is_event = !subject[0].is(PRONOUN) && guard::passes("city", first.tokens);
        if (first.is_time || is_event)
            && mood.tense == Tense::Future
            && !mood.is_progressive
            && mood.is_certain
        {
            mood.tense = Tense::Present;
        }
        if let Some(property) =
            self.property(subject).filter(|property| accepts(property, first.tokens))
        {
            let draft = property.draft(mood);
            let takes = property.definition.map_or("", |definition| definition.takes);
            let skipped = usize::from(takes == "place" && !first.link.is_empty());
            return self.add(if takes == "time" {
                draft.timed(rest)
            } else {
                draft.valued(&rest[skipped..])
            });
        }
        let entity = self.entity(subject)?;
        self.reversed(&entity, subject, rest, mood).or_else(|| self.describe(&entity, rest, mood))
    }

    /// "Romana is my dentist", "Priya is the lead of Atlas".
    fn reversed(
        &mut self,
        entity: &Entity,
        subject: &[Token],
        rest: &[Token],
        mood: Mood,
    ) -> Option<()> {
        let end = rest.iter().position(|token| token.is(DATE | MARK)).unwrap_or(rest.len());
        let property = self.property(&rest[..end]).filter(|property| {
            let is_post = property
                .definition
                .is_some_and(|d| d.takes == "name" && d.subject_type != Some(EntityType::Person));
            property.is_owned || (is_post && entity.is_name && rest[0].word == "the")
        })?;
        let takes = property.definition.map(|definition| definition.takes);
        let is_fit = match takes {
            Some("name") => entity.may_be_person(),
            None => {
                entity.may_be_person()
                    && rest.iter().any(|t| t.is(POSSESSIVE | GENITIVE) || t.word == "the")
                    && !rest[0].is(PREPOSITION)
            }
            Some(guard) => guard::passes(guard, subject),
        };
        let mut draft = property.draft(mood).fixed(&entity.name, &rest[end..]);
        if !entity.is_speaker() && !subject[0].is(PRONOUN) {
            (draft.value, draft.fixed_value) = (subject, None);
        }
        is_fit.then(|| self.add(draft))?
    }

    /// Picks the attribute by what `rest` looks like.
    pub(super) fn describe(&mut self, subject: &Entity, rest: &[Token], mood: Mood) -> Option<()> {
        // "Two weeks behind schedule" is a state with a degree.
        if let [count, unit, state @ ..] = rest
            && count.is(NUMBER)
            && unit.is(TIME)
            && leading_state(state) == Some(state.len())
            && !state[0].is_any(&["long", "short"])
        {
            return self.add(Draft {
                value: state,
                ..Draft::new(subject, "status", mood).qualified(show(&rest[..2]))
            });
        }
        let first = *grammar::chunks(rest).first()?;
        let gist = Gist::of(first.tokens, false);
        let draft = |attribute| Draft::new(subject, attribute, mood);
        let is_amount = gist.words.is_empty() && !gist.measures.iter().any(|m| m.is_calendar());
        let is_about = matches!(first.link, "" | "about" | "around" | "over" | "under" | "at");
        let is_length = first.link.is_empty() && gist.has_measure("duration") && is_amount;
        if first.is_time && !is_length {
            return (!subject.is_person()).then(|| self.add(draft("time").timed(rest)))?;
        }
        if is_about
            && !gist.measures.is_empty()
            && (is_amount || first.body().first().is_some_and(|t| t.is(NUMBER)))
        {
            return self.add(draft(amount_attribute(subject, first.tokens, &gist)).valued(rest));
        }
        if let Some(state) = leading_state(rest) {
            let kind =
                Gist::of(&rest[..state], false).kinds().next().map_or("", |member| member.kind);
            let attribute = match kind {
                "colour" => kind,
                _ if PERSONAL_KINDS.contains(&kind) && subject.may_be_person() => kind,
                _ => "status",
            };
            let value = Draft {
                value: &rest[..state],
                tail: grammar::chunks(&rest[state..]),
                ..draft(attribute)
            };
            return self.add(value);
        }
        if !first.link.is_empty() {
            let is_where = !matches!(
                first.link,
                "for" | "about" | "as" | "to" | "by" | "from" | "when" | "without"
            );
            let mut draft = draft(if is_where && !subject.is_person() { "location" } else { "is" })
                .valued(rest);
            if draft.attribute == "location"
                && matches!(first.link, "in" | "on" | "at")
                && !first.body().is_empty()
            {
                draft.value = first.body();
            }
            return self.add(draft);
        }
        let last = first.tokens.last()?;
        if subject.may_be_person() {
            let is_single = grammar::conjuncts(first.tokens).len() == 1;
            if let Some(kind) = PERSONAL_KINDS.iter().find(|kind| gist.head_is(kind) && is_single) {
                return self.add_with_others(&mut draft(kind).valued(rest), "work", &[]);
            }
            if let [role, place, ..] = grammar::chunks(rest)[..]
                && place.link == "at"
                && guard::passes("a", role.tokens)
                && guard::passes("company", place.body())
                && !last.is_any(&["regular", "member", "customer", "patient", "guest", "volunteer"])
            {
                return self.add_with_others(&mut draft("occupation").valued(rest), "work", &[]);
            }
            if gist.head_is("condition") {
                return self.add(draft("has").valued(rest));
            }
            if subject.is_speaker() && rest.iter().all(|token| token.is(NAME)) {
                return self.add(draft("name").valued(rest));
            }
            if let Some((verb, object)) =
                doer(first.tokens).filter(|_| first.tokens.len() == rest.len())
            {
                let mood = if last.word.starts_with("non-") { mood.denied() } else { mood };
                return self.add(Draft::new(subject, verb, mood).fixed(&object, &[]));
            }
        }
        let is_label = (!subject.is_person()
            || (!subject.is_speaker() && guard::passes("software", first.tokens)))
            && !last.is_adjective()
            && !first.tokens[0].is(ADJECTIVE)
            && (guard::is_name(first.tokens) || last.is(NUMBER | NAME));
        let is_role = subject.name.split(' ').any(|word| classes(word) & USUAL != 0)
            && first.tokens[0].is(ARTICLE);
        self.add(draft(if is_label || is_role { "identity" } else { "is" }).valued(rest))
    }
}

/// Whether `value` gives the property, and does not just describe it: "my sister is tall".
fn accepts(property: &Property, value: &[Token]) -> bool {
    let is_bare = !value[0].is(PREPOSITION);
    let is_remark = value.last().is_some_and(|last| last.is_adjective() && !last.is(NUMBER))
        && !value[0].is(ARTICLE);
    let Some(definition) = property.definition else {
        let is_label =
            (guard::is_name(value) && leading_state(value).is_none()) || value[0].is(NUMBER);
        let is_person = property.attribute.split(' ').any(|word| classes(word) & PERSON != 0);
        return is_bare && is_label && !is_person && !grammar::is_time(value);
    };
    match definition.takes {
        "place" => guard::passes("place", &value[usize::from(!is_bare)..]),
        "name" => {
            let gist = Gist::of(value, false);
            let is_trait = PERSONAL_KINDS.iter().any(|kind| gist.head_is(kind))
                || leading_state(value).is_some()
                || (definition.value_type.is_some()
                    && !property.is_owned
                    && guard::passes("software", value));
            is_bare
                && !(is_remark && value.len() == 1 && value[0].word.contains('-'))
                && (guard::is_name(value) || value[0].word.contains('@'))
                && (!is_trait || definition.name == "name")
        }
        "" if matches!(&*definition.name, "favourite" | "status" | "goal")
            || definition.is_declared =>
        {
            true
        }
        "" => {
            is_bare
                && (!is_remark || guard::passes(&definition.name, value))
                && !(definition.name == "car" && leading_state(value).is_some())
        }
        guard => guard::passes(guard, value),
    }
}

/// The length of a state with known opposites that is the whole of the first phrase: "on hold".
fn leading_state(tokens: &[Token]) -> Option<usize> {
    (1..=tokens.len().min(3)).rev().find(|length| {
        let term = spell(&tokens[..*length]);
        let term = lexicon::synonym(&term).unwrap_or(&term);
        let is_whole = tokens.get(*length).is_none_or(|next| {
            let is_particle = *length == 1 && tokens[0].is(PREPOSITION);
            next.is(PREPOSITION | SUBORDINATOR) || (!is_particle && next.is(DATE | HABIT | MARK))
        });
        is_whole && lexicon::kinds(term).iter().any(|member| member.is_exclusive())
    })
}

fn amount_attribute(subject: &Entity, value: &[Token], gist: &Gist) -> &'static str {
    let has = |word: &str| value.iter().any(|token| token.word.ends_with(word));
    let is_small = matches!(&gist.measures[..], [only] if only.dimension == "number" && only.size < 120.0)
        && value.last().is_some_and(|last| last.is(NUMBER));
    match () {
        () if has("old") || (is_small && gist.words.is_empty() && subject.may_be_person()) => "age",
        () if has("tall") || (subject.is_person() && gist.has_measure("length")) => "height",
        () if gist.has_measure("mass") && subject.may_be_person() => "weight",
        () if gist.has_measure("currency")
            || (gist.has_measure("period") && gist.words.is_empty()) =>
        {
            "price"
        }
        () => "amount",
    }
}

/// "A beekeeper" keeps bees, and "a coffee drinker" drinks coffee.
fn doer(value: &[Token]) -> Option<(&'static str, String)> {
    let [article, object @ .., head] = value else { return None };
    let stem = head
        .word
        .trim_start_matches("non-")
        .strip_suffix("er")
        .filter(|_| article.is_any(&["a", "an"]) && head.word.is_ascii())?;
    if head.is(PERSON) || object.iter().any(|token| token.is(ADJECTIVE)) {
        return None;
    }
    let (at, verb) = (0..stem.len().saturating_sub(2))
        .filter(|at| *at == 0 || (*at >= 3 && stem.len() - at >= 4))
        .find_map(|at| Some((at, lexicon::verb(&format!("{}ing", &stem[at..]))?.0)))?;
    let object = if at == 0 { show(object) } else { format!("{}s", &stem[..at]) };
    Some((
        match verb {
            "love" => "likes",
            "speak" => "speaks",
            "own" => "has",
            _ => verb,
        },
        object,
    ))
}
