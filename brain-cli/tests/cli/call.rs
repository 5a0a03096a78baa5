//! The contract of `brain call`.

use std::io::Write;

use brain_core::limits;
use serde_json::json;

use crate::support::{Brain, assert_has, texts};

const STATS: &str = r#"{"op": "stats"}"#;

#[test]
fn operations_answer_in_the_contract_form_with_and_without_a_model() {
    for brain in [Brain::with_model(), Brain::without_model()] {
        let mut call = brain.start_call();
        let fact = |text, since| json!({"text": text, "key": "stack", "valid_from": since});
        let old = call.ok("remember", fact("I build in React", "2022-01-01T00:00:00Z"));
        let new = call.ok("remember", fact("I build in Svelte", "2024-01-01T00:00:00Z"));
        assert_eq!((&old["outcome"], &new["outcome"]), (&json!("stored"), &json!("superseded")));
        assert_eq!(new["memory"]["layer"], "told");

        let turns = json!({"turns": [{
            "id": "t1", "session": "s1", "speaker": "Ana", "at": "2024-03-09T14:30:00Z",
            "text": "I ran a marathon yesterday",
        }]});
        assert_eq!(call.ok("ingest", turns.clone())["stored"], 1);
        assert_eq!(call.ok("ingest", turns)["duplicates"], 1);

        let hit = &call.ok("recall", json!({"query": "marathon", "limit": 1}))["hits"][0];
        assert_eq!(hit["memory"]["source_id"], "t1");
        assert_eq!(hit["memory"]["event_time"]["start"], "2024-03-08T00:00:00Z");
        assert!(hit["score"].is_f64() && hit["why"][0]["signal"].is_string(), "{hit}");

        let then = call.ok("recall", json!({"query": "build", "as_of": "2023-01-01T00:00:00Z"}));
        assert_eq!(texts(&then["hits"]), ["I build in React"]);
        let id = json!({"id": old["memory"]["id"]});
        assert_eq!(call.ok("get", id.clone())["memory"]["status"], "superseded");
        let history = call.ok("history", id);
        assert_eq!(texts(&history["memories"]), ["I build in React", "I build in Svelte"]);
        assert_has(call.ok("context", json!({}))["text"].as_str().unwrap(), "Svelte");
        assert_eq!(call.ask(json!({"op": "maintain"}))["ok"]["embedded"], 0);

        let as_agent = json!({"op": "remember", "args": {"text": "x"}, "as": "agent:coder"});
        assert_eq!(call.ask(as_agent)["error"]["kind"], "denied");
    }
}

#[test]
fn blank_lines_a_byte_order_mark_and_crlf_read_like_a_clean_file() {
    let input = format!("\u{feff}{STATS}\r\n\r\n \t\n{STATS}");
    let ran = Brain::without_model().feed(&["call"], input);
    assert_eq!(ran.verdicts(), ["ok", "ok"]);
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
}

#[test]
fn a_bad_line_is_answered_and_the_next_is_read() {
    let bad: [&[u8]; 5] = [
        b"{\"op\": \"remember\", \"args\": {\"text\": \"caf\xe9\"}}",
        b"{\"op\": ",
        b"[\"stats\", {}, null]",
        br#"{"op": "fly"}"#,
        br#"{"op": "recall", "args": {"query": "a", "limt": 1}}"#,
    ];
    let input = bad.map(|line| [line, b"\n", STATS.as_bytes(), b"\n"].concat()).concat();
    let ran = Brain::without_model().feed(&["call"], input);
    assert_eq!(ran.verdicts(), ["invalid_input", "ok"].repeat(bad.len()));
    assert_eq!(ran.code, 0);
}

#[test]
fn a_line_past_the_limit_gets_one_answer() {
    let mut input = vec![b'x'; limits::REQUEST_BYTES + 100_000];
    write!(input, "\n{STATS}\n").unwrap();
    assert_eq!(Brain::without_model().feed(&["call"], input).verdicts(), ["too_large", "ok"]);
}

#[test]
fn a_file_that_is_not_a_brain_fails_every_request_and_is_left_alone() {
    let brain = Brain::without_model();
    let content = "Dear diary,\n".repeat(1000);
    std::fs::write(brain.file(), &content).unwrap();

    let write = json!({"op": "remember", "args": {"text": "Hello"}});
    let ran = brain.feed(&["call", "--json"], format!("{write}\n{STATS}\n"));
    assert_eq!(ran.verdicts(), ["corrupt", "corrupt"]);
    assert_eq!(ran.code, 1);
    for args in [&["remember", "Hello"][..], &["recall", "diary"], &["compact"]] {
        let ran = brain.run(args);
        assert_eq!((ran.code, ran.stdout.as_str()), (1, ""));
        assert_has(&ran.stderr, "not a brain");
    }
    assert_eq!(std::fs::read_to_string(brain.file()).unwrap(), content);
    assert_eq!(std::fs::read_dir(brain.path("")).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let brain = Brain::without_model();
    let mut child = brain.command(&["call"]).spawn().unwrap();
    drop(child.stdout.take());
    writeln!(child.stdin.as_mut().unwrap(), "{STATS}").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
