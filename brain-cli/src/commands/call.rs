//! `brain call`: one JSON request a line in, one answer a line out.

use std::io;

use brain_core::Error;

use crate::failure::{Result, unreadable};
use crate::input::{Lines, STDIN_NAME};
use crate::output;
use crate::settings::Settings;

pub(super) const EXAMPLE: &str = r#"Example:
  echo '{"op": "recall", "args": {"query": "my stack"}}' | brain call

Each answer is {"ok": ...} or {"error": {"kind": ..., "message": ...}}."#;

pub(super) fn run(settings: &Settings) -> Result {
    let mut store = settings.open();
    let mut lines = Lines::new(io::stdin().lock());
    while let Some(line) = lines.read().map_err(|cause| unreadable(STDIN_NAME, cause))? {
        if store.as_ref().is_err_and(Error::is_retryable) {
            store = settings.open();
        }
        let open = store.as_ref().map_err(Error::clone);
        match open.and_then(|store| store.call_request(&line.text?)) {
            Ok(answer) => output::json_line(&format!(r#"{{"ok":{answer}}}"#))?,
            Err(error) => output::json_error(&error)?,
        }
    }
    // A refused request was answered. Only a file that never opened fails the command.
    store?;
    Ok(())
}
