//! Where a chat model comes from, and which files it is made of.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{Cache, Hub};
use crate::source::{CHAT_MODELS, CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE};
use crate::{Error, LoadOptions};

/// Either may hold the chat template.
const TEMPLATE_FILES: [&str; 2] = ["chat_template.jinja", "tokenizer_config.json"];
/// Which to take of several GGUF files, best first.
const QUANTISATIONS: [&str; 2] = ["q4_k_m.gguf", "q8_0.gguf"];

/// Where to find a chat model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatSource(Origin);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Origin {
    Hub(String),
    Path(PathBuf),
}

pub(super) enum Files {
    Gguf(PathBuf),
    Safetensors(Published),
}

/// A model in Hugging Face's layout.
pub(super) struct Published {
    pub config: PathBuf,
    pub tokenizer: PathBuf,
    pub shards: Vec<PathBuf>,
    pub template: Option<String>,
}

impl ChatSource {
    /// A repository on the Hugging Face hub, as `owner/name`, downloaded on first use.
    pub fn hub(name: impl Into<String>) -> Self {
        Self(Origin::Hub(name.into()))
    }

    /// A GGUF file, or a folder with one or with safetensors weights. It is only ever read.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self(Origin::Path(path.into()))
    }

    pub(super) fn name(&self) -> String {
        match &self.0 {
            Origin::Hub(name) => name.clone(),
            Origin::Path(path) => {
                path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
            }
        }
    }

    pub(super) fn files(&self, options: &LoadOptions) -> Result<Files, Error> {
        let name = match &self.0 {
            Origin::Path(path) if path.is_dir() => return in_folder(path),
            Origin::Path(path) => return Ok(Files::Gguf(path.clone())),
            Origin::Hub(name) => name,
        };
        let (hub, cache) = (Hub::new(options), Cache::locate(options));
        let _turn = cache.take_turn(&name.replace(['/', '\\'], "--"));
        match CHAT_MODELS.iter().find(|model| model.name == name) {
            Some(pinned) => {
                let [config, tokenizer, weights] = hub.fetch(pinned, &cache)?;
                let shards = vec![weights];
                Ok(Files::Safetensors(Published { config, tokenizer, shards, template: None }))
            }
            None => in_folder(&hub.fetch_repository(name, &cache, needed)?),
        }
    }
}

fn in_folder(folder: &Path) -> Result<Files, Error> {
    let entries = fs::read_dir(folder).map_err(Error::io(folder))?.flatten();
    let names = needed(entries.filter_map(|entry| entry.file_name().into_string().ok()).collect())?;
    if let [gguf] = &names[..]
        && gguf.ends_with(".gguf")
    {
        return Ok(Files::Gguf(folder.join(gguf)));
    }
    let [jinja, settings] = TEMPLATE_FILES.map(|name| fs::read_to_string(folder.join(name)).ok());
    let in_settings = || {
        let settings: serde_json::Value = serde_json::from_str(&settings?).ok()?;
        settings.get("chat_template").filter(|template| !template.is_null()).map(|t| t.to_string())
    };
    Ok(Files::Safetensors(Published {
        config: folder.join(CONFIG_FILE),
        tokenizer: folder.join(TOKENIZER_FILE),
        shards: names.iter().filter(|name| is_shard(name)).map(|name| folder.join(name)).collect(),
        template: jinja.or_else(in_settings),
    }))
}

fn is_shard(name: &str) -> bool {
    name == WEIGHTS_FILE || (name.starts_with("model-") && name.ends_with(".safetensors"))
}

/// Those of a repository's or a folder's files that make up its model.
pub(super) fn needed(mut names: Vec<String>) -> Result<Vec<String>, Error> {
    names.sort();
    if names.iter().any(|name| is_shard(name)) {
        let small = [CONFIG_FILE, TOKENIZER_FILE, TEMPLATE_FILES[0], TEMPLATE_FILES[1]];
        names.retain(|name| is_shard(name) || small.contains(&name.as_str()));
        return Ok(names);
    }
    names.retain(|name| name.ends_with(".gguf"));
    let with = |ending| names.iter().find(|name| name.to_lowercase().ends_with(ending));
    match (QUANTISATIONS.into_iter().find_map(with), &names[..]) {
        (Some(name), _) | (None, [name]) => Ok(vec![name.clone()]),
        (None, []) => Err(Error::Unsupported("it has no safetensors or GGUF weights".into())),
        (None, _) => {
            Err(Error::Unsupported("it has several GGUF files; name one by its path".into()))
        }
    }
}
