//! What a worktree needs for the clients to load Loopback there, as they do in the user's checkout.

use std::{
    collections::BTreeMap,
    env, fs, io,
    path::{Path, PathBuf},
};

use loopback_core::json;
use loopback_setup::{Client, Homes};

const GEMINI_TRUST: &str = "GEMINI_CLI_TRUST_WORKSPACE";

/// Registrations and permissions, which are often kept out of git.
const SETTINGS: &[&str] = &[
    ".mcp.json",
    ".claude/settings.json",
    ".claude/settings.local.json",
    ".codex/config.toml",
    ".gemini/settings.json",
];

/// Claude Code and Codex trust a trusted repo's worktrees by themselves. Gemini CLI has to be told.
pub fn variables(homes: &Homes, checkout: &Path) -> Option<(&'static str, String)> {
    (env::var_os(GEMINI_TRUST).is_none() && gemini_trusts(homes, checkout))
        .then(|| (GEMINI_TRUST, "true".into()))
}

/// Of the rules that cover the folder, the one with the longest path decides.
fn gemini_trusts(homes: &Homes, folder: &Path) -> bool {
    let list =
        fs::read(homes.config(Client::Gemini).with_file_name("trustedFolders.json")).unwrap_or_default();
    let rules: Option<BTreeMap<PathBuf, String>> =
        json::parse(&list).ok().and_then(|list| serde_json::from_value(list).ok());
    let covering = rules.into_iter().flatten().filter(|(path, rule)| {
        let covered = if rule == "TRUST_PARENT" { path.parent().unwrap_or(path) } else { path };
        covered
            .canonicalize()
            .is_ok_and(|covered| folder.canonicalize().is_ok_and(|folder| folder.starts_with(covered)))
    });
    covering
        .max_by_key(|(path, _)| path.as_os_str().len())
        .is_some_and(|(_, rule)| rule.starts_with("TRUST_"))
}

pub fn copy_settings(checkout: &Path, worktree: &Path) -> io::Result<()> {
    for (from, to) in SETTINGS.iter().map(|name| (checkout.join(name), worktree.join(name))) {
        if from.is_file() && to.symlink_metadata().is_err() {
            to.parent().map(fs::create_dir_all).transpose()?;
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
