//! Follows whose voice a turn is in, from one sentence to the next.

use super::clauses::without_lead_in;
use super::lexicon::List;
use super::sentences::Sentence;
use super::tokens::{Kind, Run, Token};

/// Drops make-believe and text that is handed over to be worked on, and marks a system prompt.
pub(super) fn own(sentences: Vec<Sentence>) -> Vec<Sentence> {
    let count = sentences.len();
    let mut kept = Vec::with_capacity(count);
    let (mut is_in_prompt, mut is_pretending, mut reported_line) = (false, false, None);
    for (index, mut sentence) in sentences.into_iter().enumerate() {
        if sentence.tokens.opens(List::Reality) {
            (is_pretending, reported_line) = (false, None);
        }
        if is_pretending || reported_line == Some(sentence.line) {
            continue;
        }
        let tokens = without_lead_in(&sentence.tokens);
        let tokens = tokens.past(tokens.opening(List::Politeness).unwrap_or(0));
        is_in_prompt |= gives_role(tokens, index == 0);
        is_pretending = pretends(tokens);
        sentence.is_in_prompt = is_in_prompt;
        let colon = tokens.iter().position(|token| token.word == ":");
        let head = &tokens[..colon.unwrap_or(tokens.len())];
        let encloses = tokens.iter().any(|token| token.kind == Kind::Speech);
        if hands_over(head, colon.is_some()) && !encloses {
            let looks_back = colon.is_none() && index + 1 == count;
            if head.has_word(&["above"]) || (looks_back && points_at_text(head)) {
                kept.clear();
                continue;
            }
            if colon.is_some() || points_at_text(head) {
                let end = sentence.tokens.len() - tokens.len() + head.len();
                sentence.tokens.truncate(end);
                kept.push(sentence);
                break;
            }
        }
        if colon.is_some() && !encloses && is_request_or_source(head) {
            reported_line = Some(sentence.line);
            sentence.tokens.truncate(sentence.tokens.len() - tokens.len() + head.len());
        }
        kept.push(sentence);
    }
    kept
}

/// "You are a helpful assistant", "Your job is to…"
fn gives_role(tokens: &[Token], is_first: bool) -> bool {
    let is_described = tokens.at(0) == "you" && tokens.at(1) == "are";
    let is_cast = matches!(tokens.at(2), "a" | "an") || tokens.at(3) == ",";
    tokens.opens(List::RoleGiving)
        || (is_described && (tokens.has(List::Role) || (is_first && is_cast)))
}

fn pretends(tokens: &[Token]) -> bool {
    let starts_clause = |at: usize| at == 0 || matches!(tokens.at(at - 1), "," | ":" | "-" | "but");
    (0..tokens.len()).any(|at| starts_clause(at) && tokens[at..].opens(List::Pretence))
}

/// "Translate this", "here is her email", "Ana wrote:"
fn hands_over(head: &[Token], has_colon: bool) -> bool {
    let is_order =
        |at: usize| at == 0 || matches!(head.at(at - 1), "you" | "please" | "me" | "and" | ",");
    let edits = (0..head.len()).any(|at| is_order(at) && head[at..].opens(List::Editing));
    let names_text = head.iter().any(|token| token.is_form_of(List::Material));
    let says = head.last().is_some_and(|last| last.is_form_of(List::Saying) && head.len() > 1);
    edits
        || (has_colon && (says || head.has(List::Handover)))
        || (names_text && (has_colon || head.opens(List::Handover)))
}

/// Whether the object is a text in this turn, as in "proofread this", and not "edit this file".
fn points_at_text(head: &[Token]) -> bool {
    let points = |at: usize| {
        let next = head.get(at + 1);
        head[at].is_any(&["this", "that", "my"])
            && next.is_none_or(|next| next.is_grammar() || next.is_form_of(List::Material))
    };
    head.opens(List::Handover)
        || head.has_word(&["following", "below"])
        || (0..head.len()).any(points)
}

/// What follows "write a bio:" or "for example:" is material, and not a statement.
fn is_request_or_source(head: &[Token]) -> bool {
    (head.opens(List::Service) && !head.opens(List::HowTo) && !head.has(List::Standing))
        || head.has_word(&["example", "e.g", "sample"])
}
