//! Runs a coding agent round after round until a contract is met.
//!
//! `rounds` is the loop, with its budgets, retries and stalls. `run` gives it a user's prompt and a state file, and
//! `work` gives it the queue's items. Whatever runs is stopped by dropping its future, which ends its processes.

mod agent;
mod budget;
mod check;
mod events;
mod folder_lock;
mod git;
mod promise;
mod rounds;
pub mod run;
mod snapshot;
mod stop;
mod turn;
pub mod work;

use std::{io, path::Path};

pub use crate::{
    agent::Agent,
    budget::{Budget, Spent, in_words, parse_duration},
    rounds::Screen,
    stop::Stop,
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request makes no sense as given.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    Store(#[from] loopback_store::Error),
    #[error(transparent)]
    Replay(#[from] loopback_replay::Error),
}

/// For `map_err`: says what could not be done to which file.
fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::Failed(format!("cannot {verb} {}: {error}", path.display()))
}
