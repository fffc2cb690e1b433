//! `cargo xtask dist`: the files of a release, in `target/dist`.

pub mod archive;
pub mod check;
mod checksum;
mod licences;
pub mod mcp;
pub mod npm;
pub mod vsix;

use std::{env::consts, path::PathBuf};

use anyhow::Result;

use crate::shell::target;

pub fn run() -> Result<()> {
    archive::build()?;
    npm::pack()?;
    vsix::pack()
}

fn folder() -> PathBuf {
    target().join("dist")
}

/// This machine in Node's words, by which the npm launcher finds its binary.
pub fn platform() -> String {
    let system = match consts::OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    let processor = match consts::ARCH {
        "x86_64" => "x64",
        "aarch64" => "arm64",
        other => other,
    };
    format!("{system}-{processor}")
}
