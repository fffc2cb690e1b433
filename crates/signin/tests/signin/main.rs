//! The crate against a small issuer on 127.0.0.1. No test here uses the system's keychain.

mod addresses;
mod keys;
mod login;
mod refresh;
#[cfg(unix)]
mod storage;
mod support;
mod tokens;
