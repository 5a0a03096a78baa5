//! Which project a folder belongs to. A project's name is the real path of its repository.

use std::fs;
use std::path::{Path, PathBuf};

use crate::settings::expand_home;

/// The repository that holds `folder`, if one does. All its worktrees give the same answer.
pub(crate) fn of(folder: &Path) -> Option<String> {
    let folder = folder.canonicalize().ok()?;
    folder.ancestors().find_map(repository_at).map(|root| name(&root))
}

/// The project that a `--project` value means: a folder's, or else a name to take as it is.
pub(crate) fn named(value: &str) -> String {
    let folder = expand_home(Path::new(value)).ok().and_then(|path| path.canonicalize().ok());
    match folder.filter(|path| path.is_dir()) {
        Some(folder) => of(&folder).unwrap_or_else(|| name(&folder)),
        None => value.to_owned(),
    }
}

/// The project that a write in the working directory belongs to.
pub(crate) fn to_write() -> Option<String> {
    of(Path::new("."))
}

/// The project that a read in the working directory is about. Outside a repository that is the
/// folder itself, since a read with no project would take in all of them.
pub(crate) fn to_read() -> String {
    named(".")
}

/// The first of `projects` that is `folder`, or a folder above it.
pub(crate) fn enclosing(folder: &str, projects: &[String]) -> Option<String> {
    projects.iter().find(|project| Path::new(folder).starts_with(project)).cloned()
}

fn repository_at(folder: &Path) -> Option<PathBuf> {
    let marker = folder.join(".git");
    if marker.is_dir() {
        return Some(folder.to_owned());
    }
    // A worktree or a submodule has a file that points to its data.
    let pointer = fs::read_to_string(marker).ok()?;
    let data = folder.join(pointer.strip_prefix("gitdir:")?.trim());
    let shared = fs::read_to_string(data.join("commondir")).unwrap_or_default();
    Some(match data.join(shared.trim()).canonicalize() {
        Ok(shared) if shared.ends_with(".git") => shared.parent()?.to_owned(),
        Ok(shared) => shared,
        Err(_) => folder.to_owned(),
    })
}

fn name(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
