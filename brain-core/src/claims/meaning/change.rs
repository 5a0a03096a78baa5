//! Reads events that leave a new state behind: "we raised the price to 55", "I switched to Vim".

use super::noun_phrase::Entity;
use super::{Draft, Reader, guard};
use crate::Tense;
use crate::claims::gist::Gist;
use crate::claims::grammar::{self, Chunk, Clause, Mood};
use crate::claims::lexicon::{self, *};
use crate::claims::tokens::Token;

/// Verbs whose "to" may bring any sort of value. With the others it is a number or a time.
const REPLACING: &[&str] = &[
    "move",
    "change",
    "switch",
    "migrate",
    "set",
    "update",
    "upgrade",
    "downgrade",
    "relocate",
    "transfer",
    "convert",
    "port",
    "swap",
    "rewrite",
    "shift",
];
const MOVING: &[&str] = &["move", "relocate", "transfer", "migrate"];

impl Reader<'_> {
    pub(super) fn change(&mut self, subject: &Entity, clause: &Clause) -> Option<()> {
        if clause.mood.tense != Tense::Past
            || clause.mood.is_negated
            || clause.mood.is_change && clause.mood.governs
        {
            let is_plan = clause.mood.is_progressive && REPLACING.contains(&clause.verb.as_str());
            let plan = Mood { tense: Tense::Future, ..clause.mood };
            return is_plan
                .then(|| self.action(subject, &Clause { mood: plan, ..clause.clone() }))?;
        }
        self.shift(subject, clause, false)
            .or_else(|| self.toggle(clause))
            .or_else(|| self.death(clause))
    }

    /// "X moved (from A) to B", "X was moved to B", "we moved X to B".
    pub(super) fn shift(
        &mut self,
        subject: &Entity,
        clause: &Clause,
        is_passive: bool,
    ) -> Option<()> {
        let verb = clause.verb.as_str();
        if (lexicon::verb_classes(verb) & SHIFTING == 0 && verb != "rename")
            || clause.mood.is_negated
        {
            return None;
        }
        let is_return = verb == "go" && clause.rest.first()?.word == "back";
        let is_kept = |token: &&Token| {
            !(token.is(PARTICLE) || token.is_any(&["forward", "house"]) && verb == "move")
        };
        let rest: Vec<Token> = clause.rest.iter().filter(is_kept).copied().collect();
        let chunks = grammar::chunks(&rest);
        let is_goal = |chunk: &Chunk| {
            matches!(chunk.link, "to" | "until" | "into")
                || (chunk.link == "in" && verb == "rewrite")
                || (chunk.link == "for" && matches!(verb, "swap" | "reschedule"))
        };
        let goal = chunks.iter().position(is_goal)?;
        let old = chunks
            .iter()
            .find(|chunk| chunk.link == "from" && !(chunk.is_time && !chunks[goal].is_time));
        let object = Some(chunks[0]).filter(|chunk| chunk.link.is_empty() && !chunk.is_time);
        let others = chunks[goal + 1..].iter().filter(|chunk| chunk.link != "from");
        let value: Vec<Token> = chunks[goal]
            .body()
            .iter()
            .chain(others.flat_map(|chunk| chunk.tokens))
            .copied()
            .collect();
        let new = chunks[goal].body();
        let gist = Gist::of(new, false);
        let is_measure = !gist.measures.is_empty()
            && (gist.words.is_empty() || new[0].is(NUMBER))
            && !guard::passes("street", new);
        let is_measure = is_measure || grammar::is_time(new);
        if new.is_empty()
            || !(is_measure
                || REPLACING.contains(&verb)
                || verb == "rename"
                || (is_return
                    && gist.kinds().any(|m| m.sort != Sort::Exclusive)
                    && new.len() == 1
                    && gist.place().is_none()))
        {
            return None;
        }
        let mood = clause.mood.changed();
        let object_end = chunks
            .iter()
            .take_while(|chunk| chunk.link != "from" && !is_goal(chunk) && !chunk.is_time)
            .map(|chunk| chunk.tokens.len())
            .sum();
        let target = if object.is_some() { &rest[..object_end] } else { &clause.subject[..] };
        let is_own_move = object.is_none() && (!is_passive || subject.is_person());
        if let Some(object) = object.filter(|object| {
            verb == "swap" || object.tokens[0].is_any(&["jobs", "teams", "banks", "companies"])
        }) {
            let attribute = self
                .attributes
                .for_noun(&singular(object.tokens[0].word))
                .map_or("uses", |d| &d.name);
            let attribute = if attribute == "occupation" { "employer" } else { attribute };
            return self.add(Draft::new(subject, attribute, mood).valued(&value));
        }
        let entity = self.entity(target)?;
        let is_property =
            self.property(target).is_some_and(|property| property.definition.is_some());
        if verb == "rename" {
            return self.add(Draft::new(&entity, "name", mood).valued(&value));
        }
        if is_measure && !entity.is_person() {
            let is_bare = !is_property && value.len() == 1 && !grammar::is_time(new);
            let is_hour =
                is_bare && matches!(verb, "move" | "push" | "reschedule" | "postpone" | "shift");
            return match () {
                () if is_hour => self.add(Draft::new(&entity, "time", mood).valued(&value)),
                () if is_bare && entity.is_name => {
                    self.add(Draft::new(&entity, "amount", mood).valued(&value))
                }
                () => self.equate(target, &value, mood),
            };
        }
        let is_software = guard::passes("software", new);
        let onward: Vec<Token> = chunks[goal].tokens[..1].iter().chain(&value).copied().collect();
        if is_own_move && !is_software && self.phrase(subject, verb, &onward, clause.mood).is_some()
        {
            return Some(());
        }
        if is_property && !(MOVING.contains(&verb) && !is_software) && !entity.is_person() {
            return self.equate(target, &value, mood);
        }
        if !is_software && MOVING.contains(&verb) {
            return (!entity.is_person())
                .then(|| self.add(Draft::new(&entity, "location", mood).valued(&value)))?;
        }
        if !is_software && !entity.may_be_person() && matches!(verb, "change" | "set" | "update") {
            return self.equate(target, &value, mood);
        }
        self.add(Draft::new(&entity, "uses", mood).valued(&value))?;
        if let Some(old) = old.filter(|old| !old.body().is_empty()) {
            let stopped = Draft::new(&entity, "does", mood.denied());
            self.add(Draft { value: old.body(), ..stopped.valued(&value) });
        }
        Some(())
    }

    /// "We disabled the cache", "I turned off notifications".
    fn toggle(&mut self, clause: &Clause) -> Option<()> {
        let particle = clause.rest.iter().position(|token| token.is_any(&["on", "off"]));
        let particle =
            particle.filter(|_| matches!(clause.verb.as_str(), "turn" | "switch" | "call"));
        let state = match (clause.verb.as_str(), particle.map(|at| clause.rest[at].word)) {
            ("enable", _) | ("turn" | "switch", Some("on")) => "enabled",
            ("disable", _) | ("turn" | "switch", Some("off")) => "disabled",
            ("call", Some("off")) => "cancelled",
            ("cancel", _) if clause.rest.first()?.word == "the" => "cancelled",
            ("cancel", _) if clause.rest.first()?.is(POSSESSIVE) => {
                self.phrase(&self.entity(&clause.subject)?, "cancel", &clause.rest, clause.mood)?;
                "cancelled"
            }
            ("make", _) => {
                let (state, thing) = clause.rest.split_last()?;
                let is_state = kinds(state.word).iter().any(|member| member.is_exclusive());
                let is_fit = is_state && (guard::passes("the", thing) || guard::is_name(thing));
                return is_fit.then(|| self.equate(thing, &[*state], clause.mood.changed()))?;
            }
            ("deprecate", _) => "deprecated",
            _ => return None,
        };
        let mut rest = clause.rest.clone();
        particle.map(|at| rest.remove(at));
        let object = *grammar::chunks(&rest).first().filter(|chunk| chunk.link.is_empty())?;
        let draft = Draft::new(&self.entity(object.tokens)?, "status", clause.mood.changed());
        self.add(draft.fixed(state, &rest[object.tokens.len()..]))
    }

    /// "My dog died" also says that the speaker no longer has it.
    fn death(&mut self, clause: &Clause) -> Option<()> {
        let is_passing = clause.verb == "pass" && clause.rest.first()?.word == "away";
        (clause.verb == "die" || is_passing).then_some(())?;
        let subject = self.entity(&clause.subject)?;
        self.deed(&subject, "die", &clause.rest[usize::from(is_passing)..], clause.mood)?;
        if let Some(at) = clause.subject.iter().rposition(|token| token.is(POSSESSIVE | GENITIVE))
            && guard::passes("pet", &clause.subject[at + 1..])
        {
            let owner = self.entity(&clause.subject[..at.max(1)])?;
            let gone = Draft::new(&owner, "does", clause.mood.changed().denied());
            self.add(gone.valued(&clause.subject[at + 1..]));
        }
        Some(())
    }
}
