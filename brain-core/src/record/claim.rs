//! The stored form of what a statement asserts. Field order is the file format.

use serde::{Deserialize, Serialize};

use crate::{EntityType, Tense};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    /// Fit to show: "I", "Nadia", "my sister", "Ravi's sister", "Locker 214".
    pub(crate) subject: String,
    /// A name from the vocabulary or a declaration, or else the verb or noun that was used.
    pub(crate) attribute: String,
    pub(crate) qualifier: Option<String>,
    pub(crate) value: String,
    pub(crate) is_negated: bool,
    pub(crate) tense: Tense,
    /// The words say that this is new: "now", "moved to", "no longer".
    pub(crate) is_change: bool,
    pub(crate) subject_type: EntityType,
    /// Set when the value is an entity of its own, which makes the claim an edge of the graph.
    pub(crate) value_type: Option<EntityType>,
}

/// All that was understood of a statement.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub(crate) claims: Vec<Claim>,
    /// The statement asserts nothing besides. Only then may a claim retire it or stand for it.
    pub(crate) is_whole: bool,
}
