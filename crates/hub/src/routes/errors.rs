//! Where Sentry's SDKs, and the webhooks of Sentry and PostHog, deliver.

use std::{
    collections::HashMap,
    sync::{Arc, Once},
};

use axum::{
    Extension, Json,
    body::Body,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use loopback_core::{event::Event, input::Invalid, report::MAX_PROJECT};
use loopback_intake::{
    envelope::{self, Envelope},
    unpack, webhook,
};
use loopback_store::Error;
use schemars::JsonSchema;
use serde::Serialize;
use tokio::task::spawn_blocking;

use crate::{
    Hub,
    body::{self, Ids, header_text},
    guard::{Lane, Storm, Tracker, Usage},
    problem::{Problem, Result},
};

const RATE_LIMITS: &str = "x-sentry-rate-limits";

/// What a request costs at least, so that empty ones are not free.
const LEAST_BYTES: usize = 4 * 1024;

/// A webhook whose secret is not set is refused.
#[derive(Clone, Default)]
pub struct WebhookSecrets {
    pub sentry: Option<String>,
    pub posthog: Option<String>,
}

impl WebhookSecrets {
    pub const SENTRY: &str = "LOOPBACK_SENTRY_SECRET";
    pub const POSTHOG: &str = "LOOPBACK_POSTHOG_SECRET";
}

#[derive(Serialize, JsonSchema)]
pub struct Received {
    /// The event's id, and not an item's.
    id: String,
    /// Names what was not kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Delivered {
    ok: bool,
    /// Says so when there was nothing to file.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'static str>,
}

type Path = Ids<HashMap<String, String>>;

pub async fn envelope(
    State(hub): State<Arc<Hub>>,
    Extension(tracker): Extension<Tracker>,
    path: Path,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let work = async move { receive(&hub, tracker, path, &headers, body).await };
    let mut response = to_its_end(work).await.into_response();
    if response.status() == StatusCode::TOO_MANY_REQUESTS {
        // With no category named, an SDK holds back everything.
        let seconds = header_text(response.headers(), header::RETRY_AFTER).unwrap_or("60");
        let limits = format!("{seconds}::key").parse();
        response
            .headers_mut()
            .extend(limits.ok().map(|limits| (header::HeaderName::from_static(RATE_LIMITS), limits)));
    }
    response
}

async fn receive(
    hub: &Arc<Hub>,
    tracker: Tracker,
    path: Path,
    headers: &HeaderMap,
    body: Body,
) -> Result<Response> {
    let project = project(path)?;
    let (lane, _place) = hub.storm.enter(tracker.allowance())?;
    let (packed, _room) =
        body::collect_within(body, envelope::MAX_BYTES, &lane.arriving, Storm::crowded).await?;
    let turn = lane.reading.acquire().await.map_err(|_| Storm::crowded())?;
    let own = project.clone();
    let read = move |bytes: &[u8]| envelope::read(&own, bytes);
    let Envelope { event_id, dsn, events, event_key, files, mut dropped } =
        read_aside(hub, &tracker, headers, packed, envelope::MAX_BYTES, read).await?;
    let file_bytes = files.iter().map(|file| file.bytes.len() as u32).sum();
    let _unpacked = lane.unpacked.acquire_many(file_bytes).await.map_err(|_| Storm::crowded())?;
    drop(turn);

    let tracker = tracker.with_dsn(hub, dsn.as_deref()).await?;
    tracker.store.grant().require_project(&project).map_err(Error::from)?;
    let has_events = !events.is_empty();
    for event in events {
        record(hub, lane, &tracker, event).await?;
    }
    let mut limits = None;
    for file in files {
        let _turn = lane.writing.acquire().await.map_err(|_| Storm::crowded())?;
        let stored = match hub.storm.spend(tracker.allowance(), Usage { events: 1, bytes: 0 }) {
            Ok(()) => {
                tracker
                    .store
                    .attach_to_event(&project, event_key.clone(), file, tracker.provenance.trusted)
                    .await
            }
            Err(_) => Err(Error::OverBudget("too many attachments in a minute".into())),
        };
        match stored {
            // The event is stored, so only files are held back.
            Err(Error::OverBudget(reason)) if has_events => {
                dropped.push(reason);
                limits = Some([(RATE_LIMITS, "60:attachment:key")]);
                break;
            }
            stored => stored?,
        }
    }
    let hint = (!dropped.is_empty()).then(|| dropped.join(" "));
    Ok((limits, Json(Received { id: event_id, hint })).into_response())
}

pub async fn sentry(
    State(hub): State<Arc<Hub>>,
    Extension(tracker): Extension<Tracker>,
    path: Path,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Delivered>> {
    let (project, secret) = (project(path)?, secret(&hub.webhooks.sentry, WebhookSecrets::SENTRY)?);
    let signature = header_text(&headers, "sentry-hook-signature").unwrap_or_default().to_owned();
    let read = move |body: &[u8]| {
        webhook::check_sentry(&secret, &signature, body)?;
        webhook::read_sentry(&project, body)
    };
    to_its_end(async move { deliver(&hub, &tracker, &headers, body, read).await }).await
}

pub async fn posthog(
    State(hub): State<Arc<Hub>>,
    Extension(tracker): Extension<Tracker>,
    path: Path,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Delivered>> {
    let (project, secret) = (project(path)?, secret(&hub.webhooks.posthog, WebhookSecrets::POSTHOG)?);
    let [id, timestamp, signatures] = ["webhook-id", "webhook-timestamp", "webhook-signature"]
        .map(|name| header_text(&headers, name).unwrap_or_default().to_owned());
    let read = move |body: &[u8]| {
        let signed = webhook::Signed { id: &id, timestamp: &timestamp, signatures: &signatures };
        webhook::check_standard(&secret, &signed, body)?;
        webhook::read_posthog(&project, body).map(Some)
    };
    to_its_end(async move { deliver(&hub, &tracker, &headers, body, read).await }).await
}

async fn deliver(
    hub: &Hub,
    tracker: &Tracker,
    headers: &HeaderMap,
    body: Body,
    read: impl FnOnce(&[u8]) -> loopback_intake::Result<Option<Event>> + Send + 'static,
) -> Result<Json<Delivered>> {
    let (lane, _place) = hub.storm.enter(tracker.allowance())?;
    let (packed, _room) =
        body::collect_within(body, webhook::MAX_BYTES, &lane.arriving, Storm::crowded).await?;
    let turn = lane.reading.acquire().await.map_err(|_| Storm::crowded())?;
    let event = read_aside(hub, tracker, headers, packed, webhook::MAX_BYTES, read).await?;
    drop(turn);
    let Some(event) = event else {
        return Ok(Json(Delivered {
            ok: true,
            hint: Some("Nothing was filed, as this is not an issue alert."),
        }));
    };
    record(hub, lane, tracker, event).await?;
    Ok(Json(Delivered { ok: true, hint: None }))
}

/// A crashing app does not wait for its answer, and a sender that hangs up must still be charged.
async fn to_its_end<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    tokio::spawn(work).await.map_err(|error| Error::Failed(error.to_string()))?
}

/// Unpacks and reads a body off the threads that serve pins, and charges its sender for the bytes.
async fn read_aside<T: Send + 'static>(
    hub: &Hub,
    tracker: &Tracker,
    headers: &HeaderMap,
    packed: Vec<u8>,
    limit: usize,
    read: impl FnOnce(&[u8]) -> loopback_intake::Result<T> + Send + 'static,
) -> Result<T> {
    // Those ahead in the line may have used up the allowance.
    hub.storm.spend(tracker.allowance(), Usage { events: 0, bytes: LEAST_BYTES })?;
    let encoding = header_text(headers, header::CONTENT_ENCODING).unwrap_or_default().to_owned();
    let work = move || match unpack(&encoding, packed, limit) {
        Ok(bytes) => (bytes.len(), read(&bytes)),
        Err(error @ loopback_intake::Error::TooLarge(_)) => (limit, Err(error)),
        // It may have failed at its very end, yet a few cut bodies must not lock their sender out.
        Err(error) => (limit / 10, Err(error)),
    };
    let (bytes, outcome) = spawn_blocking(work).await.map_err(|error| Error::Failed(error.to_string()))?;
    let _ = hub.storm.spend(tracker.allowance(), Usage { events: 0, bytes });
    Ok(outcome?)
}

async fn record(hub: &Hub, lane: &Lane, tracker: &Tracker, event: Event) -> Result<()> {
    hub.storm.spend(tracker.allowance(), Usage { events: 1, bytes: 0 })?;
    let _turn = lane.writing.acquire().await.map_err(|_| Storm::crowded())?;
    Ok(tracker.store.record(event, tracker.provenance.clone()).await?)
}

fn project(Ids(path): Path) -> Result<String> {
    let project = path.get("project").map_or("", |project| project.trim());
    if !(1..=MAX_PROJECT).contains(&project.chars().count()) || project.contains(char::is_control) {
        return Err(Invalid::field(
            "project",
            format!("in the path must have 1 to {MAX_PROJECT} printable characters"),
        )
        .into());
    }
    Ok(project.into())
}

fn secret(secret: &Option<String>, variable: &str) -> Result<String> {
    secret.clone().ok_or_else(|| {
        Problem::new(StatusCode::FORBIDDEN, format!("this webhook is off, because {variable} is not set"))
            .hint("Set it to the sender's signing secret, and start the hub again.")
    })
}

/// Of a path that no route has.
pub fn is_meant_for_them(path: &str) -> bool {
    path.starts_with("/sentry/") || path.starts_with("/webhooks/") || path.ends_with("/envelope/")
}

pub fn wrong_address() -> Problem {
    const FORMS: &str = "A DSN is http://loopback@HOST:PORT/sentry/PROJECT/1, and a webhook goes to \
        /webhooks/sentry/PROJECT or /webhooks/posthog/PROJECT.";
    static WARNED: Once = Once::new();
    // An SDK tells nobody of a refusal.
    WARNED.call_once(|| tracing::warn!("an error was sent to a wrong address, and is lost. {FORMS}"));
    Problem::new(StatusCode::NOT_FOUND, "errors are not taken at this address").hint(FORMS)
}
