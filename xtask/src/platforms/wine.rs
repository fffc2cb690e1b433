//! A Wine prefix in which a Rust program starts.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::windows::C_COMPILER;
use crate::{
    prerequisites,
    shell::{command, step, target},
};

pub fn prefix() -> Result<PathBuf> {
    prerequisites::program_of("wine", "wine wine64")?;
    let prefix = target().join("tools/wine");
    let random_library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if random_library.exists() {
        return Ok(prefix);
    }

    fs::create_dir_all(&prefix)?;
    step("make a Wine prefix", &mut in_prefix(&prefix, "wine wineboot --init"))?;
    step("wait for Wine to save it", &mut in_prefix(&prefix, "wineserver --wait"))?;
    if !random_library.exists() {
        let mut compile = command(&format!("{C_COMPILER} -shared xtask/src/platforms/bcryptprimitives.c -o"));
        step("add the library that Wine 8 lacks", compile.arg(random_library))?;
    }
    Ok(prefix)
}

pub fn check_starts(prefix: &Path, program: &Path) -> Result<()> {
    step("start it under Wine", in_prefix(prefix, "wine").arg(program).arg("--version"))?;
    // A Wine that started without a display would leave the next program without one.
    step("wait for Wine to stop", &mut in_prefix(prefix, "wineserver --wait"))
}

fn in_prefix(prefix: &Path, line: &str) -> Command {
    let mut wine = command(line);
    wine.env("WINEPREFIX", prefix)
        .env("WINEDEBUG", "-all")
        // Or Wine offers to download .NET and a browser, and adds to the user's menus.
        .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
        .env_remove("DISPLAY");
    wine
}
