//! Reading a request: its body within limits of size and time, its query and its path.

use std::{io::Read, time::Duration};

use axum::{
    body::{Body, HttpBody},
    extract::{FromRequestParts, Path},
    http::{HeaderMap, StatusCode, Uri, header, request::Parts},
};
use http_body_util::BodyExt;
use loopback_core::{input, json, text::quoted};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::timeout,
};

use crate::problem::{Problem, Result};

const MEGABYTE: usize = 1024 * 1024;
pub const MAX_JSON_BYTES: usize = 2 * MEGABYTE;

const SILENCE_TIMEOUT: Duration = Duration::from_secs(10);
const BODY_TIMEOUT: Duration = Duration::from_secs(60);

/// Bytes that all the bodies now arriving may hold together.
static ARRIVING: Semaphore = Semaphore::const_new(256 * MEGABYTE);

/// The whole body, unpacked.
pub async fn bytes(headers: &HeaderMap, body: Body, limit: usize) -> Result<Vec<u8>> {
    let crowded = || Problem::unavailable("the hub is receiving too much at once");
    let (packed, _) = collect_within(body, limit, &ARRIVING, crowded).await?;
    let encoding = header_text(headers, header::CONTENT_ENCODING).unwrap_or("identity").to_ascii_lowercase();
    let unpacker: Box<dyn Read> = match encoding.as_str() {
        "identity" => return Ok(packed),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "deflate" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        other => {
            let error = format!("the content encoding {} is not supported", quoted(other));
            return Err(
                Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, error).hint("Use gzip, deflate or none.")
            );
        }
    };
    let mut unpacked = Vec::new();
    match unpacker.take(limit as u64 + 1).read_to_end(&mut unpacked) {
        Ok(length) if length > limit => Err(too_large(limit)),
        Ok(_) => Ok(unpacked),
        Err(error) => {
            Err(Problem::new(StatusCode::BAD_REQUEST, format!("the body is not valid {encoding}: {error}")))
        }
    }
}

/// The body as it was sent, and the room that it takes in a pool of bytes.
pub async fn collect_within(
    body: Body,
    limit: usize,
    pool: &Semaphore,
    crowded: fn() -> Problem,
) -> Result<(Vec<u8>, SemaphorePermit<'_>)> {
    timeout(BODY_TIMEOUT, collect(body, limit, pool, crowded)).await.map_err(|_| too_slow())?
}

async fn collect(
    mut body: Body,
    limit: usize,
    pool: &Semaphore,
    crowded: fn() -> Problem,
) -> Result<(Vec<u8>, SemaphorePermit<'_>)> {
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large(limit));
    }
    let crowded = |_| crowded();
    let (mut bytes, mut room) = (Vec::new(), pool.try_acquire_many(0).map_err(crowded)?);
    while let Some(frame) = timeout(SILENCE_TIMEOUT, body.frame()).await.map_err(|_| too_slow())? {
        let frame = frame.map_err(|error| {
            Problem::new(StatusCode::BAD_REQUEST, format!("the body was cut short: {error}"))
        })?;
        let Some(data) = frame.data_ref() else { continue };
        if bytes.len() + data.len() > limit {
            return Err(too_large(limit));
        }
        room.merge(pool.try_acquire_many(data.len() as u32).map_err(crowded)?);
        bytes.extend_from_slice(data);
    }
    Ok((bytes, room))
}

fn too_large(limit: usize) -> Problem {
    Problem::new(
        StatusCode::PAYLOAD_TOO_LARGE,
        format!("the body is too large: the limit is {} MB", limit / MEGABYTE),
    )
}

fn too_slow() -> Problem {
    let (silence, whole) = (SILENCE_TIMEOUT.as_secs(), BODY_TIMEOUT.as_secs());
    let error =
        format!("the body came too slowly: the limits are {silence} s of silence and {whole} s in all");
    Problem::new(StatusCode::REQUEST_TIMEOUT, error)
}

pub async fn fields<T: JsonSchema + DeserializeOwned + 'static>(
    headers: &HeaderMap,
    body: Body,
) -> Result<T> {
    Ok(input::read(value(headers, body).await?)?)
}

/// A body of JSON or of form fields. `curl -d` labels JSON as a form, so the first byte decides too.
pub async fn value(headers: &HeaderMap, body: Body) -> Result<Value> {
    let bytes = bytes(headers, body, MAX_JSON_BYTES).await?;
    let is_form =
        media_type(headers).as_deref() == Some(FORM) && !json::decode(&bytes)?.trim_start().starts_with('{');
    Ok(if is_form || bytes.is_empty() { pairs(&bytes).into() } else { json::parse(&bytes)? })
}

pub const FORM: &str = "application/x-www-form-urlencoded";

pub fn query<T: JsonSchema + DeserializeOwned + 'static>(uri: &Uri) -> Result<T> {
    Ok(input::read(query_pairs(uri).into())?)
}

pub fn query_pairs(uri: &Uri) -> Map<String, Value> {
    pairs(uri.query().unwrap_or_default().as_bytes())
}

/// A field that was left blank counts as not given.
fn pairs(encoded: &[u8]) -> Map<String, Value> {
    let given = form_urlencoded::parse(encoded).filter(|(_, value)| !value.is_empty());
    given.map(|(name, value)| (name.into_owned(), value.replace('\0', "\u{fffd}").into())).collect()
}

pub fn header_text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// The content type without its parameters, in lower case.
pub fn media_type(headers: &HeaderMap) -> Option<String> {
    let parsed: mime_guess::Mime = header_text(headers, header::CONTENT_TYPE)?.parse().ok()?;
    Some(parsed.essence_str().to_owned())
}

/// The ids in a route's path.
pub struct Ids<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Ids<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let Path(ids) = (Path::from_request_parts(parts, state).await)
            .map_err(|_| Problem::new(StatusCode::NOT_FOUND, "there is no item with such an id"))?;
        Ok(Self(ids))
    }
}
