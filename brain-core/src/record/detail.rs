//! What only some forms of memory hold. Field order is the file format.

use serde::{Deserialize, Serialize};

use crate::{ContactType, Form, Kind, TaskOutcome};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Detail {
    Statement,
    Turn {
        /// The kinds and tags of what was derived from it, so that a filter finds those through it.
        yields: Vec<Kind>,
        topics: Vec<String>,
        meeting: Option<Meeting>,
    },
    Instruction,
    Loop(Errand),
    Procedure {
        steps: Vec<String>,
    },
    Interaction(Meeting),
    Summary,
    Profile,
}

impl Detail {
    pub(crate) fn form(&self) -> Form {
        match self {
            Self::Statement => Form::Statement,
            Self::Turn { .. } => Form::Turn,
            Self::Instruction => Form::Instruction,
            Self::Loop(_) => Form::Loop,
            Self::Procedure { .. } => Form::Procedure,
            Self::Interaction(_) => Form::Interaction,
            Self::Summary => Form::Summary,
            Self::Profile => Form::Profile,
        }
    }

    pub(crate) fn meeting(&self) -> Option<&Meeting> {
        match self {
            Self::Turn { meeting, .. } => meeting.as_ref(),
            Self::Interaction(meeting) => Some(meeting),
            _ => None,
        }
    }
}

/// A loop as it was opened.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Errand {
    pub(crate) due: Option<i64>,
    pub(crate) person: Option<String>,
    pub(crate) is_decision: bool,
}

/// A dealing with a contact.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Meeting {
    pub(crate) contact: String,
    pub(crate) name: Option<String>,
    pub(crate) contact_type: Option<ContactType>,
    pub(crate) outcome: Option<TaskOutcome>,
}
