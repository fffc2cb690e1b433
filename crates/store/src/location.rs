//! Where a store is.

use std::{
    ffi::OsString,
    fmt,
    path::{Path, PathBuf},
};

use crate::DatabaseUrl;

/// It displays without a password.
#[derive(Debug, Clone)]
pub enum Location {
    File(PathBuf),
    Postgres {
        url: Box<DatabaseUrl>,
        /// Under this, each database has a folder for what belongs to this machine.
        local: PathBuf,
    },
}

impl Location {
    /// Where this machine keeps something that goes with the store.
    pub fn beside(&self, name: &str) -> PathBuf {
        match self {
            Self::File(path) => path.with_file_name(name),
            Self::Postgres { url, local } => local.join(url.folder_name()).join(name),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// Whether it may be the store that another process shows so. One database can go by many names.
    pub fn may_be(&self, shown: &str) -> bool {
        let Some(path) = self.file() else { return DatabaseUrl::is_meant(shown) };
        path == shown
            || path
                .canonicalize()
                .is_ok_and(|real| Path::new(shown).canonicalize().is_ok_and(|other| real == other))
    }

    /// The value of `LOOPBACK_DB` that leads here. It may hold a password, so it never goes on a command line.
    pub fn variable(&self) -> OsString {
        match self {
            Self::File(path) => path.into(),
            Self::Postgres { url, .. } => url.with_password().into(),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(formatter),
            Self::Postgres { url, .. } => url.fmt(formatter),
        }
    }
}
