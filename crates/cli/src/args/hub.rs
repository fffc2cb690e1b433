//! The hub's arguments, for `loopback serve` and `service install`.

use loopback_core::trust::Origin;
use loopback_hub::{ProxyRange, PublicUrl};

#[derive(clap::Args, Default, PartialEq)]
pub struct HubOptions {
    /// The hub's port; 0 takes any free one [default: 7077]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,

    /// The hub's address; one wider than loopback needs a token [default: 127.0.0.1]
    #[arg(long, value_name = "ADDR")]
    pub host: Option<String>,

    /// Another host name by which the hub is reached (repeatable)
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = host_name)]
    pub allow_host: Vec<String>,

    /// Where a team reaches the hub, behind a proxy. It then always needs a token
    #[arg(long, value_name = "URL")]
    pub public_url: Option<PublicUrl>,

    /// A proxy's address or CIDR range, whose X-Forwarded-For is believed (repeatable)
    #[arg(long, value_name = "RANGE", value_delimiter = ',')]
    pub trusted_proxy: Vec<ProxyRange>,

    /// json also logs each request [default: text]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    pub log_format: Option<LogFormat>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Takes `name`, `name:port` or a URL, as people paste them. A name is allowed on any port.
fn host_name(typed: &str) -> Result<String, String> {
    let url = if typed.contains("://") { typed.to_owned() } else { format!("http://{}", typed.trim()) };
    let origin: Origin = url.parse().map_err(|_| "give one host name, such as devbox.lan".to_owned())?;
    Ok(origin.host().to_owned())
}
