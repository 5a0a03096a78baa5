//! Quality and speed benchmarks. `docs/benchmarks.md` gives the methods and the figures.

mod data;
mod quality;
mod table;

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
#[command(about = "Brain's benchmarks")]
enum Command {
    /// How much of the evidence recall finds, beside BM25 alone and cosine alone
    Recall(quality::recall::Arguments),
    /// Fit the ranker's weights, and write them into the source
    Fit(quality::fit::Arguments),
    /// How well the `relevant` mark tells evidence from the answers to unrelated questions
    Relevance(quality::relevance::Arguments),
    /// How many date phrases are read rightly
    Dates(quality::dates::Arguments),
}

fn main() -> std::process::ExitCode {
    let outcome = match Command::parse() {
        Command::Recall(arguments) => quality::recall::run(&arguments),
        Command::Fit(arguments) => quality::fit::run(&arguments),
        Command::Relevance(arguments) => quality::relevance::run(&arguments),
        Command::Dates(arguments) => quality::dates::run(&arguments),
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error}");
    }
    u8::from(outcome.is_err()).into()
}
