//! The two servers: MCP on standard input and output, and the hub.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use loopback_ask::{Launch, PageAddress};
use loopback_core::VERSION;
use loopback_hub::{BindError, BoundHub, Config};
use loopback_mcp::{Server, ToolSet};
use loopback_store::Store;

use crate::{
    args::{HubOptions, LogFormat},
    ask::page::OwnPage,
    hub_client::{self, Listener},
    remote, settings, signals,
};

pub async fn stdio(db: Option<PathBuf>, sets: Vec<ToolSet>) -> Result<()> {
    settings::check_services()?;
    let operator = sets.contains(&ToolSet::Remote).then(remote::operator).transpose()?;
    let store = settings::open_store(db)?;
    let (page, asker) = OwnPage::with_asker(&store)?;
    let server = Server::for_stdio(store.clone(), settings::replay()?, asker, signals::stop_requests()?);
    let served = loopback_mcp::serve_stdio(
        server.offering(sets).operating(operator).unattended(settings::is_unattended()),
    )
    .await;
    page.close().await;
    store.close().await;
    Ok(served?)
}

pub async fn hub(db: Option<PathBuf>, options: HubOptions) -> Result<()> {
    settings::check_services()?;
    let is_json = settings::log_format(&options)? == LogFormat::Json;
    let config = settings::hub_config(options)?;
    let hub = BoundHub::bind(config.clone()).await.map_err(|error| explained(error, &config))?;
    let store = settings::open_store(db)?;
    let stopping = signals::stop_requests()?;

    // A token that the user chose is not repeated into a log.
    let made_token = hub.token().filter(|_| config.token.is_none());
    let warnings = warnings(&config, &store).await;
    if is_json {
        let (url, public_url) = (hub.url(), config.network.public_url.as_ref().map(ToString::to_string));
        let store = store.location();
        tracing::info!(version = VERSION, url, public_url, %store, token = made_token, "listening");
        warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    } else {
        let warnings: String = warnings.iter().map(|warning| format!("\nwarning: {warning}\n")).collect();
        eprint!("{}", banner(&hub, &config, &store, made_token) + &warnings);
    }

    let mut services = settings::services(store.clone())?;
    if is_json {
        services.asking.launch = Launch::Logged;
    } else if config.network.is_public() {
        // Nobody sits at this machine, and a caller must not start programs on it.
        services.asking.launch = Launch::Never;
    }
    hub.serve_announced(services, stopping).await;
    store.close().await;
    Ok(())
}

/// Says so if it is another hub that has the port.
fn explained(error: BindError, config: &Config) -> anyhow::Error {
    let BindError::PortTaken(port) = error else { return error.into() };
    let url = match config.host.as_str() {
        "0.0.0.0" | "::" => format!("http://127.0.0.1:{port}"),
        host if host.contains(':') && !host.starts_with('[') => format!("http://[{host}]:{port}"),
        host => format!("http://{host}:{port}"),
    };
    match hub_client::listener_at(&url) {
        Listener::Hub { .. } => anyhow!(
            "port {port} is already in use by a Loopback hub, whose dashboard is {url}/queue. For a second hub, \
             choose another with --port"
        ),
        Listener::Nothing | Listener::Other => error.into(),
    }
}

fn banner(hub: &BoundHub, config: &Config, store: &Store, made_token: Option<&str>) -> String {
    let PageAddress { base: url, query } = hub.page_address();
    let query = match (config.network.is_public(), &config.token) {
        (true, _) => "?token=… (a named token, or LOOPBACK_TOKEN)",
        (false, Some(_)) => "?token=… (the value of LOOPBACK_TOKEN)",
        (false, None) => &query,
    };
    let mut banner = format!(
        "Loopback {VERSION} is listening on {}\n\
         \x20 Dashboard  {url}/queue{query}\n\
         \x20 Widget     <script src=\"{url}/widget.js\" data-project=\"my-app\"></script>\n\
         \x20 MCP        {url}/mcp, or the command `loopback mcp`\n\
         \x20 Store      {}\n",
        hub.url(),
        store.location(),
    );
    if let Some(token) = made_token {
        banner += &format!(
            "\nOther machines can reach {}, so this hub needs a token. Set LOOPBACK_TOKEN to keep one across restarts.\n\
             \x20 Token      {token}\n",
            hub.address(),
        );
    }
    banner
}

/// What a public hub can run with, though hardly anybody means it.
async fn warnings(config: &Config, store: &Store) -> Vec<&'static str> {
    let Some(url) = &config.network.public_url else { return Vec::new() };
    let doubts = [
        (
            config.token.is_none() && store.tokens().await.is_ok_and(|tokens| tokens.is_empty()),
            "nobody can sign in yet. Run `loopback token create NAME --role admin` on this store; the hub needs no restart",
        ),
        (
            config.network.trusted_proxies.is_empty(),
            "with no --trusted-proxy, all who come through a proxy share one rate limit",
        ),
        (
            !url.is_https() && !url.0.is_local(),
            "the public URL is plain http, so tokens cross the network in the clear",
        ),
    ];
    doubts.into_iter().filter_map(|(holds, warning)| holds.then_some(warning)).collect()
}
