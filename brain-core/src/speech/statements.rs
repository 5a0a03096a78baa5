//! Judges whether a clause states something worth keeping, and of what kind.

use super::Purpose;
use super::grammar::{self, Parse, Subject, Tense};
use super::lexicon::{Form, List};
use super::substance::{self, Substance};
use super::tokens::{Kind, Run, Token};

/// A longer clause is an explanation or a rant.
const LONGEST: usize = 48;

/// A fact, a preference or an episode, if the clause is one.
pub(super) fn judge(parse: &Parse) -> Option<Purpose> {
    let tokens = parse.tokens;
    let is_code = tokens.has_word(&["=", "{", "}", "<", ">", "|", "\\", "^"]);
    if tokens.len() > LONGEST || is_code || tokens.has(List::Listener) || substance::dangles(tokens)
    {
        return None;
    }
    let is_worth_keeping = match parse.subject {
        Subject::Speaker => is_real(parse) && tells_of_speaker(parse),
        Subject::Unsaid => is_real(parse) && is_diary_entry(parse) && tells_of_speaker(parse),
        Subject::Theirs => is_real(parse) && tells_of_their_own(parse),
        Subject::Definite | Subject::Bare => is_real(parse) && tells_of_another(parse),
        Subject::Listener | Subject::Pointer | Subject::Order => false,
    };
    is_worth_keeping.then(|| kind(parse))
}

pub(super) fn kind(parse: &Parse) -> Purpose {
    let verb = parse.verb();
    let is_background = parse.predicates().any(|rest| rest.opens(List::Background));
    let is_dated = substance::names_time(parse.tokens);
    let is_state =
        parse.is_copula() || verb.is_form_of(List::State) || verb.is_form_of(List::Taste);
    let is_habit = parse.subject == Subject::Speaker
        && parse.tense == Tense::Present
        && !is_state
        && verb.form == Form::Base
        && parse.tokens.has(List::Habit);
    let had_event =
        verb.word == "had" && parse.complement().iter().any(|token| token.is_form_of(List::Event));
    match parse.tense {
        _ if is_background => Purpose::Fact,
        Tense::Past if !is_state || is_dated || had_event => Purpose::Episode,
        Tense::Perfect if verb.form == Form::Past && !is_state && !parse.is_negated => {
            if parse.tokens.has_word(&["since", "always"]) {
                Purpose::Fact
            } else {
                Purpose::Episode
            }
        }
        _ if is_habit || is_liking(parse) => Purpose::Preference,
        _ => Purpose::Fact,
    }
}

fn is_liking(parse: &Parse) -> bool {
    parse.verb().is_form_of(List::Taste) || parse.tokens.has(List::Liking)
}

/// Whether it is so, or firmly planned, and not a wish, a passing trouble or the frame of a request.
fn is_real(parse: &Parse) -> bool {
    let opens = |list| parse.predicates().any(|rest| rest.opens(list));
    let is_ambition = opens(List::Ambition);
    let is_certain = match parse.tense {
        Tense::Unreal => parse.tokens.has_word(&["rather", "prefer"]),
        Tense::Future => {
            substance::names_time(parse.tokens)
                || parse.is_negated && parse.verb().is(List::Complete)
        }
        _ => true,
    };
    let is_health = parse.tokens.iter().any(|token| token.is_form_of(List::Health));
    let is_trouble =
        parse.tokens.iter().any(|token| token.is_form_of(List::Trouble)) && !is_liking(parse);
    is_ambition || (is_certain && !opens(List::Asking) && (is_health || !is_trouble))
}

/// With no subject, only a deed is safely the speaker's: "Adopted a cat last week".
fn is_diary_entry(parse: &Parse) -> bool {
    let verb = parse.verb();
    let is_dated = substance::names_time(parse.tokens)
        || parse.tokens.has_word(&["just", "recently", "finally"]);
    let is_deed = verb.is_form_of(List::Event) || verb.is_form_of(List::Errand);
    let has_object = matches!(parse.complement().at(0), "a" | "an" | "my");
    (is_deed && (is_dated || has_object))
        || (verb.form == Form::Ing && parse.tense == Tense::Perfect)
}

fn tells_of_speaker(parse: &Parse) -> bool {
    let verb = parse.verb();
    let complement = parse.complement();
    let head = complement.past(grammar::adverbs(complement));
    let found = Substance::of(complement);
    let is_ambition = parse.predicates().any(|rest| rest.opens(List::Ambition));
    if (verb.is_form_of(List::Mental) || verb.is_form_of(List::Saying)) && !is_ambition {
        return false;
    }
    let is_mood = (parse.is_copula() || verb.is_any(&["doing", "get", "got", "getting"]))
        && head.first().is_some_and(|word| word.is(List::Feeling) || word.is(List::Praise));
    if is_mood {
        return head.at(1) == "at" && found.concrete > 0;
    }
    // "I love how…" and "I like the idea" are remarks on what the listener said.
    let is_remark = verb.is_form_of(List::Taste)
        && (matches!(head.at(0), "how" | "that" | "what")
            || head.at(0) == "the"
                && head.get(1).is_some_and(|word| !substance::is_concrete(word)));
    let says_enough = verb.is_form_of(List::Complete) && found.airy == 0;
    !is_remark && (says_enough || is_solid(&found, core(complement)))
}

