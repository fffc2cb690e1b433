//! How the loop is doing.

use axum::{
    Json,
    http::{HeaderMap, Uri, header},
    response::{IntoResponse, Response},
};
use loopback_core::insights::Period;
use schemars::JsonSchema;
use serde::Deserialize;

use super::pages;
use crate::{
    Admitted,
    body::{self, header_text},
    problem::Result,
};

#[derive(Deserialize, JsonSchema)]
pub struct InsightsQuery {
    #[schemars(extend("x-trim" = true))]
    project: Option<String>,
    /// How many days, up to and with today
    #[serde(default = "default_days")]
    #[schemars(range(min = 1, max = 365))]
    days: u16,
    /// The reader's clock, in minutes east of UTC
    #[serde(default)]
    #[schemars(range(min = -840, max = 840))]
    utc_offset: i16,
}

fn default_days() -> u16 {
    30
}

pub async fn insights(hub: Admitted, uri: Uri, headers: HeaderMap) -> Result<Response> {
    let varies = [(header::VARY, "Accept, Accept-Encoding")];
    if header_text(&headers, header::ACCEPT).is_some_and(|types| types.contains("text/html")) {
        return Ok((varies, pages::queue(headers).await?).into_response());
    }
    let InsightsQuery { project, days, utc_offset } = body::query(&uri)?;
    Ok((varies, Json(hub.store.insights(project, Period::ending_today(days, utc_offset)).await?))
        .into_response())
}
