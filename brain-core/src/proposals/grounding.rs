//! Decides whether a source says what a sentence about its speaker says.
//!
//! The sentence must follow the source's words in order, from a place where the speaker is the
//! subject. That keeps who did what, negation, hedges, tense, names and numbers. The rules here say
//! what may be passed over on the way.

use super::tokens::Token;
use super::vocabulary::*;

/// The most tokens passed over at once, as the earlier items of a list are.
const LONGEST_GAP: usize = 10;

/// Whether `source` supports `claim`, whose subject is the speaker or something of theirs.
pub(super) fn supports(source: &[Token], claim: &[Token]) -> bool {
    let is_optional = |token: &Token| token.is(FILLERS) || token.is(ARTICLES) || token.is_pause();
    let claim: Vec<&Token> = claim.iter().filter(|token| !is_optional(token)).collect();
    let Some((subject, rest)) = claim.split_first() else { return false };
    let keeps = |doubt: &Token| claim.iter().any(|token| token.word == doubt.word);
    let is_conditional = |at: usize| {
        let (before, after) = sentence_around(source, at);
        before.iter().chain(after).any(|token| token.is(CONDITIONS) && !keeps(token))
    };
    (0..source.len()).any(|at| {
        let is_said = if subject.is(SPEAKER) {
            speaker_does(source, at, rest) || speaker_has(source, at, rest)
        } else if subject.is(SPEAKERS_OWN) {
            own_does(source, at, rest) || refers_back(source, at, rest)
        } else {
            names_own(source, at, &claim)
        };
        // What "we" do, the speaker does, but not the other way round.
        let adds_company = subject.is(&["we", "our"]) && source[at].word != subject.word;
        is_said && !adds_company && !is_conditional(at)
    })
}

/// Whether any claim could be grounded in `source`.
pub(super) fn is_about_speaker(source: &[Token]) -> bool {
    (0..source.len()).any(|at| {
        source[at].is(SPEAKER) || source[at].is(SPEAKERS_OWN) || omits_subject(source, at)
    })
}

/// "I moved to Oslo", "Moved to Oslo", or "I sold up and moved to Oslo".
fn speaker_does(source: &[Token], at: usize, rest: &[&Token]) -> bool {
    let reads_from = |start| follow(source, start, rest).any(|end| ends_well(source, end, rest));
    if omits_subject(source, at) {
        return reads_from(at);
    }
    if !source[at].is(SPEAKER) || !is_asserted(source, at) {
        return false;
    }
    // Only while nothing else could be the subject, and no verb governs the second one.
    let is_plain = |token: &&Token| {
        let starts_clause = token.is(OTHERS) || (token.is(DETAILS) && token.word != "a");
        let breaks = token.is(&[".", "you", "would", "will", "could", "should", "but"]);
        !(starts_clause || breaks || token.casts_doubt())
    };
    let clause = source[at + 1..].iter().take_while(is_plain).count();
    let governs = |and: usize| source[at..and].iter().any(|token| token.word == "to");
    let is_verb = |token: &Token| token.is_past() || token.is(TASTES) || token.is(AUXILIARIES);
    reads_from(at + 1)
        || (at + 1..at + 1 + clause).any(|and| {
            source[and].word == "and"
                && rest
                    .first()
                    .is_some_and(|first| is_verb(first) && (first.is_past() || !governs(and)))
                && reads_from(and + 1)
        })
}

/// "My dog Tim barks" supports "I have a dog called Tim".
fn speaker_has(source: &[Token], at: usize, rest: &[&Token]) -> bool {
    let [have, thing @ ..] = rest else { return false };
    let (before, after) = sentence_around(source, at);
    have.word == "have"
        && source[at].is(SPEAKERS_OWN)
        && thing.iter().all(|token| token.is_content() || token.word == "called")
        && !before
            .iter()
            .chain(after)
            .any(|token| token.is(LOSSES) || token.is(&["will", "would", "want"]))
        && !thing.iter().any(|token| token.is(&["favorite", "first"]))
        && follow(source, at + 1, thing).any(|end| {
            // In "my dog food", the word after is the thing.
            source
                .get(end)
                .is_none_or(|next| !next.is_content() || next.word.ends_with('s') || next.is_past())
        })
}

/// "My sister is a nurse", but not "a friend of my sister is a nurse".
fn own_does(source: &[Token], at: usize, rest: &[&Token]) -> bool {
    let previous = source[..at].iter().rfind(|token| !token.is_aside());
    source[at].is(SPEAKERS_OWN)
        && previous.is_none_or(|token| token.is_pause() || token.is(CONJUNCTIONS))
        && is_asserted(source, at)
        && follow(source, at + 1, rest).any(|end| ends_well(source, end, rest))
}

