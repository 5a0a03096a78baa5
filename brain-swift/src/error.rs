//! The error that crosses the boundary, in both directions.

use brain_core::{Error, ErrorKind};

#[derive(Debug, thiserror::Error, uniffi::Error)]
pub enum NativeError {
    #[error("{message}")]
    Failed { kind: String, message: String },
}

impl From<Error> for NativeError {
    fn from(error: Error) -> Self {
        Self::Failed { kind: error.kind().to_string(), message: error.to_string() }
    }
}

/// Without this, uniffi panics when a callback throws some other type.
impl From<uniffi::UnexpectedUniFFICallbackError> for NativeError {
    fn from(error: uniffi::UnexpectedUniFFICallbackError) -> Self {
        Error::new(ErrorKind::Model, error.reason).into()
    }
}
