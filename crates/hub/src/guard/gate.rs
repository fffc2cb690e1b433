//! The only way from a handler to the store. What comes through is already held to the caller's grant.

use std::{ops::Deref, sync::Arc};

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
};
use loopback_ask::Asker;
use loopback_core::access::Grant;
use loopback_store::{NamedToken, Store};
use tokio_util::sync::CancellationToken;

use super::revocation::Revocations;
use crate::{Hub, Network, problem::Problem};

pub struct Gate {
    pub(super) store: Store,
    asker: Asker,
    stopping: CancellationToken,
    revocations: Revocations,
}

/// The hub, as the sender of one request may use it.
#[derive(Clone)]
pub(crate) struct Admitted {
    hub: Arc<Hub>,
    pub store: Store,
    pub asker: Asker,
    /// Fires when the hub stops, or the caller's token is revoked.
    pub stopping: CancellationToken,
}

impl Gate {
    pub fn new(store: &Store, asker: &Asker, network: &Network, stopping: CancellationToken) -> Self {
        let store = store.within(Grant { owns_machine: !network.is_public(), ..Grant::OWNER });
        let revocations = Revocations::new(store.clone(), stopping.clone());
        Self { asker: asker.through(store.clone()), store, stopping, revocations }
    }
}

impl Admitted {
    pub(super) fn new(hub: &Arc<Hub>, token: Option<&NamedToken>) -> Self {
        let gate = &hub.gate;
        let (store, stopping) = match token {
            Some(token) => (gate.store.within(token.grant()), gate.revocations.end_of(token)),
            None => (gate.store.clone(), gate.stopping.clone()),
        };
        Self { hub: Arc::clone(hub), asker: gate.asker.through(store.clone()), store, stopping }
    }
}

impl Deref for Admitted {
    type Target = Hub;

    fn deref(&self) -> &Hub {
        &self.hub
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Admitted {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let unguarded = || Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "the request passed no guard");
        parts.extensions.remove().ok_or_else(unguarded)
    }
}
