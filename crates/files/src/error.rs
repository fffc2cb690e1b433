use std::{
    io::{self, ErrorKind},
    sync::atomic::{AtomicBool, Ordering},
};

/// A failure, with a code in the manner of `errno`. The message never holds what a file holds.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{code}: {message}")]
pub struct Error {
    pub code: &'static str,
    pub message: String,
}

/// Windows' ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION, which have no kind of their own.
const IN_USE_ON_WINDOWS: [Option<i32>; 2] = [Some(32), Some(33)];

impl Error {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// Words a failure of the system. The `subject` is the path that it concerns.
    pub fn io(error: &io::Error, subject: &str) -> Self {
        let is_in_use = cfg!(windows) && IN_USE_ON_WINDOWS.contains(&error.raw_os_error());
        let (code, cause) = match if is_in_use { ErrorKind::ResourceBusy } else { error.kind() } {
            ErrorKind::NotFound => ("ENOENT", "does not exist. Check the name, or list its folder"),
            ErrorKind::PermissionDenied if cfg!(windows) => (
                "EACCES",
                "is closed to this account or in use. Check its permissions, and what holds it open",
            ),
            ErrorKind::PermissionDenied => {
                ("EACCES", "is closed to this account. Check its permissions, and those of its folder")
            }
            ErrorKind::AlreadyExists => ("EEXIST", "exists already. Choose another name, or remove it first"),
            ErrorKind::IsADirectory => ("EISDIR", "names a folder. Name a file in it"),
            ErrorKind::NotADirectory => {
                ("ENOTDIR", "is a file, or has one where a folder is needed. Check the path")
            }
            ErrorKind::DirectoryNotEmpty => {
                ("ENOTEMPTY", "is not empty. Pass `recursive` to remove all of it")
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                ("ENOSPC", "does not fit on its disk. Free some space")
            }
            ErrorKind::FileTooLarge => ("EFBIG", "would be too large for its disk. Split it"),
            ErrorKind::ReadOnlyFilesystem => ("EROFS", "is on a read-only disk. Choose another place"),
            ErrorKind::CrossesDevices => {
                ("EXDEV", "cannot be moved to another disk. Write a copy there, then remove it")
            }
            ErrorKind::ResourceBusy | ErrorKind::ExecutableFileBusy => {
                ("EBUSY", "is in use. Stop the program that holds it, or try again later")
            }
            ErrorKind::InvalidFilename => {
                ("EINVAL", "is not a name that the system takes. Choose a simpler one")
            }
            ErrorKind::InvalidInput => return Self::new("EINVAL", format!("{subject}: {error}.")),
            _ => return Self::new("EIO", format!("{subject}: {error}.")),
        };
        Self::new(code, format!("{subject} {cause}."))
    }

    pub(crate) fn of_kind(kind: ErrorKind, subject: &str) -> Self {
        Self::io(&kind.into(), subject)
    }

    pub(crate) fn protected(subject: &str) -> Self {
        let cause =
            "is the device agent's own, or leads to a file that is. Only the machine's owner can reach it";
        Self::new("EACCES", format!("{subject} {cause}."))
    }
}

pub(crate) trait About<T> {
    fn about(self, subject: &str) -> Result<T, Error>;
}

impl<T> About<T> for io::Result<T> {
    fn about(self, subject: &str) -> Result<T, Error> {
        self.map_err(|error| Error::io(&error, subject))
    }
}

pub(crate) fn check_stop(should_stop: &AtomicBool) -> Result<(), Error> {
    if should_stop.load(Ordering::Relaxed) {
        return Err(Error::new("ECANCELED", "The call was stopped before it finished."));
    }
    Ok(())
}
