//! The relay's first page.

use std::sync::Arc;

use axum::{
    extract::State,
    http::{HeaderMap, header},
};
use loopback_core::VERSION;

use super::Relay;
use crate::{Fault, RelayUrl, Result};

pub async fn show(State(relay): State<Arc<Relay>>, headers: HeaderMap) -> Result<String> {
    let url = relay.public_url.clone().map_or_else(|| url_as_asked(&relay, &headers), Ok)?;
    let web = url.web();
    let binaries = match relay.downloads {
        Some(_) => {
            format!("{web}/download lists the binaries with their SHA-256. Each is at /download/NAME.")
        }
        None => "Install Loopback on the machine.".into(),
    };
    let (variables, sign_in) = match &relay.issuer {
        Some(issuer) => (
            format!(
                "LOOPBACK_ISSUER={}\n    LOOPBACK_CLIENT_ID={}\n    LOOPBACK_AUDIENCE={}",
                issuer.url(),
                issuer.client_id(),
                issuer.audience()
            ),
            "Sign in with the tool remote_login, or with `loopback remote login`.",
        ),
        None => (
            "LOOPBACK_OPERATOR_TOKEN=TOKEN".into(),
            "The relay's owner gets you a token with `loopback remote enroll --operator NAME`.",
        ),
    };
    let warning = if url.is_exposed() {
        "\nThis address is not encrypted. Clients refuse it unless they have LOOPBACK_INSECURE=1.\n"
    } else {
        ""
    };
    Ok(format!(
        "Loopback relay {VERSION} at {url}

It joins signed-in operators to machines that their owners have enrolled.
{warning}
To enroll a machine

  1. {binaries}
  2. Where LOOPBACK_RELAY_SECRET is set, make a token for it:

    loopback remote enroll --fingerprint NAME

  3. On the machine:

    loopback remote agent --relay {url} --fingerprint NAME --provisioning-token TOKEN --root DIR

  That allows the files under DIR, and nothing else. --allow files,run,screen,input allows more; run and input are
  not confined to DIR. To keep it running, put `service install --device` in place of `remote agent`.

To reach the machines

  Give your coding agent the MCP server `loopback mcp --tools remote`, with:

    LOOPBACK_RELAY_URL={url}
    {variables}

  {sign_in}
"
    ))
}

/// The page is never cached, so a caller that lies here misleads only itself.
fn url_as_asked(relay: &Relay, headers: &HeaderMap) -> Result<RelayUrl> {
    let first = |name: &str| headers.get(name)?.to_str().ok()?.split(',').next().map(str::trim);
    let is_secure = relay.has_tls || matches!(first("x-forwarded-proto"), Some("https" | "wss"));
    let is_host =
        |host: &&str| host.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-:[]".contains(letter));
    let host = first("x-forwarded-host").or(first(header::HOST.as_str())).filter(is_host);
    let host = host.ok_or_else(|| Fault::new("EINVAL", "the Host header names no host"))?;
    RelayUrl::any(&format!("{}://{host}", if is_secure { "wss" } else { "ws" }))
}
