//! Recognises word that something is done, and matches it with the task.

use super::grammar::{Parse, Subject, Tense};
use super::lexicon::{Form, List};
use super::substance;
use super::tasks;
use super::tokens::{Run, Token};

/// A clause that says something was done.
pub(super) struct Deed<'t> {
    verb: &'t Token<'t>,
    /// The words that say to what, and for whom.
    details: Vec<&'t Token<'t>>,
}

impl<'t> Deed<'t> {
    pub(super) fn of(tokens: &'t [Token<'t>]) -> Option<Self> {
        let parse = Parse::of(tokens)?;
        let complement = parse.complement();
        let is_doer = matches!(parse.subject, Subject::Speaker | Subject::Unsaid);
        let mut verb = parse.verb();
        if parse.is_negated || tokens.has_word(&["almost", "nearly", "half", "partly", "yet"]) {
            return None;
        }
        if parse.is_copula() && !matches!(parse.tense, Tense::Future | Tense::Unreal) {
            // "The invoice is paid", "I am done with the slides".
            verb = complement.iter().find(|token| !token.is_adverb() && token.word != "all")?;
            let is_named = verb.word == "called";
            if verb.form != Form::Past || is_named || (is_doer && !verb.is_form_of(List::Closing)) {
                return None;
            }
        } else if !is_doer
            || !(verb.form == Form::Past
                || verb.is(List::Unchanged) && parse.subject == Subject::Speaker)
        {
            return None;
        }
        let words = if is_doer { complement } else { tokens };
        let details = words.iter().filter(|token| token.bytes != verb.bytes && is_detail(token));
        Some(Self { verb, details: details.collect() })
    }

    /// Whether it is the kind of thing that closes a task: "I sent it", and not "I loved it".
    pub(super) fn is_chore(&self) -> bool {
        [List::Errand, List::Work, List::Closing, List::Deciding]
            .into_iter()
            .any(|list| self.verb.is_form_of(list))
    }

    /// How well this says that `task` is done.
    pub(super) fn completes(&self, task: &[Token]) -> Option<u32> {
        let verb = self.verb;
        let is_same = |token: &Token| token.base() == verb.base();
        let is_alike = |token: &Token| {
            SYNONYMS.iter().any(|set| set.contains(&verb.base()) && set.contains(&token.base()))
        };
        let action = action(task);
        let is_named = action.first().is_some_and(is_same)
            || action.windows(2).any(|pair| pair[0].word == "and" && is_same(&pair[1]));
        let is_decided =
            tasks::is_decision(task) && (verb.is_form_of(List::Deciding) || verb.word == "went");
        let fit = match () {
            () if is_named => 3,
            () if is_decided || action.first().is_some_and(is_alike) => 2,
            () if verb.is_form_of(List::Closing) => 1,
            () => return None,
        };
        let wanted: Vec<_> = task.iter().filter(|token| is_detail(token)).collect();
        let is_wanted = |token: &&Token| wanted.iter().any(|other| is_same_word(token, other));
        let (names, things): (Vec<&Token>, Vec<&Token>) =
            self.details.iter().partition(|token| is_label(token));
        let has_own = |is_name: bool| {
            action.iter().skip(1).any(|token| is_detail(token) && is_label(token) == is_name)
        };
        let shared = self.details.iter().copied().filter(is_wanted).count();
        // "The deck" is not "the invoice", nor Bo Priya; but the task may have named neither.
        let names_clash = has_own(true) && !names.is_empty() && !names.iter().any(is_wanted);
        let head = things.iter().enumerate().find(|(at, token)| {
            things.get(at + 1).is_none_or(|next| next.bytes.start > token.bytes.end + 1)
        });
        let things_clash = has_own(false)
            && head.is_some_and(|(_, head)| !is_wanted(head))
            && things.iter().copied().filter(is_wanted).count() < 2;
        let agrees = if is_decided { true } else { !names_clash && !things_clash };
        (agrees && (shared > 0 || self.details.is_empty())).then(|| fit + 2 * shared as u32)
    }
}

/// Verbs of which any one, in the past, reports any other done.
const SYNONYMS: &[&[&str]] = &[
    &["send", "email", "mail", "forward", "share", "post", "submit", "deliver", "give"],
    &["call", "phone", "ring", "speak", "talk"],
    &["tell", "email", "text", "message", "ping", "contact", "reply", "respond", "answer", "write"],
    &["buy", "order", "purchase", "get", "pick", "grab", "collect", "fetch"],
    &["book", "reserve", "schedule", "arrange"],
    &["pay", "settle"],
    &["fix", "repair", "resolve", "patch"],
    &["deploy", "ship", "release", "publish"],
    &["write", "draft", "prepare"],
    &["submit", "file"],
];

/// A task from its verb on, without "remind me to" or "I promised Ana to".
fn action<'r, 't>(task: &'r [Token<'t>]) -> &'r [Token<'t>] {
    let cues = [List::Reminder, List::TodoLabel, List::Obligation, List::Promise];
    let start = cues.into_iter().filter_map(|list| task.find(list)).min_by_key(|cue| cue.start);
    let rest = task.past(start.filter(|cue| cue.start <= 4).map_or(0, |cue| cue.end));
    let is_action = |token: &Token| token.is(List::Verb) && !token.is(List::Auxiliary);
    rest.past(rest.iter().position(is_action).unwrap_or(0))
}

fn is_detail(token: &Token) -> bool {
    substance::is_concrete(token) && !token.is(List::Day) && !token.word.is_empty()
}

/// A name or a number, which picks out one of a kind.
fn is_label(token: &Token) -> bool {
    substance::is_name(token) || token.is_number()
}

fn is_same_word(one: &Token, other: &Token) -> bool {
    one.base().trim_end_matches('s') == other.base().trim_end_matches('s')
}
