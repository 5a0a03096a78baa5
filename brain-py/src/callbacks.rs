//! Calls back into Python: the host's embedder, chat model and progress handler.

use std::cell::Cell;

use brain_core::{ChatError, ChatModel, ChatRequest, Embedder, EmbedderError, Progress};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::shutdown;

thread_local! {
    /// What a callback on this thread last raised. The core keeps only its message.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

pub(crate) fn take_raised() -> Option<PyErr> {
    RAISED.take()
}

/// The attributes of `brain_memory._embedder.Adapter`.
#[derive(FromPyObject)]
pub(crate) struct PythonEmbedder {
    identity: String,
    embed: Py<PyAny>,
    embed_query: Py<PyAny>,
}

impl Embedder for PythonEmbedder {
    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, EmbedderError> {
        attached(|py| self.embed.bind(py).call1((texts,))?.extract())
    }

    fn embed_query(&self, query: &str) -> Result<Vec<f32>, EmbedderError> {
        attached(|py| self.embed_query.bind(py).call1((query,))?.extract())
    }
}

/// The attributes of `brain_memory._chat.ChatAdapter`.
#[derive(FromPyObject)]
pub(crate) struct PythonChatModel {
    name: String,
    complete: Py<PyAny>,
}

impl ChatModel for PythonChatModel {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn complete(&self, request: &ChatRequest) -> Result<String, ChatError> {
        let messages: Vec<_> =
            request.messages.iter().map(|m| (m.role.as_str(), m.content.as_str())).collect();
        attached(|py| self.complete.bind(py).call1((messages, request.max_tokens))?.extract())
    }
}

/// Background work can outlive the interpreter, so attaching may fail.
fn attached<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T, EmbedderError> {
    let outcome = shutdown::attach(|py| {
        call(py).map_err(|raised| {
            let message = raised.to_string();
            RAISED.set(Some(raised));
            message.into()
        })
    });
    outcome.unwrap_or_else(|| Err("Python is shutting down".into()))
}

/// A handler's exception goes to `sys.unraisablehook`, since the work itself has not failed.
pub(crate) fn report(handler: &Py<PyAny>, progress: &Progress) {
    shutdown::attach(|py| {
        match handler.call1(py, (progress.task.as_str(), progress.done, progress.total)) {
            Ok(_) => {}
            Err(raised) if raised.is_instance_of::<PyException>(py) => {
                raised.write_unraisable(py, None);
            }
            Err(interrupt) => RAISED.set(Some(interrupt)),
        }
    });
}
