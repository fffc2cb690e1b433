//! Who may do what. Any page in the user's browser can reach a local port, so local does not mean trusted.
//!
//! Every request passes [`protect`], with its route's [`Access`]. No handler checks for itself:
//! it is given the hub as [`Admitted`], whose store holds it to the caller's role and projects.

mod caller;
mod cors;
mod dsn;
mod gate;
mod host;
mod rate;
mod revocation;
mod sign_in;
mod storm;
mod token;

use std::sync::Arc;

use axum::{
    extract::Request,
    http::{HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use loopback_core::{input::Invalid, replaying, vocabulary::Role};

use self::{caller::Caller, token::Credential};
pub(crate) use self::{
    dsn::Tracker,
    gate::{Admitted, Gate},
    host::HostNames,
    rate::RateLimit,
    storm::{Lane, Storm, Usage, too_many},
    token::Tokens,
};
use crate::{
    Hub, body,
    problem::{Problem, Result},
};

pub const SECRET_HEADER: &str = "Loopback-Secret";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Any origin, with no token. It tells nothing about the queue.
    Open,
    /// Any origin, with no token. The handler is given the report's provenance.
    Intake,
    /// Any origin, with no token, which may come as a DSN's key. The handler is given a [`Tracker`].
    Envelopes,
    /// No token and no other origin. The body is signed, and the handler is given an untrusted [`Tracker`].
    Webhook,
    /// Any origin, with no token, but with the secret of the item in the path. The handler is given a provenance.
    Reporter,
    /// Any origin, with no token. The handler shows only the items whose secrets it is sent.
    OwnPins,
    /// Any origin, and with no token unless the hub is public, for pins. The handler is given a [`Sight`].
    PinList,
    /// Any origin, with no token unless the hub is public, for the pins of one project.
    PinUpdates,
    /// The hub's own origin or none, with no token.
    Probe,
    /// The hub's own origin or none, and a token if the hub needs one. The handler is given a provenance.
    Trusted(Roles),
}

/// The least role that a named token needs on a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Roles {
    pub to_get: Role,
    pub otherwise: Role,
}

impl Access {
    pub const READ: Self = Self::trusted(Role::Read, Role::Read);
    pub const WRITE: Self = Self::trusted(Role::Write, Role::Write);
    pub const ADMIN: Self = Self::trusted(Role::Admin, Role::Admin);

    pub const fn trusted(to_get: Role, otherwise: Role) -> Self {
        Self::Trusted(Roles { to_get, otherwise })
    }

    /// The least role of a named token that may use this method.
    pub fn role(self, method: &Method) -> Role {
        let is_get = matches!(*method, Method::GET | Method::HEAD);
        match self {
            Self::Trusted(roles) if is_get => roles.to_get,
            Self::Trusted(roles) => roles.otherwise,
            Self::Reporter if is_get => Role::Read,
            Self::Intake | Self::Envelopes | Self::Webhook | Self::Reporter => Role::Write,
            Self::Open | Self::OwnPins | Self::PinList | Self::PinUpdates | Self::Probe => Role::Read,
        }
    }
}

/// How much of an item a caller may see.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Pins,
    Everything,
}

/// Refuses a request that was not addressed to this hub, and works out who sent it. Gives their token's name too.
pub async fn protect(
    hub: &Arc<Hub>,
    access: Access,
    request: Request,
    next: Next,
) -> (Option<String>, Response) {
    let (parts, body) = request.into_parts();
    let caller = match Caller::of(&parts, hub).await {
        Ok(caller) => caller,
        Err(problem) => return (None, problem.into_response()),
    };
    let name = caller.named_token().map(|token| token.name.clone());
    if let Some(redirect) = hub.tokens.sign_in(&parts, &caller.credential) {
        return (name, redirect);
    }
    // A laptop's dashboard would otherwise stay shut for as long as the cookie lasts.
    let is_stale = matches!(caller.credential, Credential::Revoked { is_in_cookie: true });
    let response = admit(hub, access, &caller, Request::from_parts(parts, body), next).await;
    let mut response = (is_stale.then(|| hub.tokens.sign_out()), response).into_response();
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    // A foreign page's <img> or <script> sends no Origin, and must get nothing from the answer.
    headers.entry(cors::RESOURCE_POLICY).or_insert(HeaderValue::from_static("same-origin"));
    (name, response)
}

async fn admit(
    hub: &Arc<Hub>,
    access: Access,
    caller: &Caller,
    mut request: Request,
    next: Next,
) -> Response {
    let is_cross_origin = !matches!(access, Access::Probe | Access::Trusted(_) | Access::Webhook);
    if is_cross_origin && request.method() == Method::OPTIONS {
        return cors::preflight(request.headers());
    }
    let user_agent = body::header_text(request.headers(), header::USER_AGENT).unwrap_or_default();
    if access != Access::Open && user_agent.ends_with(replaying::USER_AGENT_MARK) {
        let problem = Problem::new(StatusCode::FORBIDDEN, "a replay may not use Loopback itself");
        return cors::opened(([(replaying::REFUSAL_HEADER, "1")], problem).into_response());
    }
    let response = match check(hub, access, caller, &mut request).await {
        Ok(()) => next.run(request).await,
        Err(problem) if problem.is_unauthorised() && sign_in::is_wanted_by(&request) => sign_in::page(
            matches!(caller.credential, Credential::Revoked { .. })
                || body::query_pairs(request.uri()).contains_key("token"),
        ),
        Err(problem) => problem.into_response(),
    };
    if is_cross_origin { cors::opened(response) } else { response }
}

