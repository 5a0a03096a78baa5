//! `crowd`: many small brains in one file, with other readers and a writer at work.

use std::time::{Duration, Instant};

use brain_core::{Ingest, Store};

use super::generate::{Generator, Source};
use super::{by_clause, children};
use crate::times::Times;
use crate::{Result, table};

const TURNS_PER_BRAIN: usize = 20;
/// Quiet and busy spells take turns, so that a slow spell of the machine falls on both alike.
const ROUNDS: usize = 5;
const SPELL: Duration = Duration::from_secs(2);
const PROCESSES: usize = 30;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// How many brains the file holds at each measurement, the fewest first
    #[arg(long, value_delimiter = ',', default_value = "10,5000,10000")]
    brains: Vec<usize>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (generator, folder) = (arguments.source.load()?, tempfile::tempdir()?);
    let store = Store::open(folder.path().join("crowd.brain"))?;
    let filling = Store::open_with(store.path(), by_clause::options()?)?;
    let (mut filled, mut rows) = (0, Vec::new());
    for &brains in &arguments.brains {
        for brain in filled..brains {
            let numbers = brain * TURNS_PER_BRAIN..(brain + 1) * TURNS_PER_BRAIN;
            let turns: Vec<_> = numbers.map(|number| generator.turn(number)).collect();
            filling.ingest(Ingest::new(turns).brain(name(brain)))?;
            eprint!("Filling a store: {brain} of {brains} brains\r");
        }
        filled = brains;

        let mut process = Times::default();
        for query in (0..PROCESSES).map(|number| generator.recall(number).query) {
            process.measure(|| children::recall_in_new_process(store.path(), &query))?;
        }
        let (mut quiet, mut busy, mut rate) = (Times::default(), Times::default(), 0.0);
        for _ in 0..ROUNDS {
            recall_for_a_spell(&store, &generator, brains, &mut quiet)?;
            let writer = children::start_writer(store.path(), brains, &arguments.source)?;
            recall_for_a_spell(&store, &generator, brains, &mut busy)?;
            rate += children::finish(writer)? / ROUNDS as f64;
        }
        rows.push(vec![
            brains.to_string(),
            quiet.cell(),
            busy.cell(),
            format!("{rate:.0}"),
            format!("{:.2}", busy.p99() / quiet.p99()),
            process.cell(),
        ]);
    }
    let heading =
        ["Brains", "Quiet", "With a writer", "Its writes a second", "p99 ratio", "New process"];
    table::print(&heading, &rows);
    print_throughput(&store, &generator, filled)
}

/// The first is the default brain, which a new process reads.
pub(super) fn name(brain: usize) -> String {
    if brain == 0 { "self".to_owned() } else { brain.to_string() }
}

/// Returns how many recalls there were, each of any brain.
fn recall_for_a_spell(
    store: &Store,
    generator: &Generator,
    brains: usize,
    times: &mut Times,
) -> Result<usize> {
    let (start, mut count) = (Instant::now(), 0);
    while start.elapsed() < SPELL {
        let recall = generator.recall(count).brain(name(fastrand::usize(..brains)));
        times.measure(|| store.recall(recall))?;
        count += 1;
    }
    Ok(count)
}

fn print_throughput(store: &Store, generator: &Generator, brains: usize) -> Result<()> {
    let cores = std::thread::available_parallelism()?.get();
    let mut rows = Vec::new();
    for threads in (0..=cores.ilog2()).map(|power| 1 << power) {
        let read = || recall_for_a_spell(store, generator, brains, &mut Times::default());
        let recalls = std::thread::scope(|scope| {
            let readers: Vec<_> = (0..threads).map(|_| scope.spawn(read)).collect();
            let counts =
                readers.into_iter().map(|reader| reader.join().or(Err("a reader failed"))?);
            counts.sum::<Result<usize>>()
        })?;
        rows.push(vec![
            threads.to_string(),
            format!("{:.0}", recalls as f64 / SPELL.as_secs_f64()),
        ]);
    }
    table::print(&["Reading threads", "Recalls a second"], &rows);
    Ok(())
}
