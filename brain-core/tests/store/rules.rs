//! The rules that always hold, over seeded random sequences of operations.

use std::collections::HashMap;

use serde_json::json;

use crate::support::*;

const SEEDS: std::ops::Range<u64> = 0..8;
const STEPS: usize = 120;

fn statement(random: &mut fastrand::Rng, known: &[Memory]) -> Remember {
    let mut request = Remember::new(format!("fact {}", random.usize(..12)));
    let year = |random: &mut fastrand::Rng| at(&format!("{}-01-01", random.u32(2018..2028)));
    request.key = random.bool().then(|| format!("key {}", random.usize(..3)));
    request.valid_from = random.bool().then(|| year(random));
    request.valid_until = (random.usize(..8) == 0).then(|| year(random));
    request.layer = (random.usize(..8) == 0).then_some(Layer::Now);
    request.agent = (random.usize(..3) == 0).then(|| "agent".to_owned());
    request.supersedes =
        random.choice(known).filter(|_| random.usize(..4) == 0).map(|old| old.id.clone());
    request
}

/// Runs random writes. `check` sees everything before and after each, and the statement if it was one.
fn explore(check: impl Fn(&Fixture, &[Memory], &[Memory], Option<&Remember>)) {
    for seed in SEEDS {
        let (store, mut random, mut before) =
            (Fixture::words_only(), fastrand::Rng::with_seed(seed), Vec::new());
        for _ in 0..STEPS {
            let request = statement(&mut random, &before);
            let (outcome, request) = match (random.usize(..8), random.choice(&before)) {
                (0, Some(memory)) => (store.retract(&memory.id).map(drop), None),
                (1, Some(memory)) => (store.reinforce(&memory.id).map(drop), None),
                _ => (store.remember(request.clone()).map(drop), Some(request)),
            };
            let after = store.everything();
            if let Err(error) = outcome {
                assert_eq!(
                    (error.kind(), after.len()),
                    (ErrorKind::InvalidInput, before.len()),
                    "{error}"
                );
            }
            check(&store, &before, &after, request.as_ref());
            before = after;
        }
    }
}

#[test]
fn nothing_an_agent_writes_enters_or_changes_told() {
    explore(|_, before, after, request| {
        let told = |all: &[Memory]| -> Vec<_> {
            let told = all.iter().filter(|memory| memory.layer == Layer::Told);
            told.map(|m| {
                json!([m.id, m.status, m.valid_until, m.superseded_by, m.reinforcement_count])
            })
            .collect()
        };
        if request.is_some_and(|request| request.agent.is_some()) {
            assert_eq!(told(before), told(after), "{request:?}");
        }
    });
}

#[test]
fn a_guess_never_comes_to_replace_the_persons_word() {
    explore(|_, _, after, _| {
        let layers: HashMap<_, _> = after.iter().map(|memory| (&memory.id, memory.layer)).collect();
        for told in after.iter().filter(|memory| memory.layer == Layer::Told) {
            assert!(
                told.superseded_by.as_ref().is_none_or(|id| layers[id] == Layer::Told),
                "{told:?}"
            );
        }
    });
}

#[test]
fn nothing_is_overwritten() {
    explore(|_, before, after, _| {
        let fixed = |m: &Memory| json!([m.id, m.text, m.valid_from, m.created_at, m.key, m.agent]);
        let kept = &after[after.len() - before.len()..];
        assert!(kept.iter().map(fixed).eq(before.iter().map(fixed)));
    });
}

#[test]
fn a_key_has_at_most_one_value_at_any_time() {
    explore(|store, _, _, _| {
        for time in ["2019-06-01", "2023-06-01", "2025-06-12", "2027-06-01"] {
            let filter = Filter::new().layers([Layer::Told, Layer::Learned]);
            let held = store
                .list(List::new().limit(1000).filter(filter).as_of(at(time)))
                .unwrap()
                .memories;
            let settled = held.iter().filter(|memory| memory.disputes.is_none());
            let mut keys: Vec<_> = settled.filter_map(|memory| memory.key.as_ref()).collect();
            keys.sort();
            assert!(keys.windows(2).all(|pair| pair[0] != pair[1]), "{time}: {held:#?}");
        }
    });
}

#[test]
fn what_the_store_believed_once_never_changes() {
    let past = std::cell::RefCell::new(None);
    explore(|store, before, _, _| {
        let believed = |time| -> Vec<_> {
            let page =
                store.list(List::new().limit(1000).include_history(true).known_at(time)).unwrap();
            page.memories
                .iter()
                .map(|m| json!([m.id, m.status, m.layer, m.superseded_by]))
                .collect()
        };
        if let Some((time, then)) = past.take().filter(|_| !before.is_empty()) {
            assert_eq!(believed(time), then);
        }
        let now = store.now();
        past.replace(Some((now, believed(now))));
    });
}

