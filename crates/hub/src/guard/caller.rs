//! What can be known about a request's sender.

use std::net::IpAddr;

use axum::http::{HeaderMap, header, request::Parts};
use loopback_core::trust::{Origin, Provenance};
use loopback_store::{NamedToken, OriginList, Store};

use super::{host, token::Credential};
use crate::{Hub, body::header_text, problem::Result};

#[derive(Debug, Clone)]
pub struct Caller {
    pub address: IpAddr,
    /// Whether a page on an origin other than the hub's own sent it.
    pub is_foreign: bool,
    /// Whether it has a token, or the hub needs none.
    pub is_signed_in: bool,
    pub credential: Credential,
    pub(super) has_token: bool,
    /// Whether a program on this machine sent it, and not on behalf of someone else.
    is_on_this_machine: bool,
    page: Page,
}

#[derive(Debug, Clone)]
enum Page {
    None,
    /// A sandboxed frame or a local file, which any site can pose as.
    Anonymous,
    At(Origin),
}

impl Caller {
    pub async fn of(request: &Parts, hub: &Hub) -> Result<Self> {
        let headers = &request.headers;
        let host = hub.names.check(header_text(headers, header::HOST).unwrap_or_default())?;
        let page = match headers.get(header::ORIGIN) {
            None => Page::None,
            Some(origin) => {
                origin.to_str().ok().and_then(|text| text.parse().ok()).map_or(Page::Anonymous, Page::At)
            }
        };
        let is_foreign = match &page {
            Page::None => false,
            Page::Anonymous => true,
            Page::At(origin) => match &hub.network.public_url {
                // A proxy may have rewritten `Host`, which would not tell http from https in any case.
                Some(public) if origin.host() == public.0.host() => *origin != public.0,
                _ => !host::is_own_origin(origin, &host),
            },
        };
        let credential = hub.tokens.identify(request, is_foreign, &hub.gate.store).await?;
        let has_token = matches!(credential, Credential::Own | Credential::Named(_));
        let address = hub.network.client_address(request);
        Ok(Self {
            address,
            is_foreign,
            is_signed_in: has_token || !hub.tokens.is_required,
            credential,
            has_token,
            // A proxy that adds no header would make everybody a program on this machine.
            is_on_this_machine: address.is_loopback() && !is_forwarded(headers) && !hub.network.is_public(),
            page,
        })
    }

    pub fn named_token(&self) -> Option<&NamedToken> {
        if let Credential::Named(token) = &self.credential { Some(token) } else { None }
    }

    /// Only a browser on this machine is known to tell the truth in `Origin`. From elsewhere it is not even kept.
    pub async fn provenance(&self, store: &Store) -> Result<Provenance> {
        if !self.is_on_this_machine {
            return Ok(Provenance { trusted: self.has_token, origin: None });
        }
        Ok(match &self.page {
            Page::None => Provenance::USER,
            Page::Anonymous => Provenance { trusted: self.has_token, origin: None },
            Page::At(origin) => Provenance {
                trusted: self.has_token
                    || origin.is_local()
                    || store.is_origin_allowed(OriginList::Reports, origin.clone()).await?,
                origin: Some(origin.to_string()),
            },
        })
    }
}

fn is_forwarded(headers: &HeaderMap) -> bool {
    const MARKS: &[&str] =
        &["forwarded", "via", "x-real-ip", "x-client-ip", "cf-connecting-ip", "true-client-ip"];
    headers
        .keys()
        .map(|name| name.as_str())
        .any(|name| name.starts_with("x-forwarded") || MARKS.contains(&name))
}

#[cfg(test)]
mod tests {
    use std::net::SocketAddr;

    use axum::{extract::ConnectInfo, http::Request};

    use super::*;

    // A test's sockets are all on loopback, so here the peer's address is given instead.
    #[tokio::test]
    async fn an_origin_from_another_machine_counts_for_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("store.db"), Default::default()).unwrap();
        store.allow_origin(OriginList::Reports, "https://allowed.example".parse().unwrap()).await.unwrap();
        let hub = Hub::for_tests(&store).await;
        for (peer, is_trusted) in
            [("192.0.2.1:9", false), ("[2001:db8::1]:9", false), ("[::ffff:127.0.0.1]:9", true)]
        {
            for origin in [None, Some("http://localhost:5173"), Some("https://allowed.example")] {
                let request = Request::builder().header("host", "localhost");
                let request =
                    origin.iter().fold(request, |request, origin| request.header("origin", *origin));
                let request = request.extension(ConnectInfo(peer.parse::<SocketAddr>().unwrap()));
                let caller = Caller::of(&request.body(()).unwrap().into_parts().0, &hub).await.unwrap();
                assert_eq!(caller.provenance(&store).await.unwrap().trusted, is_trusted, "{peer} {origin:?}");
            }
        }
    }
}
