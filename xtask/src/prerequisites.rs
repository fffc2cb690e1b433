//! Installs what the chores need, or stops and names it.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{command, find_on_path, npm, output, root, step, target};

const LEAST_NODE: (u32, u32) = (20, 19);
const BROWSERS: &[&str] = &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

pub fn rust_components() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if output(&mut command(&format!("cargo {subcommand} --version"))).is_none() {
            step(&format!("install {component}"), &mut command(&format!("rustup component add {component}")))
                .with_context(|| format!("{component} is missing: install it for your Rust toolchain"))?;
        }
    }
    Ok(())
}

pub fn npm_packages() -> Result<()> {
    let wanted = format!("Node.js {}.{} or later, with npm", LEAST_NODE.0, LEAST_NODE.1);
    if node_version().is_none() || output(&mut npm("--version")).is_none() {
        install_system_packages("nodejs npm", &wanted)?;
    }
    ensure!(
        node_version().is_some_and(|version| version >= LEAST_NODE),
        "the Node.js on the PATH is too old: install {wanted}"
    );

    locked_packages("install npm packages", &root().join("web"))
}

/// Installs what a folder's lock file names, unless that is what the folder has.
pub fn locked_packages(name: &str, folder: &Path) -> Result<()> {
    let lock = fs::read(folder.join("package-lock.json"))?;
    let installed = folder.join("node_modules/.installed-lock.json");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        step(name, npm("ci --no-audit --no-fund").current_dir(folder))?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

pub fn browser() -> Result<()> {
    if env::var_os("LOOPBACK_BROWSER").is_some() || BROWSERS.iter().any(|name| find_on_path(name).is_some()) {
        return Ok(());
    }
    install_system_packages(
        "chromium fonts-liberation",
        "Chromium or Chrome, on the PATH or named by LOOPBACK_BROWSER",
    )
}

/// The tests run the docs' snippets as they are written, make repos, look for processes and type into windows.
pub fn test_programs() -> Result<()> {
    ["curl", "jq", "git", "openssl", "xterm"].into_iter().try_for_each(program)?;
    program_of("Xvfb", "xvfb")?;
    program_of("xev", "x11-utils")?;
    program_of("setxkbmap", "x11-xkb-utils")?;
    program_of("script", "bsdutils")?;
    program_of("ps", "procps")
}

/// The tests start servers of their own from its programs, which Debian keeps off the PATH.
pub fn postgres() -> Result<()> {
    let mut versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    if versions.any(|version| version.path().join("bin/initdb").exists()) {
        Ok(())
    } else {
        program_of("initdb", "postgresql")
    }
}

/// Sentry's SDK for Python, in `target/tools/python`, where the browser suite looks for it.
pub fn python_sdk() -> Result<()> {
    const PACKAGES: &str = "sentry-sdk==3.1.0 urllib3==2.8.1 certifi";
    let folder = root().join("target/tools/python");
    // Written last, so that an install that was cut short is made again.
    let installed = folder.join(".installed");
    if fs::read_to_string(&installed).ok().as_deref() == Some(PACKAGES) {
        return program("python3");
    }
    if output(&mut command("python3 -m pip --version")).is_none() {
        install_system_packages("python3 python3-pip", "Python 3.10 or later, with pip")?;
    }
    let mut install = command(&format!("python3 -m pip install --quiet --upgrade {PACKAGES} --target"));
    step("install sentry-sdk", install.arg(&folder))?;
    Ok(fs::write(installed, PACKAGES)?)
}

/// A program whose Debian package has its name.
pub fn program(name: &str) -> Result<()> {
    program_of(name, name)
}

pub fn program_of(name: &str, packages: &str) -> Result<()> {
    if find_on_path(name).is_some() { Ok(()) } else { install_system_packages(packages, name) }
}

pub fn actionlint() -> Result<PathBuf> {
    let prefix = target().join("tools/actionlint");
    let program = find_on_path("actionlint").unwrap_or_else(|| prefix.join("bin/actionlint"));
    if !program.exists() {
        ensure!(
            find_on_path("micromamba").is_some(),
            "this needs actionlint on the PATH, or micromamba to install it from conda-forge"
        );
        let mut install =
            command("micromamba create --yes --quiet --channel conda-forge actionlint --prefix");
        step("install actionlint", install.arg(prefix))?;
    }
    Ok(program)
}

/// The prefix of conda-forge's build, which brings its own Node.js.
pub fn code_server() -> Result<PathBuf> {
    let prefix = target().join("tools/code-server");
    if !prefix.join("bin/code-server").exists() {
        ensure!(
            find_on_path("micromamba").is_some(),
            "this needs micromamba, to install code-server from conda-forge"
        );
        let mut install =
            command("micromamba create --yes --quiet --channel conda-forge code-server=4.114 --prefix");
        step("install code-server", install.arg(&prefix))?;
    }
    Ok(prefix)
}

/// A prefix under `target/tools` with these packages from conda-forge.
pub fn conda_packages(name: &str, packages: &str) -> Result<PathBuf> {
    let prefix = target().join("tools").join(name);
    // Written last, so that an install that was cut short is made again.
    let installed = prefix.join(".installed");
    if fs::read_to_string(&installed).ok().as_deref() != Some(packages) {
        ensure!(
            find_on_path("micromamba").is_some(),
            "this needs micromamba, to install {name} from conda-forge"
        );
        let mut install =
            command(&format!("micromamba create --yes --quiet --channel conda-forge {packages}"));
        step(&format!("install {name}"), install.arg("--prefix").arg(&prefix))?;
        fs::write(installed, packages)?;
    }
    Ok(prefix)
}

fn node_version() -> Option<(u32, u32)> {
    let printed = output(&mut command("node --version"))?;
    let mut numbers = printed.trim().trim_start_matches('v').split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

pub fn install_system_packages(packages: &str, wanted: &str) -> Result<()> {
    let is_root = output(&mut command("id -u")).is_some_and(|id| id.trim() == "0");
    if !is_root || !Path::new("/etc/debian_version").exists() {
        bail!("this needs {wanted}. On Debian: sudo apt-get install {packages}");
    }
    step("update the package lists", &mut command("apt-get update -qq"))?;
    let mut install = command(&format!("apt-get install -y -qq --no-install-recommends {packages}"));
    step(&format!("install {packages}"), install.env("DEBIAN_FRONTEND", "noninteractive"))
}
