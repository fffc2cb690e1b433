//! Calls that wait.

use std::time::Duration;

use loopback_ask::LONGEST_WAIT;
use rmcp::model::ProgressNotificationParam;
use tokio::time::Instant;

use crate::{answer::Failure, tool::Call};

/// The pause between two notices doubles up to the longest, which is half the shortest silence that a client allows.
const FIRST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// Runs `attempt` until it gives something, or the wait ends, the client cancels or the process stops.
///
/// An attempt is never interrupted. Between two, `worth_trying` is awaited, and may be dropped at any moment.
pub async fn until<T, Attempt, Signal>(
    call: &Call,
    seconds: f64,
    message: &str,
    attempt: impl Fn() -> Attempt,
    worth_trying: impl Fn() -> Signal,
) -> Result<Option<T>, Failure>
where
    Attempt: Future<Output = loopback_store::Result<Option<T>>>,
    Signal: Future<Output = loopback_store::Result<()>>,
{
    let wait = Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_WAIT.as_secs_f64()));
    let deadline = Instant::now() + wait;
    let progress = send_progress(call, Some(wait), message);
    tokio::pin!(progress);
    loop {
        let found = attempt().await?;
        if found.is_some() || Instant::now() >= deadline {
            return Ok(found);
        }
        tokio::select! {
            biased;
            () = call.context.ct.cancelled() => return Ok(None),
            () = call.server.stopping.cancelled() => return Ok(None),
            () = tokio::time::sleep_until(deadline) => return Ok(None),
            () = &mut progress => {}
            signal = worth_trying() => signal?,
        }
    }
}

/// Runs the work to its end, unless the client cancels or the process stops. That drops it.
pub async fn during<T>(
    call: &Call,
    limit: Duration,
    message: &str,
    work: impl Future<Output = T>,
) -> Option<T> {
    tokio::select! {
        done = work => Some(done),
        () = call.context.ct.cancelled() => None,
        () = call.server.stopping.cancelled() => None,
        () = send_progress(call, Some(limit), message) => None,
    }
}

/// Never ends. The first notice goes at once: over HTTP it opens the stream, without which clients time out early.
pub async fn send_progress(call: &Call, wait: Option<Duration>, message: &str) {
    let Some(token) = call.context.meta.get_progress_token() else { return std::future::pending().await };
    let started = Instant::now();
    loop {
        let mut progress = ProgressNotificationParam::new(token.clone(), started.elapsed().as_secs() as f64)
            .with_message(message);
        progress.total = wait.map(|wait| wait.as_secs_f64());
        // A client that has gone is noticed by the call's cancellation.
        let _ = call.context.peer.notify_progress(progress).await;
        tokio::time::sleep(started.elapsed().clamp(FIRST_PAUSE, LONGEST_PAUSE)).await;
    }
}
