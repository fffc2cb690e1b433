//! Installs the committed code as a user would, with no Node in reach, and runs the demo's test on that binary.

use std::{env, fs, path::Path};

use anyhow::Result;

use crate::shell::{command, npm, root, step};

pub fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (prefix, shadows) = (scratch.path().join("installed"), scratch.path().join("shadows"));
    shadow_node(&shadows)?;
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([shadows].into_iter().chain(env::split_paths(&inherited)))?;

    let mut install = command("cargo install --locked loopback");
    install.arg("--git").arg(format!("file://{}", root().display())).arg("--root").arg(&prefix);
    step("cargo install --git", install.current_dir(scratch.path()).env("PATH", path))?;

    let binary = prefix.join("bin").join(format!("loopback{}", env::consts::EXE_SUFFIX));
    step(
        "the installed binary runs the demo",
        npm("run --silent e2e -- loop.spec.ts").env("LOOPBACK_BIN", binary),
    )
}

/// Node usually shares a folder with the C compiler, so it is hidden behind programs that fail.
fn shadow_node(folder: &Path) -> Result<()> {
    fs::create_dir(folder)?;
    for name in ["node", "npm", "npx"] {
        let program = folder.join(name);
        fs::write(&program, "#!/bin/sh\necho \"installing must not need $0\" >&2\nexit 127\n")?;
        #[cfg(unix)]
        fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}
