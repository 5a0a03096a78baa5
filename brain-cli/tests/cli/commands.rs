//! The readable commands and their flags.

use brain_core::limits;
use serde_json::json;

use crate::support::{Brain, assert_has, finish, texts};

#[test]
fn a_fact_changes_and_every_view_says_so() {
    let brain = Brain::without_model();
    let old = brain.remember(&["I live in Leeds", "--key", "home", "--valid-from", "2021-05-01"]);
    let change = ["remember", "I live in Porto", "--key", "home", "--valid-from", "2024-09-01"];
    assert_has(
        &brain.text(&[&change[..], &["--owner"]].concat()),
        &format!("Stored in place of {old}"),
    );

    let now = brain.text(&["recall", "where do I live", "--why"]);
    assert!(now.starts_with("1. I live in Porto\n") && !now.contains("Leeds"), "{now}");
    assert_has(&now, "words +");
    assert_has(&brain.text(&["recall", "live", "--history"]), "[superseded] I live in Leeds");
    assert_has(&brain.text(&["recall", "live", "--as-of", "2022-01-01"]), "Leeds");
    assert_eq!(brain.json(&["recall", "live", "--known-at", "2022-01-01"])["hits"], json!([]));

    let history = brain.text(&["history", &old]);
    assert!(history.starts_with("1. [superseded] I live in Leeds\n"), "{history}");
    assert_has(&history, "2021-05-01 to 2024-09-01");
    assert_has(&history, "2. I live in Porto");
    assert_has(&brain.text(&["get", &old]), "superseded by");
    assert_has(&brain.text(&["stats"]), "1 active, 1 superseded");
    assert_eq!(
        brain.text(&["context"]).trim_end(),
        brain.json(&["context"])["text"].as_str().unwrap().trim_end()
    );
}

#[test]
fn expired_and_disputed_memories_are_marked() {
    let brain = Brain::without_model();
    brain.remember(&["At the airport", "--layer", "now", "--valid-from", "2020-01-01"]);
    assert_has(&brain.text(&["recall", "airport", "--history"]), "[expired] At the airport");

    brain.remember(&["I drink tea", "--key", "drink"]);
    let guess = brain.text(&["remember", "I drink coffee", "--key", "drink", "--agent", "waiter"]);
    assert_has(&guess, "waiting for review");
    assert_has(&brain.text(&["recall", "coffee"]), "[disputed] [unconfirmed] I drink coffee");
}

#[test]
fn retracting_brings_back_what_was_replaced() {
    let brain = Brain::without_model();
    let old = brain.remember(&["The office is on Mill Lane"]);
    let new = brain.remember(&["The office is on Mall Lane", "--supersedes", &old]);
    assert_has(&brain.text(&["retract", &new, "--reason", "a typo", "--owner"]), "[retracted]");
    assert_has(&brain.text(&["get", &new]), "a typo");
    assert_eq!(brain.json(&["reinforce", &old, "--owner"])["memory"]["reinforcement_count"], 1);
    assert_eq!(texts(&brain.json(&["list"])["memories"]), ["The office is on Mill Lane"]);
}