async fn check(hub: &Arc<Hub>, access: Access, caller: &Caller, request: &mut Request) -> Result<()> {
    if matches!(caller.credential, Credential::Revoked { .. })
        && !matches!(access, Access::Open | Access::Probe)
    {
        return Err(revoked());
    }
    let admitted = Admitted::new(hub, caller.named_token());
    admitted.store.grant().require(access.role(request.method())).map_err(loopback_store::Error::from)?;
    request.extensions_mut().insert(admitted);
    if hub.network.is_public() && matches!(access, Access::PinList | Access::PinUpdates) {
        require_sign_in(caller)?;
    }
    match access {
        Access::Open | Access::OwnPins => {}
        Access::Intake => admit_intake(hub, caller, request).await?,
        Access::Envelopes => {
            let tracker = Tracker::of(hub, caller, dsn::key_of(request)).await?;
            request.extensions_mut().insert(tracker);
        }
        Access::Webhook => {
            require_own_origin(caller)?;
            request.extensions_mut().insert(Tracker::of_webhook(hub, caller));
        }
        Access::Reporter => {
            let id = request.uri().path().split('/').nth(2).unwrap_or_default().to_owned();
            let secret = body::header_text(request.headers(), SECRET_HEADER).unwrap_or_default().to_owned();
            if !hub.gate.store.is_secret_of(id, secret).await? {
                return Err(Problem::new(StatusCode::FORBIDDEN, "this needs the report's own secret")
                    .hint(format!("Send the `secret` that /ingest gave, in the header {SECRET_HEADER}.")));
            }
            if request.method() == Method::POST {
                admit_intake(hub, caller, request).await?;
            } else {
                request.extensions_mut().insert(caller.provenance(&hub.gate.store).await?);
            }
        }
        Access::PinList => {
            let sight = sight_of_list(caller, &body::query_pairs(request.uri()))?;
            request.extensions_mut().insert(sight);
        }
        Access::PinUpdates if body::query_pairs(request.uri()).contains_key("project") => {}
        Access::PinUpdates if caller.is_foreign => return Err(project_required()),
        Access::PinUpdates => require_sign_in(caller)?,
        Access::Probe => require_own_origin(caller)?,
        Access::Trusted(_) => {
            require_own_origin(caller)?;
            require_sign_in(caller)?;
            request.extensions_mut().insert(caller.provenance(&hub.gate.store).await?);
        }
    }
    Ok(())
}

async fn admit_intake(hub: &Hub, caller: &Caller, request: &mut Request) -> Result<()> {
    let provenance = caller.provenance(&hub.gate.store).await?;
    if !provenance.trusted || !caller.is_signed_in {
        hub.intake_limit.count(caller.address, provenance.trusted)?;
    }
    request.extensions_mut().insert(provenance);
    Ok(())
}

fn sight_of_list(caller: &Caller, query: &serde_json::Map<String, serde_json::Value>) -> Result<Sight> {
    if caller.is_signed_in && !caller.is_foreign {
        return Ok(Sight::Everything);
    }
    // A search would tell what bodies and comments hold, a word at a time.
    let is_search = query.contains_key("q");
    if is_search || query.get("view").is_none_or(|view| view != "pins") {
        require_sign_in(caller)?;
    }
    if is_search {
        require_own_origin(caller)?;
    }
    if caller.is_foreign && !query.contains_key("project") {
        return Err(project_required());
    }
    Ok(Sight::Pins)
}

fn revoked() -> Problem {
    Problem::new(StatusCode::UNAUTHORIZED, "this token has been revoked, or is not one of this hub's")
        .hint("`loopback token list` shows the tokens, and `loopback token create` makes another.")
}

fn project_required() -> Problem {
    Invalid::field("project", "is required of a page on another origin: add ?project=SLUG").into()
}

fn require_own_origin(caller: &Caller) -> Result<()> {
    if caller.is_foreign {
        return Err(Problem::new(StatusCode::FORBIDDEN, "a page on another origin may not do this")
            .hint("Other origins can only file reports and list pins. Use the dashboard, or a client that sends no Origin."));
    }
    Ok(())
}

fn require_sign_in(caller: &Caller) -> Result<()> {
    if !caller.is_signed_in {
        return Err(Problem::new(
            StatusCode::UNAUTHORIZED,
            "this hub needs its token, which is missing or wrong",
        )
        .hint(
            "Send it as `Authorization: Bearer TOKEN`, or open /queue?token=TOKEN once. \
             It is one from `loopback token create`, LOOPBACK_TOKEN, or the one that the hub may have printed when it started.",
        ));
    }
    Ok(())
}