/// The words up to the first clause that hangs from them.
fn core<'t>(tokens: &'t [Token<'t>]) -> &'t [Token<'t>] {
    let is_end = |token: &Token| {
        token.is(List::Subordinator) || token.is_any(&["which", "who", "that", "i", "-"])
    };
    &tokens[..tokens.iter().skip(1).position(is_end).map_or(tokens.len(), |at| at + 1)]
}

fn is_solid(all: &Substance, core: &[Token]) -> bool {
    let core = Substance::of(core);
    core.concrete > 0
        && (all.specifics > 0 || (core.concrete >= core.airy && all.concrete > all.airy))
}

/// "My sister lives in Ghent", but not "my friends mean the world to me".
fn tells_of_their_own(parse: &Parse) -> bool {
    let owned = parse.subject_words().past(1);
    let complement = parse.complement();
    let found = Substance::of(complement);
    let verb = parse.verb();
    if verb.is_form_of(List::Mental) || (verb.is_form_of(List::Vague) && !parse.is_copula()) {
        return false;
    }
    let is_named = owned.iter().any(substance::is_concrete)
        || owned.has(List::Liking)
        || owned.has_word(&["goal", "dream"]);
    let is_dated = substance::names_time(complement);
    let says_enough = verb.is_form_of(List::Complete) && found.airy == 0;
    (is_named || found.specifics > 0)
        && (is_dated || says_enough || is_solid(&found, core(complement)))
}

/// "Nadia plays cello" and "the staging database is Postgres", but not "music heals the soul".
fn tells_of_another(parse: &Parse) -> bool {
    let (subject, verb, complement) = (parse.subject_words(), parse.verb(), parse.complement());
    let found = Substance::of(complement);
    let head = complement.past(grammar::adverbs(complement));
    let is_particular =
        |token: &Token| token.kind == Kind::Literal || substance::is_concrete(token);
    if !subject.iter().any(is_particular) {
        return false;
    }
    if parse.is_copula() && head.has_word(&["my", "our"]) && parse.tense == Tense::Present {
        let is_role = matches!(head.at(0), "my" | "our") && found.concrete > 0 && found.airy == 0;
        if is_role || head.has(List::Liking) {
            return true;
        }
    }
    let is_exact = found.specifics > 0 || substance::names_time(complement);
    let is_stated = verb.is_form_of(List::Setup) || verb.is_form_of(List::Personal);
    let is_shared = subject.iter().any(|token| token.is_form_of(List::Workplace));
    if found.airy > 0 && (found.airy >= found.concrete || parse.is_copula()) {
        return false;
    }
    if is_shared {
        let is_placed = head.get(0).is_some_and(|word| {
            word.is(List::Preposition)
                || word.is_unlisted() && word.form == Form::Base && head.len() == 1
        });
        let is_current = parse.tense != Tense::Past && verb.form != Form::Ing;
        return if parse.is_copula() {
            is_current && (is_exact || is_placed && found.concrete > 0)
        } else {
            is_stated && (is_exact || is_current && found.concrete > 0)
        };
    }
    if parse.subject == Subject::Definite {
        let is_named = subject.past(1).iter().any(substance::is_name);
        return is_named
            && is_exact
            && verb.is_form_of(List::Setup)
            && parse.tense == Tense::Present;
    }
    let is_singular = !parse.tokens[parse.group].is_any(&["are", "were", "have", "do", "can"])
        && (verb.form != Form::Base
            || parse.main > parse.group
            || parse.is_copula()
            || verb.word == "has");
    let is_owned = subject.has_word(&["'s"]);
    if !(is_singular || subject.has_word(&["and"])) || !is_proper(subject) {
        return false;
    }
    if parse.is_copula() || verb.word == "has" {
        let is_described = matches!(head.at(0), "a" | "an" | "the")
            || head.is_at(0, List::Preposition)
            || head.is_at(0, List::Personal);
        return parse.tense == Tense::Present
            && (is_exact || found.concrete > 0 && (is_owned || is_described && head.len() <= 4))
            || head.at(0) == "born";
    }
    let is_lifelike = is_stated
        || verb.is_form_of(List::Taste)
        || verb.is_form_of(List::Event) && verb.form == Form::Past;
    is_lifelike && (found.concrete > 0 || verb.is_form_of(List::Complete))
}

/// Whether a subject may be a name. Its capital says nothing, since it begins the sentence.
fn is_proper(subject: &[Token]) -> bool {
    const NOUN_ENDINGS: [&str; 7] = ["ing", "ness", "tion", "ity", "ment", "ship", "ism"];
    let Some(first) = subject.first() else { return false };
    let is_common = first.is_grammar()
        || first.is_form_of(List::Vague)
        || first.is_form_of(List::Loose)
        || first.is(List::Praise)
        || first.word.len() > 5 && NOUN_ENDINGS.iter().any(|ending| first.word.ends_with(ending));
    let name = subject.iter().take_while(|token| token.word != "'s");
    let is_part = |token: &Token| {
        token.is_capital
            || token.is_number()
            || token.is_any(&["and", "."])
            || !first.is_capital && token.is_unlisted()
    };
    !is_common && name.skip(1).all(is_part)
}

/// Whether a clause adds a detail to the one before it: "her name is Miso".
pub(super) fn elaborates(parse: &Parse) -> bool {
    let found = Substance::of(parse.complement());
    let is_detail = found.specifics > 0 && found.airy == 0;
    parse.subject == Subject::Pointer
        && matches!(
            parse.tokens.at(0),
            "he" | "she" | "it" | "they" | "his" | "her" | "its" | "their"
        )
        && is_detail
        && parse.tokens.len() <= 12
        && !parse.tokens.has(List::Listener)
        && is_real(parse)
}
