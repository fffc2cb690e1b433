//! `cargo xtask bench`: the benchmarks, on a release build. Run it on a quiet machine.

use std::process::Command;

use anyhow::Result;

use crate::{
    prerequisites,
    shell::{binary, command, npm, root, step},
};

const BUILD: &str = "cargo build --locked --release --package loopback --package loopback-bench";

pub fn run() -> Result<()> {
    ["hub", "postgres", "remote"].iter().try_for_each(|part| run_native(&[part]))?;
    run_web(&[])
}

pub fn run_native(arguments: &[&str]) -> Result<()> {
    if arguments.first() == Some(&"postgres") {
        prerequisites::postgres()?;
    }
    build()?;
    step(&format!("benchmarks: {}", arguments.join(" ")), native().args(arguments))
}

pub fn run_web(only: &[&str]) -> Result<()> {
    prerequisites::npm_packages()?;
    prerequisites::browser()?;
    prerequisites::program("sqlite3")?;
    build()?;
    step(
        "benchmarks: web",
        npm("exec --no -- playwright test --config bench").args(only).env("LOOPBACK_BIN", binary("release")),
    )
}

/// Makes the list that `crates/cli/build.rs` reads.
pub fn order_functions() -> Result<()> {
    prerequisites::program("valgrind")?;
    let with_symbols = ["--config", "profile.release.package.loopback.strip=false"];
    step("release build, with symbols", command(BUILD).args(with_symbols))?;
    step("the order of functions", native().arg("order").arg(root().join("crates/cli/function-order.txt")))
}

fn build() -> Result<()> {
    step("release build", &mut command(BUILD))
}

fn native() -> Command {
    let mut native = Command::new(binary("release").with_file_name("loopback-bench"));
    native.env("LOOPBACK_BIN", binary("release"));
    native
}
