//! Type-checks and lints the code for macOS. Without Apple's SDK, nothing can be linked or run.

use std::{env, iter};

use anyhow::Result;

use crate::{
    prerequisites,
    shell::{command, step, target},
};

const TRIPLE: &str = "aarch64-apple-darwin";
const RUST: &str = "1.96";

pub fn lint(package: &str) -> Result<()> {
    let rust = prerequisites::conda_packages("rust-macos", &format!("rust={RUST} rust-std-{TRIPLE}={RUST}"))?;
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(rust.join("bin")).chain(env::split_paths(&path)))?;

    // Not `cargo clippy`, which prefers the one in Cargo's home to the one on the PATH.
    let mut check = command(&format!("cargo check --locked --package {package} --target {TRIPLE}"));
    check
        .env("PATH", path)
        .env("RUSTC_WORKSPACE_WRAPPER", rust.join("bin/clippy-driver"))
        .env("CLIPPY_ARGS", "-Dwarnings")
        .env("CARGO_TARGET_DIR", target().join("macos"))
        // A check never reads what build scripts compile from C, so their tools need only succeed.
        .env(format!("CC_{TRIPLE}"), "true")
        .env(format!("AR_{TRIPLE}"), "true");
    step("clippy for macOS", &mut check)
}
