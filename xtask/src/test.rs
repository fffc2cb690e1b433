//! `cargo xtask test`: the quick checks first.

use std::process::Command;

use anyhow::Result;

use crate::{
    clients, codegen, install_check, manifests, platforms, prerequisites,
    shell::{binary, command, npm, root, step},
    vscode,
};

/// The same packages in every Cargo step, so that all share one build of the dependencies.
pub const PACKAGES: &str = "--workspace --exclude xtask";

/// Cargo on those packages, with clippy as their compiler. `cargo clippy` would go over every dependency a second
/// time, which takes minutes.
pub fn linted_cargo(subcommand: &str) -> Command {
    linted(&format!("{subcommand} --all-targets"))
}

/// Only the tests of the binary. Arguments that are added go to them.
pub fn binary_tests() -> Command {
    let mut cargo = linted("test --test binary");
    cargo.arg("--");
    cargo
}

fn linted(arguments: &str) -> Command {
    let mut cargo = command(&format!("cargo {arguments} --locked {PACKAGES}"));
    cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings");
    cargo
}

pub fn run() -> Result<()> {
    prerequisites::rust_components()?;
    prerequisites::npm_packages()?;
    prerequisites::browser()?;
    prerequisites::test_programs()?;
    prerequisites::postgres()?;
    prerequisites::python_sdk()?;

    manifests::check()?;
    step("rustfmt", &mut command("cargo fmt --all --check"))?;
    step("ESLint and Prettier", &mut npm("run --silent lint"))?;
    step("tsc", &mut npm("run --silent typecheck"))?;
    step(
        "clippy on xtask",
        &mut command("cargo clippy --locked --package xtask --all-targets -- -D warnings"),
    )?;
    codegen::check()?;
    step("web unit tests", &mut npm("run --silent unit"))?;
    step("Rust tests", &mut linted_cargo("test"))?;
    // These keep no store, or start their own.
    let storeless =
        ["command_line", "demo", "doctor", "init", "postgres", "remote", "run", "service", "upgrade"];
    let mut again = binary_tests();
    again.args(storeless.map(|module| format!("--skip={module}::")));
    step("the store's tests again, on PostgreSQL", again.env("LOOPBACK_TEST_ENGINE", "postgres"))?;
    step("browser and MCP client tests", npm("run --silent e2e").env("LOOPBACK_BIN", binary("debug")))
}

pub fn run_all() -> Result<()> {
    // First, so that a missing linter does not show only after the long steps.
    step("actionlint", Command::new(prerequisites::actionlint()?).current_dir(root()))?;
    run()?;
    step("slow browser tests", npm("run --silent e2e:slow").env("LOOPBACK_BIN", binary("debug")))?;
    clients::run()?;
    vscode::run()?;
    platforms::run(platforms::PRODUCT)?;
    // Last, because its builds take the place of the debug binary.
    install_check::run()
}
