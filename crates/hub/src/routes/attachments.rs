//! Uploading, serving and removing an item's files.

use axum::{
    Json,
    body::Body,
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use loopback_core::{
    attachment::{MAX_ATTACHMENT_BYTES, TargetPath, Upload},
    item::Item,
    text::one_line,
    vocabulary::Intent,
    workflow::Name,
};
use loopback_store::Blob;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Admitted,
    body::{self, Ids},
    problem::{Problem, Result},
};

const UNTYPED: &str = "application/octet-stream";

/// Types that a browser shows without running anything. Every other file is a download.
const SHOWN_INLINE: &[&str] =
    &["image/png", "image/jpeg", "image/gif", "image/webp", "image/avif", "text/plain", "application/json"];

const ESCAPED_IN_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

#[derive(Deserialize, JsonSchema)]
pub struct FileName {
    #[schemars(length(max = 255), extend("x-trim" = true))]
    pub name: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct UploadQuery {
    #[serde(flatten)]
    file: FileName,
    #[serde(default)]
    intent: Intent,
    /// Where an asset belongs, from the repo's root
    #[schemars(length(max = 1_000))]
    target: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct AuthorQuery {
    #[serde(default = "Name::human")]
    pub author: Name,
}

#[derive(Serialize, JsonSchema)]
pub struct Attached {
    ok: bool,
    /// The attachment's id.
    id: String,
    item: Item,
}

#[derive(Serialize, JsonSchema)]
pub struct Removed {
    ok: bool,
}

pub async fn upload(
    hub: Admitted,
    Ids(id): Ids<String>,
    uri: Uri,
    headers: HeaderMap,
    body: Body,
) -> Result<impl IntoResponse> {
    hub.store.brief(id.clone()).await?;
    let AuthorQuery { author } = body::query(&uri)?;
    let (id, item) = hub.store.attach(id, author.into(), read_upload(&uri, &headers, body).await?).await?;
    Ok((StatusCode::CREATED, Json(Attached { ok: true, id, item })))
}

pub async fn read_upload(uri: &Uri, headers: &HeaderMap, body: Body) -> Result<Upload> {
    let UploadQuery { file: FileName { name }, intent, target } = body::query(uri)?;
    let target = target.as_deref().map(TargetPath::new).transpose()?;
    let name =
        name.as_deref().and_then(|name| name.rsplit(['/', '\\']).next()).filter(|name| !name.is_empty());
    let name = one_line(name.unwrap_or("attachment"));
    let refusal = |error| {
        Problem::new(StatusCode::BAD_REQUEST, error)
            .hint("Send the file as the whole body: curl --data-binary @FILE.")
    };
    let mime = match body::media_type(headers) {
        Some(mime) if mime == "multipart/form-data" => return Err(refusal("a multipart form is not a file")),
        // curl calls every body a form.
        Some(mime) if mime != body::FORM && mime.len() <= 200 => mime,
        _ => mime_guess::from_path(&name).first_raw().unwrap_or(UNTYPED).to_owned(),
    };
    let bytes = body::bytes(headers, body, MAX_ATTACHMENT_BYTES).await?;
    if bytes.is_empty() {
        return Err(refusal("the file is empty"));
    }
    Ok(Upload { name, mime, intent, target, bytes })
}

pub async fn download(hub: Admitted, Ids((id, attachment)): Ids<(String, String)>) -> Result<Response> {
    // An id never names other bytes, and the queue shows the same thumbnails again and again.
    let kept = [(header::CACHE_CONTROL, "private, max-age=31536000, immutable")];
    Ok((kept, served_blob(hub.store.blob(id, attachment).await?)).into_response())
}

pub fn served_blob(Blob { attachment, bytes }: Blob) -> Response {
    served(&attachment.name, &attachment.mime, bytes)
}

pub fn served(name: &str, mime: &str, bytes: Vec<u8>) -> Response {
    let disposition = if SHOWN_INLINE.contains(&mime) { "inline" } else { "attachment" };
    let name = utf8_percent_encode(name, ESCAPED_IN_NAMES);
    // The dashboard's policy trusts scripts from its own origin, so no upload may be served as one.
    let mime = HeaderValue::try_from(mime).ok().filter(|_| !mime.to_lowercase().contains("script"));
    (
        [(header::CONTENT_TYPE, mime.unwrap_or(HeaderValue::from_static(UNTYPED)))],
        [
            (header::CONTENT_DISPOSITION, format!("{disposition}; filename*=UTF-8''{name}")),
            (
                header::CONTENT_SECURITY_POLICY,
                "sandbox; default-src 'none'; style-src 'unsafe-inline'".into(),
            ),
        ],
        bytes,
    )
        .into_response()
}

pub async fn remove(
    hub: Admitted,
    Ids((id, attachment)): Ids<(String, String)>,
    uri: Uri,
) -> Result<Json<Removed>> {
    let AuthorQuery { author } = body::query(&uri)?;
    hub.store.detach(id, attachment, author.into()).await?;
    Ok(Json(Removed { ok: true }))
}
