//! Filing a report.

use std::sync::Arc;

use axum::{
    Extension, Json,
    body::Body,
    extract::State,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::IntoResponse,
};
use loopback_core::{item::Item, json, report::Report, screenshot, trust::Provenance};
use loopback_store::Submission;
use schemars::JsonSchema;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{Hub, body, problem::Result};

// Only describes the body, which is read more generously than a schema can say.
#[derive(JsonSchema)]
#[expect(dead_code)]
pub struct Filing {
    #[serde(flatten)]
    report: Report,
    /// A PNG, JPEG or WebP data URL, to be attached as a reference. Anything else is ignored.
    screenshot: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Filed {
    ok: bool,
    id: String,
    /// Gives its bearer the reporter's rights over this one item.
    secret: String,
    /// Says so when the report awaits acceptance.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    item: Item,
}

pub async fn ingest(
    State(hub): State<Arc<Hub>>,
    Extension(provenance): Extension<Provenance>,
    headers: HeaderMap,
    body: Body,
) -> Result<impl IntoResponse> {
    let bytes = body::bytes(&headers, body, body::MAX_JSON_BYTES).await?;
    let sent = json::parse(&bytes)?;
    let submission = Submission {
        screenshot: sent["screenshot"].as_str().and_then(screenshot::from_data_url),
        report: Report::read_generously(sent)?,
        retry_key: retry_key(&headers, &bytes),
        wants_secret: true,
        provenance,
    };
    let loopback_store::Filing { item, secret, is_retry } = hub.store.submit(submission).await?;
    let hint = (!item.trusted).then(|| {
        format!(
            "Saved. Agents get it once a person accepts it, in the dashboard or with `loopback accept {}`.",
            item.id
        )
    });
    let replayed = is_retry.then_some([("idempotent-replayed", "true")]);
    Ok((
        StatusCode::CREATED,
        replayed,
        Json(Filed { ok: true, id: item.id.clone(), secret: secret.unwrap_or_default(), hint, item }),
    ))
}

/// The origin and the body are part of the key, so that guessing someone's key neither reads nor blocks their report.
pub fn retry_key(headers: &HeaderMap, body: &[u8]) -> Option<String> {
    let key = headers.get("idempotency-key").filter(|key| !key.is_empty())?;
    let origin = headers.get(header::ORIGIN).map(HeaderValue::as_bytes).unwrap_or_default();
    let mut hash = Sha256::new();
    // No header can hold a line end.
    [key.as_bytes(), b"\n", origin, b"\n", body].iter().for_each(|part| hash.update(part));
    Some(hex::encode(hash.finalize()))
}
