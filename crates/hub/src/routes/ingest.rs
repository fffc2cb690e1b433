//! Filing a report.

use std::sync::Arc;

use axum::{
    Extension, Json,
    body::Body,
    extract::State,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::IntoResponse,
};
use loopback_core::{item::Item, json, report::Report, trust::Provenance};
use loopback_store::Filing;
use schemars::JsonSchema;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{Hub, body, problem::Result};

#[derive(Serialize, JsonSchema)]
pub struct Filed {
    pub ok: bool,
    /// The id of what was made: the item, or the attachment.
    pub id: String,
    /// Says so when the report awaits acceptance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    pub item: Item,
}

pub async fn ingest(
    State(hub): State<Arc<Hub>>,
    Extension(provenance): Extension<Provenance>,
    headers: HeaderMap,
    body: Body,
) -> Result<impl IntoResponse> {
    let bytes = body::bytes(&headers, body, body::MAX_JSON_BYTES).await?;
    let report = Report::read_generously(json::parse(&bytes)?)?;
    let Filing { item, is_retry } = hub.store.submit(report, provenance, retry_key(&headers, &bytes)).await?;
    let hint = (!item.trusted).then(|| {
        format!(
            "Saved. Agents get it once a person accepts it, in the dashboard or with `loopback accept {}`.",
            item.id
        )
    });
    let replayed = is_retry.then_some([("idempotent-replayed", "true")]);
    Ok((StatusCode::CREATED, replayed, Json(Filed { ok: true, id: item.id.clone(), hint, item })))
}

/// The origin and the body are part of the key, so that guessing someone's key neither reads nor blocks their report.
fn retry_key(headers: &HeaderMap, body: &[u8]) -> Option<String> {
    let key = headers.get("idempotency-key").filter(|key| !key.is_empty())?;
    let origin = headers.get(header::ORIGIN).map(HeaderValue::as_bytes).unwrap_or_default();
    let mut hash = Sha256::new();
    // No header can hold a line end.
    [key.as_bytes(), b"\n", origin, b"\n", body].iter().for_each(|part| hash.update(part));
    Some(hex::encode(hash.finalize()))
}
