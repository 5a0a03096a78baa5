//! Stored text never acts on the terminal, and credentials are never echoed.

use serde_json::json;

use crate::shell::Shell;
use crate::support::{Brain, Ran, assert_has};

const HOSTILE: &str = "alarm \x1b[2J\x1b]0;title\x07\r\x08\x7f\u{9b}31m\u{202e}\u{2066}\u{2028}end";

#[track_caller]
fn assert_inert(ran: &Ran) {
    let printed = format!("{}{}", ran.stdout, ran.stderr);
    assert_has(&printed, "alarm");
    assert!(printed.chars().all(|c| c == '\n' || c.is_ascii_graphic() || c == ' '), "{printed:?}");
}

#[test]
fn every_printed_field_is_escaped() {
    let brain = Brain::without_model();
    let mut fields = json!({"tags": [HOSTILE], "metadata": {HOSTILE: HOSTILE}, "layer": "learned"});
    for name in "text title key project domain speaker session agent source_id".split(' ') {
        fields[name] = HOSTILE.into();
    }
    let ran = brain.feed(&["call"], json!({"op": "remember", "args": fields}).to_string());
    assert_inert(&ran);
    let memory = &ran.answers()[0]["ok"]["memory"];
    assert_eq!(memory["text"], HOSTILE);

    let id = memory["id"].as_str().unwrap();
    let commands: [&[&str]; 9] = [
        &["remember", HOSTILE, "--brain", "alarm\u{202e}", "--owner"],
        &["stats"],
        &["recall", "alarm", "--why", "--all"],
        &["list"],
        &["list", "--json"],
        &["history", id],
        &["context", "--brain", "alarm\u{202e}"],
        &["retract", id, "--reason", HOSTILE],
        &["get", id],
    ];
    for args in commands {
        let ran = brain.run(args);
        assert_eq!(ran.code, 0, "{ran:?}");
        assert_inert(&ran);
    }
    assert_has(&brain.text(&["get", id]), r"alarm \u{1b}[2J");
}

#[test]
fn every_command_for_agents_and_people_is_escaped() {
    let shell = Shell::new();
    let who = "--user `alarm\u{202e}`";
    for line in [
        format!(
            "encode {who} --name `X` --agent `alarm\u{2066}` --prompt `I like X` --response `X`"
        ),
        format!("fact {who} --tags `X` `X`"),
        format!("fact {who} `I am allergic to X`"),
        format!("episode {who} `Yesterday X`"),
        format!("working {who} `X`"),
        "interact --id `alarm\u{202e}` --notes `X`".to_owned(),
        format!("agree {who} --owner `Never X` --reason `X`"),
        "loops add `Call X`".to_owned(),
    ] {
        assert_inert(&shell.run(&line.replace('X', HOSTILE)));
    }
    let reads = "context whoami attention episodes contacts review loops brains graph doctor";
    let about = ["profile", "memories"].map(|read| format!("{read} `alarm\u{202e}`"));
    for line in reads.split(' ').chain(about.iter().map(String::as_str)) {
        assert_inert(&shell.run(line));
        assert_inert(&shell.run(&format!("{line} --json")));
    }
    assert_inert(&shell.run(&format!("context --topics `{HOSTILE}`")));
}

#[test]
fn errors_are_escaped() {
    let brain = Brain::without_model();
    assert_inert(&brain.run(&["stats", "--file", HOSTILE]));
    assert_inert(&brain.run(&["list", "--kind", HOSTILE]));
    assert_inert(&brain.run(&[HOSTILE]));
    assert_inert(&brain.feed(&["ingest", "-"], json!({HOSTILE: 1}).to_string()));
}

#[test]
fn ordinary_text_in_any_script_is_printed_as_it_is() {
    let text = "Café 東京 שלום 👩‍👩‍👧 C:\\new \"quoted\"";
    assert_has(&Brain::without_model().text(&["remember", text]), text);
}

#[test]
fn a_credential_reaches_neither_the_output_nor_the_file() {
    let brain = Brain::without_model();
    let body = "a1B2c3".repeat(6);
    let key = format!("{}_{body}", "ghp");
    for args in
        [&["remember", &key, "--tags", &key][..], &["remember", "use", &key], &["get", &key]]
    {
        let ran = brain.run(args);
        let printed = ran.stdout + &ran.stderr;
        assert!(printed.contains("[REDACTED_KEY]") && !printed.contains(&body), "{printed}");
    }
    let file = std::fs::read(brain.file()).unwrap();
    assert!(!file.windows(body.len()).any(|window| window == body.as_bytes()));
}
