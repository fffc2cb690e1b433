//! `cargo xtask soak`: the ordinary suite's short soak, at full length.

use std::env;

use anyhow::{Result, ensure};

use crate::{shell::step, test::binary_tests};

const KILLS: &str = "LOOPBACK_SOAK_KILLS";

pub fn run() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the soak needs Linux, for /proc and a mount namespace");
    let kills = env::var(KILLS).unwrap_or_else(|_| "1000".into());
    step(&format!("soak: {kills} kills"), binary_tests().args(["soak::", "--nocapture"]).env(KILLS, kills))
}
