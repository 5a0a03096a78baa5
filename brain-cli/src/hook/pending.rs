//! The prompts of one session that wait for their answer, in a folder beside the brain file.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use brain_core::{Error, ErrorKind, Privacy, Result, Timestamp};
use serde::{Deserialize, Serialize};

use crate::failure::unreadable;
use crate::folders;

const FOLDER: &str = "prompts";
/// A session that was killed leaves its file behind.
const KEPT_FOR: Duration = Duration::from_hours(24);
const NAME_CHARS: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Prompt {
    /// The `source_id` of its exchange.
    pub(super) id: String,
    /// Who the user was when it was typed.
    pub(super) user: Option<String>,
    pub(super) at: Option<Timestamp>,
    /// With credentials masked. It is empty once it has been stored.
    pub(super) text: String,
    /// A masked env file may no longer look like one.
    pub(super) privacy: Option<Privacy>,
    /// Its text could not be masked, and so was not kept.
    pub(super) is_missing: bool,
    /// It was dropped by an erasure, and its answer is not stored either.
    pub(super) is_erased: bool,
}

pub(super) struct Pending(PathBuf);

impl Pending {
    pub(super) fn of(brain_file: &Path, session: &str) -> Result<Self> {
        let is_plain = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
        let name: String = session.chars().filter(is_plain).take(NAME_CHARS).collect();
        let folder = folders::beside(brain_file, FOLDER);
        let folder = folder.map_err(|cause| unreadable(brain_file.display(), cause))?;
        Ok(Self(folder.join(format!("{name}.json"))))
    }

    /// A file that is missing or damaged holds none.
    pub(super) fn load(&self) -> Vec<Prompt> {
        serde_json::from_slice(&fs::read(&self.0).unwrap_or_default()).unwrap_or_default()
    }

    pub(super) fn save(&self, prompts: &[Prompt]) -> Result<()> {
        folders::replace(&self.0, &serde_json::to_vec(prompts).unwrap_or_default()).map_err(
            |cause| {
                Error::new(ErrorKind::Io, format!("could not write {}: {cause}", self.0.display()))
            },
        )
    }

    pub(super) fn remove(&self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// Deletes what killed sessions have left.
pub(crate) fn drop_stale_prompts(brain_file: &Path) {
    for Pending(path) in every_session(brain_file) {
        let written = path.metadata().and_then(|file| file.modified());
        if written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            let _ = fs::remove_file(path);
        }
    }
}

/// After an erasure. Any prompt may say what was erased, and the one that asked for it surely does.
pub(crate) fn drop_waiting_prompts(brain_file: &Path) {
    for pending in every_session(brain_file) {
        // With no file, the next stop would read the prompt from the transcript.
        if pending.save(&[Prompt { is_erased: true, ..Prompt::default() }]).is_err() {
            pending.remove();
        }
    }
}

fn every_session(brain_file: &Path) -> Vec<Pending> {
    let entries = folders::beside(brain_file, FOLDER).and_then(fs::read_dir);
    entries.into_iter().flatten().flatten().map(|entry| Pending(entry.path())).collect()
}
