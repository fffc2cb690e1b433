//! `loopback remote`, and the settings of the bridge.

pub mod device;
mod relay;
mod sign_in;

use std::path::PathBuf;

use anyhow::{Context, Result};
use loopback_remote::{
    Fault, RelayUrl,
    operator::{Identity, Operator},
};
use loopback_signin::{Credentials, Issuer, Keychain};

use crate::{
    args::RemoteCommand,
    settings::{self, switch, variable},
};

pub async fn run(command: RemoteCommand) -> Result<()> {
    match command {
        RemoteCommand::Relay(options) => relay::serve(options).await,
        RemoteCommand::Enroll(options) => relay::enroll(&options),
        RemoteCommand::Agent(options) => device::serve(options).await,
        RemoteCommand::Login { no_open, output } => sign_in::login(no_open, output.json).await,
        RemoteCommand::Whoami(output) => sign_in::whoami(output.json).await,
        RemoteCommand::Logout(output) => sign_in::logout(output.json).await,
    }
}

pub fn operator() -> Result<Operator> {
    let is_insecure = switch("LOOPBACK_INSECURE")?;
    let unset = || Fault::new("ERELAY", "there is no relay: set LOOPBACK_RELAY_URL for this MCP server");
    let relay = variable("LOOPBACK_RELAY_URL").ok_or_else(unset).and_then(|url| relay_url(&url, is_insecure));
    let host = variable("LOOPBACK_CLIENT").map(|name| name.parse()).transpose().context("LOOPBACK_CLIENT")?;
    let downloads = match variable("LOOPBACK_DOWNLOADS") {
        Some(folder) => settings::absolute(folder.as_ref())?,
        None => dirs::download_dir().unwrap_or(settings::homes()?.user.join("Downloads")).join("loopback"),
    };
    Ok(Operator::new(relay, identity(variable("LOOPBACK_OPERATOR_TOKEN"))?, host, downloads))
}

fn identity(token: Option<String>) -> Result<Identity> {
    let keychain = if switch("LOOPBACK_NO_KEYCHAIN")? { Keychain::Off } else { Keychain::System };
    Ok(Identity::new(token, issuer()?, Credentials::with_keychain(config_folder()?, keychain)))
}

fn issuer() -> Result<Option<Issuer>> {
    let or_loopback = |name| variable(name).unwrap_or_else(|| "loopback".into());
    let url = variable("LOOPBACK_ISSUER").or_else(|| variable("LOOPBACK_AIROPS_ISSUER"));
    let issuer = url
        .map(|url| Issuer::new(&url, &or_loopback("LOOPBACK_CLIENT_ID"), &or_loopback("LOOPBACK_AUDIENCE")));
    issuer.transpose().context("LOOPBACK_ISSUER")
}

fn relay_url(typed: &str, is_insecure: bool) -> Result<RelayUrl, Fault> {
    if is_insecure { RelayUrl::any(typed) } else { RelayUrl::secure(typed) }
}

pub fn config_folder() -> Result<PathBuf> {
    Ok(settings::homes()?.user.join(".config").join("loopback"))
}
