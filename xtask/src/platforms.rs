//! `cargo xtask platforms`: what Linux can prove of the code for macOS and Windows.

mod macos;
mod windows;
mod wine;

use anyhow::{Result, ensure};

use crate::{prerequisites, shell::step, test::binary_tests};

pub const PRODUCT: &str = "loopback";

pub fn run(package: &str) -> Result<()> {
    ensure!(cfg!(all(target_os = "linux", target_arch = "x86_64")), "this suite needs Linux on x86-64");
    macos::lint(package)?;
    let built = windows::build(package)?;
    let prefix = wine::prefix()?;
    if package == PRODUCT {
        let program = built.join("loopback.exe");
        wine::check_starts(&prefix, &program)?;
        prerequisites::test_programs()?;
        let mut tests = binary_tests();
        tests
            .args(["--ignored", "remote::wine"])
            .env("LOOPBACK_WINDOWS_BIN", program)
            .env("WINEPREFIX", prefix);
        step("the device agent under Wine", &mut tests)?;
    }
    Ok(())
}
