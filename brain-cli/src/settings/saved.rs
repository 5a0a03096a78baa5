//! The command's own settings file, which `brain config` writes.

use std::path::{Path, PathBuf};

use brain_core::{Error, ErrorKind, Result};
use toml_edit::{DocumentMut, Item, Value};

use super::{expand_home, variable};
use crate::failure::unreadable;
use crate::folders;

const DEFAULT_FILE: &str = "~/.brain/config.toml";

#[derive(Default)]
pub(crate) struct Saved(DocumentMut);

impl Saved {
    pub(crate) fn path() -> Result<PathBuf> {
        expand_home(variable("BRAIN_CONFIG").as_ref().map_or(Path::new(DEFAULT_FILE), Path::new))
    }

    /// With no file, or no home folder that can be entered, nothing is set.
    pub(crate) fn load() -> Result<Self> {
        let Some(path) = Self::path().ok().filter(|path| path.exists()) else {
            return Ok(Self::default());
        };
        let text =
            std::fs::read_to_string(&path).map_err(|cause| unreadable(path.display(), cause))?;
        text.parse().map(Self).map_err(|cause: toml_edit::TomlError| {
            let (path, cause) = (path.display(), cause.message());
            let message = format!("{path} is not valid TOML ({cause}); mend it or delete it");
            Error::new(ErrorKind::InvalidInput, message)
        })
    }

    /// The value as a flag would give it.
    pub(crate) fn get(&self, key: &str) -> Option<String> {
        let text = match self.0.get(key)?.as_value()? {
            Value::String(text) => text.value().clone(),
            other => other.clone().decorated("", "").to_string(),
        };
        Some(text).filter(|text| !text.is_empty())
    }

    pub(crate) fn set(&mut self, key: &str, value: Option<Value>) {
        match value {
            Some(value) => self.0[key] = Item::Value(value),
            None => drop(self.0.remove(key)),
        }
    }

    pub(crate) fn save(&self) -> Result<()> {
        let path = Self::path()?;
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        folders::replace(&real, self.0.to_string().as_bytes()).map_err(|cause| {
            Error::new(ErrorKind::Io, format!("could not write {}: {cause}", path.display()))
        })
    }
}
