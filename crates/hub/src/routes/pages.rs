//! What the hub serves about itself: its health, its description, the widget and the dashboard.

use std::{collections::BTreeMap, sync::Arc};

use axum::{
    Json,
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Redirect, Response},
};
use loopback_core::{VERSION, time::Timestamp};
use loopback_store::Error;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::{
    Admitted,
    assets::{self, Asset},
    body::{Ids, header_text, query_pairs},
    problem::{Problem, Result},
};

const DASHBOARD_PAGE: &str = "dashboard.html";

#[derive(Serialize, JsonSchema)]
pub struct Health {
    ok: bool,
    name: &'static str,
    version: &'static str,
}

pub async fn health() -> Json<Health> {
    Json(Health { ok: true, name: "loopback", version: VERSION })
}

#[derive(Serialize, JsonSchema)]
pub struct HubStatus {
    version: &'static str,
    /// The store's path, or its URL without the password. Left out for a token that has any limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    store: Option<String>,
    /// When a page last listed each project's pins, since the hub started.
    widgets: BTreeMap<String, Timestamp>,
}

pub async fn status(hub: Admitted) -> Json<HubStatus> {
    let (grant, mut widgets) = (hub.store.grant(), hub.widgets.seen().clone());
    widgets.retain(|project, _| grant.covers(project));
    let store = grant.is_unlimited().then(|| hub.store.location().to_string());
    Json(HubStatus { version: VERSION, store, widgets })
}

pub async fn openapi() -> Json<Value> {
    Json(crate::openapi::document())
}

/// A part that is asked for by version may be kept for good, so that a page can still file while the hub is down.
pub async fn widget(hub: Admitted, uri: Uri, headers: HeaderMap) -> Result<Response> {
    // These builds ask only for a visitor's own pins.
    let name = match uri.path() {
        "/widget.js" if hub.network.is_public() => "widget.public.js",
        "/widget.full.js" if hub.network.is_public() => "widget.full.public.js",
        path => path.trim_start_matches('/'),
    };
    let response = find(name)?.respond(&headers);
    let is_versioned = uri.path() != "/widget.js" && query_pairs(&uri).contains_key("v");
    let kept = is_versioned.then_some([(header::CACHE_CONTROL, "max-age=31536000, immutable")]);
    Ok((kept, response).into_response())
}

pub async fn design(headers: HeaderMap) -> Result<Response> {
    Ok(find("design.css")?.respond(&headers))
}

/// Items name each other and the widget by this hub's address, as the caller reached it.
pub async fn registry(hub: Admitted, Ids(file): Ids<String>, headers: HeaderMap) -> Result<Response> {
    let template = find(&format!("registry.{file}"))
        .map_err(|problem| problem.hint("/r/registry.json lists the items."))?;
    let is_plain =
        |host: &&str| host.chars().all(|letter| letter.is_ascii_alphanumeric() || ".-_:[]".contains(letter));
    let host = header_text(&headers, header::HOST).filter(is_plain).unwrap_or("127.0.0.1:7077");
    let address =
        hub.network.public_url.as_ref().map_or_else(|| format!("http://{host}"), ToString::to_string);
    let text = String::from_utf8_lossy(template.bytes()).replace("{{HUB}}", &address);
    Ok(([(header::CONTENT_TYPE, "application/json")], text).into_response())
}

pub async fn home() -> Redirect {
    Redirect::to("/queue")
}

pub async fn queue(headers: HeaderMap) -> Result<Response> {
    // Not every browser counts a WebSocket as 'self'.
    let host = header_text(&headers, header::HOST).filter(|host| !host.contains(['[', ';', ',']));
    let sockets = host.map(|host| format!(" ws://{host} wss://{host}")).unwrap_or_default();
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'{sockets}; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    );
    let guards = [(header::CONTENT_SECURITY_POLICY, policy), (header::REFERRER_POLICY, "same-origin".into())];
    Ok((guards, find(DASHBOARD_PAGE)?.respond(&headers)).into_response())
}

/// For an unknown id the page itself says so, and the status tells scripts.
pub async fn item(hub: Admitted, Ids(id): Ids<String>, mut headers: HeaderMap) -> Result<Response> {
    match hub.store.brief(id).await {
        Ok(_) => queue(headers).await,
        Err(Error::NoItem(_)) => {
            headers.remove(header::IF_NONE_MATCH);
            Ok((StatusCode::NOT_FOUND, [(header::CACHE_CONTROL, "no-store")], queue(headers).await?)
                .into_response())
        }
        Err(error) => Err(error.into()),
    }
}

pub async fn asset(Ids(name): Ids<String>, headers: HeaderMap) -> Result<Response> {
    // A page is served only with its policy.
    Ok(find(if name.ends_with(".html") { "" } else { &name })?.respond(&headers))
}

fn find(name: &str) -> Result<Arc<Asset>> {
    assets::find(name).ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, "there is no such file"))
}
