//! Runs the target that `BRAIN_FUZZ` names under libFuzzer. `fuzz/run` builds and starts it.

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use brain_fuzz::{Target, mutate};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static TARGET: LazyLock<Target> =
    LazyLock::new(|| Target::named(&std::env::var("BRAIN_FUZZ").expect("BRAIN_FUZZ")));
static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| TARGET.seeds());

/// This runs before libFuzzer reads its corpus.
fn plant_seeds() {
    let Some(corpus) = std::env::var_os("BRAIN_FUZZ_CORPUS").map(PathBuf::from) else { return };
    for (number, seed) in SEEDS.iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{number}")), seed).expect("a corpus folder");
    }
}

fuzz_target!(init: plant_seeds(), |input: &[u8]| (TARGET.check)(input));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    if seed.is_multiple_of(2) {
        return fuzzer_mutate(data, size, most);
    }
    let changed = mutate(&data[..size], &SEEDS, &mut fastrand::Rng::with_seed(seed.into()));
    let size = changed.len().min(most);
    data[..size].copy_from_slice(&changed[..size]);
    size
});
