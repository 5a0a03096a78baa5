//! `import`: the time and the memory that `brain import` takes on a generated ChatGPT export.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Map, Value, json};

use super::children;
use super::generate::{Generator, Source};
use crate::{Result, memory, table};

const EXCHANGES_PER_CONVERSATION: usize = 6;
/// In generated lines, of about sixty bytes each.
const PROMPT_LINES: usize = 2;
const ANSWER_LINES: usize = 24;
const SNIPPET_LINES: usize = 4;
const SEARCH_RESULTS: usize = 14;
const NEWEST: f64 = 1_750_000_000.0;
const YEARS_OF_HISTORY: f64 = 3.0 * 365.0 * 86_400.0;
const POLL: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The sizes of the exports
    #[arg(long, value_delimiter = ',', default_value = "100,1000")]
    megabytes: Vec<u64>,
}

struct Measured {
    stored: u64,
    seconds: f64,
    peak_megabytes: f64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (generator, brain) = (arguments.source.load()?, children::build_brain()?);
    let mut rows = Vec::new();
    for &megabytes in &arguments.megabytes {
        let folder = tempfile::tempdir()?;
        let (export, file) =
            (folder.path().join("conversations.json"), folder.path().join("a.brain"));
        let text_bytes = write_export(&export, megabytes * 1_000_000, &generator)?;
        let (first, again) = (import(&brain, &file, &export)?, import(&brain, &file, &export)?);
        if again.stored > 0 {
            return Err("the second import stored something".into());
        }
        rows.push(vec![
            megabytes.to_string(),
            format!("{:.0}", text_bytes as f64 / 1e6),
            first.stored.to_string(),
            format!("{:.1}", first.seconds),
            format!("{:.0}", first.seconds * 1e3 / megabytes as f64),
            format!("{:.0}", first.peak_megabytes),
            format!("{:.1}", again.seconds),
        ]);
    }
    let heading = [
        "Export, MB",
        "Its turns, MB",
        "Turns",
        "Import, s",
        "ms per MB",
        "Peak memory, MB",
        "Again, s",
    ];
    table::print(&heading, &rows);
    Ok(())
}

/// Until the text is searchable. Vectors follow, at the encoder's own pace.
fn import(brain: &Path, file: &Path, export: &Path) -> Result<Measured> {
    let mut command = Command::new(brain);
    command.arg("--file").arg(file).args(["--json", "import", "--no-embed"]).arg(export);
    let (start, mut peak_megabytes) = (Instant::now(), f64::NAN);
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    while child.try_wait()?.is_none() {
        peak_megabytes = memory::peak_megabytes(child.id()).unwrap_or(peak_megabytes);
        std::thread::sleep(POLL);
    }
    let seconds = start.elapsed().as_secs_f64();
    let report: Value = serde_json::from_slice(&child.wait_with_output()?.stdout)?;
    let stored = report["stored"].as_u64().filter(|_| report["skipped"] == 0);
    let stored = stored.ok_or_else(|| format!("the import failed: {report}"))?;
    Ok(Measured { stored, seconds, peak_megabytes })
}

/// One line of JSON with the newest conversation first, as ChatGPT writes it. Returns how many of
/// its bytes are what was said.
fn write_export(path: &Path, bytes: u64, generator: &Generator) -> Result<usize> {
    let mut file = BufWriter::new(File::create(path)?);
    let mut author =
        Author { generator, lines: 0, said_bytes: 0, random: fastrand::Rng::with_seed(1) };
    let mut written = 0;
    while written < bytes {
        let time = NEWEST - YEARS_OF_HISTORY * written as f64 / bytes as f64;
        file.write_all(if written == 0 { b"[" } else { b"," })?;
        serde_json::to_writer(&mut file, &author.conversation(time))?;
        written = file.stream_position()?;
    }
    file.write_all(b"]")?;
    file.flush()?;
    Ok(author.said_bytes)
}

struct Author<'g> {
    generator: &'g Generator,
    lines: usize,
    said_bytes: usize,
    random: fastrand::Rng,
}

impl Author<'_> {
    fn text(&mut self, lines: usize) -> String {
        self.lines += lines;
        let numbers = self.lines - lines..self.lines;
        numbers.map(|number| self.generator.line(number)).collect::<Vec<_>>().join(". ")
    }

    fn id(&mut self) -> String {
        format!("{:032x}", self.random.u128(..))
    }

    /// Each answer comes after a search, whose results are most of a real export.
    fn conversation(&mut self, time: f64) -> Value {
        let (mut mapping, mut parent) = (Map::new(), None::<String>);
        let roles = ["user", "tool", "assistant"].into_iter().cycle();
        for (step, role) in roles.take(3 * EXCHANGES_PER_CONVERSATION).enumerate() {
            let (lines, results) = match role {
                "user" => (PROMPT_LINES, 0),
                "tool" => (0, SEARCH_RESULTS),
                _ => (ANSWER_LINES, 0),
            };
            let (id, text) = (self.id(), self.text(lines));
            self.said_bytes += text.len();
            let result = |_| json!({"url": format!("https://example.com/{}", self.id()), "snippet": self.text(SNIPPET_LINES)});
            let results: Vec<_> = (0..results).map(result).collect();
            let message = json!({
                "id": id,
                "author": {"role": role, "name": null, "metadata": {}},
                "create_time": time + 20.0 * step as f64,
                "content": {"content_type": "text", "parts": [text]},
                "status": "finished_successfully",
                "metadata": {"request_id": self.id(), "search_results": results},
                "recipient": "all",
            });
            let node = json!({"id": id, "parent": parent, "children": [], "message": message});
            mapping.insert(id.clone(), node);
            parent = Some(id);
        }
        json!({"id": self.id(), "title": self.text(1), "create_time": time, "mapping": mapping, "current_node": parent})
    }
}
