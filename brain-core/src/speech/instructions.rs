//! Recognises a rule that is meant to hold from now on.

use super::grammar::{self, Parse, Subject};
use super::lexicon::{Form, List};
use super::substance::{self, Substance};
use super::tokens::{Run, Token};

/// Whether a clause of a chat is a standing instruction, and not a request for this once.
pub(super) fn is_standing(tokens: &[Token]) -> bool {
    if let Some(length) = tokens.opening(List::Naming) {
        let name = tokens.past(length);
        return name.len() <= 4
            && name.first().is_some_and(|name| {
                name.is_unlisted() && !name.is_number() || substance::is_name(name)
            });
    }
    let Some(parse) = Parse::of(tokens) else { return false };
    let Some(order) = order(&parse) else { return false };
    let verb = grammar::adverbs(order)
        + if order.at(0) == "do" { 1 + grammar::adverbs(order.past(1)) } else { 0 };
    let action = order.past(verb);
    let lead = &tokens[..tokens.len() - action.len()];
    let is_banned = lead.has_word(&["not"]) || action.at(0) == "stop";
    let is_conditional = matches!(tokens.at(0), "when" | "if")
        && tokens.at(1) == "i"
        && matches!(
            tokens.at(2),
            "ask" | "say" | "request" | "mention" | "paste" | "send" | "share"
        );
    let is_lasting = lead.has_word(&["always", "never", "ever"])
        || tokens.has(List::Standing)
        || tokens.has(List::Recurring)
            && (parse.start > 0 || is_banned || action.is_at(0, List::Service))
        || is_conditional
        || (is_banned && action.has_word(&["again", "anymore", "ever", "unless"]))
        || (action.at(0) == "stop"
            && matches!(
                action.at(1),
                "using"
                    | "adding"
                    | "calling"
                    | "saying"
                    | "suggesting"
                    | "apologizing"
                    | "apologising"
            ))
        || (action.at(0) == "make"
            && action.past(1).iter().take(4).any(|token| token.is_any(&["always", "never"])));
    let found = Substance::of(action);
    let is_pep_talk =
        action.opens(List::Pep) || (found.airy > found.concrete && !action.is_at(0, List::Service));
    let says_what = found.concrete > 0 && !(action.len() <= 4 && substance::dangles(action));
    is_lasting
        && says_what
        && !is_pep_talk
        && action.first().is_some_and(|verb| verb.form == Form::Base)
}

/// The words of an order from its "always" or its verb on, however it is addressed.
pub(super) fn order<'t>(parse: &Parse<'t>) -> Option<&'t [Token<'t>]> {
    let clause = parse.tokens.past(parse.start);
    match clause.opening(List::Addressing) {
        Some(length) => Some(clause.past(length)),
        None => (parse.subject == Subject::Order).then_some(clause),
    }
}
