use crate::support::*;

const HOMES: [(&str, &str); 3] = [
    ("I live in Bergen", "2021-03-01"),
    ("I live in Cádiz", "2023-03-01"),
    ("I live in Tartu", "2024-09-01"),
];

fn moved(order: [usize; 3]) -> Fixture {
    let store = Fixture::words_only();
    for (text, from) in order.map(|index| HOMES[index]) {
        store.add(Remember::new(text).key("home").valid_from(at(from)));
    }
    store
}

#[test]
fn valid_time_orders_a_key_whatever_the_order_of_arrival() {
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let store = moved(order);
        assert_eq!(store.found("where do I live?"), ["I live in Tartu"]);
        assert_eq!(
            store.found(Recall::new("where do I live?").as_of(at("2023-07-01"))),
            ["I live in Cádiz"]
        );
        for memory in store.everything() {
            assert_eq!(
                texts(&store.history(&memory.id).unwrap().memories),
                HOMES.map(|(text, _)| text)
            );
        }
    }
}

#[test]
fn a_question_about_the_past_finds_the_old_value_and_marks_it() {
    let store = moved([0, 1, 2]);
    let hits = store.recall("where did I live before?").unwrap().hits;
    assert_eq!(
        (hits[0].memory.text.as_str(), hits[0].memory.status),
        ("I live in Cádiz", Status::Superseded)
    );
    assert_eq!(store.found("where did I live in 2022?")[0], "I live in Bergen");
    assert_eq!(store.found("where did I say I live?")[0], "I live in Tartu");
}

#[test]
fn versions_are_found_by_each_others_words() {
    let store = Fixture::words_only();
    let old = store.add("My editor is Vim");
    store.add(Remember::new("Switched to Helix").supersedes(&old.id));
    let hits = store.recall("which editor?").unwrap().hits;
    assert_eq!((hits.len(), hits[0].memory.text.as_str()), (1, "Switched to Helix"));
    assert_eq!(hits[0].why[0].signal, "history");
    assert_eq!(store.found("what did I have before Helix?")[0], "My editor is Vim");
}

#[test]
fn known_at_answers_with_what_the_store_believed_then() {
    let store = Fixture::words_only();
    let empty = store.now();
    let first = store.add(Remember::new("The launch is in Oslo").key("launch"));
    let between = store.now();
    store.add(Remember::new("The launch is in Riga").key("launch").valid_from(first.valid_from));
    store.retract(&first.id).unwrap();

    assert!(store.found(Recall::new("launch").known_at(empty)).is_empty());
    assert_eq!(store.found(Recall::new("launch").known_at(between)), ["The launch is in Oslo"]);
    assert_eq!(store.listed(List::new().known_at(between)), ["The launch is in Oslo"]);
    assert_eq!(
        store.get(Get::new(&first.id).known_at(between)).unwrap().memory.status,
        Status::Active
    );
    assert_eq!(store.history(History::new(&first.id).known_at(between)).unwrap().memories.len(), 1);
    assert_eq!(kind_of(store.get(Get::new(&first.id).known_at(empty))), ErrorKind::NotFound);
    assert_eq!(store.found("launch"), ["The launch is in Riga"]);
}

#[test]
fn retracting_a_replacement_lets_the_old_value_hold_again() {
    let store = Fixture::words_only();
    let old = store.add(Remember::new("Standup is at nine").key("standup"));
    let wrong = store.add(Remember::new("Standup is at ten").key("standup"));
    let retracted = store.retract(Retract::new(&wrong.id).reason("misheard")).unwrap().memory;
    assert_eq!(retracted.retraction_reason.as_deref(), Some("misheard"));
    let with_all = Recall::new("standup").include_history(true);
    assert_eq!(store.found(with_all.clone()), ["Standup is at nine"]);
    assert!(store.found(with_all.filter(Filter::new().statuses([Status::Retracted]))).is_empty());
    assert_eq!(store.history(&old.id).unwrap().memories.len(), 2);
    assert_eq!(kind_of(store.reinforce(&wrong.id)), ErrorKind::InvalidInput);
}

