//! Finds what is worth keeping in a person's turn, and what each part of it is for.

use std::ops::Range;

use crate::claims::Attributes;
use crate::record::Reading;

/// One thing that a turn says, which can stand alone.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Note {
    /// Where it is in the turn. These exact words become the memory.
    pub(crate) bytes: Range<usize>,
    pub(crate) purpose: Purpose,
    /// Empty unless it is a fact, a preference or an episode.
    pub(crate) reading: Reading,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Purpose {
    Fact,
    Preference,
    Episode,
    /// Meant to hold from now on: "always ask before deploying".
    Instruction,
    Procedure {
        steps: Vec<String>,
    },
    /// Something that remains to be done or decided.
    Task {
        person: Option<String>,
        is_decision: bool,
    },
    /// Says that something is done, and too little else to be an episode: "I sent it".
    Report,
}

/// The notes of one turn, in order and without overlap.
pub(crate) fn notes(_turn: &str, _attributes: &Attributes) -> Vec<Note> {
    Vec::new()
}

/// What a statement that was written on purpose is for. The default is `Fact`.
pub(crate) fn purpose(_statement: &str, _reading: &Reading) -> Purpose {
    Purpose::Fact
}

/// The person in a text that is known to be a task, and whether it is a decision to make.
pub(crate) fn task(_text: &str) -> (Option<String>, bool) {
    (None, false)
}

/// The sentences of a turn that its speaker asserts: no question, supposition, quotation or code.
pub(crate) fn assertions(_turn: &str) -> Vec<Range<usize>> {
    Vec::new()
}

/// How well `report` says that `task` is done. More is better, and `None` is not at all.
pub(crate) fn completes(_report: &str, _task: &str) -> Option<u32> {
    None
}
