use std::path::PathBuf;

use loopback_core::trust::Origin;

pub type Result<T, E = Error> = std::result::Result<T, E>;

const INSTALL: &str = if cfg!(target_os = "macos") {
    "`brew install --cask google-chrome`"
} else if cfg!(windows) {
    "`winget install Google.Chrome`"
} else {
    "`sudo apt install chromium` or `sudo dnf install chromium`"
};

/// Why no replay was made. Nothing has been stored.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "a replay needs Google Chrome, Chromium or Microsoft Edge, and none was found. Install one, for example \
         with {INSTALL}, or name its program in LOOPBACK_BROWSER"
    )]
    NoBrowser,
    #[error(
        "LOOPBACK_BROWSER names {}, which is not a program. Name Google Chrome, Chromium or Microsoft Edge, or \
         install one, for example with {INSTALL}", .0.display()
    )]
    WrongBrowser(PathBuf),
    #[error("the browser {} did not start: {cause}", program.display())]
    Launch { program: PathBuf, cause: String },
    #[error("the browser failed: {0}")]
    Browser(#[from] crate::browser::Fault),
    #[error(
        "{0} is untrusted, and a replay repeats real writes. A person has to accept it first, in the dashboard or \
         with `loopback accept {0}`"
    )]
    Untrusted(String),
    #[error(
        "{0} is not on this machine, and a replay repeats real writes. The user can allow it with \
         `loopback allow replay {0}`, or name an origin with `loopback verify ID --base-url URL`"
    )]
    NotAllowed(Origin),
    #[error(
        "this replay would run on the hub's machine, where it may open only origins that are listed, and {0} is \
         not. Whoever runs the hub can list it with `loopback allow replay {0}`"
    )]
    NotListed(Origin),
    #[error("{0} is Loopback itself, where a replay could press Accept or Confirm. It never runs there")]
    OwnPages(Origin),
    #[error("{0}")]
    Invalid(String),
    #[error("cannot use the storage state {}: {cause}", path.display())]
    StorageState { path: PathBuf, cause: String },
    #[error(transparent)]
    Store(#[from] loopback_store::Error),
}

impl Error {
    /// Whether the cause lies with one item, so that others can still be replayed.
    pub fn is_about_item(&self) -> bool {
        matches!(
            self,
            Self::Untrusted(_)
                | Self::NotAllowed(_)
                | Self::NotListed(_)
                | Self::OwnPages(_)
                | Self::Invalid(_)
        )
    }
}
