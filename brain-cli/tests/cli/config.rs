//! `brain config`.

use serde_json::json;

use crate::shell::Shell;
use crate::support::{assert_has, texts};

#[test]
fn settings_are_kept_where_they_belong() {
    let shell = Shell::new();
    let file = shell.brain.path("config.toml");
    std::fs::write(&file, "\u{feff}# Mine\r\nchat-timeout = 5\r\n").unwrap();
    shell.ok("config set chat-url http://localhost:11434/v1 --owner");
    shell.ok("config set worker off --owner");
    assert!(!shell.brain.file().exists());
    assert_has(&std::fs::read_to_string(&file).unwrap(), "# Mine");
    shell.ok("config set strict yes --owner");
    let all = shell.json("config");
    assert_eq!(json!([all["strict"], all["worker"], all["chat_timeout"]]), json!([true, false, 5]));
    assert_eq!(shell.ok("config get chat-url"), "http://localhost:11434/v1\n");

    shell.ok("config unset chat-url --owner");
    assert_eq!(shell.json("config get chat-url"), json!({"chat_url": null}));
    assert_eq!(shell.json("config unset strict --owner")["strict"], false);
}

#[test]
fn bad_settings_are_refused_with_what_would_do() {
    let shell = Shell::new();
    for (line, hint) in [
        ("strict maybe", "`on` or `off`"),
        ("keep-turns-days soon", "a number of days"),
        ("model absent", "a folder or `none`"),
        ("chat-url localhost", "http://"),
        ("colour on", "keep-turns-days"),
    ] {
        assert_has(&shell.run(&format!("config set {line} --owner")).stderr, hint);
    }
    std::fs::write(shell.brain.path("config.toml"), "worker = ").unwrap();
    assert_has(&shell.run("remember Hello").stderr, "config.toml is not valid TOML");
}

#[test]
fn capture_is_paused_everywhere_or_for_one_project() {
    let mut shell = Shell::new();
    shell.repository("shop");
    let stored = |shell: &Shell, flags: &str| {
        texts(&shell.json(&format!("encode --prompt Hi {flags}"))["turns"]).len()
    };
    assert_eq!(stored(&shell, "--user ana"), 1);
    shell.ok("config pause --owner");
    assert_eq!(stored(&shell, "--user ben"), 0);
    assert_eq!(shell.ok("context"), "user: ben\n");
    shell.shows("doctor", &["paused"], &[]);

    shell.ok("config resume --owner");
    shell.cd("shop/src");
    shell.shows("config pause --project . --owner", &["capture is off for"], &[]);
    assert_eq!((stored(&shell, ""), stored(&shell, "--project blog")), (0, 1));
    assert_eq!(stored(&shell, "--no-project"), 0);
    shell.ok("config resume --project .. --owner");
    assert_eq!(stored(&shell, ""), 1);

    shell.cd("no-repository");
    shell.ok("config pause --project . --owner");
    assert_eq!(stored(&shell, ""), 0);
}

#[test]
fn raw_turns_are_erased_after_their_period() {
    let mut shell = Shell::new();
    shell.at("2025-03-03");
    shell.ok("config set keep-turns-days 7 --owner");
    shell.ok("encode --user ana --prompt `Where is the stapler?` --response `On the shelf`");
    shell.at("2025-03-09");
    shell.ok("maintain");
    shell.shows("episodes", &["stapler"], &[]);
    shell.at("2025-03-11");
    shell.ok("maintain");
    shell.shows("list --user ana --history", &[], &["stapler", "shelf"]);
    assert_eq!(shell.ok("whoami"), "user: ana\n");
}
