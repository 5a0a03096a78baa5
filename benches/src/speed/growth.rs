//! `growth`: what ten times the input costs, up to each limit. No model runs.

use std::time::Instant;

use brain_core::limits::{BATCH_TURNS, METADATA_BYTES, TEXT_BYTES};
use brain_core::{Backup, Encode, Erase, Export, Options, Rebuild, Remember, Store, Turn, Verify};
use serde_json::json;

use super::generate::{Generator, Source};
use crate::times::milliseconds;
use crate::{Result, table};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
}

/// Texts on which a careless parser reads to the end again and again.
const SHAPES: [(&str, &str); 7] = [
    ("one word", "a"),
    ("one fact", "I live in Ghent. "),
    ("one sentence", "I like tea and "),
    ("dates", "next Friday, 3 May to "),
    ("assignments", "password=\"a://b:c@"),
    ("brackets", "<a>[(`\""),
    ("Japanese", "京都で3日前に"),
];

pub fn run(arguments: &Arguments) -> Result<()> {
    let generator = arguments.source.load()?;
    let [small, large] = [measure(&generator, 10)?, measure(&generator, 1)?];
    let row = |((name, small), (_, large)): (&(String, f64), &(String, f64))| {
        let ratio = format!("{:.1}", large / small);
        vec![name.clone(), milliseconds(*small), milliseconds(*large), ratio]
    };
    let rows: Vec<_> = small.iter().zip(&large).map(row).collect();
    table::print(&["Work", "A tenth of it, ms", "All, ms", "Ratio"], &rows);
    Ok(())
}

#[derive(Default)]
struct Log(Vec<(String, f64)>);

impl Log {
    fn time<T>(&mut self, name: &str, work: impl FnOnce() -> brain_core::Result<T>) -> Result<T> {
        let start = Instant::now();
        let answer = work()?;
        self.0.push((name.to_owned(), start.elapsed().as_secs_f64() * 1e3));
        Ok(answer)
    }
}

/// Each input is its limit over `divisor`.
fn measure(generator: &Generator, divisor: usize) -> Result<Vec<(String, f64)>> {
    let (folder, mut log) = (tempfile::tempdir()?, Log::default());
    let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    let open = |name: &str| Store::open_with(path(name), Options::new().no_model());

    let prose: String = (0..30_000).map(|number| generator.line(number) + ". ").collect();
    for (shape, unit) in [("prose", prose.as_str())].into_iter().chain(SHAPES) {
        let mut text = unit.repeat(TEXT_BYTES / unit.len() + 1);
        text.truncate(text.floor_char_boundary(TEXT_BYTES / divisor));
        let store = open(shape)?;
        log.time(&format!("`remember` and `encode` 1 MiB of {shape}"), || {
            store.remember(&text)?;
            store.encode(Encode::new(&text, ""))
        })?;
    }
    let metadata =
        json!({"lines": vec!["a line of twenty-nine letters"; METADATA_BYTES / 33 / divisor]});
    let store = open("metadata")?;
    log.time("`remember` 16 MiB of metadata", || {
        store.remember(Remember::new("a note").metadata(metadata))
    })?;

    let turns: Vec<Turn> = (0..BATCH_TURNS / divisor).map(|it| generator.turn(it)).collect();
    let store = open("turns")?;
    let ids = log.time("`ingest` 100,000 turns", || store.ingest(turns))?.ids;
    log.time("`verify` them", || store.verify(Verify::new()))?;
    log.time("`rebuild`", || store.rebuild(Rebuild::new()))?;
    log.time("`backup`", || store.backup(Backup::new(path("backup"))))?;
    log.time("`export`", || store.export(Export::new(path("export"))))?;
    log.time("`erase` one", || store.erase(Erase::new().id(&ids[0])))?;
    log.time("`erase` half", || store.erase(Erase::new().ids(&ids[ids.len() / 2..])))?;
    Ok(log.0)
}
