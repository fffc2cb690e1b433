//! Who sent an envelope. An SDK cannot set a header, so the key of its DSN stands for the token.

use std::sync::Arc;

use axum::extract::Request;
use loopback_core::trust::Provenance;
use loopback_store::Store;

use super::{Admitted, caller::Caller, revoked, token::Credential};
use crate::{
    Hub,
    body::{header_text, query_pairs},
    problem::Result,
};

#[derive(Clone)]
pub struct Tracker {
    caller: Caller,
    pub provenance: Provenance,
    /// Held to the role and projects of the token, wherever that came.
    pub store: Store,
}

impl Tracker {
    pub async fn of(hub: &Arc<Hub>, caller: &Caller, key: Option<String>) -> Result<Self> {
        let mut caller = caller.clone();
        match hub.tokens.identify_key(&key.unwrap_or_default(), &hub.gate.store).await? {
            Credential::None => {}
            Credential::Revoked { .. } => return Err(revoked()),
            credential => (caller.credential, caller.has_token) = (credential, true),
        }
        let store = Admitted::new(hub, caller.named_token()).store;
        Ok(Self { provenance: caller.provenance(&hub.gate.store).await?, caller, store })
    }

    /// A webhook's words come from the public, whoever delivers them.
    pub fn of_webhook(hub: &Arc<Hub>, caller: &Caller) -> Self {
        let store = Admitted::new(hub, caller.named_token()).store;
        Self { caller: caller.clone(), provenance: Provenance { trusted: false, origin: None }, store }
    }

    /// Judges the sender again by the DSN in its envelope's header, which is where a tunnel leaves it.
    pub async fn with_dsn(self, hub: &Arc<Hub>, dsn: Option<&str>) -> Result<Self> {
        let key = dsn
            .and_then(|dsn| Some(dsn.split_once("://")?.1.split_once('@')?.0.split(':').next()?.to_owned()));
        if key.is_none() { Ok(self) } else { Self::of(hub, &self.caller, key).await }
    }

    pub fn allowance(&self) -> super::storm::Account {
        (super::rate::subscriber(self.caller.address), self.provenance.trusted)
    }
}

/// From `X-Sentry-Auth: Sentry sentry_key=KEY, …`, or from the query, as a browser sends it.
pub fn key_of(request: &Request) -> Option<String> {
    let header = header_text(request.headers(), "x-sentry-auth").unwrap_or_default();
    let in_header = header.split([',', ' ']).find_map(|part| part.strip_prefix("sentry_key="));
    in_header.map(Into::into).or_else(|| Some(query_pairs(request.uri()).get("sentry_key")?.as_str()?.into()))
}
