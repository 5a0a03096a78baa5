//! `writes`: what one durable write costs in time and in space.

use std::path::Path;

use brain_core::{Compact, Maintain, Remember, Store};
use redb::{ConcurrencyMode, Database, TableDefinition};

use super::generate::Source;
use crate::times::Times;
use crate::{Result, table};

const WRITES: usize = 2_000;
/// The kinds of write take turns, so that a slow spell of the disk falls on all alike.
const TURN: usize = 100;
const ROWS: TableDefinition<u64, &str> = TableDefinition::new("rows");

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (generator, folder) = (arguments.source.load()?, tempfile::tempdir()?);
    let bare = bare_database(&folder.path().join("bare.redb"))?;
    let embedding = Store::open(folder.path().join("embedding.brain"))?;
    let deferring = Store::open(folder.path().join("deferring.brain"))?;
    let [mut committed, mut embedded, mut deferred] = [(); 3].map(|()| Times::default());
    for first in (0..WRITES).step_by(TURN) {
        let lines = || (first..first + TURN).map(|number| (number, generator.line(number)));
        for (number, line) in lines() {
            committed.measure(|| commit_row(&bare, number as u64, &line))?;
        }
        for (_, line) in lines() {
            embedded.measure(|| embedding.remember(line))?;
        }
        for (_, line) in lines() {
            deferred.measure(|| deferring.remember(Remember::new(line).defer_embedding(true)))?;
        }
        // Or the background would slow the next turn's commits, which are the yardstick.
        deferring.maintain(Maintain::new())?;
    }
    let row = |name: &str, times: &Times| {
        vec![name.to_owned(), times.cell(), format!("{:.2}", times.p50() / committed.p50())]
    };
    let rows = [
        row("A bare one-row redb commit, `MultiWriter`", &committed),
        row("Remember, embedding deferred", &deferred),
        row("Remember, embedding included", &embedded),
    ];
    table::print(&["Write", "p50 / p99, ms", "Times the bare commit"], &rows);

    let sizes = embedding.compact(Compact::new())?;
    let each = |bytes: i64| format!("{:.1}", bytes as f64 / WRITES as f64 / 1e3);
    let row = vec![WRITES.to_string(), each(sizes.bytes_before), each(sizes.bytes_after)];
    table::print(&["Memories, a commit each", "KB each", "KB each, compacted"], &[row]);
    Ok(())
}

fn bare_database(path: &Path) -> Result<Database> {
    Ok(Database::builder().set_concurrency_mode(ConcurrencyMode::MultiWriter).create(path)?)
}

fn commit_row(database: &Database, key: u64, text: &str) -> Result<()> {
    let transaction = database.begin_write()?;
    transaction.open_table(ROWS)?.insert(key, text)?;
    Ok(transaction.commit()?)
}
