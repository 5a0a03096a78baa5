//! Recognises open loops: errands, promises and decisions still to make.

use super::Purpose;
use super::grammar::{self, Parse, Subject, Tense};
use super::lexicon::{Form, List};
use super::substance::{self, Substance};
use super::tokens::{Run, Token};

/// Whether a clause of a chat leaves something to do. With `asks_for_help`, the turn also puts a
/// request to the listener, and "I need to fix the parser" only leads up to that.
pub(super) fn is_open(tokens: &[Token], asks_for_help: bool) -> bool {
    if let Some(length) = tokens.opening(List::Reminder).or_else(|| label(tokens)) {
        let action = tokens.past(length);
        let is_question = action.opens(List::Question) || action.is_at(0, List::Subordinator);
        let is_for_listener =
            tokens.at(1) != "me" && (action.opens(List::Pep) || action.has(List::Listener));
        let needs_errand = matches!(tokens.at(0), "do" | "remember")
            && !action.is_at(0, List::Errand)
            && !substance::names_time(action);
        return !is_question && !is_for_listener && !needs_errand && says_what(action);
    }
    let Some(parse) = Parse::of(tokens) else { return false };
    if is_decision(tokens) {
        let is_ours = matches!(parse.subject, Subject::Speaker | Subject::Order);
        let topic = tokens.find(List::Undecided).map_or(tokens, |cue| tokens.past(cue.end));
        if is_ours && parse.tense != Tense::Past && tokens.has(List::Undecided) {
            return says_what(topic) && !topic.has(List::Listener);
        }
    }
    let is_dated = substance::names_time(tokens);
    let has_deadline = substance::has_deadline(tokens);
    let cue = |list| parse.predicates().find_map(|rest| Some(rest.past(rest.opening(list)?)));
    let is_own = matches!(parse.subject, Subject::Speaker | Subject::Order | Subject::Unsaid);
    if !is_own || parse.is_negated || tokens.has(List::Habit) {
        return false;
    }
    if let Some(promise) = cue(List::Promise) {
        return says_what(promise) && !promise.has(List::Listener) && !promise.opens(List::Pep);
    }
    if let Some(action) = cue(List::Obligation).filter(|_| parse.tense != Tense::Past) {
        let action = action.past(grammar::adverbs(action));
        let is_firm = parse.tense != Tense::Unreal || parse.tokens.has_word(&["must"]);
        let is_chore = action.opens(List::Errand) || (action.opens(List::Work) && !asks_for_help);
        let is_action = action.is_at(0, List::Verb)
            && !action.is_at(0, List::Mental)
            && !action.opens(List::Pep);
        return is_action
            && (has_deadline || (is_dated && (is_firm || is_chore)) || (is_chore && is_firm))
            && says_what(action);
    }
    let action = tokens.past(parse.main);
    let is_errand = action.opens(List::Errand);
    let is_due = match parse.subject {
        Subject::Speaker if parse.tense == Tense::Future => {
            has_deadline
                || (is_dated && (is_errand || action.opens(List::Work)))
                || (parse.verb().is(List::Contact) && recipient(action).is_some())
        }
        Subject::Order => {
            (has_deadline && (is_errand || action.opens(List::Work)))
                || (is_dated && is_errand && !matches!(action.at(1), "me" | "us"))
        }
        _ => false,
    };
    is_due && says_what(action) && !action.opens(List::Pep)
}

/// The length of the "todo:" that a clause begins with.
pub(super) fn label(tokens: &[Token]) -> Option<usize> {
    let length = tokens.opening(List::TodoLabel)?;
    let is_set_off = tokens.get(length).is_none_or(Token::is_mark);
    (is_set_off || tokens.at(0) == "todo").then_some(length + usize::from(is_set_off))
}

/// "Send it to Bo by Friday" says enough, and "do it tomorrow" does not.
fn says_what(action: &[Token]) -> bool {
    let object = action.past(1);
    let has_object =
        object.iter().any(|token| substance::is_concrete(token) && !token.is(List::Day));
    let is_whole = action.is_at(0, List::Complete)
        || (action.first().is_some_and(substance::is_concrete) && !action.is_at(0, List::Verb));
    let found = Substance::of(object);
    (has_object || is_whole)
        && found.airy <= found.concrete
        && (!substance::dangles(action) || recipient(action).is_some())
}

pub(super) fn purpose(text: &str, tokens: &[Token]) -> Purpose {
    Purpose::Task { person: person(text, tokens), is_decision: is_decision(tokens) }
}

pub(super) fn is_decision(tokens: &[Token]) -> bool {
    let decides = |at: usize| {
        let is_action =
            at == 0 || matches!(tokens.at(at - 1), "to" | ":" | "must" | "should" | "will");
        let has_choice = tokens.at(at) == "decide"
            || tokens.past(at).has_word(&["between", "whether", "which", "or"]);
        is_action && tokens[at].is(List::Deciding) && has_choice
    };
    tokens.has(List::Undecided) || (0..tokens.len()).any(decides)
}

/// Who a task is owed to or waits on.
pub(super) fn person(text: &str, tokens: &[Token]) -> Option<String> {
    let name = recipient(tokens)?;
    let words = &text[name.bytes()];
    let is_possessive =
        tokens.iter().any(|token| token.word == "'s" && token.bytes.end == name.bytes().end);
    let end = if is_possessive { words.rfind(['\'', '’', '´']) } else { None };
    Some(words[..end.unwrap_or(words.len())].to_owned())
}

fn recipient<'r, 't>(tokens: &'r [Token<'t>]) -> Option<&'r [Token<'t>]> {
    let mut is_addressed = false;
    (1..tokens.len()).find_map(|at| {
        let before = &tokens[at - 1];
        let follows_verb = before.is_form_of(List::Contact);
        is_addressed |=
            follows_verb || before.is_any(&["waiting", "wait", "follow", "check", "get", "hear"]);
        let is_placed = follows_verb
            || before.word == "with"
            || (is_addressed && before.is_any(&["to", "for", "from", "on"]));
        let rest = &tokens[at..];
        let first = &rest[0];
        if !is_placed {
            return None;
        }
        if first.word == "my" && rest.is_at(1, List::Kin) {
            return Some(name(rest.past(2)).unwrap_or(&rest[..2]));
        }
        // In lower case, only its place tells a name from a thing: "send priya the deck".
        let next = rest.get(1);
        let is_bare_name = first.is_unlisted()
            && first.form == Form::Base
            && first.word.chars().all(char::is_alphabetic)
            && is_addressed
            && !tokens.iter().skip(1).any(substance::is_name)
            && (next
                .is_some_and(|next| next.is(List::Determiner) || next.is_any(&["about", "back"]))
                || before
                    .is_any(&["to", "call", "email", "text", "ping", "ask", "tell", "promised"]));
        name(rest).or((first.is(List::Kin) || is_bare_name).then(|| &rest[..1]))
    })
}

fn name<'r, 't>(tokens: &'r [Token<'t>]) -> Option<&'r [Token<'t>]> {
    let title = if tokens.is_at(0, List::Abbreviation) && tokens.at(1) == "." { 2 } else { 0 };
    let is_part = |token: &&Token| {
        substance::is_name(token) && !token.is_number() && !token.is_form_of(List::Workplace)
    };
    let length = tokens.past(title).iter().take(3).take_while(is_part).count();
    (length > 0).then(|| &tokens[..title + length])
}
