//! Turns flags and the environment into values that are ready to use. A flag wins, and a blank variable is unset.

mod network;
mod store;

use std::{
    env,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use loopback_ask::{LONGEST_WAIT, Launch};
use loopback_core::text::quoted;
use loopback_hub::{Config, DEFAULT_HOST, DEFAULT_PORT, Services, WebhookSecrets};
use loopback_replay::{DEFAULT_TIME_LIMIT, Settings};
use loopback_setup::Homes;
use loopback_store::Store;

pub use self::{
    network::log_format,
    store::{find_item, open_existing_store, open_store, open_store_to_read, store_location},
};
use crate::args::HubOptions;

pub fn absolute(path: &Path) -> Result<PathBuf> {
    Ok(std::path::absolute(expand_home(path.to_owned()).context("there is no home folder")?)?)
}

/// An agent's JSON config passes `~` on unexpanded.
fn expand_home(path: PathBuf) -> Option<PathBuf> {
    match path.strip_prefix("~") {
        Ok(rest) => Some(env::home_dir()?.join(rest)),
        Err(_) => Some(path),
    }
}

pub fn hub_config(options: HubOptions) -> Result<Config> {
    let network = network::network(&options)?;
    let port = match options.port {
        Some(port) => port,
        None => parsed("LOOPBACK_HTTP_PORT", "a port from 0 to 65535", |_| true)?.unwrap_or(DEFAULT_PORT),
    };
    let host = options.host.or_else(|| variable("LOOPBACK_HOST")).unwrap_or_else(|| DEFAULT_HOST.into());
    Ok(Config { host, port, allowed_hosts: options.allow_host, token: token()?, network })
}

/// Where an asking process serves its page, and whether the user placed it, so that no hub takes its place.
pub fn page_config() -> Result<(Config, bool)> {
    let (host, port) =
        (variable("HITL_HOST"), parsed("HITL_PORT", "a port from 0 to 65535", |_| true)?.unwrap_or(0));
    let is_placed = port != 0 || host.as_ref().is_some_and(|host| host != DEFAULT_HOST);
    let host = host.unwrap_or_else(|| DEFAULT_HOST.into());
    Ok((Config { host, token: token()?, ..Config::local(port) }, is_placed))
}

pub fn services(store: Store) -> Result<Services> {
    let webhooks = WebhookSecrets {
        sentry: variable(WebhookSecrets::SENTRY),
        posthog: variable(WebhookSecrets::POSTHOG),
    };
    Ok(Services { store, replay: replay()?, asking: asking()?, webhooks })
}

/// Fails on a bad variable before any file is made.
pub fn check_services() -> Result<()> {
    replay().and(asking()).and(page_config()).map(drop)
}

/// The loop driver sets this for the agents that it runs.
pub fn is_unattended() -> bool {
    variable("LOOPBACK_DRIVEN").is_some()
}

fn asking() -> Result<loopback_ask::Settings> {
    let is_sound = |seconds: &f64| (0.0..=86_400.0).contains(seconds);
    let seconds = parsed("LOOPBACK_WAIT_SECONDS", "a number of seconds, from 0 up to a day", is_sound)?;
    let launch = if switch("HITL_NO_LAUNCH")? { Launch::Never } else { Launch::Browser(variable("BROWSER")) };
    Ok(loopback_ask::Settings { wait: seconds.map_or(LONGEST_WAIT, Duration::from_secs_f64), launch })
}

fn token() -> Result<Option<String>> {
    let token = variable("LOOPBACK_TOKEN");
    ensure!(
        token.as_ref().is_none_or(|token| token.bytes().all(|byte| matches!(byte, b' '..=b'~'))),
        "LOOPBACK_TOKEN must be printable ASCII, so that it can be sent in a header"
    );
    Ok(token)
}

/// Where this machine reaches a hub that has this config.
pub fn hub_url(config: &Config) -> String {
    let host = match config.host.trim_matches(['[', ']']) {
        "0.0.0.0" => DEFAULT_HOST.into(),
        "::" => "[::1]".into(),
        host if host.contains(':') => format!("[{host}]"),
        host => host.into(),
    };
    format!("http://{host}:{}", config.port)
}

pub fn homes() -> Result<Homes> {
    Homes::from_environment().context("there is no home folder")
}

pub fn replay() -> Result<Settings> {
    let seconds =
        parsed("LOOPBACK_REPLAY_SECONDS", "a whole number of seconds, from 1 to 3600", |seconds| {
            (1..=3600).contains(seconds)
        })?;
    Ok(Settings {
        browser: variable("LOOPBACK_BROWSER").map(PathBuf::from),
        time_limit: seconds.map_or(DEFAULT_TIME_LIMIT, Duration::from_secs),
    })
}

pub fn back_off() -> Result<Duration> {
    let is_sound = |seconds: &f64| (0.01..=3600.0).contains(seconds);
    let seconds = parsed("LOOPBACK_BACKOFF_SECONDS", "a number of seconds, from 0.01 to 3600", is_sound)?;
    Ok(Duration::from_secs_f64(seconds.unwrap_or(30.0)))
}

pub fn switch(name: &str) -> Result<bool> {
    let Some(text) = variable(name) else { return Ok(false) };
    match text.to_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Ok(true),
        "0" | "false" | "no" | "off" => Ok(false),
        _ => bail!("{name} must be 1 or 0, not {}", quoted(&text)),
    }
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

pub fn variable(name: &str) -> Option<String> {
    Some(env::var_os(name)?.to_string_lossy().trim().to_owned()).filter(|value| !value.is_empty())
}
