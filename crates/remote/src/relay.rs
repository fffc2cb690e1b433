//! The relay: lets devices and operators in, and joins them. It keeps nothing on disk.

mod deny;
mod downloads;
mod gate;
mod hosts;
mod link;
mod routes;
mod server;
mod setup_page;
mod splice;

use std::{net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use loopback_signin::Issuer;
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use self::{deny::DenyFile, downloads::Downloads, gate::Gate, hosts::Hosts};
use crate::{Fault, RelayUrl, Result, tls, token::Secret};

pub(crate) use self::hosts::REPLACED;

pub const DEFAULT_PORT: u16 = 7078;

pub struct Config {
    pub host: String,
    pub port: u16,
    pub secret: Secret,
    pub issuer: Option<Issuer>,
    pub deny: Option<PathBuf>,
    pub downloads: Option<PathBuf>,
    /// A certificate chain and its key.
    pub tls: Option<(PathBuf, PathBuf)>,
    /// Where a proxy puts it, if the `Host` header does not tell.
    pub public_url: Option<RelayUrl>,
    pub heartbeat: Duration,
    pub device_token_life: Duration,
}

pub struct BoundRelay {
    listener: TcpListener,
    address: SocketAddr,
    tls: Option<TlsAcceptor>,
    deny: DenyFile,
    relay: Relay,
}

struct Relay {
    gate: Gate,
    hosts: Hosts,
    downloads: Option<Downloads>,
    issuer: Option<Issuer>,
    public_url: Option<RelayUrl>,
    has_tls: bool,
    heartbeat: Duration,
}

impl BoundRelay {
    pub async fn bind(config: Config) -> Result<Self> {
        let Config { host, port, secret, issuer, public_url, heartbeat, device_token_life, .. } = config;
        let tls = config.tls.map(|(certificate, key)| tls::acceptor(&certificate, &key)).transpose()?;
        let deny = DenyFile::open(config.deny)?;
        let relay = Relay {
            gate: Gate::new(secret, issuer.clone(), deny.subscribe(), device_token_life),
            hosts: Hosts::new(heartbeat),
            downloads: config.downloads.map(Downloads::open).transpose()?,
            has_tls: tls.is_some(),
            issuer,
            public_url,
            heartbeat,
        };
        let failed = |error| Fault::new("EIO", format!("cannot listen on {host}, port {port}: {error}"));
        let listener = TcpListener::bind((host.trim_matches(['[', ']']), port)).await.map_err(failed)?;
        Ok(Self { address: listener.local_addr().map_err(failed)?, listener, tls, deny, relay })
    }

    pub fn url(&self) -> String {
        format!("{}://{}", if self.tls.is_some() { "wss" } else { "ws" }, self.address)
    }

    /// Whether other machines can reach it in plain text.
    pub fn is_exposed(&self) -> bool {
        self.tls.is_none() && !self.address.ip().is_loopback()
    }

    /// Nothing needs finishing when it stops: devices dial again, and calls in flight are reported as cut off.
    pub async fn serve(self, stopping: CancellationToken) {
        let router = routes::router(Arc::new(self.relay));
        tokio::select! {
            () = server::run(self.listener, self.tls, router) => {}
            () = self.deny.follow() => {}
            () = stopping.cancelled() => {}
        }
    }
}
