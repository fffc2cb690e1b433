//! Reading and changing one item.

use axum::{
    Json,
    body::Body,
    http::{HeaderMap, header},
    response::{IntoResponse, Redirect, Response},
};
use loopback_core::{
    input,
    item::Item,
    vocabulary::VerifiedBy,
    workflow::{Change, CommentForm, Edit, Name, StatusForm},
};
use loopback_store::Acceptance;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Admitted,
    body::{self, Ids, header_text},
    problem::Result,
};

#[derive(Serialize, JsonSchema)]
pub struct Changed {
    ok: bool,
    item: Item,
}

#[derive(Deserialize, JsonSchema)]
pub struct EditBody {
    #[serde(flatten)]
    edit: Edit,
    #[serde(default = "Name::human")]
    author: Name,
}

#[derive(Deserialize, JsonSchema)]
pub struct AcceptBody {
    /// Also trust later reports from the origin that filed this one
    #[serde(default)]
    allow_origin: bool,
    /// The held messages to accept with it; by default all, and any held exceptions
    #[schemars(length(max = 100))]
    messages: Option<Vec<i64>>,
    #[serde(default = "Name::human")]
    author: Name,
}

#[derive(Deserialize, JsonSchema)]
pub struct StopBody {
    #[serde(default = "Name::human")]
    author: Name,
}

pub async fn get(hub: Admitted, Ids(id): Ids<String>) -> Result<Json<Item>> {
    Ok(Json(hub.store.get(id).await?))
}

pub async fn markdown(hub: Admitted, Ids(id): Ids<String>) -> Result<impl IntoResponse> {
    let text = loopback_mcp::item_text(&hub.store.get(id).await?);
    Ok(([(header::CONTENT_TYPE, "text/markdown; charset=utf-8")], text))
}

pub async fn edit(
    hub: Admitted,
    Ids(id): Ids<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Changed>> {
    let EditBody { edit, author } = input::read_exact(body::value(&headers, body).await?)?;
    Ok(changed(hub.store.change(id, author.into(), Change::Edit(edit)).await?))
}

pub async fn accept(
    hub: Admitted,
    Ids(id): Ids<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Changed>> {
    let AcceptBody { allow_origin, messages, author } = body::fields(&headers, body).await?;
    Ok(changed(hub.store.accept(id, author.into(), Acceptance { allow_origin, messages }).await?))
}

pub async fn stop(
    hub: Admitted,
    Ids(id): Ids<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Changed>> {
    let StopBody { author } = body::fields(&headers, body).await?;
    Ok(changed(hub.store.change(id, author.into(), Change::Stop).await?))
}

pub async fn comment(
    hub: Admitted,
    Ids(id): Ids<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response> {
    let CommentForm { body, author } = body::fields(&headers, body).await?;
    let retry_key = super::ingest::retry_key(&headers, body.0.as_bytes());
    Ok(after_form(&headers, hub.store.comment(id, author.into(), body.0, retry_key).await?))
}

pub async fn set_status(
    hub: Admitted,
    Ids(id): Ids<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response> {
    let StatusForm { status, note, author } = body::fields(&headers, body).await?;
    let by = grounds(&author, &headers);
    Ok(after_form(
        &headers,
        hub.store.change(id, author.into(), Change::SetStatus { status, note, by }).await?,
    ))
}

/// On what an item that this request verifies would rest.
pub fn grounds(author: &Name, request: &HeaderMap) -> VerifiedBy {
    // A page that gets this far is the dashboard.
    let is_person = *author == Name::human() || request.contains_key(header::ORIGIN);
    if is_person { VerifiedBy::Person } else { VerifiedBy::Claim }
}

pub fn changed(item: Item) -> Json<Changed> {
    Json(Changed { ok: true, item })
}

fn after_form(request: &HeaderMap, item: Item) -> Response {
    if header_text(request, header::ACCEPT) == Some("application/json") {
        return changed(item).into_response();
    }
    Redirect::to(&format!("/queue/{}", item.id)).into_response()
}
