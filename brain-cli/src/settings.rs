//! The flags that every command takes, and the store that they open.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use brain_core::{Error, ErrorKind, Options, Result, Store};
use clap::Args;
use clap::builder::FalseyValueParser;

use crate::output::Meter;

const DEFAULT_FILE: &str = "~/.brain/agent.brain";

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Settings {
    /// The brain file [env: BRAIN_FILE] [default: ~/.brain/agent.brain]
    #[arg(long, global = true, value_name = "PATH")]
    file: Option<PathBuf>,
    /// A folder that holds the encoder, or `none` to match by words only [env: BRAIN_MODEL]
    #[arg(long, global = true, value_name = "FOLDER")]
    model: Option<PathBuf>,
    /// Never download a model
    #[arg(long, global = true, env = "BRAIN_OFFLINE", hide_env_values = true)]
    #[arg(value_parser = FalseyValueParser::new())]
    pub(crate) offline: bool,
    /// Print the answer, or the error, as one line of JSON
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

pub(crate) enum Model {
    Default,
    Folder(PathBuf),
    None,
}

impl Settings {
    pub(crate) fn model(&self) -> Result<Model> {
        Ok(match flag_or_variable(&self.model, "BRAIN_MODEL") {
            None => Model::Default,
            Some(word) if word.as_os_str() == "none" => Model::None,
            Some(folder) => Model::Folder(expand_home(&folder)?),
        })
    }

    /// Opens the file, creating it if there is none.
    pub(crate) fn open(&self) -> Result<OpenStore> {
        let meter = Meter::new();
        let options = Options::new()
            .offline(self.offline)
            .on_progress(move |progress| meter.show(&progress.task, progress.done, progress.total));
        let options = match self.model()? {
            Model::Default => options,
            Model::Folder(folder) => options.model_folder(folder),
            Model::None => options.no_model(),
        };
        Store::open_with(self.path()?, options).map(OpenStore)
    }

    /// Opens the file only if it is there, so that a mistyped path does not pass for an empty brain.
    pub(crate) fn open_existing(&self) -> Result<OpenStore> {
        let path = self.path()?;
        if let Ok(false) = path.try_exists() {
            let message = format!(
                "there is no brain file at {}; start one with `brain remember TEXT`, or name \
                 another with --file or BRAIN_FILE",
                path.display()
            );
            return Err(Error::new(ErrorKind::NotFound, message));
        }
        self.open()
    }

    fn path(&self) -> Result<PathBuf> {
        let named = flag_or_variable(&self.file, "BRAIN_FILE");
        expand_home(named.as_deref().unwrap_or(Path::new(DEFAULT_FILE)))
    }
}

/// An empty variable counts as unset, where clap would refuse it.
fn flag_or_variable(flag: &Option<PathBuf>, variable: &str) -> Option<PathBuf> {
    let from_variable = || std::env::var_os(variable).filter(|value| !value.is_empty());
    flag.clone().or_else(|| from_variable().map(PathBuf::from))
}

/// A path from an agent's settings file has passed through no shell.
fn expand_home(path: &Path) -> Result<PathBuf> {
    let Ok(rest) = path.strip_prefix("~") else { return Ok(path.to_owned()) };
    std::env::home_dir().map(|home| home.join(rest)).ok_or_else(|| {
        let message = format!("there is no home folder for {}; give a full path", path.display());
        Error::new(ErrorKind::InvalidInput, message)
    })
}

/// A store that closes when dropped, even while its background thread holds on to it.
pub(crate) struct OpenStore(Store);

impl Deref for OpenStore {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.0
    }
}

impl Drop for OpenStore {
    fn drop(&mut self) {
        // Every write is already durable, so only access counts are at stake.
        let _ = self.0.close();
    }
}
