//! Reads English statements into claims, and judges how two statements bear on each other.

use crate::record::{Claim, Reading};
use crate::text::Term;
use crate::{Attribute, EntityType};

/// The built-in attributes, and those that a host has declared. Cheap to make.
#[derive(Default)]
pub(crate) struct Attributes {}

/// What is known of one attribute.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) is_many: bool,
    pub(crate) subject_type: Option<EntityType>,
    pub(crate) value_type: Option<EntityType>,
}

impl Attributes {
    /// A declaration outranks a built-in attribute of the same name.
    pub(crate) fn new(_declared: &[Attribute]) -> Self {
        Self {}
    }

    pub(crate) fn shape(&self, _name: &str) -> Option<Shape> {
        None
    }

    /// The attributes that a lower-case word of a question may ask about: "works" gives `employer`,
    /// "boss" gives `manager`, and "leads" gives whatever "Priya leads Atlas" is read as.
    pub(crate) fn cued_by(&self, _word: &str) -> Vec<String> {
        Vec::new()
    }
}

/// The claims of a statement of a few sentences. The speaker is "I", and what is theirs "my …".
pub(crate) fn read(_text: &str, _attributes: &Attributes) -> Reading {
    Reading::default()
}

/// What two spellings of one entity share: "the Atlas plan" and "Atlas Plan", never "Locker 214"
/// and "Locker 215".
pub(crate) fn entity_key(name: &str) -> String {
    name.to_lowercase()
}

/// Where a claim is filed. Two statements are judged only if claims of theirs share a slot.
pub(crate) fn slots(_claim: &Claim, _attributes: &Attributes) -> Vec<Term> {
    Vec::new()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Both can hold, and each says something of its own.
    Compatible,
    /// Either could stand for the other with nothing lost.
    Same,
    /// The later clearly replaces all that the earlier says.
    Change,
    /// They may not both hold, or the later replaces only part of the earlier.
    Doubt,
}

/// `earlier` and `later` are in the order in which they began to hold.
pub(crate) fn judge(_earlier: &Reading, _later: &Reading, _attributes: &Attributes) -> Verdict {
    Verdict::Compatible
}
