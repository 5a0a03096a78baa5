//! uniffi's glue for `brain-swift/src`. It does not change when an operation is added.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::File;
use crate::Result;

/// Each file that uniffi writes, and where it is kept.
const OUTPUTS: [(&str, &str); 2] = [
    ("BrainNative.swift", "brain-swift/Sources/BrainNative/BrainNative.swift"),
    ("BrainFFI.h", "brain-swift/Sources/BrainFFI/BrainFFI.h"),
];

/// Builds and runs uniffi's generator.
pub(crate) fn files(root: &Path) -> Result<Vec<File>> {
    let folder = tempfile::tempdir()?;
    let status = Command::new("cargo")
        .current_dir(root)
        .args(["run", "--quiet", "--release", "--locked"])
        .args(["--manifest-path", "brain-swift/bindgen/Cargo.toml", "--"])
        .args(["--swift-sources", "--headers", "src:brain_swift"])
        .arg(folder.path())
        .status()?;
    if !status.success() {
        return Err(format!("uniffi's generator failed: {status}").into());
    }
    let read =
        |(name, path)| Ok(File { path, text: fs::read_to_string(folder.path().join(name))? });
    OUTPUTS.into_iter().map(read).collect()
}
