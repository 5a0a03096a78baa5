//! The rules that always hold, over seeded random conversations, reviews and maintenance.

use std::collections::HashMap;

use serde_json::json;

use crate::support::*;

const SEEDS: std::ops::Range<u64> = 0..6;
const STEPS: usize = 100;

fn utterance(random: &mut fastrand::Rng) -> String {
    let city = ["Lisbon", "Osaka", "Turku"][random.usize(..3)];
    match random.usize(..10) {
        0..=2 => format!("I live in {city}"),
        3 => format!("I live in {city} and work at Harlow"),
        4 => "I am not taking sertraline".to_owned(),
        5 => "Remind me to take sertraline tomorrow".to_owned(),
        6 => format!("Send Priya the {city} report before Friday"),
        7 => "I sent it".to_owned(),
        8 => format!("I visited {city} yesterday"),
        _ => format!("I love {city}. Always ask before deploying."),
    }
}

/// Does one random thing, and returns whether it was the person who did it.
fn act(store: &Fixture, random: &mut fastrand::Rng, known: &[Memory]) -> (bool, Result<()>) {
    use Resolution::*;
    let text = utterance(random);
    let then = Timestamp::from_unix_micros(store.now().unix_micros() - random.i64(0..9) * DAY);
    let statement = Remember::new(&text).valid_from(then);
    let (queue, any) = (store.queue(), random.choice(known));
    match (random.usize(..12), any, random.choice(&queue)) {
        (0..=1, _, Some(review)) => {
            let resolution = [Accept, Reject, KeepBoth, Edit][random.usize(..4)];
            let mut answer = Resolve::new(&review.id, resolution);
            answer.text = (resolution == Edit).then_some(text);
            (true, store.resolve(answer).map(drop))
        }
        (2, Some(memory), _) => (true, store.confirm(&memory.id).map(drop)),
        (3, Some(memory), _) => (true, store.correct(Correct::new(&memory.id, "no")).map(drop)),
        (4, ..) => (true, store.remember(statement).map(drop)),
        (5, ..) => (false, store.remember(statement.agent("agent")).map(drop)),
        (6, ..) => {
            store.wait(random.i64(0..20) * DAY);
            (false, store.maintain(Maintain::new()).map(drop))
        }
        _ => (false, store.encode(Encode::new(text, "Noted.").at(then)).map(drop)),
    }
}

fn check(store: &Fixture, all: &[Memory]) {
    let by_id: HashMap<_, _> = all.iter().map(|memory| (&memory.id, memory)).collect();
    let is_current =
        |m: &&Memory| matches!(m.status, Status::Active | Status::Disputed | Status::Uncertain);
    let queue: Vec<_> = store.reviews(Reviews::new().limit(1000)).unwrap().items;
    let is_stopped = all
        .iter()
        .filter(is_current)
        .any(|m| m.text.contains("not taking") && m.layer == Layer::Told && m.review.is_none());
    for memory in all {
        let successor = memory.superseded_by.as_ref().map(|id| by_id[id]);
        let is_told = |memory: &Memory| memory.layer == Layer::Told;
        assert!(!is_told(memory) || successor.is_none_or(is_told), "a guess replaced {memory:?}");
        let line =
            std::iter::successors(successor, |m| m.superseded_by.as_ref().map(|id| by_id[id]));
        assert!(line.take(all.len()).count() < all.len(), "a line loops at {memory:?}");
        for evidence in &memory.evidence {
            let cited = by_id[&evidence.id];
            assert!(memory.privacy >= cited.privacy);
            assert!(evidence.quote.as_ref().is_none_or(|quote| cited.text.contains(quote)));
        }
    }
    for memory in all.iter().filter(is_current) {
        let is_asked = |review: &Review| review.id == memory.id;
        assert!(memory.review.is_none() || queue.iter().any(is_asked), "lost: {memory:?}");
        let is_other_side =
            |review: &Review| review.others.iter().any(|other| other.id == memory.id);
        let has_cause = queue.iter().any(|review| is_asked(review) || is_other_side(review));
        assert!(memory.status != Status::Disputed || has_cause, "disputed for ever: {memory:?}");
        if is_stopped && memory.form == Form::Loop && memory.text.contains("sertraline") {
            let answered =
                store.reviews(Reviews::new().limit(1000).include_resolved(true)).unwrap();
            assert!(answered.items.iter().any(is_asked), "unguarded: {memory:?}");
        }
    }
}

#[test]
fn only_the_person_changes_told_and_the_record_stays_consistent() {
    let told = |all: &[Memory]| -> Vec<_> {
        let shown = |m: &Memory| {
            json!([
                m.id,
                m.status,
                m.updated_at,
                m.superseded_by,
                m.reinforcement_count,
                m.evidence
            ])
        };
        all.iter().filter(|memory| memory.layer == Layer::Told).map(shown).collect()
    };
    for seed in SEEDS {
        let (store, mut random) = (Fixture::words_only(), fastrand::Rng::with_seed(seed));
        let mut before = Vec::new();
        for step in 0..STEPS {
            let (is_person, outcome) = act(&store, &mut random, &before);
            let after = store.everything();
            if let Err(error) = &outcome {
                assert_eq!((is_person, error.kind()), (true, ErrorKind::InvalidInput), "{error}");
            }
            if !is_person || outcome.is_err() {
                assert_eq!(told(&before), told(&after), "seed {seed}, step {step}");
            }
            check(&store, &after);
            before = after;
        }
    }
}
