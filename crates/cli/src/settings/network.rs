//! The settings of a hub that serves a team.

use std::{str::FromStr, time::Duration};

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use loopback_core::text::quoted;
use loopback_hub::Network;

use super::{parsed, variable};
use crate::args::{HubOptions, LogFormat};

pub fn network(options: &HubOptions) -> Result<Network> {
    const URL: &str = "LOOPBACK_PUBLIC_URL";
    const PROXIES: &str = "LOOPBACK_TRUSTED_PROXIES";
    let public_url = match options.public_url.clone() {
        None => variable(URL).map(|text| read(URL, &text)).transpose()?,
        given => given,
    };
    let mut trusted_proxies = options.trusted_proxy.clone();
    if trusted_proxies.is_empty() {
        for range in variable(PROXIES).unwrap_or_default().replace(',', " ").split_whitespace() {
            trusted_proxies.push(read(PROXIES, range)?);
        }
    }
    let is_sound = |seconds: &f64| (0.0..=600.0).contains(seconds);
    let seconds = parsed("LOOPBACK_DRAIN_SECONDS", "a number of seconds, from 0 to 600", is_sound)?;
    Ok(Network { public_url, trusted_proxies, drain: Duration::from_secs_f64(seconds.unwrap_or(0.0)) })
}

pub fn log_format(options: &HubOptions) -> Result<LogFormat> {
    match (options.log_format, variable("LOOPBACK_LOG_FORMAT")) {
        (None, Some(text)) => LogFormat::from_str(&text, true)
            .map_err(|_| anyhow!("LOOPBACK_LOG_FORMAT must be text or json, not {}", quoted(&text))),
        (given, _) => Ok(given.unwrap_or(LogFormat::Text)),
    }
}

fn read<T: FromStr<Err = &'static str>>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|mend| anyhow!("{name} cannot be {}: {mend}", quoted(text)))
}
