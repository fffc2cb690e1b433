//! File operations confined to one folder, as a remote device performs them. Every call blocks.

mod arguments;
mod edit;
mod error;
mod glob;
mod grep;
mod list;
mod page;
mod place;
mod protection;
mod read;
mod results;
mod root;
mod route;
mod spelling;
mod text;
mod tree;
mod walk;
mod write;

use std::sync::atomic::AtomicBool;

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

pub use crate::{arguments::*, error::Error, results::*, root::Root};

/// The arguments of one tool, and what it does with them.
pub trait Operation: Serialize + DeserializeOwned + JsonSchema {
    type Output: Serialize + DeserializeOwned;

    /// Fails with `ECANCELED` soon after `should_stop` is set.
    fn run(&self, root: &Root, should_stop: &AtomicBool) -> Result<Self::Output, Error>;

    /// Paths and sizes, but never file contents, edit strings or grep patterns.
    fn for_log(&self) -> serde_json::Value;
}
