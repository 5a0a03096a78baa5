//! Why a command stopped.

use std::fmt::Display;

use brain_core::{Error, ErrorKind};

pub(crate) enum Failure {
    Error(Error),
    /// Standard output was closed, as by `| head`. That is no fault.
    ReaderLeft,
    /// The answer has said what is wrong, and only the exit code is left.
    Reported,
}

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub(crate) fn unreadable(name: impl Display, cause: std::io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("could not read {name}: {cause}"))
}
