//! The write policy: a pure function in which the first rule that matches wins.
//!
//! `docs/writing.md` gives the same table in words.

use super::compare::Findings;
use super::screen::Content;
use super::understand::is_guarded;
use crate::Layer;
use crate::record::Entry;

pub(super) enum Action<'f> {
    /// Changes nothing.
    Leave(&'f Entry),
    Reinforce(&'f Entry),
    /// Reinforces a guess and makes it `told`.
    Confirm(&'f Entry),
    /// Stores the newcomer, but lets it replace nothing until the person says so.
    Hold {
        against: Option<&'f Entry>,
    },
    /// Stores the newcomer in its place.
    Store,
}

pub(super) struct Decision<'f> {
    pub(super) rule: &'static str,
    pub(super) action: Action<'f>,
}

pub(super) fn route(findings: &Findings, content: Content) -> Decision<'_> {
    let decide = |rule, action| Decision { rule, action };
    let Findings { body, place, .. } = findings;
    let is_persons_word = body.layer == Layer::Told;

    if let Some(same) = &findings.same_source {
        return decide("same_source", Action::Leave(same));
    }
    if body.layer == Layer::Now {
        return decide("transient", Action::Store);
    }
    if let Some(same) = &findings.restated {
        return match (is_persons_word, same.layer == Layer::Told) {
            (true, false) => decide("confirmation", Action::Confirm(same)),
            (false, true) => decide("already_told", Action::Leave(same)),
            _ => decide("restatement", Action::Reinforce(same)),
        };
    }
    if !is_persons_word {
        if let Some(told) = place.neighbours().find(|neighbour| neighbour.layer == Layer::Told) {
            return decide("against_told", Action::Hold { against: Some(told) });
        }
        if is_guarded(body) {
            return decide("guarded_guess", Action::Hold { against: None });
        }
    }
    let rule = match () {
        () if content == Content::EnvFile => "env_file",
        () if place.after.is_some() => "history",
        () if !place.before.is_empty() => "replacement",
        () => "new",
    };
    decide(rule, Action::Store)
}
