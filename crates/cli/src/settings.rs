//! Turns flags and the environment into values that are ready to use. A flag wins, and a blank variable is unset.

use std::{
    env,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, ensure};
use loopback_core::{text::quoted, workflow::DEFAULT_LEASE};
use loopback_hub::{Config, DEFAULT_HOST, DEFAULT_PORT};
use loopback_store::Store;

use crate::args::HubOptions;

const MAX_LEASE_SECONDS: f64 = 365.0 * 24.0 * 60.0 * 60.0;

pub fn open_store(flag: Option<PathBuf>) -> Result<Store> {
    Ok(Store::open(&store_path(flag)?, lease()?)?)
}

pub fn store_path(flag: Option<PathBuf>) -> Result<PathBuf> {
    let named =
        flag.or_else(|| env::var_os("LOOPBACK_DB").filter(|path| !path.is_empty()).map(PathBuf::from));
    let path = named.unwrap_or_else(|| Path::new("~").join(".loopback").join("loopback.db"));
    ensure!(!path.to_string_lossy().contains("://"), "the store must be the path of a file, not a URL");
    // An agent's JSON config passes `~` on unexpanded.
    match path.strip_prefix("~") {
        Ok(rest) => {
            Ok(env::home_dir().context("there is no home folder: name a store with --db")?.join(rest))
        }
        Err(_) => Ok(path),
    }
}

pub fn hub_config(options: HubOptions) -> Result<Config> {
    let port = match options.port {
        Some(port) => port,
        None => parsed("LOOPBACK_HTTP_PORT", "a port from 0 to 65535", |_| true)?.unwrap_or(DEFAULT_PORT),
    };
    let host = options.host.or_else(|| variable("LOOPBACK_HOST")).unwrap_or_else(|| DEFAULT_HOST.into());
    let token = variable("LOOPBACK_TOKEN");
    ensure!(
        token.as_ref().is_none_or(|token| token.bytes().all(|byte| matches!(byte, b' '..=b'~'))),
        "LOOPBACK_TOKEN must be printable ASCII, so that it can be sent in a header"
    );
    Ok(Config { host, port, allowed_hosts: options.allow_host, token })
}

fn lease() -> Result<Duration> {
    let is_sound = |seconds: &f64| (0.1..=MAX_LEASE_SECONDS).contains(seconds);
    let seconds = parsed("LOOPBACK_LEASE_SECONDS", "a number of seconds, from 0.1 up to a year", is_sound)?;
    Ok(seconds.map_or(DEFAULT_LEASE, Duration::from_secs_f64))
}

fn parsed<T: FromStr>(name: &str, wanted: &str, is_sound: fn(&T) -> bool) -> Result<Option<T>> {
    let parse = |text: String| {
        text.parse()
            .ok()
            .filter(is_sound)
            .ok_or_else(|| anyhow!("{name} must be {wanted}, not {}", quoted(&text)))
    };
    variable(name).map(parse).transpose()
}

fn variable(name: &str) -> Option<String> {
    Some(env::var_os(name)?.to_string_lossy().trim().to_owned()).filter(|value| !value.is_empty())
}
