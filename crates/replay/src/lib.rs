//! Repeats a report's steps in a real browser, and judges whether the failure is gone.
//!
//! An item gives a `Plan`: what to do, and which symptoms to look for. A run carries that out and gathers what it
//! saw. The judge compares the two, and the store keeps the proof.

mod browser;
mod commit;
mod error;
mod export;
mod judge;
mod login;
mod matching;
mod page;
mod plan;
mod run;
mod storage_state;
mod summary;
mod verify;

use std::{path::PathBuf, time::Duration};

pub use crate::{
    browser::try_browser,
    error::{Error, Result},
    login::record_sign_in,
    plan::reported_origin,
    storage_state::{StorageState, saved_sign_in},
    summary::{Verification, describe},
    verify::{Asker, Request, Trial, Verifier},
};

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(120);

#[derive(Debug, Clone)]
pub struct Settings {
    /// The program to start, in place of one that is found on the system.
    pub browser: Option<PathBuf>,
    /// For one item.
    pub time_limit: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self { browser: None, time_limit: DEFAULT_TIME_LIMIT }
    }
}

/// A fixed regular expression, compiled at its first use. It knows ASCII classes only.
macro_rules! pattern {
    ($text:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::bytes::Regex> = std::sync::LazyLock::new(|| {
            regex::bytes::RegexBuilder::new($text).unicode(false).build().expect("the pattern is fixed")
        });
        $crate::matching::Pattern(&COMPILED)
    }};
}
pub(crate) use pattern;
