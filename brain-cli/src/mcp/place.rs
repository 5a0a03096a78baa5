//! Where an agent is at work.

use std::path::Path;

use crate::project;

#[derive(Clone)]
pub(crate) struct Place {
    /// What is written outside a repository belongs to no project.
    pub(super) writing: Option<String>,
    /// A read with no project would take in all of them, so this is at least the folder.
    pub(super) reading: String,
}

impl Place {
    pub(crate) fn of(folder: &Path) -> Self {
        Self { writing: project::of(folder), reading: project::named(&folder.to_string_lossy()) }
    }

    pub(super) fn named(project: &str) -> Self {
        let reading = project::named(project);
        Self { writing: Some(reading.clone()), reading }
    }
}
