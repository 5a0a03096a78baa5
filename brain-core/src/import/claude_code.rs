//! Claude Code's transcripts. Most lines are tool calls, their results and the harness's own text.

use std::io::BufRead;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::intake::Intake;
use super::json::{self, label, text};
use super::{digest, source_id};
use crate::ImportFormat::ClaudeCode;
use crate::prompt::strip_harness;
use crate::write::sync::Message;
use crate::{Result, Turn};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Line {
    r#type: Value,
    uuid: Value,
    session_id: Value,
    timestamp: Value,
    cwd: Value,
    git_branch: Value,
    message: Value,
    is_meta: Value,
    is_sidechain: Value,
    is_compact_summary: Value,
    is_api_error_message: Value,
}

pub(super) fn read(file: &mut dyn BufRead, intake: &mut Intake) -> Result<()> {
    let (mut project, mut at) = (None, None);
    json::each(file, intake, |line: Line, position, intake| {
        // The session is of the folder that it began in, wherever its commands go.
        if project.is_none() {
            project = text(&line.cwd).map(project_of);
        }
        at = json::time(&line.timestamp, &intake.zone).or(at);
        let Some((speaker, words)) = spoken(&line) else { return Ok(()) };
        let id = label(&line.uuid)
            .unwrap_or_else(|| digest(&format!("{} {}", line.session_id, line.timestamp)));
        let mut turn =
            Turn { at, ..Turn::new(words).id(source_id(ClaudeCode, &id)).speaker(speaker) };
        turn.session = label(&line.session_id).map(|id| source_id(ClaudeCode, &id));
        turn.metadata = text(&line.git_branch).map(|branch| json!({"branch": branch}).into());
        let message =
            Message { project: project.clone(), has_unique_id: true, ..Message::new(turn) };
        intake.add(position, message)
    })
}

/// The hooks name a project by the path of its repository. A folder that is in none, or is not on
/// this machine, stands for itself.
fn project_of(folder: &str) -> String {
    let real = Path::new(folder).canonicalize().unwrap_or_default();
    let root = real.ancestors().find(|it| it.is_absolute() && it.join(".git").is_dir());
    root.map_or_else(|| folder.to_owned(), |root| root.to_string_lossy().into_owned())
}

fn spoken(line: &Line) -> Option<(&str, String)> {
    let speaker = line.r#type.as_str().filter(|role| matches!(*role, "user" | "assistant"))?;
    // In a side chain the "user" is the agent that began it.
    let marks =
        [&line.is_meta, &line.is_sidechain, &line.is_compact_summary, &line.is_api_error_message];
    if marks.into_iter().any(|mark| *mark == true) || line.message["model"] == "<synthetic>" {
        return None;
    }
    let own =
        |part: &str| if speaker == "user" { strip_harness(part) } else { part.trim().to_owned() };
    let mut parts: Vec<_> = json::spoken(&line.message["content"]).into_iter().map(own).collect();
    parts.retain(|part| !part.is_empty());
    (!parts.is_empty()).then(|| (speaker, parts.join("\n\n")))
}
