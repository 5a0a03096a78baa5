//! Reads clauses whose verb is not "be".

use super::noun_phrase::{self, Entity};
use super::{Draft, Reader, guard};
use crate::claims::gist::Gist;
use crate::claims::grammar::{self, Clause, Mood};
use crate::claims::lexicon::{self, *};
use crate::claims::tokens::{Token, show, spell};
use crate::{EntityType, Tense};

impl Reader<'_> {
    pub(super) fn action(&mut self, subject: &Entity, clause: &Clause) -> Option<()> {
        let Clause { verb, rest, mood, .. } = clause;
        let class = lexicon::verb_classes(verb);
        let mut subject = subject.clone();
        if class & PERSONAL != 0 && subject.is_name {
            subject.kind = EntityType::Person;
        }
        let is_report = class & REPORTING != 0
            && (rest.is_empty()
                || rest
                    .iter()
                    .skip(1)
                    .any(|t| t.is(AUXILIARY | MODAL) || t.form() == Some(Form::Third))
                || rest[0].is_any(&["that", "its"]));
        if is_report
            || matches!(
                verb.as_str(),
                "think"
                    | "guess"
                    | "hope"
                    | "wish"
                    | "say"
                    | "mean"
                    | "thank"
                    | "bet"
                    | "agree"
                    | "wonder"
            )
        {
            return None;
        }
        if let Some(()) = self.appointment(&subject, clause) {
            return Some(());
        }
        if let [hours, rest @ ..] = &rest[..]
            && verb == "work"
            && hours.is_any(&["part-time", "full-time"])
        {
            self.add(Draft::new(&subject, "status", *mood).valued(&[*hours]))?;
            return if rest.is_empty() {
                Some(())
            } else {
                self.action(&subject, &Clause { rest: rest.to_vec(), ..clause.clone() })
            };
        }
        let special = match verb.as_str() {
            "have" | "own" => self.possession(&subject, rest, *mood),
            "like" | "love" | "prefer" | "enjoy" | "hate" => self.taste(&subject, clause),
            "use" => self.role(&subject, rest, *mood),
            "pay" | "spend" | "charge" => self.payment(&subject, clause),
            "keep" | "store" | "park" | "host" => self.placing(clause),
            "work" if !subject.may_be_person() && rest.is_empty() => {
                self.add(Draft::new(&subject, "status", *mood).fixed("working", &[]))
            }
            "take" | "ride" | "catch" => self.commute(&subject, clause),
            "become" | "remain" => {
                let mood = if verb == "become" { clause.mood.changed() } else { clause.mood };
                self.equate(&clause.subject, rest, mood)
            }
            "start" | "begin"
                if self.stated_attribute(&subject, clause) == Some("time")
                    && subject.is_person() =>
            {
                self.deed(&subject, verb, rest, *mood)
            }
            _ => None,
        };
        special
            .or_else(|| self.phrase(&subject, verb, rest, *mood))
            .or_else(|| self.means(&subject, clause))
            .or_else(|| self.occasion(&subject, clause))
            .or_else(|| self.acquisition(&subject, clause))
            .or_else(|| self.deed(&subject, verb, rest, *mood))
    }

    /// A verb that states no known attribute is its own.
    pub(super) fn deed(
        &mut self,
        subject: &Entity,
        verb: &str,
        rest: &[Token],
        mood: Mood,
    ) -> Option<()> {
        let has_particle = rest.first().is_some_and(|token| token.is(PARTICLE));
        let (particle, rest) = rest.split_at(usize::from(has_particle));
        let mut draft = Draft::new(subject, verb, mood).qualified(spell(particle));
        draft.tail = grammar::chunks(rest);
        let is_object = |chunk: &grammar::Chunk| {
            !chunk.is_time
                && !chunk.body().is_empty()
                && !matches!(chunk.link, "not" | "instead of" | "when" | "while")
        };
        if let Some(at) = draft.tail.iter().position(is_object) {
            let object = draft.tail.remove(at);
            draft.value = object.body();
            draft = draft.qualified(object.link);
        }
        let is_light = matches!(
            verb,
            "be" | "do"
                | "have"
                | "get"
                | "go"
                | "make"
                | "take"
                | "see"
                | "know"
                | "try"
                | "want"
                | "need"
                | "like"
                | "love"
                | "use"
                | "feel"
                | "look"
                | "sound"
                | "understand"
        );
        let is_empty = draft.value.is_empty() && draft.tail.is_empty();
        if is_empty
            && (is_light || (lexicon::verb_classes(verb) == 0 && mood.tense == Tense::Present))
        {
            return None;
        }
        self.add(draft)
    }

    /// "Has a peanut allergy", "has a budget of 500", "has a dog named Rex".
    fn possession(&mut self, subject: &Entity, rest: &[Token], mood: Mood) -> Option<()> {
        let chunks = grammar::chunks(rest);
        let object = chunks.first().filter(|chunk| chunk.link.is_empty())?.tokens;
        let noun = &object[usize::from(object[0].is(ARTICLE) || object[0].word == "no")..];
        let after = &rest[object.len()..];
        if let Some(name) = chunks.get(1).filter(|chunk| matches!(chunk.link, "named" | "called")) {
            let relation =
                self.attributes.for_noun(noun.last()?.word).filter(|d| d.takes == "name");
            if relation.is_none() || noun.len() > 1 {
                self.add(Draft::new(subject, "has", mood).valued(object))?;
            }
            let draft = match relation {
                Some(relation) => Draft::new(subject, &relation.name, mood),
                None => Draft::new(&subject.owned(noun), "name", mood),
            };
            self.is_whole &= chunks.len() == 2;
            return self.add(draft.valued(name.body()));
        }
        let mood = if object[0].word == "no" { mood.denied() } else { mood };
        let (head, modifiers) = noun.split_last()?;
        if head.is_any(&["hair", "eyes"]) && !modifiers.is_empty() && after.is_empty() {
            let part = subject.owned(&[*head]);
            let mut traits = modifiers.chunks(1).filter(|word| !word[0].is(FUNCTION));
            return traits.try_for_each(|word| self.describe(&part, word, mood));
        }
        if after.iter().any(|token| token.is(HABIT) || token.word == "most") {
            let is_any = |kinds: &[&str]| kinds.iter().any(|kind| guard::passes(kind, &[*head]));
            let verb = if is_any(&["alcohol", "hot drink"]) {
                "drink"
            } else if is_any(&["meat", "fish"]) {
                "eat"
            } else {
                return None;
            };
            return self.deed(subject, verb, rest, mood);
        }
        if let Some(of) = noun.iter().position(|token| token.word == "of") {
            let definition = self.attributes.for_noun(&spell(&noun[..of]));
            let value = &rest[object.len() - noun.len() + of + 1..];
            let attribute =
                definition.map_or_else(|| spell(&noun[..of]), |known| known.name.to_string());
            let is_amount = value.first()?.is(NUMBER) && of > 0;
            return is_amount
                .then(|| self.add(Draft::new(subject, &attribute, mood).valued(value)))?;
        }
        let definition = self.attributes.for_noun(head.word)?;
        let is_value = (matches!(&*definition.name, "allergy" | "intolerance")
            && !modifiers.is_empty())
            || (definition.takes == "number" && modifiers.first()?.is(NUMBER));
        let draft = Draft::new(subject, &definition.name, mood);
        is_value
            .then(|| self.add(Draft { value: modifiers, tail: grammar::chunks(after), ..draft }))?
    }

    /// "Has a new therapist, Malik".
    fn appointment(&mut self, subject: &Entity, clause: &Clause) -> Option<()> {
        matches!(clause.verb.as_str(), "have" | "hire" | "get" | "find" | "appoint")
            .then_some(())?;
        let comma = clause.rest.iter().position(|token| token.word == ",")?;
        let ([article, role @ ..], [_, name @ ..]) = clause.rest.split_at(comma) else {
            return None;
        };
        let is_new = role.first()?.word == "new";
        let noun = spell(&role[usize::from(is_new)..]);
        let relation = self.attributes.for_noun(&noun);
        let is_role = relation.is_some() || (is_new && guard::passes("occupation", role));
        (article.is(ARTICLE)
            && is_role
            && !name.is_empty()
            && name.iter().all(|token| token.is(NAME)))
        .then_some(())?;
        let mood = Mood { is_fresh: is_new, ..clause.mood.settled() };
        self.add(
            Draft::new(subject, relation.map_or(&noun, |known| &known.name), mood).valued(name),
        )
    }

    /// "Likes X best", "likes to swim", "prefers working alone".
    fn taste(&mut self, subject: &Entity, clause: &Clause) -> Option<()> {
        let is_degree = |token: &Token| token.is_any(&["best", "most", "better", "more"]);
        let degree = clause.rest.iter().rposition(is_degree).filter(|at| {
            *at > 0 && clause.rest.get(at + 1).is_none_or(|next| next.is(PREPOSITION))
        });
        let mut rest = clause.rest.clone();
        if let Some(at) = degree {
            rest.drain(at - usize::from(rest[at - 1].word == "the")..=at);
        }
        if let [to, be, called, name @ ..] = &rest[..]
            && spell(&[*to, *be, *called]) == "to be called"
            && !name.is_empty()
        {
            return self
                .add(Draft::new(subject, "favourite", clause.mood).qualified("name").valued(name));
        }
        if rest.first()?.word == "to" {
            rest.remove(0);
        }
        let verb = if degree.is_some() && clause.verb != "hate" { "prefer" } else { &clause.verb };
        self.phrase(subject, verb, &rest, clause.mood)
    }

    /// "Uses Postgres as its database".
    fn role(&mut self, subject: &Entity, rest: &[Token], mood: Mood) -> Option<()> {
        let [value, role] = grammar::chunks(rest)[..] else { return None };
        if role.link == "as" && role.body().first()?.is_any(&["my", "our"]) {
            return self.add(self.property(role.body())?.draft(mood).valued(value.tokens));
        }
        let (head, modifiers) =
            role.body().split_last().filter(|_| matches!(role.link, "as" | "for"))?;
        let definition = self
            .attributes
            .for_noun(head.word)
            .filter(|d| d.name == "database" || d.is_declared)?;
        let modifiers: Vec<Token> =
            modifiers.iter().copied().filter(|t| !t.is(OPENS_NOUN)).collect();
        self.add(
            Draft::new(subject, &definition.name, mood)
                .qualified(show(&modifiers))
                .valued(value.tokens),
        )
    }

    /// "Pays 900 a month in rent", "charges 40 for Atlas".
    fn payment(&mut self, subject: &Entity, clause: &Clause) -> Option<()> {
        let amount =
            clause.rest.iter().position(|token| token.is_any(&["rent", "for", "in", "on"]))?;
        let (value, what) = clause.rest.split_at(amount);
        (guard::passes("money", value) && clause.mood.tense == Tense::Present).then_some(())?;
        if what.len() <= 2 && what.last()?.word == "rent" {
            return self.add(Draft::new(subject, "rent", clause.mood).valued(value));
        }
        let thing =
            self.entity(&what[1..]).filter(|_| subject.is_speaker() && what[0].word == "for")?;
        self.add(Draft::new(&thing, "price", clause.mood).valued(value))
    }

    /// "I keep my passport in the safe", "we host the site on Netlify".
    fn placing(&mut self, clause: &Clause) -> Option<()> {
        let [thing, place] = grammar::chunks(&clause.rest)[..] else { return None };
        let is_place =
            matches!(place.link, "in" | "on" | "at") && !place.is_time && !place.body().is_empty();
        (is_place && thing.link.is_empty() && guard::passes("the", thing.tokens)).then_some(())?;
        let attribute = if clause.verb == "host" && !guard::passes("city", place.body()) {
            "host"
        } else {
            "location"
        };
        self.add(
            Draft::new(&self.entity(thing.tokens)?, attribute, clause.mood).valued(place.body()),
        )
    }

    /// "Takes the train to work".
    fn commute(&mut self, subject: &Entity, clause: &Clause) -> Option<()> {
        let chunks = grammar::chunks(&clause.rest);
        let [means, goal, tail @ ..] = &chunks[..] else { return None };
        let is_commute = goal.link == "to" && goal.tokens.last()?.is_any(&["work", "office"]);
        let draft = Draft {
            value: means.tokens,
            tail: tail.to_vec(),
            ..Draft::new(subject, "commute", clause.mood)
        };
        (is_commute && guard::passes("transport", means.tokens)).then(|| self.add(draft))?
    }

    /// "Builds in React" is a use of React, for building.
    fn means(&mut self, subject: &Entity, clause: &Clause) -> Option<()> {
        let (link, value) = clause.rest.split_first()?;
        let is_means = lexicon::verb_classes(&clause.verb) & MAKING != 0
            && link.is_any(&["in", "with", "using"]);
        let draft =
            Draft::new(subject, "uses", clause.mood).qualified(clause.verb.clone()).valued(value);
        (is_means && guard::is_name(draft.value)).then(|| self.add(draft))?
    }

    /// "We launch on 4 May" gives the time of the launch.
    fn occasion(&mut self, subject: &Entity, clause: &Clause) -> Option<()> {
        let is_occasion =
            lexicon::verb_classes(&clause.verb) & OCCASION != 0 && subject.is_speaker();
        let is_dated =
            grammar::is_time(&clause.rest) && Gist::of(&clause.rest, true).has_measure("month");
        let is_fixed = clause.mood.tense == Tense::Present || clause.mood.is_certain;
        (is_occasion && is_dated && is_fixed).then_some(())?;
        let event = Entity {
            name: format!("the {}", clause.verb),
            kind: EntityType::Thing,
            is_name: false,
        };
        let mood = Mood { tense: Tense::Present, ..clause.mood };
        self.add(Draft::new(&event, "time", mood).timed(&clause.rest))
    }

    /// "Got a dog", "replaced Jest with Vitest".
    fn acquisition(&mut self, subject: &Entity, clause: &Clause) -> Option<()> {
        (clause.mood.tense == Tense::Past && !clause.mood.is_negated).then_some(())?;
        let chunks = grammar::chunks(&clause.rest);
        match (clause.verb.as_str(), &chunks[..]) {
            ("replace", [old, new, ..])
                if new.link == "with"
                    && guard::is_name(new.body())
                    && noun_phrase::stands_alone(old.tokens) =>
            {
                let mood = clause.mood.changed();
                self.add(Draft::new(subject, "uses", mood).valued(new.body()))?;
                self.is_whole &= chunks.len() == 2;
                self.add(Draft::new(subject, "does", mood.denied()).valued(old.tokens))
            }
            ("celebrate", [day, ..])
                if day.tokens.len() == 3
                    && day.tokens[0].is(POSSESSIVE)
                    && day.tokens[2].word == "birthday"
                    && day.tokens[1].is(NUMBER) =>
            {
                let age = day.tokens[1].word.trim_end_matches(char::is_alphabetic);
                self.add(
                    Draft::new(subject, "age", clause.mood.changed()).fixed(age, &clause.rest[3..]),
                )
            }
            ("get", [pet, ..])
                if guard::passes("pet", pet.tokens) && guard::passes("a", pet.tokens) =>
            {
                self.add(Draft::new(subject, "has", clause.mood.settled()).valued(&clause.rest))
            }
            _ => None,
        }
    }
}