/// "Summer is my favorite season", as a whole clause.
fn names_own(source: &[Token], at: usize, claim: &[&Token]) -> bool {
    let thing = claim.iter().take_while(|token| token.is_content() || token.word == "and").count();
    let previous = source[..at].iter().rfind(|token| !token.is_aside() && !token.is(ARTICLES));
    matches!(claim[thing..], [is, my, ..] if thing > 0 && is.word == "is" && my.is(SPEAKERS_OWN))
        && previous.is_none_or(|token| token.is_pause() || token.is(&["but", "because"]))
        && is_asserted(source, at)
        && follow(source, at, claim).any(|end| ends_well(source, end, claim))
}

/// "I have a dog. He loves carrots" supports "My dog loves carrots".
fn refers_back(source: &[Token], at: usize, rest: &[&Token]) -> bool {
    let is_owner = source[at].is(OTHERS_OWN);
    if !(source[at].is(OTHERS) || is_owner) || !is_asserted(source, at) {
        return false;
    }
    // The thing must end the clause before, and be the only one that the pronoun could mean.
    let is_link = |token: &&Token| token.is_pause() || token.is(CONJUNCTIONS) || token.is_aside();
    let end = at - source[..at].iter().rev().take_while(is_link).count();
    let start = end
        - source[..end]
            .iter()
            .rev()
            .take_while(|token| token.is_content() && !token.is(GETTING))
            .count();
    let lead: Vec<&Token> =
        source[..start].iter().rev().filter(|t| !t.is(ARTICLES) && !t.is_aside()).take(2).collect();
    let is_speakers =
        matches!(lead[..], [verb, subject] if verb.is(GETTING) && subject.is(SPEAKER));
    (end < at && is_speakers && is_asserted(source, start))
        && (1..rest.len()).any(|split| {
            let (thing, said) = rest.split_at(split);
            let said = match said {
                [mark, said @ ..] if is_owner && mark.word == "'s" => said,
                _ if is_owner => return false,
                _ => said,
            };
            follow(source, start, thing).any(|reached| reached == end)
                && follow(source, at + 1, said).any(|end| ends_well(source, end, said))
        })
}

/// A sentence that starts with its verb, as in a diary.
fn omits_subject(source: &[Token], at: usize) -> bool {
    let (before, after) = sentence_around(source, at);
    // In "Inspired by her, I paint" and "Baked beans are cheap", it is no verb.
    let is_adjective = after.get(1).is_some_and(|next| next.word == "by")
        || after.iter().skip(1).take(3).any(|token| token.is(AUXILIARIES));
    source[at].is_past()
        && before.iter().all(|t| t.is_aside() || t.is_pause())
        && !is_adjective
        && after.len() > 2
}

/// Nothing before the subject at `at` denies, doubts or reports its clause.
fn is_asserted(source: &[Token], at: usize) -> bool {
    let (before, after) = sentence_around(source, at);
    // "I had to tell you I moved" reports nobody else.
    let is_news = matches!(before, [.., to, tell, you] if to.word == "to" && tell.word == "tell" && you.word == "you");
    let mut since_but = before.iter().rev().take_while(|token| token.word != "but" && !is_news);
    let mut clause = before.iter().rev().take_while(|t| !t.is_pause() && !t.is(CONJUNCTIONS));
    // "No I live alone" answers a question.
    let is_answer = matches!(before, [only] if only.word == "no");
    // "I study so I can teach" states an aim.
    let is_aim = before.last().is_some_and(|token| token.word == "so")
        && after.get(1).is_some_and(|verb| verb.is(&["can", "could"]));
    !is_aim
        && !since_but.any(|token| token.is(HEDGES))
        && (is_answer || !clause.any(|token| token.is(NEGATIONS)))
        && !before.last().is_some_and(|token| token.is(SUBORDINATORS) || token.word == "or")
}

