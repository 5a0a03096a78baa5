//! Several processes on one file, and processes that die.

use serde_json::json;

use crate::support::{Brain, texts};

#[test]
fn two_processes_create_and_write_one_file_at_once() {
    let brain = Brain::without_model();
    std::thread::scope(|scope| {
        for writer in ["left", "right"] {
            let brain = &brain;
            scope.spawn(move || {
                let request =
                    |n| json!({"op": "remember", "args": {"text": format!("{writer} {n}")}});
                let input: String = (0..40).map(|n| format!("{}\n", request(n))).collect();
                assert_eq!(brain.feed(&["call"], input).verdicts(), ["ok"; 40]);
            });
        }
    });
    assert_eq!(brain.json(&["stats"])["memories"], 80);
    assert_eq!(texts(&brain.json(&["recall", "left", "--limit", "100"])["hits"]).len(), 40);
}

#[test]
fn a_running_call_sees_other_processes_write_and_compact() {
    let brain = Brain::with_model();
    let mut call = brain.start_call();
    let query = json!({"query": "Which pet do I have?"});
    assert_eq!(call.ok("recall", query.clone())["hits"], json!([]));

    brain.remember(&["My greyhound is called Biscuit"]);
    assert_eq!(texts(&call.ok("recall", query)["hits"]), ["My greyhound is called Biscuit"]);

    brain.text(&["compact"]);
    call.ok("remember", json!({"text": "Written after the file was replaced"}));
    assert_eq!(brain.json(&["stats"])["memories"], 2);
}

#[test]
fn an_acknowledged_write_survives_being_killed() {
    let brain = Brain::without_model();
    for round in 0..10 {
        let mut call = brain.start_call();
        let text = format!("Acknowledged in round {round}");
        let written = call.ok("remember", json!({"text": text}));
        // The kill then lands among further writes.
        for n in 0..20 {
            call.send(json!({"op": "remember", "args": {"text": format!("Unread {round} {n}")}}));
        }
        std::thread::sleep(std::time::Duration::from_millis(round));
        drop(call);

        let id = written["memory"]["id"].as_str().unwrap();
        assert_eq!(brain.json(&["get", id])["memory"]["text"], text);
    }
    assert_eq!(texts(&brain.json(&["recall", "acknowledged", "--limit", "50"])["hits"]).len(), 10);
}
