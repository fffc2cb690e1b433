//! What the hub serves about itself: its health, its description, the widget and the dashboard.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Redirect, Response},
};
use loopback_core::VERSION;
use loopback_store::Error;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::{
    Hub, assets,
    body::{Ids, header_text},
    problem::{Problem, Result},
};

#[derive(Serialize, JsonSchema)]
pub struct Health {
    ok: bool,
    name: &'static str,
    version: &'static str,
}

pub async fn health() -> Json<Health> {
    Json(Health { ok: true, name: "loopback", version: VERSION })
}

pub async fn openapi() -> Json<Value> {
    Json(crate::openapi::document())
}

pub async fn widget(headers: HeaderMap) -> Response {
    assets::WIDGET.respond(&headers)
}

pub async fn home() -> Redirect {
    Redirect::to("/queue")
}

pub async fn queue(headers: HeaderMap) -> Response {
    // Not every browser counts a WebSocket as 'self'.
    let host = header_text(&headers, header::HOST).filter(|host| !host.contains(['[', ';', ',']));
    let sockets = host.map(|host| format!(" ws://{host} wss://{host}")).unwrap_or_default();
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'{sockets}; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    );
    let guards = [(header::CONTENT_SECURITY_POLICY, policy), (header::REFERRER_POLICY, "same-origin".into())];
    (guards, assets::DASHBOARD_PAGE.respond(&headers)).into_response()
}

/// For an unknown id the page itself says so, and the status tells scripts.
pub async fn item(
    State(hub): State<Arc<Hub>>,
    Ids(id): Ids<String>,
    mut headers: HeaderMap,
) -> Result<Response> {
    match hub.store.ensure_exists(id).await {
        Ok(()) => Ok(queue(headers).await),
        Err(Error::NoItem(_)) => {
            headers.remove(header::IF_NONE_MATCH);
            Ok((StatusCode::NOT_FOUND, [(header::CACHE_CONTROL, "no-store")], queue(headers).await)
                .into_response())
        }
        Err(error) => Err(error.into()),
    }
}

pub async fn asset(Ids(name): Ids<String>, headers: HeaderMap) -> Result<Response> {
    let found = assets::DASHBOARD_FILES.iter().find(|asset| asset.name == name);
    Ok(found
        .ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, "the dashboard has no such file"))?
        .respond(&headers))
}
