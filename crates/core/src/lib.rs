//! Items, their limits and the rules of the workflow. Nothing here does I/O.

pub mod access;
pub mod ask;
pub mod attachment;
pub mod bulk;
pub mod check;
pub mod conversation;
pub mod event;
pub mod exception;
pub mod failures;
pub mod id;
pub mod input;
pub mod insights;
pub mod item;
pub mod joining;
pub mod json;
pub mod listing;
pub mod mask;
pub mod proof;
pub mod replaying;
pub mod report;
pub mod schema;
pub mod screenshot;
pub mod sync;
pub mod text;
pub mod time;
pub mod trust;
pub mod vocabulary;
pub mod workflow;

/// The one version number of every part.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
