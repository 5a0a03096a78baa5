//! Which project a folder belongs to. A project's name is the real path of its repository.

use std::path::Path;

pub(crate) use brain_core::project_of as of;

use crate::settings::expand_home;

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

fn name(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
