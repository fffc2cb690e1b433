use std::io;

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
    #[error("the item has no joined or held exception {}. A better match may have taken its place", quoted(.0))]
    NoJoin(String),
    #[error("{0}")]
    OverBudget(String),
    #[error("there is no question {}", quoted(.0))]
    NoAsk(String),
    #[error("the answer has no file {}. Those of old answers are removed", quoted(.0))]
    NoAskFile(String),
    #[error("there is nothing to undo: the change was already taken back, or is more than a day old")]
    NothingToUndo,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the store is busy with another process's write, and nothing was changed")]
    Busy,
    #[error("the store's disk is full, and nothing was changed")]
    Full,
    /// For a while, it is to be hoped. Unlike the others, it may hide a change that was stored, and then says so.
    #[error("{0}")]
    Unavailable(String),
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
#[error("cannot open the store {location}: {cause}")]
pub struct OpenError {
    pub location: String,
    pub cause: Error,
}

impl Error {
    pub(crate) fn for_a_write(self) -> Self {
        match self {
            Self::Newer { .. } => Self::Failed(format!("the store cannot be changed: {self}")),
            other => other,
        }
    }

    /// Whether the cause lies with the store or its disk, rather than with the request.
    pub fn is_fault(&self) -> bool {
        matches!(
            self,
            Self::Busy
                | Self::Unavailable(_)
                | Self::Full
                | Self::Closed
                | Self::Newer { .. }
                | Self::Foreign
                | Self::Failed(_)
        )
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
