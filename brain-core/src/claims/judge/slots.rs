//! Files claims so that those which may clash or agree are found together.

use super::frame::Frame;
use crate::Tense;
use crate::claims::Attributes;
use crate::claims::attributes::Count;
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
    let is_single = matches!(frame.count, Count::One | Count::Usual);
    let is_event = claim.tense != Tense::Present && !claim.is_change;
    let head = frame.value.head();
    let is_collected = matches!(frame.attribute, "likes" | "has" | "does" | "speaks") || is_event;
    if !is_collected || head.is_none() {
        // The subject's last word alone, since "the meeting" may be "the budget meeting".
        let owner =
            if is_single { frame.subject.last().map_or("", String::as_str) } else { &subject };
        slots.push(by_attribute(owner, frame.family()));
        slots.push(by_attribute(&topic, frame.family()));
    }
    slots.extend(frame.denials().map(|denial| by_attribute(&subject, denial.family())));
    slots.extend(head.map(by_word));
    if !is_event {
        // A kind is filed like a word, so that "no meat" meets "chicken".
        let kind = frame.value.kinds().filter(|member| !member.is_exclusive).last();
        slots.extend(
            kind.map(|member| {
                slot("value", if is_single { &topic } else { &subject }, member.kind)
            }),
        );
        slots.extend(frame.value.words.first().filter(|_| !is_single).map(|word| by_word(word)));
    }
    if frame.attribute == "does" {
        slots.extend(head.map(|verb| by_attribute(&subject, verb)));
    }
    let mut unique = Vec::new();
    for slot in slots {
        if !unique.contains(&slot) && unique.len() < MOST {
            unique.push(slot);
        }
    }
    unique
}
