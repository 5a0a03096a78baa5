//! What can go wrong.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// Why a model could not be loaded or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The model has to be downloaded, and downloads are turned off.
    #[error(
        "the cache has no intact copy of {model}, and downloads are off (the offline option or \
         HF_HUB_OFFLINE); load it once with downloads on, or name a folder that holds it"
    )]
    Offline {
        /// The model's name on the hub.
        model: String,
    },
    /// A file could not be fetched, or was not the expected one.
    #[error(
        "could not download {url}: {reason}; check the network and try again, set HF_ENDPOINT to \
         a mirror, or name a folder that holds the model"
    )]
    Download {
        /// The file's address.
        url: String,
        /// What went wrong.
        reason: String,
    },
    /// There is nowhere to download to.
    #[error("there is no home directory to keep models in; set HF_HOME or name a cache directory")]
    NoCache,
    /// A file or folder could not be read or written.
    #[error("could not use {}: {source}; check the path, its permissions and free space", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The operating system's error.
        source: io::Error,
    },
    /// A file in a model's folder is damaged, or does not match the others.
    #[error("{} is not usable: {reason}; replace it with a fresh copy", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The model is sound, but cannot do what was asked.
    #[error("unsupported model: {0}")]
    Unsupported(String),
    /// A chat endpoint could not be reached, or gave no answer.
    #[error("the request to {url} failed: {reason}")]
    Endpoint {
        /// The endpoint's address, without credentials.
        url: String,
        /// What went wrong.
        reason: String,
    },
    /// Running the model failed.
    #[error("the model failed to run: {0}")]
    Inference(String),
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    pub(crate) fn damaged(path: &Path, reason: impl Display) -> Self {
        Self::Damaged { path: path.to_owned(), reason: first_line(reason) }
    }

    pub(crate) fn inference(reason: impl Display) -> Self {
        Self::Inference(first_line(reason))
    }
}

/// candle appends a backtrace to its messages.
fn first_line(message: impl Display) -> String {
    message.to_string().lines().next().unwrap_or_default().to_owned()
}

/// Turns a panic into an error: the libraries that read model files do not check all of their input.
pub(crate) fn contain_panic<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| panic.downcast_ref::<&str>().copied());
        Err(Error::inference(message.unwrap_or("it panicked")))
    })
}
