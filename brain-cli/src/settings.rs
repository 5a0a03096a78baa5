//! The flags that every command takes, and the store that they open.

use std::ffi::{OsStr, OsString};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use brain_core::{ChatEndpoint, Error, ErrorKind, Options, Result, Store};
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
    /// A chat model for `maintain`: a folder, a .gguf file, a Hugging Face repository, a name at
    /// --chat-url, or `none` [env: BRAIN_CHAT_MODEL]
    #[arg(long, global = true, value_name = "MODEL")]
    chat_model: Option<PathBuf>,
    /// An OpenAI-compatible server, whose key is in BRAIN_CHAT_API_KEY [env: BRAIN_CHAT_URL]
    #[arg(long, global = true, value_name = "URL")]
    chat_url: Option<String>,
    /// How long one request to that server may take [env: BRAIN_CHAT_TIMEOUT] [default: 60]
    #[arg(long, global = true, value_name = "SECONDS")]
    chat_timeout: Option<String>,
    /// Show sensitive text to that server
    #[arg(long, global = true, env = "BRAIN_CHAT_SEES_SENSITIVE", hide_env_values = true)]
    #[arg(value_parser = only_if_clearly_on)]
    chat_sees_sensitive: bool,
    /// Run `maintain` this often while a command such as `call` runs [env: BRAIN_MAINTAIN_EVERY]
    #[arg(long, global = true, value_name = "SECONDS")]
    maintain_every: Option<String>,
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
            Some(folder) => Model::Folder(expand_home(folder.as_ref())?),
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
        let mut options = self.with_chat(options)?;
        if let Some(interval) = seconds(&self.maintain_every, "BRAIN_MAINTAIN_EVERY")? {
            options = options.maintain_every(interval);
        }
        Store::open_with(self.path()?, options).map(OpenStore)
    }

    fn with_chat(&self, options: Options) -> Result<Options> {
        let model = flag_or_variable(&self.chat_model, "BRAIN_CHAT_MODEL");
        let (model, url) = match (model, flag_or_variable(&self.chat_url, "BRAIN_CHAT_URL")) {
            (None, None) => return Ok(options),
            (Some(word), _) if word.as_os_str() == "none" => return Ok(options),
            (Some(source), None) => {
                return Ok(options.local_chat_model(expand_home(source.as_ref())?));
            }
            (model, Some(url)) => (model.unwrap_or_default(), url),
        };
        // A flag would show the key to every user of the machine.
        let key = std::env::var("BRAIN_CHAT_API_KEY").unwrap_or_default();
        let mut endpoint =
            ChatEndpoint::new(url.to_string_lossy(), model.to_string_lossy()).api_key(key);
        if let Some(timeout) = seconds(&self.chat_timeout, "BRAIN_CHAT_TIMEOUT")? {
            endpoint = endpoint.timeout(timeout);
        }
        Ok(options.chat_endpoint(endpoint).chat_sees_sensitive(self.chat_sees_sensitive))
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
        expand_home(named.as_ref().map_or(Path::new(DEFAULT_FILE), Path::new))
    }
}

/// An empty variable counts as unset, where clap would refuse it.
fn flag_or_variable<T: AsRef<OsStr>>(flag: &Option<T>, variable: &str) -> Option<OsString> {
    let from_variable = || std::env::var_os(variable).filter(|value| !value.is_empty());
    flag.as_ref().map(|value| value.as_ref().to_owned()).or_else(from_variable)
}

fn seconds(flag: &Option<String>, variable: &str) -> Result<Option<Duration>> {
    let Some(text) = flag_or_variable(flag, variable) else { return Ok(None) };
    let parse = || Duration::try_from_secs_f64(text.to_str()?.parse().ok()?).ok();
    let message = format!("{text:?} is not a number of seconds");
    parse().map(Some).ok_or_else(|| Error::new(ErrorKind::InvalidInput, message))
}

/// A mistyped "off" must not send sensitive text anywhere.
fn only_if_clearly_on(value: &str) -> Result<bool> {
    Ok(matches!(&*value.to_lowercase(), "1" | "true" | "yes" | "on"))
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
