//! MCP over HTTP.

use std::sync::Arc;

use axum::{
    Json,
    body::Body,
    extract::Request,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use loopback_core::{
    input::Invalid,
    json::{self, JsonError},
};
use loopback_mcp::{MAX_MESSAGE_BYTES, Permit, Server, ToolSet};
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
};
use serde::de::IgnoredAny;

use crate::{Admitted, body, problem::Result};

const PARSE_ERROR: i32 = -32700;

pub type McpService = StreamableHttpService<Server, NeverSessionManager>;

pub fn service(server: Server) -> McpService {
    // The hub's own guards have checked the host and the origin by now.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(MAX_MESSAGE_BYTES)
        .disable_allowed_hosts();
    StreamableHttpService::new(move || Ok(server.clone()), Arc::default(), config)
}

pub async fn exchange(hub: Admitted, request: Request) -> Result<Response> {
    let (mut parts, body) = request.into_parts();
    if let Some(sets) = body::query_pairs(&parts.uri).get("tools").and_then(|sets| sets.as_str()) {
        let sets = sets.split(',').map(str::parse).collect::<Result<Vec<ToolSet>, _>>();
        let sets = sets.map_err(|reason| Invalid::field("tools", format!("cannot be read: {reason}")))?;
        if sets.contains(&ToolSet::Remote) {
            let reason = "cannot hold remote, which acts under one person's sign-in: run `loopback mcp --tools remote`";
            return Err(Invalid::field("tools", reason).into());
        }
        parts.extensions.insert(sets);
    }
    let message = match repaired(&body::bytes(&parts.headers, body, MAX_MESSAGE_BYTES).await?) {
        Ok(message) => message,
        Err(error) => {
            let error = serde_json::json!({ "code": PARSE_ERROR, "message": error.to_string() });
            let answer = serde_json::json!({ "jsonrpc": "2.0", "id": null, "error": error });
            return Ok((StatusCode::BAD_REQUEST, Json(answer)).into_response());
        }
    };
    parts.extensions.insert(Permit { store: hub.store.clone(), ended: hub.stopping.clone() });
    // So that plain `curl -d` works. A stream is opened only for a call that asks for progress.
    parts.headers.insert(header::ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
    parts.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    Ok(hub.mcp.handle(Request::from_parts(parts, Body::from(message))).await.into_response())
}

fn repaired(bytes: &[u8]) -> Result<Vec<u8>, JsonError> {
    let message = json::repair(json::decode(bytes)?.as_bytes()).into_owned();
    serde_json::from_slice::<IgnoredAny>(&message)?;
    Ok(message)
}
