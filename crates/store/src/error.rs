use std::{io, path::PathBuf};

use loopback_core::{VERSION, text::quoted, vocabulary::UnknownWord, workflow::Refusal};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation failed. A failed write has changed nothing.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("there is no item {}", quoted(.0))]
    NoItem(String),
    #[error("the item has no attachment {}", quoted(.0))]
    NoAttachment(String),
    #[error("the item has no held message {0}")]
    NoHeldMessage(i64),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the store is busy with another process's write, and nothing was changed")]
    Busy,
    #[error("the store's disk is full, and nothing was changed")]
    Full,
    #[error("the store is closing, and nothing was changed")]
    Closed,
    #[error(
        "it was written by a newer Loopback ({written_by}, store format {format}), and this is {VERSION}. \
         It is untouched: upgrade Loopback to use it"
    )]
    Newer { written_by: String, format: i64 },
    #[error("it is not a Loopback store, and is untouched. Name another file with --db")]
    Foreign,
    #[error("{0}")]
    Failed(String),
}

#[derive(Debug, thiserror::Error)]
#[error("cannot open the store {}: {cause}", path.display())]
pub struct OpenError {
    pub path: PathBuf,
    pub cause: Error,
}

impl Error {
    /// Whether the cause lies with the store or its disk, rather than with the request.
    pub fn is_fault(&self) -> bool {
        !matches!(self, Self::NoItem(_) | Self::NoAttachment(_) | Self::NoHeldMessage(_) | Self::Refused(_))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                Self::Full
            }
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<UnknownWord> for Error {
    fn from(error: UnknownWord) -> Self {
        Self::Failed(format!("a stored value cannot be read: {error}"))
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Failed(format!("a stored value cannot be read: {error}"))
    }
}