#[test]
fn an_acknowledged_write_is_seen_by_another_handle_on_its_next_call() {
    let store = Fixture::words_only();
    let handles = [store.store.clone(), store.peer(Options::new().no_model())];
    let mut random = fastrand::Rng::with_seed(7);
    for n in 0..200 {
        let writer = random.usize(..2);
        let written = handles[writer].remember(format!("item{n}")).unwrap().memory;
        assert_eq!(
            handles[1 - writer].recall(&written.text).unwrap().hits[0].memory.id,
            written.id
        );
    }
}

#[test]
fn a_credential_in_any_field_reaches_no_file_model_or_error() {
    let model = Hashing::new("bag", 16);
    let store = Fixture::with(model.options());
    let mut random = fastrand::Rng::with_seed(3);
    let key = fake_key(&mut random);
    let fields = [
        "text",
        "title",
        "key",
        "project",
        "domain",
        "circumstances",
        "source_id",
        "session",
        "speaker",
        "agent",
        "extraction_method",
        "brain",
        "supersedes",
        "time_zone",
        "kind",
        "valid_from",
        "unknown",
    ];
    let mut answers = Vec::new();
    for _ in 0..150 {
        let value = format!("{} {key} {}", sentence(&mut random, 2), sentence(&mut random, 1));
        let mut statement = json!({"text": sentence(&mut random, 5)});
        match random.usize(..6) {
            0 => statement["tags"] = json!([value]),
            1 => statement["metadata"] = json!({"list": [{"deep": value}], &value: 1}),
            _ => statement[fields[random.usize(..fields.len())]] = json!(value),
        }
        let turn = json!({"text": value, "id": value, "speaker": value, "session": value});
        let stored = store.add(sentence(&mut random, 3));
        for (operation, arguments) in [
            ("remember", statement),
            ("ingest", json!({"turns": [turn], "project": value})),
            ("retract", json!({"id": stored.id, "reason": value})),
            ("recall", json!({"query": value})),
            ("get", json!({"id": value})),
        ] {
            answers.push(
                store.call(operation, &arguments.to_string()).unwrap_or_else(|e| e.to_string()),
            );
        }
    }
    let seen = answers.concat() + &model.shown.lock().unwrap().concat();
    assert!(seen.contains("[REDACTED_KEY]"));
    for key in [key.clone(), key.to_lowercase()] {
        assert!(!seen.contains(&key[8..]) && !store.file_holds(&key[8..]));
    }
}

#[test]
fn a_secret_is_never_embedded_searched_or_put_in_a_prompt_and_moves_no_score() {
    for seed in SEEDS {
        let model = Hashing::new("bag", 16);
        let (with, without) = (Fixture::with(model.options()), Fixture::with(model.options()));
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..80 {
            let public = Remember::new(sentence(&mut random, 5)).valid_from(at("2025-01-01"));
            let secret = Remember::new(format!("hush {}", public.text)).privacy(Privacy::Secret);
            with.add(
                secret
                    .layer([Layer::Told, Layer::Now][random.usize(..2)])
                    .defer_embedding(random.bool()),
            );
            with.add(public.clone());
            without.add(public);
        }
        with.maintain(Maintain::new()).unwrap();
        assert!(!model.shown.lock().unwrap().concat().contains("hush"));
        assert!(
            !with
                .context(Context::new().query("hush").max_tokens(100_000))
                .unwrap()
                .text
                .contains("hush")
        );

        let query = Recall::new(format!("hush {}", sentence(&mut random, 3)))
            .now(at("2025-06-01"))
            .limit(100);
        let scores = |store: &Fixture| -> HashMap<_, _> {
            store
                .recall(query.clone())
                .unwrap()
                .hits
                .into_iter()
                .map(|hit| (hit.memory.text, hit.score))
                .collect()
        };
        let (scores, expected) = (scores(&with), scores(&without));
        assert!(
            scores.len() == 80
                && scores.iter().all(|(text, score)| (score - expected[text]).abs() < 1e-4)
        );
    }
}

#[test]
fn syncing_the_same_source_again_writes_nothing() {
    for seed in SEEDS {
        let (store, mut random) = (Fixture::words_only(), fastrand::Rng::with_seed(seed));
        let note = |n: usize| statement(&mut random, &[]).source_id(format!("note {n}"));
        let mut notes: Vec<_> = (0..40).map(note).collect();
        notes.retain(|note| store.remember(note.clone()).is_ok());
        let turns: Vec<_> =
            (0..40).map(|n| Turn::new(sentence(&mut random, 1)).id(n.to_string())).collect();
        assert_eq!(store.ingest(turns.clone()).unwrap().stored, 40);

        let before = std::fs::read(&store.path).unwrap();
        random.shuffle(&mut notes);
        for note in notes {
            assert_eq!(
                store.remember(note.clone()).unwrap().outcome,
                Outcome::Duplicate,
                "{note:?}"
            );
        }
        assert_eq!(store.ingest(turns).unwrap().duplicates, 40);
        assert!(before == std::fs::read(&store.path).unwrap());
    }
}
