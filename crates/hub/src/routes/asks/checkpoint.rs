//! The checkpoint's switch, and the replies that are queued for it.

use axum::{Json, body::Body, http::HeaderMap};
use loopback_core::ask::{Checkpoint, MAX_TEXT};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Admitted,
    body::{self, Ids},
    problem::Result,
};

#[derive(Deserialize, JsonSchema)]
pub struct Switch {
    enabled: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct NewReply {
    #[schemars(length(min = 1, max = MAX_TEXT), extend("x-trim" = true))]
    body: String,
    /// Only a turn in this folder takes it
    #[schemars(length(min = 1, max = 4_096))]
    folder: Option<String>,
}

pub async fn get(hub: Admitted) -> Result<Json<Checkpoint>> {
    Ok(Json(hub.store.checkpoint().await?))
}

pub async fn switch(hub: Admitted, headers: HeaderMap, body: Body) -> Result<Json<Checkpoint>> {
    Ok(Json(hub.store.switch_checkpoint(body::fields::<Switch>(&headers, body).await?.enabled).await?))
}

pub async fn queue(hub: Admitted, headers: HeaderMap, body: Body) -> Result<Json<Checkpoint>> {
    let NewReply { body, folder } = body::fields(&headers, body).await?;
    Ok(Json(hub.store.queue_reply(body, folder).await?))
}

pub async fn unqueue(hub: Admitted, Ids(id): Ids<String>) -> Result<Json<Checkpoint>> {
    Ok(Json(hub.store.unqueue_reply(id).await?))
}
