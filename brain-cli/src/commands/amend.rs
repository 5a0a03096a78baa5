//! `brain retract` and `brain reinforce`.

use brain_core::{OneMemory, Retract};
use clap::Args;

use crate::failure::Result;
use crate::output;
use crate::settings::Settings;

#[derive(Args)]
pub(crate) struct RetractArguments {
    /// The memory's id
    id: String,
    /// Why, for the record
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

#[derive(Args)]
pub(crate) struct ReinforceArguments {
    /// The memory's id
    id: String,
}

pub(super) fn retract(arguments: RetractArguments, settings: &Settings) -> Result {
    let mut request = Retract::new(arguments.id);
    request.reason = arguments.reason;
    confirm("Retracted:", &settings.open_existing()?.retract(request)?, settings)
}

pub(super) fn reinforce(arguments: ReinforceArguments, settings: &Settings) -> Result {
    confirm("Reinforced:", &settings.open_existing()?.reinforce(arguments.id)?, settings)
}

fn confirm(headline: &str, amended: &OneMemory, settings: &Settings) -> Result {
    output::answer(settings, amended, |page| {
        page.line(headline);
        page.preview("  ", &amended.memory);
    })
}
