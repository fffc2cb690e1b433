//! `cargo xtask fuzz`: the `fuzz` modules of the ordinary suite, with a fresh seed and many more cases.

use std::{
    env,
    hash::{BuildHasher, RandomState},
};

use anyhow::{Context, Result};

use crate::{shell::step, test::linted_cargo};

/// proptest lets these two override a test's own settings.
const SEED: &str = "PROPTEST_RNG_SEED";
const CASES: &str = "PROPTEST_CASES";

/// For each property.
const DEFAULT_CASES: u64 = 10_000;

pub fn run() -> Result<()> {
    let seed = number(SEED)?.unwrap_or_else(|| RandomState::new().hash_one(SEED));
    let cases = number(CASES)?.unwrap_or(DEFAULT_CASES);
    let mut cargo = linted_cargo("test --no-fail-fast");
    cargo.args(["--", "fuzz::"]).env(SEED, seed.to_string()).env(CASES, cases.to_string());
    step(&format!("fuzzing with {SEED}={seed} {CASES}={cases}"), &mut cargo)
        .context("keep the failing input as a plain test. The same two variables repeat this run")
}

/// proptest would pass over a mistyped value, and run the ordinary suite's cases.
fn number(variable: &str) -> Result<Option<u64>> {
    let typed = env::var(variable).ok();
    typed
        .map(|typed| typed.parse::<u64>().with_context(|| format!("{variable} must be a whole number")))
        .transpose()
}
