//! What balancers and monitors ask of a hub, and what a caller asks about its own token.

use std::time::Duration;

use axum::{Json, http::header, response::IntoResponse};
use loopback_core::{VERSION, access::Grant};
use loopback_store::Error;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Admitted,
    metrics::Exposition,
    problem::{Problem, Result},
};

/// A probe that hangs tells a balancer less than a prompt no.
const STORE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Serialize, JsonSchema)]
pub struct Done {
    ok: bool,
}

/// Anyone may ask, so the cause goes only to the log.
pub async fn ready(hub: Admitted) -> Result<Json<Done>> {
    if hub.draining.is_cancelled() {
        return Err(Problem::unavailable("the hub is stopping"));
    }
    let answered = promptly(hub.store.try_reading()).await;
    answered
        .map(|()| Json(Done { ok: true }))
        .ok_or_else(|| Problem::unavailable("the store does not answer"))
}

pub async fn metrics(hub: Admitted) -> impl IntoResponse {
    let mut text = Exposition::default();
    text.gauge("loopback_build_info", "The hub's version.", &[("version", VERSION)], 1);
    let stored =
        promptly(async { Ok((hub.store.stats(None).await?, hub.store.pending_asks().await?)) }).await;
    text.gauge(
        "loopback_store_up",
        "Whether the store answered this scrape.",
        &[],
        u8::from(stored.is_some()),
    );
    if let Some((stats, questions)) = stored {
        text.queue(stats);
        text.gauge("loopback_questions_pending", "Questions that await an answer.", &[], questions.len());
    }
    // These count every project's callers.
    if hub.store.grant().projects.is_none() {
        text.gauge(
            "loopback_live_pages",
            "Pages that follow the queue through this hub.",
            &[],
            hub.live.pages(),
        );
        hub.metrics.write_to(&mut text);
    }
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text.0)
}

pub async fn access(hub: Admitted) -> Json<Grant> {
    Json(hub.store.grant().clone())
}

pub async fn sign_out(hub: Admitted) -> impl IntoResponse {
    (hub.tokens.sign_out(), Json(Done { ok: true }))
}

async fn promptly<T>(read: impl Future<Output = Result<T, Error>>) -> Option<T> {
    let late = |_| Err(Error::Failed(format!("nothing came within {} s", STORE_PATIENCE.as_secs())));
    let answer = tokio::time::timeout(STORE_PATIENCE, read).await.unwrap_or_else(late);
    answer.inspect_err(|error| tracing::warn!("the store does not answer: {error}")).ok()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use axum::{body::Body, http::Request};
    use http_body_util::BodyExt;
    use loopback_store::Store;
    use tower::ServiceExt;

    use crate::{Hub, routes::router};

    #[tokio::test]
    async fn a_store_that_does_not_answer_shows_in_the_probe_and_the_metrics() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("store.db"), Default::default()).unwrap();
        let router = router(Arc::new(Hub::for_tests(&store).await));
        let get = async |path| {
            let request = Request::get(path).header("host", "192.0.2.7:7077").body(Body::empty()).unwrap();
            router.clone().oneshot(request).await.unwrap()
        };
        assert_eq!(get("/ready").await.status(), 200);
        store.close().await;
        assert_eq!(
            (get("/ready").await.status().as_u16(), get("/health").await.status().as_u16()),
            (503, 200)
        );
        let metrics = get("/metrics").await.into_body().collect().await.unwrap().to_bytes();
        assert!(String::from_utf8_lossy(&metrics).contains("\nloopback_store_up 0\n"));
    }
}
