//! Runs the real Claude Code, Codex and Gemini CLI against a scripted model, with no network.

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{
    prerequisites,
    shell::{binary, find_on_path, npm, root, step},
    test::linted_cargo,
};

pub fn run() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the clients' tests need Linux, for its network namespaces");
    prerequisites::npm_packages()?;
    prerequisites::browser()?;
    namespace()?;
    prerequisites::locked_packages("install the clients", &folder())?;

    // The targets of the default run, so that this finds them built.
    step("build the binary", &mut linted_cargo("build"))?;
    step("the real clients", npm_in_folder("test --silent").env("LOOPBACK_BIN", binary("debug")))
}

fn namespace() -> Result<()> {
    for (program, package) in [("ip", "iproute2"), ("unshare", "util-linux"), ("git", "git")] {
        // Debian keeps sbin off an ordinary user's PATH.
        let in_sbin = ["/usr/sbin", "/sbin"].iter().any(|sbin| PathBuf::from(sbin).join(program).is_file());
        if find_on_path(program).is_none() && !in_sbin {
            prerequisites::install_system_packages(package, &format!("`{program}`, from {package}"))?;
        }
    }
    step("make a network namespace", Command::new(folder().join("isolate.sh")).arg("true")).context(
        "the clients' tests need namespaces: run them as root, or allow unprivileged user namespaces",
    )
}

fn npm_in_folder(arguments: &str) -> Command {
    let mut npm = npm(arguments);
    npm.current_dir(folder());
    npm
}

fn folder() -> PathBuf {
    root().join("web/clients")
}
