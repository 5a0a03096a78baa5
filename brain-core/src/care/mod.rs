//! Notices health and money in a text, and what must not be urged on a person.

use serde::{Deserialize, Serialize};

/// `health` if a text tells of someone's health, or `finance` if of a person's own money.
pub(crate) fn domain(_text: &str) -> Option<&'static str> {
    None
}

/// Up to three broad topics of a short text, such as `food` or `travel`.
pub(crate) fn topics(_text: &str) -> Vec<&'static str> {
    Vec::new()
}

/// Something that a person takes or pays. Field order is the file format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Item {
    /// The same for every way of writing it.
    pub(crate) name: String,
    /// Whose it is, in lower case, if the text makes that plain. The speaker is "i".
    pub(crate) person: Option<String>,
}

/// What a text says was stopped or must be avoided: "I am not taking sertraline".
pub(crate) fn stopped(_text: &str) -> Vec<Item> {
    Vec::new()
}

/// What an instruction or a reminder says to take or pay: "Take 50 mg of sertraline at eight".
pub(crate) fn urged(_text: &str) -> Vec<Item> {
    Vec::new()
}
