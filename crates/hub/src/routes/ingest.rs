//! Filing a report.

use axum::{
    Extension,
    body::Body,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use loopback_core::{item::Item, json, report::Report, screenshot, trust::Provenance};
use loopback_store::Submission;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Admitted, body, problem::Result};

/// Most of a larger request is its screenshot, which the answer leaves out.
const USUAL_BYTES: usize = 32 * 1024;

// It is read more generously than a schema can say.
#[derive(Deserialize, JsonSchema)]
pub struct Filing {
    #[serde(flatten)]
    report: Report,
    /// A PNG, JPEG or WebP data URL, to be attached as a reference. Anything else is ignored.
    screenshot: Option<String>,
}

impl Filing {
    /// Only a report that needs mending or refusing goes through the checker.
    fn read(bytes: &[u8]) -> Result<Self> {
        if let Some(filing) = json::parse_as::<Self>(bytes).ok().filter(|filing| filing.report.is_faultless())
        {
            return Ok(filing);
        }
        let sent = json::parse(bytes)?;
        let screenshot = sent["screenshot"].as_str().map(str::to_owned);
        Ok(Self { report: Report::read_generously(sent)?, screenshot })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Filed {
    ok: bool,
    id: String,
    /// Gives its bearer the reporter's rights over this one item. A repeat of a fingerprint earns none.
    secret: String,
    /// Says so when the report awaits acceptance.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    item: Item,
}

pub async fn ingest(
    hub: Admitted,
    Extension(provenance): Extension<Provenance>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response> {
    let bytes = body::bytes(&headers, body, body::MAX_JSON_BYTES).await?;
    let Filing { report, screenshot } = Filing::read(&bytes)?;
    let submission = Submission {
        screenshot: screenshot.and_then(|url| screenshot::from_data_url(&url)),
        report,
        retry_key: retry_key(&headers, &bytes),
        wants_secret: true,
        provenance,
    };
    let size = bytes.len().min(USUAL_BYTES);
    drop((headers, bytes));
    hub.store.submit_and(submission, |filing| answer(filing, size)).await?
}

fn answer(filing: loopback_store::Filing, report_bytes: usize) -> Result<Response> {
    let loopback_store::Filing { item, secret, is_retry } = filing;
    let hint = (!item.trusted).then(|| {
        format!(
            "Saved. Agents get it once a person accepts it, in the dashboard or with `loopback accept {}`.",
            item.id
        )
    });
    let replayed = is_retry.then_some([("idempotent-replayed", "true")]);
    let filed = Filed { ok: true, id: item.id.clone(), secret: secret.unwrap_or_default(), hint, item };
    // `Json` would grow its buffer to this size in many steps.
    let mut text = Vec::with_capacity(report_bytes + 1024);
    serde_json::to_writer(&mut text, &filed).map_err(loopback_store::Error::from)?;
    let content_type = [(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))];
    Ok((StatusCode::CREATED, replayed, content_type, text).into_response())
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
