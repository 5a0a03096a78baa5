//! The `brain` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    brain_cli::run(std::env::args_os()).into()
}
