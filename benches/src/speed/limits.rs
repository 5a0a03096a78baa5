//! `limits`: how soon `brain call` refuses input past each limit, with 1 GB of address space.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use brain_core::limits::*;
use serde_json::Value;

use super::children;
use crate::times::{Times, milliseconds};
use crate::{Result, table};

/// Most inputs are as large as a request may be, which is the slowest to refuse.
const FULL: usize = REQUEST_BYTES - 1000;

/// A name, an operation, its arguments with `@` in them, and what `@` repeats to how many bytes.
const CASES: &[(&str, &str, &str, &str, usize)] = &[
    ("A request", "remember", r#"{"text": "@"}"#, "a", 2 * REQUEST_BYTES),
    ("Its values", "remember", r#"{"text": "a", "metadata": {"a": [@0]}}"#, r#"{"":0},"#, FULL),
    ("A text", "remember", r#"{"text": "@"}"#, "tea ", FULL),
    ("A prompt", "encode", r#"{"prompt": "@", "response": ""}"#, "tea ", FULL),
    ("A query", "recall", r#"{"query": "@"}"#, "tea ", FULL),
    ("A draft", "check_draft", r#"{"text": "@"}"#, "We bake. ", TEXT_BYTES - 100),
    ("Metadata", "remember", r#"{"text": "a", "metadata": {"a": "@"}}"#, "a", FULL),
    ("Its depth", "remember", r#"{"text": "a", "metadata": @}"#, r#"{"a":"#, 1 << 20),
    ("A filter", "list", r#"{"filter": {"metadata": {"a": [@0]}}}"#, r#"{"":0},"#, MOST_OBJECTS),
    ("A title", "remember", r#"{"text": "a", "title": "@"}"#, "tea ", FULL),
    ("An id", "get", r#"{"id": "@"}"#, "a", FULL),
    ("A brain's name", "remember", r#"{"text": "a", "brain": "@"}"#, "a", FULL),
    ("Tags", "remember", r#"{"text": "a", "tags": [@"a"]}"#, r#""a","#, 3 * REQUEST_VALUES),
    ("Turns", "ingest", r#"{"turns": [@{"text": "a"}]}"#, r#"{"text":"a"},"#, MOST_OBJECTS),
    ("A batch's bytes", "ingest", r#"{"turns": [{"text": "@"}]}"#, "tea ", FULL),
    ("Ids to erase", "erase", r#"{"ids": [@"a"]}"#, r#""a","#, 3 * REQUEST_VALUES),
    ("Members", "set_group", r#"{"group": "group:a", "members": [@""]}"#, r#""","#, 1 << 20),
    ("Hits", "recall", r#"{"query": "a", "limit": 1@}"#, "0", 9),
    ("Depth in the graph", "neighbors", r#"{"name": "a", "depth": 1@}"#, "0", 9),
];
/// The bytes of as many small objects as a request may hold, which take the most memory.
const MOST_OBJECTS: usize = REQUEST_VALUES / 3 * 7 - 1000;

pub fn run() -> Result<()> {
    let (brain, folder) = (children::build_brain()?, tempfile::tempdir()?);
    let mut rows = Vec::new();
    for (name, operation, arguments, unit, bytes) in CASES {
        let arguments = arguments.replace('@', &unit.repeat(bytes / unit.len()));
        let request = format!("{{\"op\": \"{operation}\", \"args\": {arguments}}}\n");
        std::fs::write(folder.path().join("request"), &request)?;
        let mut times = Times::default();
        let answer = times.measure(|| call_capped(&brain, folder.path()))?;
        if answer["error"]["kind"] != "too_large" {
            return Err(format!("{name} was not refused as too large: {answer}").into());
        }
        let megabytes = format!("{:.1}", request.len() as f64 / 1e6);
        rows.push(vec![(*name).to_owned(), megabytes, milliseconds(times.most())]);
    }
    table::print(&["Past the limit", "Request, MB", "Refused in, ms"], &rows);
    Ok(())
}

fn call_capped(brain: &Path, folder: &Path) -> Result<Value> {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -v 976562 && exec "$0" call"#]).arg(brain);
    shell.env("BRAIN_FILE", folder.join("a.brain")).env("BRAIN_MODEL", "none");
    let output = shell.stdin(File::open(folder.join("request"))?).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}
