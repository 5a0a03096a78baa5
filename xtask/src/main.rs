//! Tasks for working on Brain's language bindings. `cargo xtask` lists them.

mod generate;
mod overhead;

use std::process::ExitCode;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const USAGE: &str = "\
usage: cargo xtask TASK

  generate [--check]     write the typed Python, TypeScript and Swift for the core's operations
  uniffi [--check]       write uniffi's Swift and C for the library in brain-swift/src
  overhead [BINDING...]  time a recall in Rust and in Python, Node and Swift, or in those named

With --check nothing is written, and the task fails if a file is stale.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<()> {
    let here = std::env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join("xtask/Cargo.toml").exists());
    let root = root.ok_or("run this inside Brain's repository")?;
    match arguments {
        ["generate"] => generate::write(root, &generate::typed_api()?),
        ["generate", "--check"] => generate::check(root, &generate::typed_api()?, "generate"),
        ["uniffi"] => generate::write(root, &generate::uniffi_glue(root)?),
        ["uniffi", "--check"] => generate::check(root, &generate::uniffi_glue(root)?, "uniffi"),
        ["overhead", names @ ..] => overhead::run(root, names),
        _ => Err(USAGE.into()),
    }
}
