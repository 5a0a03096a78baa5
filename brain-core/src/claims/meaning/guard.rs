//! Tests of what a value looks like, which tell "moved to Osaka" from "moved to Friday".

use crate::claims::gist::Gist;
use crate::claims::grammar;
use crate::claims::lexicon::*;
use crate::claims::tokens::Token;

const SOFTWARE: &[&str] = &[
    "database",
    "cache",
    "queue",
    "programming language",
    "framework",
    "backend",
    "editor",
    "operating system",
    "distribution",
    "browser",
    "shell",
    "host",
    "ci",
    "forge",
    "package manager",
    "bundler",
    "test runner",
    "tracker",
    "messenger",
    "notes",
    "payments",
    "monitoring",
    "web server",
    "protocol",
    "python installer",
    "design tool",
    "video call",
    "streaming",
    "phone",
    "laptop",
];

pub(super) fn passes(guard: &str, value: &[Token]) -> bool {
    let has = |words: &[&str]| value.iter().any(|token| token.is_any(words));
    let starts = |classes| value.first().is_some_and(|token| token.is(classes));
    let gist = || Gist::of(value, false);
    match guard {
        "" => true,
        "name" => is_name(value),
        "company" => is_name(value) && gist().place().is_none() && !passes("team", value),
        "place" => {
            gist().place().is_some()
                || (is_name(value)
                    && !passes("software", value)
                    && !value.iter().any(|t| t.is(NUMBER)))
                || gist().head_is("dwelling")
                || gist().head_is("setting")
        }
        "city" => gist().place().is_some(),
        "street" => has(&["street", "road", "avenue", "lane", "st", "rd", "drive"]),
        "number" => value.iter().take(4).any(|t| t.is(NUMBER)) || gist().has_measure("number"),
        "money" => {
            gist().has_measure("currency")
                || (starts(NUMBER) && gist().words.is_empty() && !gist().has_measure("duration"))
        }
        "time" => grammar::is_time(value) || (value.len() == 1 && starts(NUMBER)),
        "the" => starts(POSSESSIVE) || (starts(ARTICLE) && value[0].word == "the"),
        "a" => starts(ARTICLE) && value[0].word != "the",
        "person" => value.last().is_some_and(|last| last.is(SPEAKER | PERSON)) || starts(TITLE),
        "team" => has(&["team", "department", "squad"]),
        "school" => {
            has(&["school", "university", "college", "academy", "high", "elementary", "primary"])
                && value.len() > 1
        }
        "software" => gist().kinds().any(|member| SOFTWARE.contains(&member.kind)),
        kind => gist().kinds().any(|member| member.kind == kind),
    }
}

/// Capitalised, or else a few words that are nothing else: "home depot".
pub(super) fn is_name(value: &[Token]) -> bool {
    let Some(last) = value.last() else { return false };
    if grammar::is_time(value) {
        return false;
    }
    let is_plain = |token: &Token| !token.is(FUNCTION | NUMBER | VAGUE);
    let is_common = last.is_adjective()
        || last.is(PERSON | NOUN)
        || matches!(last.form(), Some(Form::Past | Form::Gerund));
    (value.iter().any(|token| token.is(NAME))
        && !value[0].is(PREPOSITION)
        && !value[0].is_any(&["a", "an"]))
        || (value.len() <= 3 && value.iter().all(is_plain) && !is_common)
}
