//! Lints and builds for Windows, with MinGW.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{
    prerequisites,
    shell::{command, stdout_of, step, target},
};

pub const C_COMPILER: &str = "x86_64-w64-mingw32-gcc";
const TRIPLE: &str = "x86_64-pc-windows-gnu";

/// Gives the folder that holds what was built.
pub fn build(package: &str) -> Result<PathBuf> {
    prerequisites::rust_components()?;
    prerequisites::program_of(C_COMPILER, "gcc-mingw-w64-x86-64-win32")?;

    // A folder of its own, or these settings would make the next ordinary build start over.
    let folder = target().join("windows");
    let mut build = command(&format!("cargo build --locked --package {package} --target {TRIPLE}"));
    build
        .env("CARGO_TARGET_DIR", &folder)
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
        .env("CLIPPY_ARGS", "-Dwarnings");
    if !has_standard_library()? {
        build_standard_library_too(&mut build)?;
    }
    step("clippy and build for Windows", &mut build)?;
    Ok(folder.join(TRIPLE).join("debug"))
}

/// It has after `rustup target add x86_64-pc-windows-gnu`.
fn has_standard_library() -> Result<bool> {
    let folder = stdout_of(&mut command(&format!("rustc --print target-libdir --target {TRIPLE}")))?;
    Ok(Path::new(folder.trim()).exists())
}

fn build_standard_library_too(build: &mut Command) -> Result<()> {
    let printed = stdout_of(&mut command("rustc --version"))?;
    let version = printed.split_whitespace().nth(1).context("rustc names no version")?;
    let source = prerequisites::conda_packages("rust-src", &format!("--no-deps rust-src={version}"))
        .with_context(|| format!("no standard library for Windows: try `rustup target add {TRIPLE}`"))?;
    build
        .arg("-Zbuild-std=std,panic_abort")
        .env("RUSTC_BOOTSTRAP", "1")
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", source.join("lib/rustlib/src/rust/library"))
        // Unwinding needs start-up objects that only a ready-made standard library has.
        .env("CARGO_PROFILE_DEV_PANIC", "abort");
    Ok(())
}
