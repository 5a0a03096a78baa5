use crate::failure::Result;
use crate::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Arguments {}

pub(crate) fn run(_: Arguments, _: &Settings) -> Result {
    unimplemented!()
}
