//! The skill file.

use crate::output;

const SKILL: &str = include_str!("../../skills/brain/SKILL.md");

/// A file without this is the person's own.
const MARK: &str = "<!-- `brain setup` keeps this file up to date.";

pub(super) fn install(text: &str) -> String {
    if text.is_empty() || text.contains(MARK) {
        return SKILL.to_owned();
    }
    output::notice("you have a skill of your own called brain, which is left as it is");
    text.to_owned()
}

pub(super) fn remove(text: &str) -> Option<String> {
    (!text.contains(MARK)).then(|| text.to_owned())
}
