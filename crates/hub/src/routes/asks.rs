//! The inbox: listing, putting and answering questions.

pub mod checkpoint;
pub mod files;
pub mod live;

use std::time::Duration;

use axum::{
    Json,
    body::Body,
    http::{HeaderMap, StatusCode, Uri},
    response::IntoResponse,
};
use loopback_ask::{CompletionKind, Completions, LONGEST_WAIT, Request};
use loopback_core::{
    ask::{AnswerForm, Ask, Draft, Labels, Question},
    input, json,
    listing::{Page, Window},
};
use loopback_store::Shelf;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Admitted,
    body::{self, Ids},
    problem::Result,
};

/// Nine files of the largest size, in base64. More go through the draft.
const MAX_ANSWER_BYTES: usize = 64 * 1024 * 1024;

#[derive(Deserialize, JsonSchema)]
pub struct AsksQuery {
    /// Pending ones come oldest first, and the others newest first
    state: Option<Wanted>,
    #[schemars(range(min = 1, max = 1000))]
    limit: Option<u64>,
    #[serde(default)]
    offset: u64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Wanted {
    Pending,
    Ended,
    All,
}

#[derive(Deserialize, JsonSchema)]
pub struct NewQuestion {
    #[serde(flatten)]
    question: Question,
    /// The same as prompt
    #[schemars(length(max = loopback_core::ask::MAX_TEXT))]
    message: Option<String>,
    #[serde(flatten)]
    labels: Labels,
}

#[derive(Serialize, JsonSchema)]
pub struct Asked {
    ok: bool,
    id: String,
    /// Collects the result. For a password it is a secret.
    ticket: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Answered {
    ok: bool,
    ask: Ask,
}

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    ok: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct ResultQuery {
    /// How many seconds to wait; ends after 240
    #[serde(default)]
    #[schemars(range(min = 0))]
    wait: f64,
}

#[derive(Deserialize, JsonSchema)]
pub struct CompletionQuery {
    kind: CompletionKind,
    /// What follows the sigil
    #[serde(default)]
    #[schemars(length(max = 200))]
    q: String,
}

pub async fn list(hub: Admitted, uri: Uri) -> Result<Json<Page<Ask>>> {
    let AsksQuery { state, limit, offset } = body::query(&uri)?;
    let (shelf, usual_limit) = match state {
        // As many as there can be.
        Some(Wanted::Pending) => (Shelf::Pending, 1000),
        Some(Wanted::Ended) => (Shelf::Ended, 50),
        Some(Wanted::All) | None => (Shelf::All, 50),
    };
    Ok(Json(hub.store.asks(shelf, Window { offset, limit: limit.unwrap_or(usual_limit) }).await?))
}

pub async fn get(hub: Admitted, Ids(id): Ids<String>) -> Result<Json<Ask>> {
    Ok(Json(hub.store.ask(id).await?))
}

pub async fn put(hub: Admitted, headers: HeaderMap, body: Body) -> Result<impl IntoResponse> {
    let NewQuestion { mut question, message, labels } =
        input::read_exact(body::value(&headers, body).await?)?;
    question.prompt = message.filter(|_| question.prompt.is_empty()).unwrap_or(question.prompt);
    let request = Request { question, labels, hook: None, may_be_retry: false };
    let wait = hub.asker.with_patience(Duration::ZERO).ask(request).await?;
    Ok((StatusCode::CREATED, Json(Asked { ok: true, id: wait.id, ticket: wait.ticket, url: wait.url })))
}

pub async fn result(hub: Admitted, Ids(ticket): Ids<String>, uri: Uri) -> Result<Json<Value>> {
    let seconds = body::query::<ResultQuery>(&uri)?.wait.min(LONGEST_WAIT.as_secs_f64());
    let wait = hub.asker.with_patience(Duration::from_secs_f64(seconds)).resume(&ticket).await?;
    let ended = hub.stopping.run_until_cancelled(wait.ended()).await.transpose()?.flatten();
    let reply = wait.finish(ended).await?;
    Ok(Json(
        reply.map_or_else(|| wait.pending("ask for this result again"), |reply| reply.result(usize::MAX)),
    ))
}

pub async fn answer(
    hub: Admitted,
    Ids(id): Ids<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Answered>> {
    let form: AnswerForm = input::read(json::parse(&body::bytes(&headers, body, MAX_ANSWER_BYTES).await?)?)?;
    // A task of its own, so that a connection that drops now cannot stop it between its files and its row.
    let stored = tokio::spawn(async move { loopback_ask::answer(&hub.store, &id, form, Vec::new()).await });
    let ask = stored.await.map_err(|error| loopback_store::Error::Failed(error.to_string()))??;
    Ok(Json(Answered { ok: true, ask }))
}

pub async fn save_draft(
    hub: Admitted,
    Ids(id): Ids<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Saved>> {
    hub.store.save_draft(id, body::fields::<Draft>(&headers, body).await?).await?;
    Ok(Json(Saved { ok: true }))
}

pub async fn completions(hub: Admitted, Ids(id): Ids<String>, uri: Uri) -> Result<Json<Completions>> {
    let (ask, CompletionQuery { kind, q }) = (hub.store.ask(id).await?, body::query(&uri)?);
    // A question can name any folder, and completing lists its files and runs programs in it.
    if !hub.store.grant().owns_machine {
        return Ok(Json(Completions::none("A shared hub does not look into its own machine's folders.")));
    }
    Ok(Json(hub.completer.complete(ask.labels.folder.as_deref(), kind, &q).await))
}
