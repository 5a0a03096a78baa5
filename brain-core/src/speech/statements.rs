//! Judges whether a clause states something worth keeping, and of what kind.

use super::grammar::{Parse, Subject, Tense};
use super::lexicon::{Form, List};
use super::substance::{self, Substance};
use super::tokens::{Kind, Run, Token};
use super::{Purpose, others, reference};

/// A longer clause is an explanation or a rant.
const LONGEST: usize = 48;
const CODE_MARKS: &[&str] = &["{", "}", "<", ">", "|", "\\", "^"];

/// A fact, a preference or an episode, if the clause is one.
pub(super) fn judge(parse: &Parse) -> Option<Purpose> {
    if is_about_manners(parse) {
        return Some(Purpose::Preference);
    }
    let is_worth_keeping = stands_alone(parse)
        && match parse.subject {
            Subject::Speaker => tells_of_speaker(parse),
            Subject::Unsaid => is_diary_entry(parse) && tells_of_speaker(parse),
            Subject::Theirs => others::tells_of_their_own(parse),
            Subject::Definite | Subject::Bare => others::tells_of_another(parse),
            Subject::Listener | Subject::Pointer | Subject::Order => false,
        };
    is_worth_keeping.then(|| kind(parse))
}

/// "I like it when you give examples", "I prefer that you ask first".
fn is_about_manners(parse: &Parse) -> bool {
    let head = parse.head();
    let Some(you) = head.iter().take(3).position(|token| token.word == "you") else { return false };
    let is_general = match parse.verb().word {
        "prefer" => true,
        "like" | "hate" | "dislike" => head.has_word(&["when"]),
        _ => false,
    };
    let manner = head.past(you + 1);
    let found = Substance::of(manner);
    let is_told = found.concrete > found.airy || manner.iter().any(|word| word.is(List::Service));
    parse.subject == Subject::Speaker && is_general && is_told && !reference::dangles(manner)
}

/// Whether the clause tells of something real, in words that need nothing around them.
fn stands_alone(parse: &Parse) -> bool {
    let tokens = parse.tokens;
    tokens.len() <= LONGEST
        && !tokens.has_word(CODE_MARKS)
        && !tokens.has(List::Listener)
        && !reference::dangles(tokens)
        && is_real(parse)
}

pub(super) fn kind(parse: &Parse) -> Purpose {
    let (verb, tokens) = (parse.verb(), parse.tokens);
    let is_state =
        parse.is_copula() || verb.is_form_of(List::State) || verb.is_form_of(List::Taste);
    let is_habit = parse.subject == Subject::Speaker
        && parse.tense == Tense::Present
        && !is_state
        && verb.form == Form::Base
        && tokens.has(List::Habit);
    let is_event = match parse.tense {
        Tense::Past => !is_state || is_dated(parse) || parse.complement().has(List::Occasion),
        Tense::Perfect => {
            let goes_on = parse.is_negated || tokens.has_word(&["since", "always"]);
            verb.form != Form::Ing && !is_state && !goes_on
        }
        _ => false,
    };
    if is_event && !parse.says(List::Background) {
        Purpose::Episode
    } else if is_habit || is_liking(parse) {
        Purpose::Preference
    } else {
        Purpose::Fact
    }
}

pub(super) fn is_of_health(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_form_of(List::Health))
}

pub(super) fn is_liking(parse: &Parse) -> bool {
    parse.verb().is_form_of(List::Taste) || parse.tokens.has(List::Liking)
}

fn is_dated(parse: &Parse) -> bool {
    substance::names_time(parse.tokens)
        || parse.tokens[..parse.main].has_word(&["just", "recently", "finally"])
        || parse.tokens.has_word(&["recently"])
}

