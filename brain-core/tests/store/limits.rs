use brain_core::limits::*;
use serde_json::json;

use crate::support::*;

#[test]
fn input_past_a_limit_is_refused_and_the_limit_is_named() {
    let store = Fixture::words_only();
    let note = || Remember::new("note");
    let deep = (0..METADATA_DEPTH + 1).fold(json!(1), |inner, _| json!({"a": inner}));
    let long = "a".repeat(TEXT_BYTES + 1);
    for (error, limit) in [
        (store.remember(&long).unwrap_err(), TEXT_BYTES),
        (store.recall(&long).unwrap_err(), TEXT_BYTES),
        (
            store.remember(note().metadata(json!({"a": "a".repeat(METADATA_BYTES)}))).unwrap_err(),
            METADATA_BYTES,
        ),
        (store.remember(note().metadata(deep)).unwrap_err(), METADATA_DEPTH),
        (store.remember(note().title(&long)).unwrap_err(), LABEL_BYTES),
        (store.remember(note().brain(&long)).unwrap_err(), BRAIN_NAME_BYTES),
        (store.remember(note().tags(vec!["a"; LIST_ITEMS + 1])).unwrap_err(), LIST_ITEMS),
        (store.ingest(vec![Turn::new("a"); BATCH_TURNS + 1]).unwrap_err(), BATCH_TURNS),
        (store.recall(Recall::new("a").limit(u32::MAX)).unwrap_err(), RESULTS),
    ] {
        assert!(
            error.kind() == ErrorKind::TooLarge && error.message().contains(&limit.to_string()),
            "{error}"
        );
    }
    assert!(store.everything().is_empty());
}

#[test]
fn a_text_at_the_limit_is_stored_and_can_be_a_query() {
    let store = Fixture::words_only();
    let text = "kelp ".repeat(TEXT_BYTES / 5);
    store.add(&text);
    assert!(store.found(&text) == [text]);
}

#[test]
fn requests_that_contradict_themselves_are_invalid() {
    let store = Fixture::words_only();
    let note = || Remember::new("note");
    let cited = store.add("some evidence");
    for outcome in [
        store.remember(" \n").map(drop),
        store.remember(note().confidence(f64::NAN)).map(drop),
        store.remember(note().valid_from(at("2025-02-01")).valid_until(at("2025-01-01"))).map(drop),
        store.remember(note().time_zone("Mars/Olympus")).map(drop),
        store.remember(note().evidence([Evidence::new(&cited.id).quote("not in it")])).map(drop),
        store.remember(note().brain("other").supersedes(&cited.id)).map(drop),
        store.recall("").map(drop),
        store.recall(Recall::new("a").limit(0)).map(drop),
        store.recall(Recall::new("a").brain("a").brains(["b"])).map(drop),
    ] {
        assert_eq!(kind_of(outcome), ErrorKind::InvalidInput);
    }
}

#[test]
fn any_text_at_any_time_is_stored_and_searched() {
    let store = Fixture::with(Hashing::new("bag", 70).options());
    let mut random = fastrand::Rng::with_seed(8);
    let pieces = [
        "İ",
        "ß",
        "\u{301}",
        "\0",
        "👩‍👩‍👧",
        "京",
        "ｱ",
        "ﷺ",
        " ",
        "\n",
        "_",
        "9",
        "last year",
        "next week",
        "before",
        "since 0001",
        "in 9999",
        "?",
        "did",
        "a-1",
        "://",
        "=",
        "\u{FEFF}",
    ];
    let times = ["0001-01-01", "1969-12-31", "2025-06-11", "9999-12-31"].map(at);
    for _ in 0..300 {
        let mut text = || {
            (0..random.usize(0..12))
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect::<String>()
                + "."
        };
        let (written, asked) = (text(), text());
        let mut time = || times[random.usize(..times.len())];
        assert_eq!(store.add(Remember::new(&written).said_at(time())).text.trim(), written.trim());
        store.recall(Recall::new(&asked).now(time())).unwrap();
        store.context(Context::new().query(&asked).now(time())).unwrap();
    }
}
