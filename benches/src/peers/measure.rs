//! The run itself. Systems take turns in short rounds, so that a busy moment slows them all.

use std::fs;
use std::path::Path;

use super::protocol::Request;
use super::python::Python;
use super::system::System;
use super::worker::Worker;
use super::workload::Workload;
use crate::Result;
use crate::times::Times;

pub const TOKENS: [usize; 2] = [12, 32];
/// The last turns are added one at a time. Those before them are loaded in batches, untimed.
const TIMED_ADDS: usize = 500;
const BATCH: usize = 500;
/// Calls in one system's turn.
const ROUND: usize = 50;
const ENCODE_ROUNDS: usize = 20;

pub struct EncoderFigures {
    pub system: System,
    /// For each of [`TOKENS`].
    pub times: [Times; 2],
}

pub struct StoreFigures {
    pub system: System,
    pub add: Times,
    pub recall: Times,
    /// The sum over the questions of the share of evidence found.
    pub shares: f64,
    pub peak_megabytes: Option<f64>,
    pub file_bytes: u64,
}

pub fn encoders(python: &Python, folder: &Path) -> Result<Vec<EncoderFigures>> {
    eprintln!("encoding");
    let mut runs = Vec::new();
    for system in System::ENCODERS {
        let figures = EncoderFigures { system, times: Default::default() };
        runs.push((Worker::start(system, folder, python)?, figures));
    }
    for (index, tokens) in TOKENS.into_iter().enumerate() {
        // Each word is one token, and [CLS] and [SEP] make up the count.
        let words = ["we", "moved", "to", "a", "small", "town", "last", "spring"];
        let request = Request::Encode(vec![words.repeat(tokens)[..tokens - 2].join(" "); ROUND]);
        for round in 0..=ENCODE_ROUNDS {
            for (worker, figures) in &mut runs {
                let seconds = worker.ask(&request)?.seconds;
                // The first round warms up.
                if round > 0 {
                    figures.times[index].add_seconds(&seconds);
                }
            }
        }
    }
    runs.into_iter().map(|(worker, figures)| worker.finish().map(|()| figures)).collect()
}

pub fn stores(python: &Python, folder: &Path, workload: &Workload) -> Result<Vec<StoreFigures>> {
    let (loaded, added) = workload.turns.split_at(workload.turns.len().saturating_sub(TIMED_ADDS));
    // Later than every turn, so that Brain cannot rule out any as being in the future.
    let now = workload.turns.iter().filter_map(|turn| turn.at).max();
    let warm_up = Request::Recall { queries: vec!["Where do I live?".into(); 5], now };

    let mut runs = Vec::new();
    for system in System::STORES {
        eprintln!("loading {}", system.label());
        let folder = folder.join(system.key());
        // A process of its own, so that the batches do not count towards the peak memory.
        let mut loader = Worker::start(system, &folder, python)?;
        loader.ask(&Request::Add(loaded.chunks(BATCH).map(<[_]>::to_vec).collect()))?;
        loader.finish()?;

        let mut worker = Worker::start(system, &folder, python)?;
        worker.ask(&warm_up)?;
        let (add, recall) = Default::default();
        let figures =
            StoreFigures { system, add, recall, shares: 0.0, peak_megabytes: None, file_bytes: 0 };
        runs.push((worker, figures));
    }

    eprintln!("adding");
    for turns in added.chunks(ROUND) {
        let request = Request::Add(turns.iter().map(|turn| vec![turn.clone()]).collect());
        for (worker, figures) in &mut runs {
            figures.add.add_seconds(&worker.ask(&request)?.seconds);
        }
    }

    eprintln!("recalling");
    for questions in workload.questions.chunks(ROUND) {
        let queries = questions.iter().map(|asked| asked.text.clone()).collect();
        let request = Request::Recall { queries, now };
        for (worker, figures) in runs.iter_mut().filter(|run| run.1.system != System::Remember) {
            let answer = worker.ask(&request)?;
            figures.recall.add_seconds(&answer.seconds);
            let shares = questions.iter().zip(&answer.found).map(|(asked, ids)| asked.share(ids));
            figures.shares += shares.sum::<f64>();
        }
    }

    let close = |(worker, mut figures): (Worker, StoreFigures)| {
        figures.peak_megabytes = worker.peak_megabytes();
        worker.finish()?;
        figures.file_bytes = size_of_folder(&folder.join(figures.system.key()))?;
        Ok(figures)
    };
    runs.into_iter().map(close).collect()
}

fn size_of_folder(folder: &Path) -> Result<u64> {
    let mut bytes = 0;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        bytes += if path.is_dir() { size_of_folder(&path)? } else { path.metadata()?.len() };
    }
    Ok(bytes)
}
