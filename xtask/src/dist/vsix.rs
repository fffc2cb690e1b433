//! The VS Code extension. It holds no binary, so one file serves every platform.

use std::{fs, path::PathBuf};

use anyhow::Result;

use super::{checksum, folder};
use crate::{
    manifests::{self, VERSION},
    prerequisites,
    shell::{command, npm, root, step},
};

pub fn pack() -> Result<()> {
    manifests::check()?;
    prerequisites::npm_packages()?;
    let packager = root().join("web/vscode/packager");
    prerequisites::locked_packages("install vsce", &packager)?;

    let unpacked = tempfile::tempdir()?;
    let mut bundle = npm("run --silent bundle --workspace vscode");
    step("bundle the extension", bundle.env("LOOPBACK_EXTENSION_DIR", unpacked.path()))?;
    fs::copy(root().join("LICENSE"), unpacked.path().join("LICENSE.txt"))?;

    fs::create_dir_all(folder())?;
    let mut vsce = command("node");
    vsce.arg(packager.join("node_modules/@vscode/vsce/vsce"))
        .args(["package", "--no-dependencies", "--allow-missing-repository", "--out"])
        .arg(file())
        .current_dir(&unpacked);
    step("pack the extension", &mut vsce)?;
    checksum::write(&file())
}

pub fn file() -> PathBuf {
    folder().join(format!("loopback-{VERSION}.vsix"))
}
