//! The relay's paths. Each socket's handler starts from a [`Pass`], which only the gate makes.

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Json, Router,
    extract::{ConnectInfo, FromRequestParts, Path, State, WebSocketUpgrade},
    http::{HeaderValue, StatusCode, header, request::Parts},
    middleware::map_response_with_state,
    response::{IntoResponse, Response},
    routing::get,
};
use loopback_core::VERSION;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::json;

use super::{Relay, downloads, gate::Pass, hosts::DeviceEnd, link, setup_page, splice};
use crate::{
    Fault, Fingerprint, Result, channel,
    token::Kind,
    wire::{FAULT_HEADER, HEARTBEAT_HEADER},
};

const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');

type Shared = State<Arc<Relay>>;

pub fn router(relay: Arc<Relay>) -> Router {
    Router::new()
        .route("/", get(setup_page::show))
        .route("/healthz", get(async || Json(json!({ "ok": true, "version": VERSION }))))
        .route("/download", get(downloads::index))
        .route("/download/", get(downloads::index))
        .route("/download/{name}", get(downloads::file))
        .route("/enroll/{name}", get(enroll))
        .route("/device/{name}", get(device))
        .route("/session/{name}/{id}", get(session))
        .route("/hosts", get(hosts))
        .route("/connect/{name}", get(connect))
        .fallback(async || {
            Fault::new("ENOENT", "this Loopback relay has no such path. Its first page explains set-up")
        })
        .layer(map_response_with_state(Arc::clone(&relay), add_headers))
        .with_state(relay)
}

async fn add_headers(State(relay): Shared, mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(HEARTBEAT_HEADER, u32::try_from(relay.heartbeat.as_millis()).unwrap_or(u32::MAX).into());
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

async fn enroll(
    State(relay): Shared,
    Path(name): Path<String>,
    caller: Caller,
    upgrade: Upgrade,
) -> Result<Response> {
    let pass = caller.device(&relay, Kind::Provisioning, &name.parse()?)?;
    let (token, _) = relay.gate.renew(&pass)?;
    tracing::info!("{} enrolled from {}", pass.name, caller.peer);
    Ok(small(upgrade)?.on_upgrade(async move |mut socket| link::part(&mut socket, &token).await))
}

async fn device(
    State(relay): Shared,
    Path(name): Path<String>,
    caller: Caller,
    upgrade: Upgrade,
) -> Result<Response> {
    let name = name.parse()?;
    let pass = caller.device(&relay, Kind::Device, &name)?;
    tracing::info!("{name} connected from {}", caller.peer);
    Ok(small(upgrade)?.on_upgrade(move |socket| link::serve(relay, socket, name, pass)))
}

async fn session(
    State(relay): Shared,
    Path((name, id)): Path<(String, String)>,
    caller: Caller,
    upgrade: Upgrade,
) -> Result<Response> {
    let name = name.parse()?;
    let pass = caller.device(&relay, Kind::Device, &name)?;
    let (upgrade, operator) = (large(upgrade)?, relay.hosts.accept(name, id)?);
    Ok(upgrade.on_upgrade(async move |socket| drop(operator.send(DeviceEnd { socket, pass }))))
}

async fn hosts(State(relay): Shared, caller: Caller, upgrade: Upgrade) -> Result<Response> {
    let hosts = relay.hosts.list(&caller.operator(&relay).await?);
    Ok(small(upgrade)?.on_upgrade(async move |mut socket| {
        // Not as a last word, which a long list on a slow line would outlast.
        if let Ok(list) = serde_json::to_string(&hosts) {
            let _ = tokio::time::timeout(std::time::Duration::from_secs(60), socket.send(list.into())).await;
        }
    }))
}

async fn connect(
    State(relay): Shared,
    Path(name): Path<String>,
    caller: Caller,
    upgrade: Upgrade,
) -> Result<Response> {
    let pass = caller.operator(&relay).await?;
    let (name, upgrade) = (name.parse()?, large(upgrade)?);
    let (device, place) = relay.hosts.open(&name, &pass).await?;
    tracing::info!("{} opened a session on {name} from {}", pass.name, caller.peer);
    Ok(upgrade.on_upgrade(async move |socket| {
        splice::join(&relay, socket, pass, device).await;
        drop(place);
    }))
}

/// Checked after the token, so that a stranger learns nothing but that it needs one.
type Upgrade = Result<WebSocketUpgrade, axum::extract::ws::rejection::WebSocketUpgradeRejection>;

fn small(upgrade: Upgrade) -> Result<WebSocketUpgrade> {
    sized(upgrade, link::READ_BUFFER_BYTES, link::MAX_MESSAGE_BYTES)
}

fn large(upgrade: Upgrade) -> Result<WebSocketUpgrade> {
    sized(upgrade, channel::READ_BUFFER_BYTES, channel::MAX_MESSAGE_BYTES)
}

fn sized(upgrade: Upgrade, buffer: usize, limit: usize) -> Result<WebSocketUpgrade> {
    let cause = "this path takes a WebSocket. A proxy in front of the relay must pass the Upgrade header on";
    let upgrade = upgrade.map_err(|_| Fault::new("EPROTO", cause))?;
    Ok(upgrade.read_buffer_size(buffer).max_message_size(limit).max_frame_size(limit))
}

/// A browser's WebSocket cannot send this header, so no web page can use a relay.
struct Caller {
    token: String,
    peer: SocketAddr,
}

impl Caller {
    fn device(&self, relay: &Relay, kind: Kind, name: &Fingerprint) -> Result<Pass> {
        relay.gate.admit_device(&self.token, kind, name).inspect_err(|fault| self.log(fault))
    }

    async fn operator(&self, relay: &Relay) -> Result<Pass> {
        relay.gate.admit_operator(&self.token).await.inspect_err(|fault| self.log(fault))
    }

    fn log(&self, fault: &Fault) {
        tracing::info!("refused {}: {}", self.peer, fault.message);
    }
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let given =
            parts.headers.get(header::AUTHORIZATION).and_then(|given| given.to_str().ok()?.split_once(' '));
        let token =
            given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
        let caller = token.zip(parts.extensions.get::<ConnectInfo<SocketAddr>>());
        let caller = caller.map(|(token, ConnectInfo(peer))| Self { token: token.into(), peer: *peer });
        caller.ok_or_else(|| Fault::new("EAUTH", "no token was given. Send one as `Authorization: Bearer`"))
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let status = match self.code.as_str() {
            "EAUTH" => StatusCode::UNAUTHORIZED,
            "EACCES" => StatusCode::FORBIDDEN,
            "ENOENT" | "ENOCLIENT" => StatusCode::NOT_FOUND,
            "EINVAL" | "EPROTO" => StatusCode::BAD_REQUEST,
            // Not 5xx, which proxies retry and replace with pages of their own.
            "ETIMEDOUT" | "EBUSY" | "EISSUER" => StatusCode::CONFLICT,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let encoded = utf8_percent_encode(&json!(self).to_string(), ESCAPED).to_string();
        (status, [(FAULT_HEADER, encoded)], format!("Error: {self}\n")).into_response()
    }
}
