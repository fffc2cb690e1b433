//! `cargo xtask bench`: the benchmarks, on a release build. Run it on a quiet machine.

use anyhow::Result;

use crate::{
    prerequisites,
    shell::{binary, command, npm, step},
};

pub fn run() -> Result<()> {
    prerequisites::npm_packages()?;
    prerequisites::browser()?;
    step("release build", &mut command("cargo build --locked --release"))?;
    step(
        "the widget",
        npm("exec --no -- playwright test --config bench").env("LOOPBACK_BIN", binary("release")),
    )
}
