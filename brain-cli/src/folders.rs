//! The folders and small files that the command keeps, which only their user can open.

use std::fs::DirBuilder;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The folder `FILE.extension`. Every path to one brain file leads to the same.
pub(crate) fn beside(brain_file: &Path, extension: &str) -> io::Result<PathBuf> {
    Ok(brain_file.canonicalize()?.with_added_extension(extension))
}

/// Writes a file in one step, since another process may be reading it.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    create(folder)?;
    // Only its owner can read a temporary file.
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(contents)?;
    draft.persist(&path)?;
    Ok(())
}

pub(crate) fn create(folder: &Path) -> io::Result<()> {
    let mut folders = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(folder)
}
