//! Opening, calling and closing, all without the GIL.

use std::path::PathBuf;
use std::time::Duration;

use brain_core::{Error, ErrorKind, Options, Store};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::callbacks::{self, PythonEmbedder};

/// The keyword arguments of `Store`, which come as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Settings {
    model_folder: Option<PathBuf>,
    embedder: Option<PythonEmbedder>,
    no_model: bool,
    reranker_folder: Option<PathBuf>,
    model_cache: Option<PathBuf>,
    offline: bool,
    threads: Option<usize>,
    cache_bytes: Option<usize>,
    busy_timeout: Option<f64>,
    time_zone: Option<String>,
    on_progress: Option<Py<PyAny>>,
}

impl Settings {
    fn into_options(self) -> brain_core::Result<Options> {
        let invalid = |message| Error::new(ErrorKind::InvalidInput, message);
        let mut options = match (self.model_folder, self.embedder, self.no_model) {
            (None, None, false) => Options::new(),
            (Some(folder), None, false) => Options::new().model_folder(folder),
            (None, Some(embedder), false) => Options::new().embedder(embedder),
            (None, None, true) => Options::new().no_model(),
            _ => return Err(invalid("give only one of model_folder, embedder and no_model")),
        };
        if let Some(folder) = self.reranker_folder {
            options = options.reranker_folder(folder);
        }
        if let Some(folder) = self.model_cache {
            options = options.model_cache(folder);
        }
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(bytes) = self.cache_bytes {
            options = options.cache_bytes(bytes);
        }
        if let Some(seconds) = self.busy_timeout {
            let timeout = Duration::try_from_secs_f64(seconds)
                .map_err(|_| invalid("busy_timeout must be a finite number of seconds, from 0"))?;
            options = options.busy_timeout(timeout);
        }
        if let Some(name) = self.time_zone {
            options = options.time_zone(name);
        }
        if let Some(handler) = self.on_progress {
            options = options.on_progress(move |progress| callbacks::report(&handler, progress));
        }
        Ok(options.offline(self.offline))
    }
}

#[pyclass(frozen, module = "brain_memory._native")]
pub(crate) struct NativeStore {
    store: Store,
}

#[pymethods]
impl NativeStore {
    #[new]
    fn open(py: Python<'_>, path: PathBuf, settings: Settings) -> PyResult<Self> {
        let store = detached(py, || Store::open_with(path, settings.into_options()?))?;
        Ok(Self { store })
    }

    #[getter]
    fn path(&self) -> PathBuf {
        self.store.path().to_owned()
    }

    fn call(&self, py: Python<'_>, operation: &str, arguments: &str) -> PyResult<String> {
        detached(py, || self.store.call(operation, arguments))
    }

    fn suspend(&self, py: Python<'_>) -> PyResult<()> {
        detached(py, || self.store.suspend())
    }

    fn close(&self, py: Python<'_>) -> PyResult<()> {
        detached(py, || self.store.close())
    }
}

/// Runs `work` without the GIL, and raises its error as the class for that kind.
fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> brain_core::Result<T> + Send,
) -> PyResult<T> {
    let outcome = py.detach(work);
    match (outcome, callbacks::take_raised()) {
        // Ctrl-C inside a callback is not the callback's failure.
        (_, Some(interrupt)) if !interrupt.is_instance_of::<PyException>(py) => Err(interrupt),
        (Ok(answer), _) => Ok(answer),
        (Err(error), cause) => {
            let classes = py.import("brain_memory.errors")?.getattr("BY_KIND")?;
            let raised = classes.get_item(error.kind().as_str())?.call1((error.message(),))?;
            let raised = PyErr::from_value(raised);
            raised.set_cause(py, cause);
            Err(raised)
        }
    }
}
