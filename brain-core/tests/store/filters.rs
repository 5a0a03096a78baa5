use serde_json::{Value, json};

use crate::support::*;

fn matching(store: &Fixture, filter: Filter) -> Vec<String> {
    let mut listed = store.listed(List::new().filter(filter.clone()));
    let mut found = store.found(Recall::new("ticket").filter(filter));
    listed.sort();
    found.sort();
    assert_eq!(listed, found, "list and recall disagree");
    found.iter().map(|text| text.replace("ticket ", "")).collect()
}

#[test]
fn metadata_is_compared_by_its_type() {
    let store = Fixture::words_only();
    for (name, metadata) in [
        ("a", json!({"priority": 2, "team": {"name": "oak"}})),
        ("b", json!({"priority": 9, "labels": ["red", "old"]})),
        ("c", json!({"priority": 10.0, "due": "2025-01-01T01:00:00+02:00"})),
        ("d", json!({"priority": 100, "due": "2024-12-31T23:30:00Z"})),
        ("e", json!({"priority": "50"})),
    ] {
        store.add(Remember::new(format!("ticket {name}")).metadata(metadata));
    }
    let with = |metadata: Value| matching(&store, Filter::new().metadata(metadata)).concat();
    assert_eq!(with(json!({"priority": {"gte": 10}})), "cd");
    assert_eq!(with(json!({"priority": {"gt": 2, "lt": 100}})), "bc");
    assert_eq!(with(json!({"priority": 10})), "c");
    assert_eq!(with(json!({"priority": {"in": [2, "50"]}})), "ae");
    assert_eq!(with(json!({"priority": {"nin": [2, 9]}, "due": {"exists": false}})), "e");
    assert_eq!(with(json!({"team.name": "oak"})), "a");
    assert_eq!(with(json!({"labels": {"contains": "red"}})), "b");
    assert_eq!(with(json!({"due": {"lt": "2024-12-31T23:15:00Z"}})), "c");

    for bad in [json!({"priority": {"about": 10}}), json!({"priority": {"in": 3}}), json!([1])] {
        assert_eq!(
            kind_of(store.list(List::new().filter(Filter::new().metadata(bad)))),
            ErrorKind::InvalidInput
        );
    }
}

#[test]
fn each_field_narrows_a_read() {
    let store = Fixture::words_only();
    store.add(
        Remember::new("ticket a").kind(Kind::Commitment).tags(["x", "y"]).project("shop").key("k"),
    );
    store.add(
        Remember::new("ticket b")
            .agent("bot")
            .tags(["x"])
            .domain("work")
            .valid_from(at("2020-05-05")),
    );
    store.add(Remember::new("ticket c").layer(Layer::Now).source_id("n1"));
    store.add(Remember::new("ticket d").agent("bot").confidence(0.1));
    store
        .ingest([Turn::new("ticket e").speaker("Ines").session("s").at(at("2023-01-01"))])
        .unwrap();
    let new = Filter::new;
    for (filter, expected) in [
        (new().kinds([Kind::Commitment, Kind::Episodic]), "ae"),
        (new().layers([Layer::Learned]), "bde"),
        (new().layers([Layer::Told, Layer::Now]), "ac"),
        (new().statuses([Status::Uncertain]), "d"),
        (new().sources([Source::Inference]), "bd"),
        (new().tags(["x"]), "ab"),
        (new().tags(["x", "y"]), "a"),
        (new().project("shop"), "a"),
        (new().domain("Work"), "b"),
        (new().session("s").speaker("Ines"), "e"),
        (new().source_id("n1"), "c"),
        (new().key("k"), "a"),
        (new().before(at("2023-01-01")), "b"),
        (new().after(at("2023-01-01")).before(at("2024-01-01")), "e"),
    ] {
        assert_eq!(matching(&store, filter.clone()).concat(), expected, "{filter:?}");
    }
}

#[test]
fn a_filter_applies_before_the_cut() {
    let store = Fixture::with(Hashing::new("bag", 32).options());
    let turn = |rank: u32| Turn::new("ticket ticket ticket").metadata(json!({"rank": rank}));
    let poor = Turn::new("a long and rambling note which only names a ticket")
        .metadata(json!({"rank": -1}));
    store.ingest((0..2000).map(turn).chain([poor]).collect::<Vec<_>>()).unwrap();
    for mode in [Mode::Fast, Mode::Balanced] {
        let rare = Filter::new().metadata(json!({"rank": {"lt": 0}}));
        assert_eq!(store.found(Recall::new("ticket").mode(mode).filter(rare)).len(), 1);
    }
}

#[test]
fn pages_hold_every_memory_once_while_writes_go_on() {
    let store = Fixture::words_only();
    let written: Vec<_> = (0..25).map(|n| store.add(format!("note {n}")).text).collect();
    let (mut seen, mut request) = (Vec::new(), List::new().limit(5));
    loop {
        let page = store.list(request.clone()).unwrap();
        seen.extend(texts(&page.memories));
        store.add(format!("late note {}", seen.len()));
        let Some(cursor) = page.next else { break };
        request = request.cursor(cursor);
    }
    seen.reverse();
    assert_eq!(seen, written);
    assert_eq!(kind_of(store.list(List::new().cursor("nonsense"))), ErrorKind::InvalidInput);
}
