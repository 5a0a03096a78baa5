//! Tests of whole models, and the fixtures that other tests share.
//!
//! The default models are downloaded to the usual cache on the first run.

mod accuracy;
mod folders;
mod server;
mod tiny;

pub(crate) use server::{Server, reply};
pub(crate) use tiny::Tiny;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::files::{Cache, Hub};
use crate::source::Origin;
use crate::{Encoder, LoadOptions, ModelSource};

pub(crate) const TEXTS: [&str; 12] = [
    "I build in React",
    "Where did I say that I live now?",
    "Mei: We moved to Lisbon last spring, after Tom's contract in Oslo ended.",
    "I'm allergic to peanuts and shellfish, so please never order satay.",
    "ok",
    "",
    "The deploy failed with ECONNRESET at 03:12 UTC; rolling back to v2.14.1 fixed it.",
    "fn main() { let total: u64 = (1..=10).sum(); println!(\"{total}\"); }",
    "Ma sœur habite à Genève et déteste le café.",
    "明日の会議は午後3時からです 🙂",
    "!!! ??? ... --- ###",
    "On Saturday we drove up the coast to see my grandmother, who has just turned ninety. She \
     still keeps bees, and insisted on showing the children how to lift a frame without crushing \
     anything. Afterwards we ate sardines on the terrace and argued about whether to sell the old \
     boat. My brother wants to keep it, though he has not sailed since his knee operation in 2019.",
];

pub(crate) fn default_encoder_files() -> &'static [PathBuf; 3] {
    static FILES: LazyLock<[PathBuf; 3]> = LazyLock::new(|| {
        let (source, options) = (ModelSource::default_encoder(), LoadOptions::default());
        // Loading takes the cache's lock, so that tests do not download side by side.
        Encoder::load(&source, &options).unwrap();
        let Origin::Hub(model) = source.0 else { panic!("the default encoder is on the hub") };
        Hub::new(&options).fetch(model, &Cache::locate(&options)).unwrap()
    });
    &FILES
}

pub(crate) fn cached_in(folder: &Path) -> LoadOptions {
    LoadOptions { cache_dir: Some(folder.to_owned()), ..LoadOptions::default() }
}

/// Every file below `folder`, which need not exist.
pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn reference() -> LoadOptions {
    LoadOptions { reference: true, ..LoadOptions::default() }
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}
