//! The `brain` command.

use std::process::ExitCode;

// A hook starts this afresh on every turn. With the system's allocator, most of a recall from a
// large brain goes on faulting in small pages for its index. This one asks for huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    brain_cli::run(std::env::args_os()).into()
}
