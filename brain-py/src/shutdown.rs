//! Keeps callbacks out of the interpreter's last moments.
//!
//! Before 3.14, Python ends a thread that wants the GIL during shutdown by unwinding it, which
//! aborts the process if Rust is on its stack. So an exit waits for the callbacks under way, and
//! lets no other thread begin one.

use std::cell::Cell;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

// Not a mutex, which a fork could leave locked.
static UNDER_WAY: AtomicUsize = AtomicUsize::new(0);
static EXITING: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Other exit handlers run on this thread, and may still use a store.
    static RUNS_THE_EXIT: Cell<bool> = const { Cell::new(false) };
}

/// Runs `callback` with the GIL, unless Python is shutting down.
pub(crate) fn attach<T>(callback: impl FnOnce(Python<'_>) -> T) -> Option<T> {
    let _counted = Counted::new();
    if EXITING.load(SeqCst) && !RUNS_THE_EXIT.get() {
        return None;
    }
    Python::try_attach(callback)
}

struct Counted;

impl Counted {
    fn new() -> Self {
        UNDER_WAY.fetch_add(1, SeqCst);
        Self
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        // The count is already zero in a child that this very callback forked.
        let _ = UNDER_WAY.fetch_update(SeqCst, SeqCst, |count| count.checked_sub(1));
    }
}

pub(crate) fn register_hooks(py: Python<'_>) -> PyResult<()> {
    py.import("atexit")?.call_method1("register", (wrap_pyfunction!(finish_callbacks, py)?,))?;
    if let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? {
        let hooks = [("after_in_child", wrap_pyfunction!(forget_callbacks, py)?)];
        register.call((), Some(&hooks.into_py_dict(py)?))?;
    }
    Ok(())
}

#[pyfunction]
fn finish_callbacks(py: Python<'_>) -> PyResult<()> {
    RUNS_THE_EXIT.set(true);
    EXITING.store(true, SeqCst);
    while UNDER_WAY.load(SeqCst) > 0 {
        py.detach(|| std::thread::sleep(Duration::from_millis(2)));
        py.check_signals()?;
    }
    Ok(())
}

/// A child has none of its parent's other threads.
#[pyfunction]
fn forget_callbacks() {
    UNDER_WAY.store(0, SeqCst);
}
