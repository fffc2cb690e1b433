//! `cargo xtask dist check`: installs this platform's files from `target/dist`, and speaks MCP to each. It needs
//! no browser, so the release workflow ends with it on every platform.

use std::{fs, process::Command};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{archive, mcp::Session, npm, platform};
use crate::shell::BINARY_NAME;

pub fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let unpacked = archive::unpack(&platform(), scratch.path())?.join(BINARY_NAME);
    ensure!(!has_elf_symbols(&fs::read(&unpacked)?), "the archive's binary is not stripped");
    let ways = [
        ("the archive", Command::new(unpacked)),
        ("npm install", Command::new(npm::install(&scratch.path().join("npm prefix"))?)),
        ("npx", npm::npx(&scratch.path().join("npm-cache"))?),
    ];
    for (way, program) in ways {
        file_and_take_a_report(program).with_context(|| format!("MCP through {way} failed"))?;
        eprintln!("=== MCP through {way}: passed");
    }
    Ok(())
}

fn has_elf_symbols(binary: &[u8]) -> bool {
    let section = b"\0.symtab\0";
    binary.windows(section.len()).any(|bytes| bytes == section)
}

fn file_and_take_a_report(program: Command) -> Result<()> {
    let title = "The café's “Pay” button does nothing";
    let mut session = Session::start(program)?;
    session.call("loopback_submit_feedback", json!({ "project": "shop", "type": "ui", "title": title }))?;
    let taken = session.call("loopback_next_feedback", json!({ "project": "shop", "agent": "xtask" }))?;
    ensure!(taken["item"]["title"] == title, "the queue gave something else than the report: {taken}");
    session.close_input();
    let status = session.wait()?;
    ensure!(status.success(), "the end of input ended the server with {status}");
    Ok(())
}
