//! Reads the latest exchange from the end of a session's transcript.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use brain_core::prompt::strip_harness;
use serde_json::Value;

/// A transcript may run to gigabytes, most of it tools' output.
const TAIL_BYTES: u64 = 8 << 20;

#[derive(Default)]
pub(super) struct Exchange {
    pub(super) id: String,
    pub(super) prompt: String,
    pub(super) response: String,
}

/// There is none if the transcript has yet to reach the prompt with this id.
pub(super) fn last_exchange(path: &Path, prompt_id: Option<&str>) -> Option<Exchange> {
    let (mut file, mut tail) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(TAIL_BYTES))).ok()?;
    file.take(TAIL_BYTES).read_to_end(&mut tail).ok()?;

    let mut exchange = Exchange::default();
    let lines = tail.rsplit(|byte| *byte == b'\n');
    for line in lines.filter_map(|line| serde_json::from_slice::<Value>(line).ok()) {
        let is_aside = ["isSidechain", "isMeta", "isCompactSummary"].map(|it| line[it] == true);
        let text = text_of(&line["message"]["content"]);
        if is_aside.contains(&true) || text.is_empty() {
            continue;
        } else if line["type"] == "user" {
            if prompt_id.zip(line["promptId"].as_str()).is_some_and(|(sought, met)| sought != met) {
                return None;
            }
            exchange.id = line["uuid"].as_str().unwrap_or_default().to_owned();
            exchange.prompt = strip_harness(&text);
            break;
        } else if line["type"] == "assistant" && exchange.response.is_empty() {
            exchange.response = text;
        }
    }
    Some(exchange)
}

/// Tool calls and their results are blocks of other types.
fn text_of(content: &Value) -> String {
    let blocks = content.as_array().into_iter().flatten().filter(|block| block["type"] == "text");
    let texts = [content].into_iter().chain(blocks.map(|block| &block["text"]));
    texts.filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
}
