//! `brain completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use serde_json::json;

use crate::failure::Result;
use crate::output;
use crate::settings::Settings;

const EXAMPLES: &str = "\
Examples:
  brain completions bash > ~/.local/share/bash-completion/completions/brain
  brain completions zsh > ~/.zfunc/_brain
  brain completions fish > ~/.config/fish/completions/brain.fish";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The shell to write a script for
    shell: Shell,
}

pub(super) fn run(Arguments { shell }: Arguments, settings: &Settings) -> Result {
    // Into memory, since the generator panics if its reader leaves.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::Arguments::command(), "brain", &mut script);
    let script = String::from_utf8_lossy(&script);
    output::answer(settings, &json!({"shell": shell.to_string(), "script": script}), |page| {
        script.lines().for_each(|line| page.line(line));
    })
}
