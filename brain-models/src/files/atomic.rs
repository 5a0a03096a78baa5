//! Files that appear whole or not at all, so that other processes may map them.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::Error;

const PREFIX: &str = ".brain-partial-";
/// A live writer touches its file far more often than this.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// A file being written. Dropping it without [`Pending::commit`] removes it.
pub(super) struct Pending<'a> {
    file: NamedTempFile,
    target: &'a Path,
}

impl<'a> Pending<'a> {
    pub(super) fn create(target: &'a Path) -> Result<Self, Error> {
        let folder =
            target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(Error::io(folder))?;
        remove_abandoned(folder);
        // Created as any other file would be: by default only the owner could read it.
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .make_in(folder, |path| fs::File::create_new(path))
            .map_err(Error::io(folder))?;
        Ok(Self { file, target })
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write_all(bytes).map_err(Error::io(self.target))
    }

    pub(super) fn commit(self) -> Result<(), Error> {
        let failed = Error::io(self.target);
        self.file.as_file().sync_all().map_err(&failed)?;
        self.file.persist(self.target).map_err(|error| failed(error.error))?;
        Ok(())
    }
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let mut file = Pending::create(path)?;
    file.write(bytes)?;
    file.commit()
}

/// Clears away what killed processes left. Failing to only wastes space.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && age().is_some_and(|age| age > ABANDONED_AFTER)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
