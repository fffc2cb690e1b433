//! A whole store in one zip file, which any engine can write and read.
//!
//! `loopback.json` is the [`Manifest`]. `items/N.jsonl` hold a [`Record`](record::Record) on each line, and
//! `blobs/<its id>/` the files. Zip checks each entry by itself, so damage can be named.
//!
//! Tokens stay behind: an old archive would bring revoked ones back, and anybody's archive could add an admin.

mod export;
mod import;
mod reader;
mod record;
mod tables;

use serde::{Deserialize, Serialize};

pub use self::{export::Exported, import::Imported, reader::CheckedArchive};
use crate::Error;

/// Grows only when an older Loopback would misread an archive.
const FORMAT: u64 = 1;

const MANIFEST: &str = "loopback.json";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u64,
    written_by: String,
    created_at: String,
    /// Each entry that holds items, with their number.
    parts: Vec<(String, u64)>,
    allowed_origins: Vec<String>,
    replay_origins: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("it is damaged at {place}: {cause}")]
    Damaged { place: String, cause: String },
    #[error("{0}")]
    Unusable(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Store(#[from] Error),
}
