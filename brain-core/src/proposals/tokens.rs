//! Text as grounding compares it: words with contractions spelled out, and the pauses between them.

use std::ops::Range;

use super::vocabulary::{self as english, ENDINGS, OTHERS, SPELLINGS};
use crate::text::{Role, Term, words};

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Token {
    /// A folded word, `,` for a pause, or `.` for the end of a sentence.
    pub(super) word: String,
    /// The stem of a word that is no stop word.
    stem: Option<Term>,
    pub(super) is_name: bool,
}

impl Token {
    pub(super) fn plain(word: &str) -> Self {
        Self { word: word.to_owned(), stem: None, is_name: false }
    }

    pub(super) fn is(&self, list: &[&str]) -> bool {
        list.contains(&self.word.as_str())
    }

    pub(super) fn is_pause(&self) -> bool {
        self.is(&[",", "."])
    }

    pub(super) fn is_content(&self) -> bool {
        self.stem.is_some() && !self.is_aside() && !self.casts_doubt()
    }

    pub(super) fn has_substance(&self) -> bool {
        self.is_content() && !self.is(english::SMALL_TALK)
    }

    pub(super) fn is_aside(&self) -> bool {
        self.is(english::FILLERS) || self.is(english::ASIDES)
    }

    pub(super) fn casts_doubt(&self) -> bool {
        self.is(english::NEGATIONS) || self.is(english::HEDGES) || self.is(english::CONDITIONS)
    }

    pub(super) fn is_past(&self) -> bool {
        let is_regular = self.word.ends_with("ed") && !self.word.ends_with("eed");
        self.is(english::DIARY_VERBS) || (is_regular && self.word.len() > 4)
    }

    /// "Lives" for "live". The stem alone would let it pass for "lived" too.
    pub(super) fn is_third_person_of(&self, verb: &Self) -> bool {
        let is_plain = !verb.is_past() && !verb.word.ends_with("ing");
        self.stem.is_some() && self.stem == verb.stem && self.word.ends_with('s') && is_plain
    }
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut end = 0;
    let words = words(text);
    // In a text of nothing but stop words, `words` counts them all as content.
    let is_empty_talk = words.iter().any(|word| word.role == Role::Content && word.folded == "i");
    for word in words.into_iter().filter(|word| word.role != Role::Overlay) {
        let before = text.get(end..word.bytes.start).unwrap_or_default();
        let follows_digit = text[..end].ends_with(|c: char| c.is_ascii_digit());
        end = word.bytes.end;
        // "C++", "5%", "$5" and "-5" are not "C" and "5".
        let after = &text[end..];
        let suffix = &after[..after.len() - after.trim_start_matches(['+', '#', '%']).len()];
        let is_number = word.folded.starts_with(|c: char| c.is_ascii_digit());
        let sign = before.chars().next_back().filter(|c| is_number && "$€£¥-".contains(*c));
        let ending = ENDINGS.iter().find(|(ending, _)| *ending == word.folded);
        let joins = matches!(before, "-" | "/" | "_" | "@")
            || (matches!(before, "." | "," | ":") && follows_digit && is_number);
        match (tokens.last_mut(), ending) {
            (Some(last), Some((_, full))) if matches!(before, "'" | "’") => {
                let is_verb = *full == "'s" && (last.is(OTHERS) || last.is(english::POINTERS));
                if *full == "not" && last.word != "can" {
                    let verb = last.word.strip_suffix('n').unwrap_or(&last.word);
                    *last = Token::plain(respelled(verb).unwrap_or(verb));
                }
                tokens.push(Token::plain(if is_verb { "is" } else { full }));
            }
            (Some(last), _) if joins => {
                last.word.extend([before, &word.folded, suffix]);
                last.stem = Some(word.term);
            }
            (last, _) => {
                let is_owner = last.is_some() && matches!(before, "' " | "’ ");
                tokens.extend(is_owner.then(|| Token::plain("'s")));
                if !tokens.is_empty() {
                    tokens.extend(pause(before));
                }
                match respelled(&word.folded) {
                    Some("favorite") => {
                        tokens.push(Token { stem: Some(word.term), ..Token::plain("favorite") });
                    }
                    Some(spelling) => tokens.extend(spelling.split(' ').map(Token::plain)),
                    None => tokens.push(Token {
                        word: sign.into_iter().chain(word.folded.chars()).collect::<String>()
                            + suffix,
                        stem: (word.role == Role::Content && !is_empty_talk).then_some(word.term),
                        is_name: word.is_name,
                    }),
                }
            }
        }
    }
    tokens
}

fn respelled(word: &str) -> Option<&'static str> {
    SPELLINGS.iter().find(|(form, _)| *form == word).map(|(_, spelling)| *spelling)
}

fn pause(gap: &str) -> Option<Token> {
    let is_dash = gap.contains("- ") || gap.contains(['–', '—']);
    match gap {
        _ if gap.contains(['.', '!', '?', ';', '\n', '…']) => Some(Token::plain(".")),
        _ if gap.contains([',', ':', '(', ')']) || is_dash => Some(Token::plain(",")),
        _ => gap.contains('&').then(|| Token::plain("and")),
    }
}

/// The sentences of a model's answer, without bullets or numbering. The last is left out if it has
/// no final stop and the answer is long enough for `max_tokens` to have cut it.
pub(super) fn answer_sentences(answer: &str, max_tokens: u32) -> impl Iterator<Item = &str> {
    let is_whole = answer.len() < 2 * max_tokens as usize;
    let answer = answer.rsplit("</think>").next().unwrap_or(answer);
    sentences(answer)
        .into_iter()
        .filter(move |at| {
            is_whole || answer[at.clone()].ends_with(['.', '!']) || at.end < answer.len()
        })
        .map(move |at| answer[at].trim_start_matches(['-', '*', '•', ' ']))
        .filter(|sentence| !sentence.ends_with('?'))
}

pub(super) fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let (mut start, mut end) = (None, 0);
    for piece in text.split_inclusive(char::is_whitespace) {
        let (word, at) = (piece.trim_end(), end);
        end += piece.len();
        if !word.is_empty() {
            start.get_or_insert(at);
        }
        let is_title = matches!(word, "Dr." | "Mr." | "Mrs." | "Ms." | "St." | "Prof.");
        let ends = word.ends_with(['.', '!', '?']) && !is_title;
        if let Some(start) = start.take_if(|_| ends || piece.ends_with('\n') || end == text.len()) {
            found.push(start..start + text[start..end].trim_end().len());
        }
    }
    found
}

/// Whether every mark in `sentence`, ordinary punctuation apart, is also in `source`.
pub(super) fn adds_no_marks(sentence: &str, source: &str) -> bool {
    sentence.chars().all(|c| c.is_alphanumeric() || " .,!'’-".contains(c) || source.contains(c))
}
