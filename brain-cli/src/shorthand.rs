//! An agent's notes often leave the user out, as in "Prefers tabs".

use brain_core::{Claim, Remember, Result, Store};

const SUBJECT: &str = "The user";
/// Other verbs are as likely to be said of the project: "Runs on Postgres".
const OPENINGS: [&str; 21] = [
    "avoids",
    "dislikes",
    "does not like",
    "doesn't like",
    "drinks",
    "eats",
    "enjoys",
    "has",
    "hates",
    "is",
    "likes",
    "lives in",
    "loves",
    "prefers",
    "speaks",
    "studies",
    "uses",
    "wants",
    "works as",
    "works at",
    "works for",
];
const ADVERBS: [&str; 7] = ["also", "always", "never", "now", "really", "strongly", "usually"];

/// Gives such a note the claims that it would make with its subject. Its words stay as they are.
pub(crate) fn complete(store: &Store, note: Remember) -> Result<Remember> {
    let Some(sentence) = with_subject(&note.text) else { return Ok(note) };
    let mut trial = note.clone().dry_run(true);
    trial.text = sentence;
    let mut claims = store.remember(trial)?.memory.claims;
    let is_of_user = |claim: &&mut Claim| claim.subject.eq_ignore_ascii_case(SUBJECT);
    // It can then restate or replace what they said themselves.
    claims.iter_mut().filter(is_of_user).for_each(|claim| claim.subject = "I".to_owned());
    Ok(if claims.is_empty() { note } else { note.claims(claims) })
}

fn with_subject(text: &str) -> Option<String> {
    let (first, rest) = text.trim().split_once(' ')?;
    let first = first.to_lowercase();
    let sentence = format!("{first} {rest}");
    let predicate = if ADVERBS.contains(&first.as_str()) { rest } else { &sentence };
    let opens = |verb: &&str| predicate.strip_prefix(verb).is_some_and(|it| it.starts_with(' '));
    OPENINGS.iter().any(opens).then(|| format!("{SUBJECT} {sentence}"))
}
