//! `loopback remote agent`.

use anyhow::{Context, Result};
use loopback_core::{VERSION, text::printable};
use loopback_remote::{
    device::{Config, Device},
    wire::Capability,
};
use loopback_setup::service::{Manager, Service};

use crate::{
    args::AgentOptions,
    settings::{self, switch, variable},
    signals,
};

pub async fn serve(options: AgentOptions) -> Result<()> {
    let config = config(options)?;
    let heading = format!(
        "Loopback {VERSION} lets the operators of {} reach this machine, as {}",
        config.relay, config.fingerprint
    );
    let device = Device::open(config, signals::stop_requests_or_hangup()?)?;
    eprintln!("{}", printable(&format!("{heading}\n{}", terms(&device))));
    Ok(device.serve().await?)
}

/// What the owner has agreed to.
pub fn terms(device: &Device) -> String {
    let meaning = |capability: &Capability| match capability {
        Capability::Files => format!("files: read and change everything under {}", device.root().display()),
        Capability::Run => "run: any command, as this user, anywhere on this machine".into(),
        Capability::Screen => "screen: see the whole screen".into(),
        Capability::Input => "input: use the mouse and keyboard, in any window".into(),
    };
    let allowed: Vec<String> = device.allow().iter().map(meaning).collect();
    format!("  Allowed  {}\n  Log      {}", allowed.join("\n           "), device.log().display())
}

pub fn config(options: AgentOptions) -> Result<Config> {
    let relay = options
        .relay
        .or_else(|| variable("LOOPBACK_RELAY_URL"))
        .context("name the relay with --relay URL")?;
    let fingerprint =
        options.fingerprint.context("give this machine's enrolled name with --fingerprint NAME")?;
    let root = options.root.context("name the folder that operators may reach with --root DIR")?;
    let token =
        options.provisioning_token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty());
    // Whoever could edit the unit could allow more.
    let unit =
        Service::of_device(Manager::OF_THIS_SYSTEM, &settings::homes()?.user, fingerprint.as_str()).unit;
    Ok(Config {
        relay: super::relay_url(&relay, options.insecure || switch("LOOPBACK_INSECURE")?)?,
        provisioning_token: token.or_else(|| variable("LOOPBACK_PROVISIONING_TOKEN")),
        root: settings::absolute(&root)?,
        allow: if options.allow.is_empty() { vec![Capability::Files] } else { options.allow },
        notes: options.notes.as_deref().map(settings::absolute).transpose()?,
        log: options.log.as_deref().map(settings::absolute).transpose()?,
        config_folder: super::config_folder()?,
        protected: vec![unit],
        fingerprint,
    })
}
