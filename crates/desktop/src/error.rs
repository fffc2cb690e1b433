//! Why an action failed.

/// The message never holds typed text, so it may be logged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// `ENODISPLAY`, `ENOTSUP`, `EINVAL`, `EACCES`, `ENOENT` or `EIO`.
    pub code: &'static str,
    pub message: String,
}

impl Error {
    pub(crate) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn no_display(message: impl Into<String>) -> Self {
        Self::new("ENODISPLAY", message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new("ENOTSUP", message)
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new("EINVAL", message)
    }

    pub(crate) fn failed(message: impl Into<String>) -> Self {
        Self::new("EIO", message)
    }
}
