//! The files of a draft or an answer.

use axum::{
    Json,
    body::Body,
    http::{HeaderMap, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use loopback_core::ask::{AskFile, MAX_FILE_BYTES};
use loopback_store::Error;
use schemars::JsonSchema;
use serde::Serialize;

use super::Saved;
use crate::{
    Admitted,
    body::{self, Ids},
    problem::Result,
    routes::attachments::{FileName, served},
};

#[derive(Serialize, JsonSchema)]
pub struct FileAdded {
    ok: bool,
    file: AskFile,
}

pub async fn add(
    hub: Admitted,
    Ids(id): Ids<String>,
    uri: Uri,
    headers: HeaderMap,
    body: Body,
) -> Result<impl IntoResponse> {
    let FileName { name } = body::query(&uri)?;
    let mime = body::media_type(&headers).filter(|mime| mime != body::FORM && mime.len() <= 200);
    let upload = loopback_ask::upload(
        &name.unwrap_or_default(),
        mime,
        body::bytes(&headers, body, MAX_FILE_BYTES).await?,
    )?;
    Ok((StatusCode::CREATED, Json(FileAdded { ok: true, file: hub.store.add_draft_file(id, upload).await? })))
}

pub async fn get(hub: Admitted, Ids((id, file_id)): Ids<(String, String)>) -> Result<Response> {
    let ask = hub.store.ask(id).await?;
    let file = ask.files.iter().find(|file| file.id == file_id).ok_or(Error::NoAskFile(file_id))?;
    Ok(served(&file.name, &file.mime, hub.store.read_ask_file(&ask.id, file).await?))
}

pub async fn remove(hub: Admitted, Ids((id, file_id)): Ids<(String, String)>) -> Result<Json<Saved>> {
    hub.store.remove_draft_file(id, file_id).await?;
    Ok(Json(Saved { ok: true }))
}
