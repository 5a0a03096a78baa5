use std::fs;

use serde_json::json;

use crate::support::{Brain, assert_has, texts};

#[test]
fn it_reports_what_it_stored_and_skipped() {
    let brain = Brain::without_model();
    fs::write(brain.path("log.jsonl"), "{\"text\": \"I keep bees\"}\n\n{\"text\": \"I ke").unwrap();

    assert_has(&brain.text(&["import", "log.jsonl", "--dry-run"]), "nothing was stored");
    let report = brain.text(&["import", "log.jsonl"]);
    assert_has(&report, "Skipped log.jsonl, line 3: it is cut off\n");
    assert_has(&report, "1 stored, 0 duplicate, 1 skipped.");
    assert_has(&brain.text(&["import", "log.jsonl"]), "0 stored, 1 duplicate, 1 skipped.");

    let refused = brain.run(&["import", "missing.zip"]);
    assert_eq!(refused.code, 1);
    assert_has(&refused.stderr, "missing.zip: there is no such file or folder");
}

#[test]
fn vectors_follow_the_text() {
    let brain = Brain::with_model();
    fs::write(brain.path("home.md"), "# Pets\nOur puppy is called Miso\n# Car\nA red hatchback")
        .unwrap();
    brain.text(&["import", "home.md", "--brain", "mei"]);

    assert_eq!(brain.json(&["maintain"])["embedded"], 0);
    let recalled = brain.json(&["recall", "which dog?", "--brain", "mei"]);
    assert_has(texts(&recalled["hits"])[0], "Miso");
}

#[test]
fn an_import_that_is_killed_resumes() {
    const TURNS: u64 = 6000;
    let brain = Brain::without_model();
    let turn = |id| {
        format!("{}\n", json!({"id": id, "speaker": "assistant", "text": format!("Turn {id}")}))
    };
    fs::write(brain.path("log.jsonl"), (0..TURNS).map(turn).collect::<String>()).unwrap();

    let mut watcher = brain.start_call();
    let mut count = || watcher.ok("stats", json!({}))["memories"].as_u64().unwrap();
    count();
    let mut importer = brain.command(&["import", "log.jsonl"]).spawn().unwrap();
    while count() == 0 && importer.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    importer.kill().unwrap();
    importer.wait().unwrap();

    let resumed = brain.json(&["import", "log.jsonl"]);
    let [stored, kept] = ["stored", "duplicates"].map(|field| resumed[field].as_u64().unwrap());
    assert!(kept > 0);
    assert_eq!((stored + kept, count()), (TURNS, TURNS));
    assert_eq!(watcher.ok("verify", json!({}))["ok"], true);
}
