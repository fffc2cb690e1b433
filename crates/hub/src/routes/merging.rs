//! What a person decides about duplicates, and about the exceptions that are joined to an item.

use axum::{
    Json,
    body::Body,
    http::{HeaderMap, Uri},
};
use loopback_core::{exception::JoinedException, workflow::Name};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    attachments::AuthorQuery,
    items::{Changed, changed},
};
use crate::{
    body::{self, Ids},
    guard::Admitted,
    problem::Result,
};

#[derive(Deserialize, JsonSchema)]
pub struct MergeBody {
    /// The item that stays
    #[schemars(length(min = 1, max = 100), extend("x-trim" = true))]
    into: String,
    #[serde(default = "Name::human")]
    author: Name,
}

#[derive(Serialize, JsonSchema)]
pub struct HeldExceptions {
    exceptions: Vec<JoinedException>,
}

pub async fn merge(
    hub: Admitted,
    Ids(id): Ids<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Changed>> {
    let MergeBody { into, author } = body::fields(&headers, body).await?;
    Ok(changed(hub.store.merge(id, into, author.into()).await?))
}

pub async fn held(hub: Admitted, Ids(id): Ids<String>) -> Result<Json<HeldExceptions>> {
    Ok(Json(HeldExceptions { exceptions: hub.store.held_exceptions(id).await? }))
}

pub async fn accept(
    hub: Admitted,
    Ids((id, join)): Ids<(String, String)>,
    uri: Uri,
) -> Result<Json<Changed>> {
    let AuthorQuery { author } = body::query(&uri)?;
    Ok(changed(hub.store.accept_exception(id, join, author.into()).await?))
}

pub async fn dismiss(
    hub: Admitted,
    Ids((id, join)): Ids<(String, String)>,
    uri: Uri,
) -> Result<Json<Changed>> {
    let AuthorQuery { author } = body::query(&uri)?;
    Ok(changed(hub.store.dismiss_exception(id, join, author.into()).await?))
}