/// Whether it is so, or firmly planned, and not a wish, a passing fault or the frame of a request.
fn is_real(parse: &Parse) -> bool {
    let has = |list| parse.tokens.iter().any(|token| token.is_form_of(list));
    // "I can use the debugger" is an option, where "I can swim" is a skill.
    let is_option = parse.tokens[parse.group..parse.main].has_word(&["can"])
        && !parse.is_negated
        && !parse.verb().is(List::Complete)
        && !parse.verb().is_any(&["play", "speak", "read", "ride"]);
    let is_certain = match parse.tense {
        _ if is_option => false,
        Tense::Unreal => parse.tokens.has_word(&["rather", "prefer"]),
        Tense::Future => substance::names_time(parse.tokens),
        _ => true,
    };
    let is_mended = parse.verb().form == Form::Past && parse.verb().is_form_of(List::Work);
    let is_fault = (has(List::Trouble)
        || parse.verb().base() == "get"
            && parse.head().first().is_some_and(|word| word.kind == Kind::Literal))
        && !is_of_health(parse.tokens)
        && !is_liking(parse)
        && !is_mended;
    let is_scratch = |word: &Token| word.is_form_of(List::Scratch);
    let is_owned = matches!(parse.verb().word, "have" | "got")
        && parse.tense == Tense::Present
        && matches!(parse.head().at(0), "a" | "an");
    let is_at_hand = if is_owned {
        parse.head().iter().take(3).any(is_scratch) && !substance::names_time(parse.tokens)
    } else {
        parse.subject_words().last().is_some_and(is_scratch) && !has(List::Workplace)
    };
    parse.says(List::Ambition)
        || (is_certain && !is_fault && !is_at_hand && !parse.says(List::Asking))
}

/// "I have tried reinstalling" and "I added a log line" matter only to the request they come with.
pub(super) fn is_attempt(parse: &Parse) -> bool {
    matches!(parse.subject, Subject::Speaker | Subject::Unsaid)
        && matches!(parse.tense, Tense::Past | Tense::Perfect)
        && parse.verb().is_form_of(List::Tinkering)
        && !parse.is_negated
        && !substance::names_time(parse.tokens)
        && !parse.tokens.has_word(&["recently"])
}

/// With no subject, only a deed is safely the speaker's: "Adopted a cat last week".
fn is_diary_entry(parse: &Parse) -> bool {
    let verb = parse.verb();
    let is_chore = verb.is_form_of(List::Errand) || verb.is_form_of(List::Work);
    let has_object = matches!(parse.complement().at(0), "a" | "an" | "my");
    let is_deed = verb.is_form_of(List::Event) && (is_dated(parse) || has_object);
    let is_errand = verb.is_form_of(List::Errand)
        && parse.head().first().is_some_and(|word| {
            word.is(List::Determiner) || word.is(List::Kin) || substance::is_name(word)
        });
    is_deed
        || is_errand
        || (is_chore && is_dated(parse))
        || (verb.form == Form::Ing && parse.tense == Tense::Perfect)
}

