//! Prints the time to load the default encoder and to encode texts of several lengths on one thread.
//!
//! `BRAIN_KERNEL=avx2 cargo run --release -p brain-models --example encode_speed`

use std::time::{Duration, Instant};

use brain_models::{Encoder, Error, LoadOptions, ModelSource, kernel_name};

fn main() -> Result<(), Error> {
    let start = Instant::now();
    let encoder = Encoder::load(&ModelSource::default_encoder(), &LoadOptions::default())?;
    let loaded = start.elapsed();
    encoder.encode(&["Where did I say that I live now?"], 1)?;
    println!(
        "{}: loaded after {loaded:.2?}, first vector after {:.2?}",
        kernel_name(),
        start.elapsed()
    );

    for tokens in [12, 32, 128, 256] {
        // [CLS] and [SEP] make up the count.
        let words = ["we", "moved", "to", "a", "small", "town", "last", "spring"];
        let text = words.repeat(tokens)[..tokens - 2].join(" ");
        let mut fastest = Duration::MAX;
        for _ in 0..3000 / tokens {
            let start = Instant::now();
            encoder.encode(&[&text], 1)?;
            fastest = fastest.min(start.elapsed());
        }
        println!("{tokens:>4} tokens: {fastest:.2?} at best");
    }
    Ok(())
}
