//! Follows whose voice a turn is in, from one sentence to the next.

use super::clauses::without_lead_in;
use super::lexicon::List;
use super::prompts;
use super::sentences::Sentence;
use super::tokens::{Kind, Run, Token};

/// Drops make-believe and text that is handed over to be worked on, and marks a system prompt.
pub(super) fn own(sentences: Vec<Sentence>) -> Vec<Sentence> {
    let count = sentences.len();
    let mut kept = Vec::with_capacity(count);
    let (mut is_in_prompt, mut is_pretending, mut quoted_line) = (false, false, None);
    for (index, mut sentence) in sentences.into_iter().enumerate() {
        if sentence.tokens.opens(List::Reality) {
            (is_pretending, quoted_line) = (false, None);
        }
        if is_pretending || quoted_line == Some(sentence.line) {
            continue;
        }
        let tokens = without_lead_in(&sentence.tokens);
        let tokens = tokens.past(tokens.opening(List::Politeness).unwrap_or(0));
        if tokens.opens(List::Retraction) {
            kept.pop();
        }
        is_in_prompt |= gives_role(tokens, index == 0);
        is_pretending = pretends(tokens);
        sentence.is_in_prompt = is_in_prompt;
        let colon = tokens.iter().position(|token| token.word == ":");
        let material = material(tokens, colon, index + 1 == count);
        if material.is_some() {
            let after_colon = colon.map_or(0, |colon| tokens.len() - colon);
            sentence.tokens.truncate(sentence.tokens.len() - after_colon);
        }
        match material {
            Some(Material::Before) => kept.clear(),
            Some(Material::RestOfLine) => quoted_line = Some(sentence.line),
            Some(Material::RestOfTurn) | None => {}
        }
        kept.push(sentence);
        if material == Some(Material::RestOfTurn) {
            break;
        }
    }
    if prompts::is_prompt(&kept) {
        kept.iter_mut().for_each(|sentence| sentence.is_in_prompt = true);
    }
    kept
}

/// Where the text is that a sentence hands over.
#[derive(Clone, Copy, PartialEq)]
enum Material {
    Before,
    RestOfLine,
    RestOfTurn,
}

fn material(tokens: &[Token], colon: Option<usize>, is_last: bool) -> Option<Material> {
    if tokens.iter().any(|token| token.kind == Kind::Speech) {
        return None;
    }
    let head = &tokens[..colon.unwrap_or(tokens.len())];
    let names_text = head.iter().any(|token| token.is_form_of(List::Material));
    let is_presented = names_text && head.opens(List::Presenting);
    let is_handed =
        is_presented || (orders_editing(head) && (colon.is_some() || points_at_text(head)));
    let looks_back = head.has_word(&["above"]) || (is_handed && is_last && colon.is_none());
    if looks_back && orders_editing(head) {
        return Some(Material::Before);
    }
    let colon = colon.map(|colon| colon + 1 == tokens.len());
    let says = head.len() > 1 && head.last().is_some_and(|last| last.is_form_of(List::Saying));
    // What follows "write a bio:" is for the bio.
    let is_request =
        head.opens(List::Service) && !head.has(List::HowTo) && !head.has(List::Standing);
    match colon {
        _ if is_handed => Some(Material::RestOfTurn),
        Some(ends_line) if says || head.has(List::Handover) || (names_text && ends_line) => {
            Some(Material::RestOfTurn)
        }
        Some(_) if names_text || is_request || head.has_word(&["example", "e.g", "sample"]) => {
            Some(Material::RestOfLine)
        }
        _ => None,
    }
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

/// "Translate this", "can you proofread my essay".
fn orders_editing(head: &[Token]) -> bool {
    let is_order =
        |at: usize| at == 0 || matches!(head.at(at - 1), "you" | "please" | "me" | "and" | ",");
    (0..head.len()).any(|at| is_order(at) && head[at..].opens(List::Editing))
}

/// Whether the object is a text in this turn, as in "proofread this", and not "edit this file".
fn points_at_text(head: &[Token]) -> bool {
    let points = |at: usize| {
        let next = head.get(at + 1);
        head[at].is_any(&["this", "that", "my"])
            && next.is_none_or(|next| next.is_grammar() || next.is_form_of(List::Material))
    };
    head.has_word(&["following", "below"]) || (0..head.len()).any(points)
}