fn tells_of_speaker(parse: &Parse) -> bool {
    let (verb, head) = (parse.verb(), parse.head());
    let found = Substance::of(head);
    if parse.says(List::Ambition) {
        return found.concrete > 0;
    }
    if verb.word == "know" {
        // "I know Python and Go".
        return !head.is_empty()
            && head.iter().all(|word| substance::is_name(word) || word.word == "and");
    }
    if verb.is_form_of(List::Mental) || verb.is_form_of(List::Saying) || is_mood(parse) {
        return head.at(1) == "at" && parse.is_copula() && found.concrete > 0;
    }
    if verb.is_form_of(List::Taste) {
        return is_taste(parse, &found);
    }
    let is_pastime = verb.is_form_of(List::Complete) && found.airy == 0;
    // "I have two" leaves out what there are two of.
    let is_count = !parse.is_copula()
        && head.iter().all(|word| word.is_number() || !substance::is_concrete(word));
    if !is_pastime && (is_count || !found.is_solid(head)) {
        return false;
    }
    let is_status = parse.is_copula() && head.opens(List::Status);
    if is_status || (found.specifics > 0 && (found.concrete > 1 || verb.form != Form::Ing)) {
        return true;
    }
    // With no name or number to hold on to, the words must do more.
    let weight = found.concrete + usize::from(is_pastime);
    let is_plain = found.airy == 0;
    let is_dated = is_dated(parse);
    let is_ours = parse.subject_words().at(0) == "we";
    match (parse.tense, verb.form) {
        // "I am just watching TV" will not be so for long.
        (Tense::Present, Form::Ing) if parse.tokens[..parse.main].has_word(&["just"]) => false,
        (Tense::Present | Tense::Perfect, Form::Ing) => {
            let is_pursuit = verb.is_form_of(List::Pursuit);
            (is_pursuit && is_plain && weight > 0)
                || (substance::names_time(head) && weight > 0)
                || (is_plain && weight > 2)
        }
        (Tense::Past | Tense::Perfect, _) if parse.says(List::Background) => true,
        (Tense::Past, _) if is_dated => true,
        // "We played games" carries on a story, and does not say who or when.
        (Tense::Past, _) if is_ours => verb.is_form_of(List::Milestone) && is_plain,
        (Tense::Past | Tense::Perfect, _) => {
            let is_told = verb.is_form_of(List::Milestone)
                || verb.is_form_of(List::Errand)
                || verb.is_form_of(List::Work);
            let is_role = parse.is_copula() && matches!(head.at(0), "a" | "an");
            let is_known = verb.is_form_of(List::Event)
                || verb.is_form_of(List::State)
                || verb.is_form_of(List::Pursuit);
            is_told
                || (is_plain
                    && (is_role
                        || is_dated
                        || parse.is_negated
                        || (is_known && weight > 1)
                        || weight > 2))
        }
        _ => is_plain || weight > 2 * found.airy,
    }
}

/// "I am so glad", "I got hooked".
fn is_mood(parse: &Parse) -> bool {
    let Some(word) = parse.head().first() else { return false };
    let is_linked = parse.is_copula() || parse.verb().is_any(&["doing", "get", "got", "getting"]);
    let is_passive = word.form == Form::Past && !word.word.contains('-');
    let is_status =
        word.is_form_of(List::Milestone) || parse.head().opens(List::Status) || is_liking(parse);
    is_linked && !is_status && (word.is(List::Feeling) || word.is(List::Praise) || is_passive)
}

/// "I love the ocean" is a taste, and "I love the colors you chose" a compliment.
fn is_taste(parse: &Parse, found: &Substance) -> bool {
    let head = parse.head();
    let head = head.past(usize::from(head.at(0) == "all"));
    let is_fond = matches!(parse.verb().base(), "love" | "like" | "adore") && !parse.is_negated;
    let is_remark = matches!(head.at(0), "how" | "that" | "what")
        || (head.at(0) == "the"
            && found.specifics == 0
            && (head.len() > 2 && head.at(2) != "of" || found.airy > 0));
    let is_passing = parse.tense == Tense::Past && found.specifics == 0 && found.concrete < 2;
    !(is_fond && is_remark)
        && !is_passing
        && found.concrete > 0
        && (!is_fond || found.is_solid(head))
}

/// Whether a clause adds a detail to the one before it: "her name is Miso".
pub(super) fn elaborates(parse: &Parse) -> bool {
    const OPENERS: &[&str] = &["he", "she", "it", "they", "his", "her", "its", "their"];
    let found = Substance::of(parse.complement());
    let gives_name =
        parse.tokens.has_word(&["name", "names", "named", "called"]) && found.concrete > 0;
    OPENERS.contains(&parse.tokens.at(0))
        && (found.specifics > 0 || gives_name)
        && found.airy == 0
        && parse.tokens.len() <= 12
        && !parse.tokens.has(List::Listener)
        && is_real(parse)
}