#[test]
fn flags_reach_the_memory_and_filter_reads() {
    let brain = Brain::without_model();
    let fields = [
        ["--kind", "procedural"],
        ["--layer", "learned"],
        ["--domain", "work"],
        ["--tags", "ops, release"],
        ["--source-id", "wiki-7"],
        ["--key", "deploy"],
        ["--metadata", r#"{"priority": 3}"#],
    ];
    let rest = ["Deploy with make ship", "--project", "shop", "--privacy", "public"];
    let id = brain.remember(&[&rest[..], fields.as_flattened()].concat());
    let memory = &brain.json(&["get", &id])["memory"];
    assert_eq!(
        (&memory["tags"], &memory["privacy"]),
        (&json!(["ops", "release"]), &json!("public"))
    );
    brain.remember(&["Never deploy on Fridays", "--kind", "semantic"]);
    brain.remember(&["Deploy rota is on the wall", "--brain", "team"]);

    for filter in fields {
        let recalled = brain.json(&[&["recall", "deploy", "--all"][..], &filter].concat());
        assert_eq!(texts(&recalled["hits"]), ["Deploy with make ship"], "{filter:?}");
    }
    let listed = brain.json(&["list", "--project", "shop"]);
    assert_eq!(texts(&listed["memories"]), ["Deploy with make ship"]);
    let elsewhere = brain.json(&["recall", "deploy", "--project", "blog"]);
    assert_eq!(texts(&elsewhere["hits"]), ["Never deploy on Fridays"]);
    let both = brain.json(&["recall", "--brain", "self", "--brain", "team", "deploy", "--all"]);
    assert_eq!(texts(&both["hits"]).len(), 3);
}

#[test]
fn a_list_says_how_to_get_its_next_page() {
    let brain = Brain::without_model();
    brain.remember(&["First"]);
    brain.remember(&["Second"]);
    let page = brain.text(&["list", "--limit", "1"]);
    assert!(page.starts_with("- Second\n"), "{page}");
    let (_, cursor) = page.trim_end().split_once("--cursor ").unwrap();
    assert_eq!(texts(&brain.json(&["list", "--cursor", cursor])["memories"]), ["First"]);
}

#[test]
fn a_dash_reads_standard_input() {
    let brain = Brain::without_model();
    let ran = brain.feed(&["remember", "-", "--json"], "\u{feff}Step one\nStep two\r\n");
    assert_eq!(ran.answers()[0]["memory"]["text"], "Step one\nStep two");
    assert_has(&brain.feed(&["recall", "-"], "step\n").stdout, "1. Step one\n   | Step two\n");

    let refusal = |input: Vec<u8>| brain.feed(&["remember", "-", "--json"], input).verdicts();
    assert_eq!(refusal(b"caf\xe9".into()), ["invalid_input"]);
    assert_eq!(refusal("é".repeat(limits::TEXT_BYTES).into()), ["too_large"]);
}

#[test]
fn global_flags_go_anywhere_and_win_over_variables() {
    let brain = Brain::without_model();
    brain.text(&["--file", "other.brain", "remember", "One"]);
    brain.text(&["remember", "--file", "other.brain", "Two"]);
    brain.text(&["remember", "Three", "--file", "other.brain", "--offline", "--json"]);
    assert_eq!(brain.json(&["stats", "--file", "other.brain"])["memories"], 3);
    assert!(!brain.file().exists());
}

#[test]
fn the_default_file_is_in_the_home_folder() {
    let brain = Brain::without_model();
    let mut command = brain.command(&["remember", "Hello"]);
    command.env("BRAIN_FILE", "").env("HOME", brain.path("")).env("USERPROFILE", brain.path(""));
    assert_eq!(finish(&mut command, b"").code, 0);
    assert_eq!(brain.json(&["stats", "--file", ".brain/agent.brain"])["memories"], 1);
}

#[test]
fn reading_a_missing_file_says_so_and_creates_nothing() {
    let brain = Brain::without_model();
    for line in ["get a", "list", "history a", "retract a", "compact"] {
        let ran = brain.run(&line.split(' ').collect::<Vec<_>>());
        assert_eq!((ran.code, ran.stdout.as_str()), (1, ""), "{line}");
        assert_has(&ran.stderr, "there is no brain file at");
    }
    assert_eq!(brain.run(&["list", "--json"]).verdicts(), ["not_found"]);
    assert!(!brain.file().exists());
}

#[test]
fn a_bad_flag_names_the_choices() {
    let ran = Brain::without_model().run(&["remember", "Hello", "--layer", "heard"]);
    assert_eq!(ran.code, 2);
    assert_has(&ran.stderr, "told, learned, now");
}
