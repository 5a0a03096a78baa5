//! The prompts of one session that wait for their answer, in a folder beside the brain file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use brain_core::{Error, ErrorKind, Privacy, Result, Timestamp};
use serde::{Deserialize, Serialize};

/// A session that was killed leaves its file behind.
const KEPT_FOR: Duration = Duration::from_hours(24);
const NAME_CHARS: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Prompt {
    /// The `source_id` of its exchange.
    pub(super) id: String,
    pub(super) at: Option<Timestamp>,
    /// With credentials masked. It is empty once it has been stored.
    pub(super) text: String,
    /// A masked env file may no longer look like one.
    pub(super) privacy: Option<Privacy>,
    /// Its text could not be masked, and so was not kept.
    pub(super) is_missing: bool,
}

pub(super) struct Pending(PathBuf);

impl Pending {
    pub(super) fn of(brain_file: &Path, session: &str) -> Self {
        let is_plain = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
        let name: String = session.chars().filter(is_plain).take(NAME_CHARS).collect();
        Self(folder(brain_file).join(format!("{name}.json")))
    }

    /// A file that is missing or damaged holds none.
    pub(super) fn load(&self) -> Vec<Prompt> {
        serde_json::from_slice(&fs::read(&self.0).unwrap_or_default()).unwrap_or_default()
    }

    pub(super) fn save(&self, prompts: &[Prompt]) -> Result<()> {
        self.replace(prompts).map_err(|cause| {
            Error::new(ErrorKind::Io, format!("could not write {}: {cause}", self.0.display()))
        })
    }

    pub(super) fn remove(&self) {
        let _ = fs::remove_file(&self.0);
    }

    fn replace(&self, prompts: &[Prompt]) -> io::Result<()> {
        let folder = self.0.parent().unwrap_or(&self.0);
        fs::create_dir_all(folder)?;
        // Only its owner can read a temporary file.
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&serde_json::to_vec(prompts)?)?;
        draft.persist(&self.0)?;
        Ok(())
    }
}

pub(super) fn sweep(brain_file: &Path) {
    for entry in fs::read_dir(folder(brain_file)).into_iter().flatten().flatten() {
        let written = entry.metadata().and_then(|file| file.modified());
        if written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn folder(brain_file: &Path) -> PathBuf {
    brain_file.with_added_extension("prompts")
}
