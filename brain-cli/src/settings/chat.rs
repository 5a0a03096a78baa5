//! Which chat model maintenance uses.

use std::ffi::OsString;
use std::process::Command;

use brain_core::{ChatEndpoint, Options, Result};
use clap::Args;

use super::{Saved, expand_home, flag_or_variable, is_clearly_on, seconds};

const MODEL: &str = "BRAIN_CHAT_MODEL";
const URL: &str = "BRAIN_CHAT_URL";
const TIMEOUT: &str = "BRAIN_CHAT_TIMEOUT";
const SEES_SENSITIVE: &str = "BRAIN_CHAT_SEES_SENSITIVE";

#[derive(Args, Clone)]
pub(super) struct ChatFlags {
    /// A chat model for maintenance: a folder, a .gguf file, a Hugging Face repository, a name at
    /// --chat-url, or `none` [env: BRAIN_CHAT_MODEL]
    #[arg(long, global = true, value_name = "MODEL", hide_short_help = true)]
    chat_model: Option<OsString>,
    /// An OpenAI-compatible server, whose key is in BRAIN_CHAT_API_KEY [env: BRAIN_CHAT_URL]
    #[arg(long, global = true, value_name = "URL", hide_short_help = true)]
    chat_url: Option<OsString>,
    /// How long one request to that server may take [env: BRAIN_CHAT_TIMEOUT] [default: 60]
    #[arg(long, global = true, value_name = "SECONDS", hide_short_help = true)]
    chat_timeout: Option<OsString>,
    /// Show sensitive text to that server [env: BRAIN_CHAT_SEES_SENSITIVE]
    #[arg(long, global = true, hide_short_help = true)]
    chat_sees_sensitive: bool,
}

/// The flags, variables and saved settings, taken together.
pub(super) struct Chat {
    pub(super) model: Option<OsString>,
    url: Option<OsString>,
    timeout: Option<OsString>,
    sees_sensitive: bool,
}

impl ChatFlags {
    pub(super) fn is_given(&self) -> bool {
        self.chat_model.is_some() || self.chat_url.is_some() || self.chat_timeout.is_some()
    }

    /// Naming a model or a server sets all that was saved aside, so that leave to show sensitive
    /// text to one server never carries over to another.
    pub(super) fn resolve(&self, saved: &Saved) -> Chat {
        let model = flag_or_variable(&self.chat_model, MODEL);
        let url = flag_or_variable(&self.chat_url, URL);
        let is_named = model.is_some() || url.is_some();
        let saved = |key| saved.get(key).filter(|_| !is_named).map(OsString::from);
        let leave = super::variable(SEES_SENSITIVE).or_else(|| saved("chat-sees-sensitive"));
        Chat {
            model: model.or_else(|| saved("chat-model")),
            url: url.or_else(|| saved("chat-url")),
            timeout: flag_or_variable(&self.chat_timeout, TIMEOUT)
                .or_else(|| saved("chat-timeout")),
            sees_sensitive: self.chat_sees_sensitive || leave.is_some_and(is_clearly_on),
        }
    }

    /// As variables, since any user of the machine can read a process's arguments.
    pub(super) fn pass_on(&self, command: &mut Command) {
        let leave = self.chat_sees_sensitive.then(|| "1".into());
        let flags = [
            (MODEL, &self.chat_model),
            (URL, &self.chat_url),
            (TIMEOUT, &self.chat_timeout),
            (SEES_SENSITIVE, &leave),
        ];
        command.envs(flags.into_iter().filter_map(|(name, flag)| Some((name, flag.as_ref()?))));
    }
}

impl Chat {
    pub(super) fn add_to(self, options: Options) -> Result<Options> {
        let (model, url) = match (self.model, self.url) {
            (None, None) => return Ok(options),
            (Some(word), _) if word == "none" => return Ok(options),
            (Some(source), None) => {
                return Ok(options.local_chat_model(expand_home(source.as_ref())?));
            }
            (model, Some(url)) => (model.unwrap_or_default(), url),
        };
        // A flag would show the key to every user of the machine.
        let key = std::env::var("BRAIN_CHAT_API_KEY").unwrap_or_default();
        let mut endpoint =
            ChatEndpoint::new(url.to_string_lossy(), model.to_string_lossy()).api_key(key);
        if let Some(timeout) = self.timeout {
            endpoint = endpoint.timeout(seconds(&timeout)?);
        }
        Ok(options.chat_endpoint(endpoint).chat_sees_sensitive(self.sees_sensitive))
    }
}
