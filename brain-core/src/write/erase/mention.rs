//! Whether a memory holds a name.

use serde_json::Value;

use crate::claims;
use crate::record::{Body, Change, Detail};
use crate::text::{Role, Word, words};

struct Name {
    words: Vec<String>,
    /// "Mark" and "Will" are also words, which are no mention of them.
    needs_capital: bool,
}

/// All the names of one person or thing.
#[derive(Default)]
pub(super) struct Names(Vec<Name>);

fn plain_words(text: &str) -> Vec<Word> {
    let mut found = words(text);
    found.retain(|word| word.role != Role::Overlay);
    found
}

impl Names {
    pub(super) fn add(&mut self, name: &str) {
        let words: Vec<_> = plain_words(name).into_iter().map(|word| word.folded).collect();
        let is_common = matches!(&words[..], [only] if claims::is_common_word(only));
        let needs_capital = is_common && name.starts_with(char::is_uppercase);
        if !words.is_empty() && self.0.iter().all(|known| known.words != words) {
            self.0.push(Name { words, needs_capital });
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn are_in(&self, text: &str) -> bool {
        let (all, said) = (words(text), plain_words(text));
        self.0.iter().any(|name| {
            let is_it = |run: &[Word]| {
                run.iter().map(|word| &word.folded).eq(&name.words)
                    && (!name.needs_capital
                        || text[run[0].bytes.clone()].starts_with(char::is_uppercase))
            };
            // One Chinese character is a word only beside the pairs that it is in.
            let searched = if name.words.len() == 1 { &all } else { &said };
            searched.windows(name.words.len()).any(is_it)
        })
    }

    /// Whether a name or an id is theirs, in any case.
    pub(super) fn include(&self, id: &str) -> bool {
        let said = plain_words(id);
        self.0.iter().any(|name| said.iter().map(|word| &word.folded).eq(&name.words))
    }

    pub(super) fn include_actor(&self, actor: &str) -> bool {
        actor.split_once(':').is_some_and(|(_, name)| self.include(name))
    }

    pub(super) fn are_in_body(&self, body: &Body) -> bool {
        let meeting = body.detail.meeting();
        let ids = [&body.speaker, &body.agent].into_iter().flatten();
        let labels = [&body.title, &body.key, &body.circumstances, &body.source_id, &body.session];
        let claimed = body.reading.claims.iter().flat_map(|claim| [&claim.subject, &claim.value]);
        let mut texts = std::iter::once(&body.text)
            .chain(labels.into_iter().flatten())
            .chain([&body.project, &body.domain, &body.extraction_method].into_iter().flatten())
            .chain(ids.clone())
            .chain(&body.tags)
            .chain(claimed)
            .chain(texts_of(&body.detail));
        body.writer.as_ref().is_some_and(|writer| self.include_actor(writer))
            || ids.chain(meeting.map(|met| &met.contact)).any(|id| self.include(id))
            || texts.any(|text| self.are_in(text))
            || self.are_in_json(&body.metadata())
    }

    fn are_in_json(&self, value: &Value) -> bool {
        match value {
            Value::String(text) => self.are_in(text),
            Value::Array(items) => items.iter().any(|item| self.are_in_json(item)),
            Value::Object(fields) => {
                fields.iter().any(|(key, field)| self.are_in(key) || self.are_in_json(field))
            }
            _ => false,
        }
    }

    /// Takes them out of an event of a memory that stays. Returns whether the event may stay.
    pub(super) fn strike_from(&self, change: &mut Change) -> bool {
        match change {
            Change::Retracted { reason: note }
            | Change::Resolved { note, .. }
            | Change::Moved { note, .. }
            | Change::Attempted { note, .. } => drop(note.take_if(|note| self.are_in(note))),
            Change::Renamed { from, to } => return !self.are_in(from) && !self.are_in(to),
            _ => {}
        }
        true
    }
}

fn texts_of(detail: &Detail) -> Vec<&String> {
    match detail {
        Detail::Turn { meeting: Some(met), .. } | Detail::Interaction(met) => {
            met.name.iter().chain([&met.contact]).collect()
        }
        Detail::Loop(errand) => errand.person.iter().collect(),
        Detail::Agreement { reason, terms } => {
            let agents = terms.iter().flat_map(|terms| &terms.agents);
            let provisos = terms.iter().flat_map(|terms| &terms.provisos);
            let conditions = provisos.flat_map(|it| [&it.brain, &it.equals]).flatten();
            reason.iter().chain(agents).chain(conditions).collect()
        }
        Detail::Signal { present, .. } => present.iter().collect(),
        Detail::Reservation { note, .. } => note.iter().collect(),
        Detail::HandOff { to } => vec![to],
        _ => Vec::new(),
    }
}
