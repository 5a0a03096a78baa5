//! `brain ingest`.

use crate::support::{Brain, assert_has};

const FIRST: &str = r#"{"id": "t1", "speaker": "Ana", "text": "We adopted a greyhound"}"#;
const SECOND: &str = r#"{"id": "t2", "speaker": "Ben", "text": "What is her name?"}"#;

#[test]
fn a_file_saved_on_windows_holds_the_same_turns() {
    let brain = Brain::without_model();
    std::fs::write(brain.path("chat.jsonl"), format!("\u{feff}{FIRST}\r\n\r\n{SECOND}")).unwrap();
    assert_eq!(brain.text(&["ingest", "chat.jsonl"]), "Stored 2 turns. Derived 1 memory.\n");
    let again = brain.feed(&["ingest", "-"], format!("{FIRST}\n{SECOND}\n"));
    assert_eq!(again.stdout, "Stored 0 turns; 2 were already there.\n");
    assert_has(&brain.text(&["recall", "greyhound"]), "1. Ana: We adopted a greyhound");
}

#[test]
fn a_bad_turn_is_named_by_its_line_and_nothing_is_stored() {
    let brain = Brain::without_model();
    let cases: [(&[u8], &str); 6] = [
        (br#"{"text": "Hi""#, "EOF while parsing"),
        (br#"{"content": "Hi"}"#, "unknown field `content`"),
        (br#"{"text": "Hi", "at": "01/02/2024"}"#, "\"01/02/2024\" is not a time"),
        (br#"[{"text": "Hi"}]"#, "expected one JSON object a line"),
        (b"{\"text\": \"caf\xe9\"}", "the line is not UTF-8"),
        (br#"{"text": " "}"#, "text is empty"),
    ];
    for (line, cause) in cases {
        let ran = brain.feed(&["ingest", "-"], [FIRST.as_bytes(), b"\n\n", line].concat());
        assert_eq!(ran.code, 1);
        assert_has(&ran.stderr, &format!("standard input, line 3: {cause}"));
    }
    assert_eq!(brain.json(&["stats"])["memories"], 0);
}

#[test]
fn a_missing_input_is_named_and_creates_no_brain() {
    let brain = Brain::without_model();
    assert_has(&brain.run(&["ingest", "absent.jsonl"]).stderr, "could not read absent.jsonl");
    assert!(!brain.file().exists());
}
