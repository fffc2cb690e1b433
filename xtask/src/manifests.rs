//! The manifests for npm, the MCP Registry, Claude Code and VS Code. Each fact in them has one source, which
//! `cargo xtask codegen` copies to the other places.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shell::root;

/// The workspace's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

const NPM: &str = "packaging/npm/package.json";
const SERVER: &str = "server.json";
const PLUGIN: &str = "plugin/.claude-plugin/plugin.json";
const VSCODE: &str = "web/vscode/manifest/package.json";
const LONGEST_REGISTRY_DESCRIPTION: usize = 100;

/// A field that repeats a fact from somewhere else.
struct Repeated {
    file: &'static str,
    pointer: &'static str,
    value: String,
}

pub fn npm_name() -> Result<String> {
    text_at(NPM, "/name")
}

pub fn write() -> Result<()> {
    for Repeated { file, pointer, value } in repeated_fields()? {
        let mut manifest = read(file)?;
        *manifest.pointer_mut(pointer).with_context(|| format!("{file} lacks {pointer}"))? = value.into();
        fs::write(root().join(file), format!("{manifest:#}\n"))?;
    }
    Ok(())
}

pub fn check() -> Result<()> {
    for Repeated { file, pointer, value } in repeated_fields()? {
        let found = text_at(file, pointer)?;
        ensure!(found == value, "{file} has {found} at {pointer}, not {value}. Run `cargo xtask codegen`");
    }
    let length = text_at(SERVER, "/description")?.chars().count();
    ensure!(
        (1..=LONGEST_REGISTRY_DESCRIPTION).contains(&length),
        "the description in {SERVER} has {length} characters, and the MCP Registry takes 1 to \
         {LONGEST_REGISTRY_DESCRIPTION}"
    );
    check_own_crates()
}

fn repeated_fields() -> Result<Vec<Repeated>> {
    let field = |file, pointer, value: &str| Repeated { file, pointer, value: value.to_owned() };
    Ok(vec![
        field(NPM, "/version", VERSION),
        field(PLUGIN, "/version", VERSION),
        field(VSCODE, "/version", VERSION),
        field(SERVER, "/version", VERSION),
        field(SERVER, "/packages/0/version", VERSION),
        field(SERVER, "/packages/0/identifier", &npm_name()?),
        field(SERVER, "/name", &text_at(NPM, "/mcpName")?),
    ])
}

/// Cargo cannot inherit the version that one crate asks of another, and accepts an older one in silence.
fn check_own_crates() -> Result<()> {
    let workspace = fs::read_to_string(root().join("Cargo.toml"))?;
    for line in workspace.lines().filter(|line| line.contains("path = \"crates/")) {
        ensure!(line.contains(&format!("\"{VERSION}\"")), "in Cargo.toml, ask for version {VERSION}: {line}");
    }
    Ok(())
}

fn read(file: &str) -> Result<Value> {
    let bytes = fs::read(root().join(file)).with_context(|| format!("cannot read {file}"))?;
    serde_json::from_slice(&bytes).with_context(|| format!("{file} is not JSON"))
}

fn text_at(file: &str, pointer: &str) -> Result<String> {
    let text = read(file)?.pointer(pointer).and_then(Value::as_str).map(str::to_owned);
    text.with_context(|| format!("{file} lacks {pointer}"))
}
