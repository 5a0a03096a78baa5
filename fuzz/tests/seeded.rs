//! A short run of each target, without coverage to guide it.

use brain_fuzz::{Target, mutate};

fn run(name: &str, rounds: usize) {
    let (target, mut random) = (Target::named(name), fastrand::Rng::with_seed(9));
    let seeds = target.seeds();
    let changed = (0..rounds).map(|_| {
        let seed = seeds[random.usize(..seeds.len())].clone();
        (0..random.usize(1..5)).fold(seed, |input, _| mutate(&input, &seeds, &mut random))
    });
    for input in seeds.iter().cloned().chain(changed) {
        let outcome = std::panic::catch_unwind(|| (target.check)(&input));
        assert!(outcome.is_ok(), "{}", String::from_utf8_lossy(&input));
    }
}

#[test]
fn dates() {
    run("dates", 20_000);
}

#[test]
fn redaction() {
    run("redaction", 20_000);
}

#[test]
fn claims() {
    run("claims", 10_000);
}

#[test]
fn importers() {
    run("importers", 400);
}

#[test]
fn call() {
    run("call", 400);
}