/// The claim does not stop in the middle of a phrase, or before what takes it back.
fn ends_well(source: &[Token], end: usize, claim: &[&Token]) -> bool {
    let (_, after) = sentence_around(source, end);
    let Some(next) = after.iter().find(|token| !token.is(FILLERS) || token.word == "so") else {
        return true;
    };
    let mut clause =
        after.iter().take_while(|t| !t.is(CONJUNCTIONS) && !t.is(SPEAKER) && t.word != "so");
    let retracts = clause.any(|token| {
        token.is(HEDGES) || token.is(&["or", "except", "ago"]) && !claim.iter().any(|t| t.is_past())
    });
    let is_afterthought = matches!(after, [.., lead, last]
if (last.is(HEDGES) || last.word == "not") && (lead.is_pause() || lead.is_aside() || lead.is(SPEAKER)));
    let is_break = next.is_pause() || next.is_aside() || next.is(CONJUNCTIONS) || next.is(DETAILS);
    // "I do not drink on Mondays" does not say "I do not drink".
    let is_negative = claim.iter().any(|token| token.is(NEGATIONS));
    let is_detail = next.is(PREPOSITIONS) && !next.is(&["of", "to", "about"]);
    !retracts
        && !is_afterthought
        && if is_negative {
            next.is_pause()
                || next.is(CONJUNCTIONS)
                || next.is(&["so", "though", "anymore", "either"])
        } else {
            is_break || is_detail
        }
}

/// Every place where `claim` can end, when it is read off `source` from `start`.
fn follow(source: &[Token], start: usize, claim: &[&Token]) -> impl Iterator<Item = usize> + use<> {
    let mut places = vec![start];
    let mut claim = claim.iter().copied().peekable();
    let mut previous: Option<&Token> = None;
    while let Some(mut wanted) = claim.next() {
        let name = claim
            .next_if(|next| wanted.word == "called" && previous.is_some() && next.is_content());
        wanted = name.unwrap_or(wanted);
        let mut reached = Vec::new();
        for &from in &places {
            for at in from..source.len().min(from + LONGEST_GAP + 1) {
                let gap = &source[from..at];
                let may_pass = || match name {
                    Some(_) => is_naming(gap, &source[at]),
                    None => may_skip(gap, previous, &source[at]),
                };
                let is_verb =
                    previous.is_none_or(|word| word.is(&["and", "never"]) || word.is_aside());
                let is_same = wanted.word == source[at].word
                    || (is_verb && wanted.is_third_person_of(&source[at]));
                if is_same && may_pass() {
                    reached.push(at + 1);
                }
            }
        }
        reached.sort_unstable();
        reached.dedup();
        (places, previous) = (reached, Some(wanted));
    }
    places.into_iter()
}

fn is_naming(gap: &[Token], name: &Token) -> bool {
    let says_so = gap.iter().any(|token| token.is(&["name", "called"]));
    gap.iter().all(|token| token.is(NAMING)) && (says_so || (gap.len() <= 1 && name.is_name))
}

/// Whether `gap` may be left out between the words `previous` and `next`.
fn may_skip(gap: &[Token], previous: Option<&Token>, next: &Token) -> bool {
    let is_idle = |token: &&Token| {
        token.is_aside() && !token.is(&["last", "all", "every"]) || token.is(ARTICLES)
    };
    let kept: Vec<&Token> = gap.iter().filter(|token| !is_idle(token)).collect();
    let is_noun =
        |token: &Token| token.is_content() && !token.is(UNDOING) && !token.word.ends_with("ing");
    match (previous, &kept[..]) {
        (_, []) => true,
        (Some(_), [pause]) if pause.word == "," => true,
        // "I adopted this pup" introduces it, as "a" does.
        (Some(verb), [this]) if this.word == "this" => verb.is_past() || verb.word == "up",
        // "I have visited" and "I have got".
        (None, [have]) if have.word == "have" => next.is_past(),
        (Some(have), [got]) if have.word == "have" && got.word == "got" => true,
        (None, _) => false,
        // The earlier items of a list.
        (Some(previous), [items @ .., last]) if last.is(&["and", ","]) => {
            let takes_list = previous.is(TASTES)
                || previous.is(PREPOSITIONS)
                || previous.is(&["have", "is", "play", "speak"]);
            takes_list
                && next.is_content()
                && !next.is_past()
                && !next.is(TASTES)
                && items.iter().all(|item| item.is_content() || item.is(&[",", "and"]))
        }
        // The adjectives in "a big old house".
        (Some(_), modifiers) => {
            let is_noun_phrase =
                gap[0].is(ARTICLES) || previous.is_some_and(|word| word.is(SPEAKERS_OWN));
            is_noun_phrase
                && modifiers.len() <= 2
                && modifiers.iter().all(|token| is_noun(token))
                && next.is_content()
                && !gap[1..].iter().any(|token| token.is(ARTICLES))
        }
    }
}

/// The rest of the sentence before `at`, and from `at` on.
fn sentence_around(source: &[Token], at: usize) -> (&[Token], &[Token]) {
    let (before, after) = source.split_at(at);
    let is_stop = |token: &Token| token.word == ".";
    (before.rsplit(is_stop).next().unwrap_or(before), after.split(is_stop).next().unwrap_or(after))
}
