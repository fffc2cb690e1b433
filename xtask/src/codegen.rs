//! The committed generated files: Rust types give `openapi.json`, that gives the TypeScript types, and the web
//! code gives the files that the hub and the replay embed. The binary gives the plugin's files.

use std::{collections::BTreeMap, ffi::OsString, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{
    manifests, plugin, prerequisites,
    shell::{binary, npm, output, root, step},
    test::linted_cargo,
};

const API: &str = "web/api";
const ASSETS: &str = "crates/hub/assets";
const PROBE: &str = "crates/replay/assets";

pub fn write() -> Result<()> {
    prerequisites::npm_packages()?;
    manifests::write()?;
    generate(&root().join(API), &root().join(ASSETS), &root().join(PROBE))?;
    for (file, content) in plugin::files()? {
        let path = root().join(file);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, content)?;
    }
    Ok(())
}

pub fn check() -> Result<()> {
    let (api, assets, probe) = (tempfile::tempdir()?, tempfile::tempdir()?, tempfile::tempdir()?);
    generate(api.path(), assets.path(), probe.path())?;
    let mut stale = Vec::new();
    for (fresh, folder) in [(api.path(), API), (assets.path(), ASSETS), (probe.path(), PROBE)] {
        let (fresh, mut committed) = (files_in(fresh)?, files_in(&root().join(folder))?);
        let mut names: Vec<_> = fresh
            .into_iter()
            .filter(|(name, content)| committed.remove(name).as_ref() != Some(content))
            .map(|(name, _)| name)
            .collect();
        // Everything among the assets is generated, so a file that is left over is stale too.
        names.extend(committed.into_keys().filter(|_| folder != API));
        stale.extend(names.iter().map(|name| format!("{folder}/{}", name.display())));
    }
    for (file, content) in plugin::files()? {
        if fs::read_to_string(root().join(file)).ok() != Some(content) {
            stale.push(file.to_owned());
        }
    }
    ensure!(
        stale.is_empty(),
        "generated files are out of date: {}. Run `cargo xtask codegen`",
        stale.join(", ")
    );
    Ok(())
}

fn generate(api: &Path, assets: &Path, probe: &Path) -> Result<()> {
    prerequisites::rust_components()?;
    step("build, with clippy", &mut linted_cargo("build"))?;
    let description = api.join("openapi.json");
    fs::write(
        &description,
        output(Command::new(binary("debug")).arg("openapi")).context("`loopback openapi` failed")?,
    )?;
    let mut types = npm("exec --no -- openapi-typescript --default-non-nullable false");
    step("TypeScript types", types.arg(description).arg("--output").arg(api.join("schema.d.ts")))?;
    step(
        "web build",
        npm("run --silent build").env("LOOPBACK_ASSETS_DIR", assets).env("LOOPBACK_PROBE_DIR", probe),
    )
}

fn files_in(folder: &Path) -> Result<BTreeMap<OsString, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            files.insert(entry.file_name(), fs::read(entry.path())?);
        }
    }
    Ok(files)
}
