//! What a reporter can do with an item's secret, and what a person does with the messages that are held.

use axum::{
    Extension, Json,
    body::Body,
    http::{HeaderMap, StatusCode, Uri},
    response::Response,
};
use loopback_core::{
    conversation::{Conversation, HeldMessage, ReporterMessage},
    input::Invalid,
    trust::Provenance,
    vocabulary::{Intent, Picture},
};
use loopback_store::Sender;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    attachments::{self, AuthorQuery},
    ingest::retry_key,
    items::{Changed, changed},
};
use crate::{
    Admitted,
    body::{self, Ids},
    problem::Result,
};

#[derive(Serialize, JsonSchema)]
pub struct MessageSent {
    ok: bool,
    /// Whether it waits for a person to accept it.
    held: bool,
    conversation: Conversation,
}

#[derive(Serialize, JsonSchema)]
pub struct FileSent {
    ok: bool,
    id: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct HeldQuery {
    #[schemars(extend("x-trim" = true))]
    project: Option<String>,
    /// An item's id
    item: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct HeldMessages {
    messages: Vec<HeldMessage>,
}

pub async fn conversation(
    hub: Admitted,
    Ids(id): Ids<String>,
    Extension(provenance): Extension<Provenance>,
) -> Result<Json<Conversation>> {
    Ok(Json(hub.store.conversation(id, provenance.trusted).await?))
}

pub async fn picture(
    hub: Admitted,
    Ids((id, picture)): Ids<(String, Picture)>,
    Extension(provenance): Extension<Provenance>,
) -> Result<Response> {
    Ok(attachments::served_blob(hub.store.picture_for_reporter(id, picture, provenance.trusted).await?))
}

pub async fn tell(
    hub: Admitted,
    Ids(id): Ids<String>,
    Extension(provenance): Extension<Provenance>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<MessageSent>> {
    let (kind, words) = body::fields::<ReporterMessage>(&headers, body).await?.into_parts()?;
    let retry_key = retry_key(&headers, format!("{kind}\n{words}").as_bytes());
    let (held, conversation) =
        hub.store.tell(id, kind, words, Sender { is_trusted: provenance.trusted, retry_key }).await?;
    Ok(Json(MessageSent { ok: true, held, conversation }))
}

pub async fn upload(
    hub: Admitted,
    Ids(id): Ids<String>,
    Extension(provenance): Extension<Provenance>,
    uri: Uri,
    headers: HeaderMap,
    body: Body,
) -> Result<(StatusCode, Json<FileSent>)> {
    let upload = attachments::read_upload(&uri, &headers, body).await?;
    if upload.intent == Intent::Asset || upload.target.is_some() {
        return Err(Invalid::field(
            "intent",
            "must be reference, with no target: a reporter cannot put a file in the repo",
        )
        .into());
    }
    let sender = Sender { is_trusted: provenance.trusted, retry_key: retry_key(&headers, &upload.bytes) };
    let id = hub.store.attach_for_reporter(id, upload, sender).await?;
    Ok((StatusCode::CREATED, Json(FileSent { ok: true, id })))
}

pub async fn held(hub: Admitted, uri: Uri) -> Result<Json<HeldMessages>> {
    let HeldQuery { project, item } = body::query(&uri)?;
    Ok(Json(HeldMessages { messages: hub.store.held_messages(project, item).await? }))
}

pub async fn dismiss(
    hub: Admitted,
    Ids((id, message)): Ids<(String, i64)>,
    uri: Uri,
) -> Result<Json<Changed>> {
    let AuthorQuery { author } = body::query(&uri)?;
    Ok(changed(hub.store.dismiss_message(id, message, author.into()).await?))
}
