//! Where this binary is, and whether others can start it.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use loopback_setup::registration::COMMAND;

/// npx puts its cache on the PATH for one run.
pub fn is_on_path() -> bool {
    which::which_all(COMMAND).is_ok_and(|mut found| found.any(|program| !is_temporary(&program)))
}

pub fn is_temporary(program: &Path) -> bool {
    program.components().any(|part| part.as_os_str() == "_npx")
}

pub fn how_to_install() -> String {
    let folder = env::current_exe()
        .ok()
        .filter(|program| !is_temporary(program))
        .and_then(|program| Some(program.parent()?.to_owned()));
    let shortcut =
        folder.map(|folder| format!("add {} to the PATH, or ", folder.display())).unwrap_or_default();
    format!(
        "`{COMMAND}` is not on the PATH, so no agent can start it. To install it, {shortcut}run \
         `cargo install --path crates/cli` in Loopback's source"
    )
}

/// By its name on the PATH if that leads here, since a package manager's upgrade moves the file and keeps the link.
pub fn lasting_path() -> Result<PathBuf> {
    let own = env::current_exe()?;
    let linked = which::which(COMMAND).ok().filter(|linked| {
        linked.is_absolute() && fs::canonicalize(linked).ok() == fs::canonicalize(&own).ok()
    });
    Ok(linked.unwrap_or(own))
}
