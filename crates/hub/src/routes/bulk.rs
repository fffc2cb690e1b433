//! Changing many items at once, and taking that back.

use axum::{
    Json,
    body::Body,
    http::{HeaderMap, Uri},
};
use loopback_core::{
    bulk::{Bulk, BulkOutcome},
    input,
    workflow::Name,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{attachments::AuthorQuery, items};
use crate::{
    Admitted,
    body::{self, Ids},
    problem::Result,
};

#[derive(Deserialize, JsonSchema)]
pub struct BulkBody {
    #[serde(flatten)]
    bulk: Bulk,
    #[serde(default = "Name::human")]
    author: Name,
}

#[derive(Serialize, JsonSchema)]
pub struct BulkDone {
    ok: bool,
    #[serde(flatten)]
    outcome: BulkOutcome,
}

pub async fn change(hub: Admitted, headers: HeaderMap, body: Body) -> Result<Json<BulkDone>> {
    let BulkBody { bulk, author } = input::read_exact(body::value(&headers, body).await?)?;
    let by = items::grounds(&author, &headers);
    Ok(Json(BulkDone { ok: true, outcome: hub.store.change_many(bulk, author.into(), by).await? }))
}

pub async fn undo(hub: Admitted, Ids(token): Ids<String>, uri: Uri) -> Result<Json<BulkDone>> {
    let AuthorQuery { author } = body::query(&uri)?;
    Ok(Json(BulkDone { ok: true, outcome: hub.store.undo(token, author.into()).await? }))
}
