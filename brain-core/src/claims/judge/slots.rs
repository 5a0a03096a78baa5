//! Files claims so that those which may clash or agree are found together.

use super::frame::{Frame, IDENTITY};
use crate::Tense;
use crate::claims::Attributes;

use crate::claims::lexicon::{ACQUIRING, Sort};
use crate::record::Claim;
use crate::text::{Term, hash_fields};

const MOST: usize = 4;

/// Where a claim is filed. Two statements are judged only if claims of theirs share a slot.
pub(crate) fn slots(claim: &Claim, attributes: &Attributes) -> Vec<Term> {
    let frame = Frame::new(claim, attributes);
    let subject = frame.subject.join(" ");
    let topic = frame.topic().join(" ");
    let slot = |sort, owner: &str, word: &str| hash_fields([Some(sort), Some(owner), Some(word)]);
    let by_attribute = |owner: &str, family: &str| slot("attribute", owner, family);
    let by_word = |word: &str| slot("value", &subject, word);

    let mut slots = Vec::new();
    let is_single = frame.is_single();
    let is_event = claim.tense != Tense::Present && !claim.is_change;
    let head = frame.value.head();
    let is_collected = matches!(frame.attribute, "likes" | "has" | "does" | "speaks") || is_event;
    if !is_collected || head.is_none() {
        // The subject's last word alone, since "the meeting" may be "the budget meeting".
        let last = frame.subject.last().map_or("", String::as_str);
        slots.push(by_attribute(if is_single { last } else { &subject }, frame.family()));
        slots.push(by_attribute(&topic, frame.family()));
    }
    match head {
        // "The linter is ESLint" must meet "we dropped ESLint".
        Some(word) if frame.attribute == IDENTITY => slots.push(slot("value", "", word)),
        Some(word)
            if !is_single
                || frame.is_place
                || frame.is_tool()
                || frame.claim.value_type.is_some()
                || matches!(frame.attribute, "car" | "occupation" | "takes") =>
        {
            slots.push(by_word(word))
        }
        _ => {}
    }
    slots.extend(frame.denials().map(|denial| match denial.value.head() {
        Some(kind) if denial.attribute == "has" => by_word(kind),
        _ => by_attribute(&subject, denial.family()),
    }));
    if let Some(other) = frame.paraphrase() {
        slots.push(
            other.value.head().map_or_else(|| by_attribute(&subject, other.family()), by_word),
        );
    }
    if !is_event || frame.verb_is(ACQUIRING) {
        // A kind is filed like a word, so that "no meat" meets "chicken". Tools are filed under no
        // owner, since what "we" use may be what "the backend" uses.
        let kind = frame.value.kinds().filter(|member| !member.is_exclusive()).last();
        let owner = |sort| {
            if sort == Sort::Tool || frame.attribute == IDENTITY { "" } else { subject.as_str() }
        };
        slots.extend(kind.map(|member| slot("value", owner(member.sort), member.kind)));
    }
    if !is_event && !frame.value.measures.is_empty() && !frame.all_words().is_empty() {
        slots.push(slot("words", "", &frame.all_words().join(" ")));
        if frame.is_thing() {
            slots.push(slot("words", "", &subject));
        }
    }
    if claim.is_negated && matches!(frame.attribute, "does" | "has") {
        // "Gave up smoking" and "has no brother" name an attribute.
        slots.extend(head.map(|name| by_attribute(&subject, name)));
    }
    if !is_event && !is_single {
        slots.extend(frame.value.words.first().map(|word| by_word(word)));
    }
    let mut unique = Vec::new();
    for slot in slots {
        if !unique.contains(&slot) && unique.len() < MOST {
            unique.push(slot);
        }
    }
    unique
}
