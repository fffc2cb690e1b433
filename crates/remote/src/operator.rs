//! The operator's client: chooses a host, and calls it through the relay.

mod exchange;
mod identity;
mod sign_in;
mod transfer;

use std::{path::PathBuf, sync::Mutex, time::Duration};

use futures_util::StreamExt;
use loopback_core::{sync::lock, text::quoted};
use serde::de::DeserializeOwned;
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::{Message, protocol::WebSocketConfig};
use tokio_util::sync::CancellationToken;

use self::exchange::{Break, Chunks, Session};
pub use self::{identity::Identity, sign_in::SignIn, transfer::Saved};
use crate::{
    Fault, Fingerprint, RelayUrl, Result,
    channel::Channel,
    wire::{Host, Presence, Request},
};

/// A device is back within two seconds of a break, so a call in that gap waits for it.
const RETURN_PATIENCE: Duration = Duration::from_secs(3);
const RETURN_INTERVAL: Duration = Duration::from_millis(200);
const LIST_PATIENCE: Duration = Duration::from_secs(30);
const MAX_SPARE_SESSIONS: usize = 4;
const NAMED_HOSTS: usize = 20;

pub struct Operator {
    /// A bridge with no sound address still starts, and tells the agent why each call fails.
    relay: Result<RelayUrl>,
    pub identity: Identity,
    downloads: PathBuf,
    attached: Mutex<Option<Fingerprint>>,
    spare: Mutex<Vec<Session>>,
}

impl Operator {
    pub fn new(
        relay: Result<RelayUrl>,
        identity: Identity,
        host: Option<Fingerprint>,
        downloads: PathBuf,
    ) -> Self {
        Self { relay, identity, downloads, attached: host.into(), spare: Mutex::default() }
    }

    pub fn attached(&self) -> Option<Fingerprint> {
        lock(&self.attached).clone()
    }

    pub async fn hosts(&self) -> Result<Vec<Host>> {
        let (relay, token) = (self.relay.clone()?, self.identity.token().await?);
        let mut dialled = relay.dial("hosts", &token, WebSocketConfig::default()).await?;
        match tokio::time::timeout(LIST_PATIENCE, dialled.socket.next()).await {
            Ok(Some(Ok(Message::Text(list)))) => Ok(serde_json::from_str(&list)?),
            _ => Err(Fault::new("ERELAY", format!("the relay at {relay} did not send its list"))),
        }
    }

    /// By its fingerprint alone. A host name is only the device's own word, and could be another's.
    pub async fn attach(&self, name: &str) -> Result<Host> {
        let hosts = self.hosts().await?;
        let Some(host) = hosts.iter().find(|host| host.host.as_str() == name.trim()) else {
            let name = quoted(name);
            return Err(Fault::new("ENOCLIENT", format!("there is no host {name}. {}", choices(&hosts))));
        };
        *lock(&self.attached) = Some(host.host.clone());
        Ok(host.clone())
    }

    /// The attached host. A lone one is attached by itself, and then stays so, whichever others come and go.
    pub async fn host(&self) -> Result<Fingerprint> {
        if let Some(attached) = self.attached() {
            return Ok(attached);
        }
        let mut hosts = self.hosts().await?;
        let known = choices(&hosts);
        hosts.retain(|host| host.status != Presence::Offline);
        match hosts.as_slice() {
            [lone] => Ok(lock(&self.attached).get_or_insert_with(|| lone.host.clone()).clone()),
            [] => Err(Fault::new("ENOCLIENT", format!("no host is connected. {known}"))),
            _ => Err(Fault::new(
                "EAMBIGUOUS",
                format!("several hosts are connected: choose one with remote_use. {known}"),
            )),
        }
    }

    pub async fn call<T: DeserializeOwned>(
        &self,
        host: &Fingerprint,
        request: &Request,
        cancel: &CancellationToken,
    ) -> Result<T> {
        self.call_with_chunks(host, request, Chunks::default(), cancel).await
    }

    async fn call_with_chunks<T: DeserializeOwned>(
        &self,
        host: &Fingerprint,
        request: &Request,
        mut chunks: Chunks,
        cancel: &CancellationToken,
    ) -> Result<T> {
        let mut may_repeat = request.is_read_only();
        loop {
            let session = cancel.run_until_cancelled(self.session(host)).await;
            let mut session = session
                .ok_or_else(|| Fault::new("ECANCELED", "the call was stopped before it was sent"))??;
            match session.exchange(request, &self.identity, &mut chunks, cancel).await {
                Ok(outcome) => {
                    self.keep(session);
                    return Ok(serde_json::from_value(outcome?)?);
                }
                Err(Break::Lost) if may_repeat && !chunks.have_begun => may_repeat = false,
                Err(broken) => return Err(broken.into_fault(host, request)),
            }
        }
    }

    /// Nothing has been sent yet, so trying again is safe.
    async fn session(&self, host: &Fingerprint) -> Result<Session> {
        let (relay, token) = (self.relay.as_ref().map_err(Fault::clone)?, self.identity.token().await?);
        if let Some(spare) = self.take_spare(host, &token) {
            return Ok(spare);
        }
        let deadline = Instant::now() + RETURN_PATIENCE;
        loop {
            tracing::debug!("opening a session on {host} through {relay}");
            match relay.dial(&format!("connect/{host}"), &token, Channel::config()).await {
                Ok(dialled) => return Ok(Session::new(dialled, host.clone(), token)),
                Err(fault)
                    if ["ENOCLIENT", "ERELAY", "EBUSY"].contains(&fault.code.as_str())
                        && Instant::now() < deadline =>
                {
                    tracing::debug!("{fault}");
                    tokio::time::sleep(RETURN_INTERVAL).await;
                }
                Err(fault) => return Err(fault),
            }
        }
    }

    fn take_spare(&self, host: &Fingerprint, token: &str) -> Option<Session> {
        let mut spare = lock(&self.spare);
        std::iter::from_fn(|| spare.pop())
            .find_map(|mut session| session.serves(host, token).then_some(session))
    }

    fn keep(&self, session: Session) {
        let mut spare = lock(&self.spare);
        if spare.len() < MAX_SPARE_SESSIONS {
            spare.push(session);
        }
    }
}

fn choices(hosts: &[Host]) -> String {
    let named: Vec<String> =
        hosts.iter().take(NAMED_HOSTS).map(|host| format!("{} ({})", host.host, host.status)).collect();
    match hosts.len() {
        0 => "The relay knows none that you may reach. A machine joins with `loopback remote agent`".into(),
        1..=NAMED_HOSTS => format!("The hosts are: {}", named.join(", ")),
        count => format!(
            "The hosts are: {}, and {} more in remote_list_hosts",
            named.join(", "),
            count - NAMED_HOSTS
        ),
    }
}
