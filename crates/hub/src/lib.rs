//! The hub: Loopback over HTTP, for pages, scripts, people and agents.

mod assets;
mod body;
mod guard;
mod live;
mod metrics;
mod network;
mod observe;
mod openapi;
mod problem;
mod routes;
mod server;
mod socket;
mod tabs;
mod widgets;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
};

use loopback_ask::{Asker, Completer, Page, PageAddress};
use loopback_mcp::Server;
use loopback_store::Store;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::{
    guard::{Admitted, Gate, HostNames, RateLimit, Storm, Tokens},
    live::Live,
    metrics::Metrics,
    widgets::Widgets,
};
pub use crate::{
    network::{Network, ProxyRange, PublicUrl},
    openapi::document as openapi_document,
    routes::WebhookSecrets,
    tabs::Tabs,
};

pub const DEFAULT_HOST: &str = "127.0.0.1";
pub const DEFAULT_PORT: u16 = 7077;

/// What a hub serves.
#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub replay: loopback_replay::Settings,
    pub asking: loopback_ask::Settings,
    pub webhooks: WebhookSecrets,
}

#[derive(Clone)]
pub struct Config {
    pub host: String,
    pub port: u16,
    /// Names beyond this machine's own by which the hub may be reached.
    pub allowed_hosts: Vec<String>,
    /// Required of callers on any bind. A bind wider than loopback makes one if none is given, unless it is public.
    pub token: Option<String>,
    pub network: Network,
}

#[derive(Debug, thiserror::Error)]
pub enum BindError {
    #[error("port {0} is already in use. If a hub is not running there already, choose another with --port")]
    PortTaken(u16),
    #[error("cannot listen on {host} port {port}: {cause}")]
    Other { host: String, port: u16, cause: io::Error },
}

/// A hub that has its port, and is not yet serving. Binding comes first so that a failure leaves no store behind.
pub struct BoundHub {
    listener: TcpListener,
    address: SocketAddr,
    names: HostNames,
    network: Network,
    token: Option<String>,
    is_token_chosen: bool,
    tabs: Tabs,
}

/// What the routes share. They reach the store only as [`Admitted`].
struct Hub {
    gate: Gate,
    names: HostNames,
    network: Network,
    tokens: Tokens,
    intake_limit: RateLimit,
    storm: Storm,
    webhooks: WebhookSecrets,
    live: Live,
    widgets: Widgets,
    completer: Completer,
    tabs: Tabs,
    mcp: routes::McpService,
    metrics: Metrics,
    /// Fires when the hub is told to stop, which it does once it has drained.
    draining: CancellationToken,
}

impl Hub {
    fn new(
        bound: &BoundHub,
        services: Services,
        draining: CancellationToken,
        stopping: CancellationToken,
    ) -> Self {
        let Services { store, replay, asking, webhooks } = services;
        let asker = Asker::new(store.clone(), asking, Page::At(bound.page_address()));
        let mcp =
            routes::mcp_service(Server::for_http(store.clone(), replay, asker.clone(), stopping.clone()));
        Self {
            gate: Gate::new(&store, &asker, &bound.network, stopping),
            names: bound.names.clone(),
            network: bound.network.clone(),
            tokens: Tokens::new(bound.token(), bound.address.port(), &bound.network),
            completer: Completer::default(),
            tabs: bound.tabs(),
            intake_limit: RateLimit::default(),
            live: Live::new(store),
            storm: Storm::default(),
            webhooks,
            widgets: Widgets::default(),
            mcp,
            metrics: Metrics::default(),
            draining,
        }
    }

    #[cfg(test)]
    async fn for_tests(store: &Store) -> Self {
        let bound = BoundHub::bind(Config::local(0)).await.unwrap();
        let services = Services {
            store: store.clone(),
            replay: Default::default(),
            asking: Default::default(),
            webhooks: Default::default(),
        };
        Self::new(&bound, services, Default::default(), Default::default())
    }
}

impl Config {
    /// For this machine alone, with no token.
    pub fn local(port: u16) -> Self {
        Self {
            host: DEFAULT_HOST.into(),
            port,
            allowed_hosts: Vec::new(),
            token: None,
            network: Network::default(),
        }
    }
}

impl BoundHub {
    pub async fn bind(config: Config) -> Result<Self, BindError> {
        let Config { host, port, mut allowed_hosts, token, network } = config;
        let failed = |cause: io::Error| match cause.kind() {
            io::ErrorKind::AddrInUse => BindError::PortTaken(port),
            _ => BindError::Other { host: host.clone(), port, cause },
        };
        let listener = TcpListener::bind((host.trim_matches(['[', ']']), port)).await.map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        // Each hub behind a balancer would make a different one.
        let makes_token = !address.ip().to_canonical().is_loopback() && !network.is_public();
        allowed_hosts.push(host);
        allowed_hosts.extend(network.public_url.iter().map(|url| url.0.host().to_owned()));
        Ok(Self {
            listener,
            address,
            names: HostNames::new(allowed_hosts),
            is_token_chosen: token.is_some(),
            tabs: Tabs::default(),
            token: token.or_else(|| makes_token.then(Tokens::generate)),
            network,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where this machine reaches the hub.
    pub fn url(&self) -> String {
        let ip = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
    }

    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    /// Its query signs a browser in, unless the user chose the token. That one is never repeated into a log or a file.
    pub fn page_address(&self) -> PageAddress {
        let query = self.token().filter(|_| !self.is_token_chosen).map(|token| format!("?token={token}"));
        let base = self.network.public_url.as_ref().map_or_else(|| self.url(), ToString::to_string);
        PageAddress { base, query: query.unwrap_or_default() }
    }

    pub fn tabs(&self) -> Tabs {
        self.tabs.clone()
    }

    /// Serves as the store's hub, to which other processes send their questions.
    pub async fn serve_announced(self, services: Services, stopping: CancellationToken) {
        let announced = services.store.announce_hub(self.page_address().written()).await;
        let _presence =
            announced.inspect_err(|error| tracing::warn!("agents will not find this hub: {error}"));
        services.store.remove_old_ask_files().await;
        self.serve(services, stopping).await;
    }

    /// Serves until `stopping` fires, and then finishes the requests in flight.
    pub async fn serve(self, services: Services, stopping: CancellationToken) {
        if let Err(error) = services.store.settle_interrupted_files().await {
            tracing::warn!("could not clear away interrupted uploads: {error}");
        }
        let (drained, drain) = (CancellationToken::new(), self.network.drain);
        let hub = Hub::new(&self, services, stopping.clone(), drained.clone());
        let draining = async {
            stopping.cancelled().await;
            tokio::time::sleep(drain).await;
            drained.cancel();
        };
        tokio::join!(server::run(self.listener, routes::router(Arc::new(hub)), drained.clone()), draining);
    }
}
