//! Measures what a binding adds to a recall of ten hits.
//!
//! Each binding runs as a child with the same file open. It reads a line of tab-separated fields, a
//! mode and then queries, and answers with the nanoseconds that each recall took. Rust and the
//! children take turns in short rounds on the same queries, so all meet the same machine.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use brain_core::{Ingest, Mode, Recall, Store, Turn};

use crate::Result;

const TURNS: usize = 2000;
const HITS: usize = 10;
const WARM_UP_ROUNDS: usize = 10;
const ROUNDS: usize = 50;
const QUERIES_PER_ROUND: usize = 20;

/// Each binding's name, and the shell command that runs its side once `.ci/bindings` has built it.
const BINDINGS: [(&str, &str); 3] = [
    ("Python", "PYTHONPATH=brain-py/python python3 brain-py/benches/overhead.py"),
    ("Node", "node brain-node/benches/overhead.mjs"),
    ("Swift", ".ci/swift swift run -c release --package-path brain-swift/Examples Overhead"),
];

const PEOPLE: [&str; 7] = ["Ana", "Bram", "Chidi", "Dara", "Emil", "Farah", "Goro"];
const DEEDS: [&str; 9] =
    ["bought", "repaired", "sold", "painted", "borrowed", "lost", "found", "cleaned", "moved"];
const THINGS: [&str; 11] = [
    "bicycle",
    "piano",
    "laptop",
    "canoe",
    "bookshelf",
    "camera",
    "tent",
    "kettle",
    "guitar",
    "printer",
    "ladder",
];
const PLACES: [&str; 5] = ["harbour", "office", "market", "library", "station"];

/// Prints a table that compares Rust with the bindings in `names`, or with all of them.
pub(crate) fn run(root: &Path, names: &[&str]) -> Result<()> {
    let find = |name: &&str| {
        let found = BINDINGS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("there is no binding called {name}"))
    };
    let chosen = match names {
        [] => BINDINGS.to_vec(),
        _ => names.iter().map(find).collect::<Result<_, _>>()?,
    };
    let folder = tempfile::tempdir()?;
    let store = Store::open(folder.path().join("overhead.brain"))?;
    store.ingest(Ingest::new((0..TURNS).map(turn).collect::<Vec<_>>()))?;
    let start = |(name, command)| Binding::start(name, command, root, store.path());
    let mut bindings = chosen.into_iter().map(start).collect::<Result<Vec<_>>>()?;

    println!(
        "| Binding | Mode | Rust, ms | Binding, ms | Added, ms | Added |\n|---|---|---|---|---|---|"
    );
    for mode in [Mode::Balanced, Mode::Fast] {
        let mut rust = Vec::new();
        let mut others = vec![Vec::new(); bindings.len()];
        for round in 0..WARM_UP_ROUNDS + ROUNDS {
            let first = round * QUERIES_PER_ROUND;
            let queries: Vec<_> = (first..first + QUERIES_PER_ROUND).map(query).collect();
            for query in &queries {
                rust.push(time_in_rust(&store, mode, query)?);
            }
            for (binding, times) in bindings.iter_mut().zip(&mut others) {
                times.extend(binding.time(mode, &queries)?);
            }
        }
        let warm = WARM_UP_ROUNDS * QUERIES_PER_ROUND;
        for (binding, times) in bindings.iter().zip(&others) {
            print_row(binding.name, mode, &rust[warm..], &times[warm..]);
        }
    }
    bindings.into_iter().try_for_each(Binding::finish)
}

fn pick(words: &[&'static str], number: usize) -> &'static str {
    words[number % words.len()]
}

fn turn(number: usize) -> Turn {
    let (deed, thing, place) = (pick(&DEEDS, number), pick(&THINGS, number), pick(&PLACES, number));
    Turn::new(format!("I {deed} the old {thing} near the {place}, and it took {number} minutes"))
        .id(format!("turn-{number}"))
        .session(format!("session-{}", number / 20))
        .speaker(pick(&PEOPLE, number))
}

fn query(number: usize) -> String {
    let (person, thing) = (pick(&PEOPLE, number), pick(&THINGS, number));
    format!("Has {person} {} a {thing} at the {}?", pick(&DEEDS, number), pick(&PLACES, number))
}

/// In milliseconds.
fn time_in_rust(store: &Store, mode: Mode, query: &str) -> Result<f64> {
    let start = Instant::now();
    let recalled = store.recall(Recall::new(query).mode(mode))?;
    let elapsed = start.elapsed();
    if recalled.mode != mode || recalled.hits.len() != HITS {
        return Err(format!("expected {HITS} {mode} hits: {:?}", recalled.notices).into());
    }
    Ok(elapsed.as_secs_f64() * 1e3)
}

fn print_row(name: &str, mode: Mode, rust: &[f64], binding: &[f64]) {
    let added = median(binding.iter().zip(rust).map(|(theirs, ours)| theirs - ours).collect());
    let (rust, binding) = (median(rust.to_vec()), median(binding.to_vec()));
    let percent = 100.0 * added / rust;
    println!("| {name} | {mode} | {rust:.2} | {binding:.2} | {added:.2} | {percent:.0}% |");
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

struct Binding {
    name: &'static str,
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Binding {
    /// The child finds the file in `BRAIN_FILE`, and prints a line once it has opened it.
    fn start(name: &'static str, command: &str, root: &Path, file: &Path) -> Result<Self> {
        let mut child = (Command::new("sh").args(["-c", command]).env("BRAIN_FILE", file))
            .current_dir(root)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut answers = BufReader::new(child.stdout.take().ok_or("the child has no output")?);
        if answers.read_line(&mut String::new())? == 0 {
            return Err(format!("`{command}` did not start; run .ci/bindings first").into());
        }
        Ok(Self { name, child, answers })
    }

    /// In milliseconds.
    fn time(&mut self, mode: Mode, queries: &[String]) -> Result<Vec<f64>> {
        let input = self.child.stdin.as_mut().ok_or("the child has no input")?;
        input.write_all(format!("{mode}\t{}\n", queries.join("\t")).as_bytes())?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        let millis = |nanos: &str| Ok(nanos.parse::<f64>()? / 1e6);
        let times = line.split_whitespace().map(millis).collect::<Result<Vec<_>>>()?;
        if times.len() != queries.len() {
            return Err(format!("{} did not time every query", self.name).into());
        }
        Ok(times)
    }

    /// Waiting closes the child's input, which ends it.
    fn finish(mut self) -> Result<()> {
        let status = self.child.wait()?;
        if status.success() {
            Ok(())
        } else {
            Err(format!("{} failed: {status}", self.name).into())
        }
    }
}
