//! Text that a user gives in a file, or on standard input.

use std::{io, path::Path};

use anyhow::{Context, Result};
use loopback_core::{json, text::with_line_feeds};

const MAX_MEGABYTES: u64 = 2;

/// A file's bytes, or those of standard input for `-`.
pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    bytes_up_to(path, MAX_MEGABYTES)
}

pub fn bytes_up_to(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let read = if path == "-" {
        loopback_disk::read(io::stdin(), megabytes)
    } else {
        loopback_disk::read_file(path, megabytes)
    };
    read.with_context(|| format!("cannot read {}", name_of(path)))
}

pub fn text(path: &Path) -> Result<String> {
    let bytes = bytes(path)?;
    let text = json::decode(&bytes).with_context(|| format!("cannot read {}", name_of(path)))?;
    Ok(with_line_feeds(text.trim_end_matches(['\r', '\n'])).replace('\0', "\u{fffd}"))
}

pub fn or_standard_input(argument: String) -> Result<String> {
    if argument == "-" { text(Path::new("-")) } else { Ok(argument) }
}

fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}
