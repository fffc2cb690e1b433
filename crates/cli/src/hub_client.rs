//! Asks a running hub about itself.

use std::time::Duration;

use loopback_core::json;
use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Debug, PartialEq, Eq)]
pub enum Listener {
    Nothing,
    Hub {
        version: String,
    },
    /// Some other program has the port.
    Other,
}

pub fn listener_at(url: &str) -> Listener {
    match get(&format!("{url}/health"), None) {
        Err(ureq::Error::Io(error)) if error.kind() == std::io::ErrorKind::ConnectionRefused => {
            Listener::Nothing
        }
        Err(ureq::Error::HostNotFound | ureq::Error::ConnectionFailed) => Listener::Nothing,
        Ok((200, health)) if health["name"].as_str().is_some_and(|name| name.starts_with("loopback")) => {
            Listener::Hub { version: health["version"].as_str().unwrap_or_default().to_owned() }
        }
        _ => Listener::Other,
    }
}

/// The status, and the body if that is JSON.
pub fn get(url: &str, token: Option<&str>) -> Result<(u16, Value), ureq::Error> {
    let request = token
        .iter()
        .fold(agent().get(url), |request, token| request.header("Authorization", format!("Bearer {token}")));
    let mut response = request.call()?;
    Ok((response.status().as_u16(), json::parse(&response.body_mut().read_to_vec()?).unwrap_or_default()))
}

fn agent() -> ureq::Agent {
    // A company's proxy cannot reach this machine's own ports.
    ureq::Agent::config_builder()
        .proxy(None)
        .tls_config(loopback_signin::tls_config())
        .http_status_as_error(false)
        .timeout_global(Some(PATIENCE))
        .build()
        .into()
}
