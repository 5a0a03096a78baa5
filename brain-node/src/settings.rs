//! The options of `Store.open`.

use std::time::Duration;

use brain_core::{Error, ErrorKind, Options, Result};
use napi_derive::napi;

use crate::callbacks::{self, JsEmbedder, ProgressHandler};

#[napi(object, object_to_js = false)]
pub struct Settings {
    pub model_folder: Option<String>,
    pub embedder: Option<JsEmbedder>,
    pub no_model: Option<bool>,
    pub reranker_folder: Option<String>,
    pub model_cache: Option<String>,
    pub offline: Option<bool>,
    pub threads: Option<f64>,
    pub cache_bytes: Option<f64>,
    pub busy_timeout_ms: Option<f64>,
    pub time_zone: Option<String>,
    pub on_progress: Option<ProgressHandler>,
}

impl Settings {
    pub(crate) fn into_options(self) -> Result<Options> {
        let mut options = match (self.model_folder, self.embedder, self.no_model == Some(true)) {
            (None, None, false) => Options::new(),
            (Some(folder), None, false) => Options::new().model_folder(folder),
            (None, Some(embedder), false) => Options::new().embedder(embedder),
            (None, None, true) => Options::new().no_model(),
            _ => {
                let message = "give only one of modelFolder, embedder and noModel";
                return Err(Error::new(ErrorKind::InvalidInput, message));
            }
        };
        if let Some(folder) = self.reranker_folder {
            options = options.reranker_folder(folder);
        }
        if let Some(folder) = self.model_cache {
            options = options.model_cache(folder);
        }
        if let Some(threads) = self.threads {
            options = options.threads(count("threads", threads)?);
        }
        if let Some(bytes) = self.cache_bytes {
            options = options.cache_bytes(count("cacheBytes", bytes)?);
        }
        if let Some(millis) = self.busy_timeout_ms {
            let millis = count("busyTimeoutMs", millis)?;
            options = options.busy_timeout(Duration::from_millis(millis as u64));
        }
        if let Some(name) = self.time_zone {
            options = options.time_zone(name);
        }
        if let Some(handler) = self.on_progress {
            options = options.on_progress(move |progress| callbacks::report(&handler, progress));
        }
        Ok(options.offline(self.offline == Some(true)))
    }
}

/// Node's own conversion to an integer would turn NaN into 0 and wrap a negative number.
fn count(name: &str, number: f64) -> Result<usize> {
    if number >= 0.0 && number.fract() == 0.0 {
        return Ok(number as usize);
    }
    Err(Error::new(ErrorKind::InvalidInput, format!("{name} must be a whole number, from 0")))
}