#[test]
fn a_change_that_has_not_begun_leaves_the_old_value_current() {
    let store = Fixture::words_only();
    store.add(Remember::new("I work at Fernhill").key("job"));
    store.add(Remember::new("I work at Quarry").key("job").valid_from(at("2025-09-01")));
    assert_eq!(store.found("where do I work?")[0], "I work at Fernhill");
    assert_eq!(texts(&store.context(Context::new()).unwrap().memories), ["I work at Fernhill"]);
    store.wait(24 * 100 * HOUR);
    assert_eq!(store.found("where do I work?"), ["I work at Quarry"]);
}

#[test]
fn going_back_to_an_old_value_is_a_new_version() {
    let store = Fixture::words_only();
    let ids = ["I use tabs", "I use spaces", "I use tabs"]
        .map(|text| store.add(Remember::new(text).key("indent")).id);
    assert_eq!(store.history(&ids[0]).unwrap().memories.len(), 3);
    assert_eq!(store.listed(List::new()), ["I use tabs"]);
}

#[test]
fn a_key_belongs_to_one_brain_and_project() {
    let store = Fixture::words_only();
    store.add(Remember::new("The database is Postgres").key("db").project("shop"));
    store.add(Remember::new("The database is SQLite").key("db").project("blog"));
    store.add(Remember::new("The database is Oracle").key("db").project("shop").brain("work"));
    store.add("Always back up the database");
    let mut found = store.found(Recall::new("database").project("shop"));
    found.sort();
    assert_eq!(found, ["Always back up the database", "The database is Postgres"]);
}

#[test]
fn the_current_value_is_found_behind_hundreds_of_old_ones() {
    let store = Fixture::words_only();
    for build in 0..300 {
        store.add(Remember::new(format!("The nightly build is number {build}")).key("nightly"));
    }
    assert_eq!(store.found("nightly build"), ["The nightly build is number 299"]);
}

#[test]
fn a_value_that_is_stated_again_from_a_later_date_outlasts_one_from_between() {
    let store = Fixture::words_only();
    for (city, from) in [("Porto", "2020-01-01"), ("Porto", "2024-01-01"), ("Ghent", "2022-01-01")]
    {
        store.add(Remember::new(format!("I live in {city}")).key("home").valid_from(at(from)));
    }
    assert_eq!(store.listed(List::new()), ["I live in Porto"]);
    assert_eq!(store.listed(List::new().as_of(at("2023-01-01"))), ["I live in Ghent"]);
}

#[test]
fn a_keys_value_can_be_corrected_in_its_case() {
    let store = Fixture::words_only();
    let outcomes =
        ["The bucket is Assets-Prod", "The bucket is assets-prod", "the bucket is assets-prod."]
            .map(|text| store.remember(Remember::new(text).key("bucket")).unwrap().outcome);
    assert_eq!(outcomes, [Outcome::Stored, Outcome::Superseded, Outcome::Reinforced]);
}

#[test]
fn a_fact_that_is_given_a_key_later_is_replaced_by_it() {
    let store = Fixture::words_only();
    store.add("I build in React");
    store.add(Remember::new("I build in React").key("stack"));
    store.add(Remember::new("I build in Svelte").key("stack"));
    assert_eq!(store.listed(List::new()), ["I build in Svelte"]);
}

#[test]
fn a_question_asked_in_the_past_prefers_the_value_of_its_day() {
    let asked = Recall::new("where do I live? Bergen?").now(at("2023-07-01"));
    assert_eq!(moved([0, 1, 2]).found(asked)[0], "I live in Cádiz");
}

#[test]
fn a_question_in_the_present_perfect_reaches_every_value() {
    assert_eq!(moved([0, 1, 2]).found("where have I lived?").len(), 3);
}
