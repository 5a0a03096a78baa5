//! How to start this same `brain` again.

use std::ffi::OsString;
use std::sync::OnceLock;

static LAUNCHER: OnceLock<Vec<OsString>> = OnceLock::new();

/// Gives the program and leading arguments that start the command. A host whose executable is
/// something else, such as an interpreter, calls this before [`run`](crate::run).
pub fn set_launcher(command_line: Vec<OsString>) {
    if !command_line.is_empty() {
        LAUNCHER.get_or_init(|| command_line);
    }
}

/// The program, and then any leading arguments. It is never empty.
pub(crate) fn relaunch() -> Vec<OsString> {
    let executable = || std::env::current_exe().map_or_else(|_| "brain".into(), OsString::from);
    LAUNCHER.get().cloned().unwrap_or_else(|| vec![executable()])
}
