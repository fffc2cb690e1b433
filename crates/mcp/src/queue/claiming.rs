//! Tools that take an item or give it back.

use std::time::Duration;

use loopback_core::{
    item::Item,
    report::MAX_PROJECT,
    workflow::{Actor, Change, Name, Note},
};
use rmcp::model::ProgressNotificationParam;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::time::Instant;

use super::changing;
use crate::{
    answer::{Failure, Outcome},
    tool::{Call, Operation},
    view,
};

/// A longer wait is shortened to this, because Codex gives up on a call after 300 seconds.
const MAX_WAIT: Duration = Duration::from_secs(240);

const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Deserialize, JsonSchema)]
pub struct Next {
    #[schemars(length(min = 1, max = MAX_PROJECT), extend("x-trim" = true))]
    project: String,
    /// Your name, such as claude-code
    agent: Name,
    /// How long to wait if there is none; ends after 240
    #[serde(default)]
    #[schemars(range(min = 0))]
    wait_seconds: f64,
}

impl Operation for Next {
    const NAME: &str = "loopback_next_feedback";
    const DESCRIPTION: &str = "Start here to work the feedback queue. Claims the project's most severe unclaimed item and \
        returns it whole, as {item}, or {item: null} if there is none.";

    async fn run(self, call: Call) -> Outcome {
        let actor = call.claimant(self.agent).await?;
        let wait = Duration::from_secs_f64(self.wait_seconds.clamp(0.0, MAX_WAIT.as_secs_f64()));
        let Some(item) = claim_within(&call, &self.project, &actor, wait).await? else {
            let mut stats = call.store().stats(Some(self.project.clone())).await?;
            if stats.total == 0 {
                stats = call.store().stats(None).await?;
            }
            return Ok(view::nothing_next(&self.project, &stats));
        };
        if call.context.ct.is_cancelled() {
            // Nobody will read the answer, and this process would otherwise hold the item for as long as it lives.

            call.store().change(item.id, actor, Change::Release { note: None }).await?;
            return Err(Failure("the call was cancelled.".into()));
        }
        Ok(view::next(&item))
    }
}

async fn claim_within(
    call: &Call,
    project: &str,
    actor: &Actor,
    wait: Duration,
) -> Result<Option<Item>, Failure> {
    let started = Instant::now();
    let progress = send_progress(call, wait);
    tokio::pin!(progress);
    loop {
        if let Some(item) = call.store().claim_next(project, actor.clone()).await? {
            return Ok(Some(item));
        }
        if started.elapsed() >= wait {
            return Ok(None);
        }
        tokio::select! {
            biased;
            () = call.context.ct.cancelled() => return Ok(None),
            () = call.server.stopping.cancelled() => return Ok(None),
            () = tokio::time::sleep_until(started + wait) => return Ok(None),
            () = &mut progress => {}
            appeared = call.store().wait_for_work(project) => appeared?,
        }
    }
}

/// Never ends. The first notice goes at once: over HTTP it opens the stream, without which clients time out early.
async fn send_progress(call: &Call, wait: Duration) {
    let Some(token) = call.context.meta.get_progress_token() else { return std::future::pending().await };
    let started = Instant::now();
    loop {
        let progress = ProgressNotificationParam::new(token.clone(), started.elapsed().as_secs() as f64)
            .with_total(wait.as_secs_f64())
            .with_message("Waiting for a report");
        // A client that has gone is noticed by the call's cancellation.
        let _ = call.context.peer.notify_progress(progress).await;
        tokio::time::sleep(PROGRESS_INTERVAL).await;
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Claim {
    id: String,
    agent: Name,
    /// Take it from its holder
    #[serde(default)]
    force: bool,
}

impl Operation for Claim {
    const NAME: &str = "loopback_claim_feedback";
    const DESCRIPTION: &str =
        "Claim one particular item, so that no other agent works on it, and read it whole.";

    async fn run(self, call: Call) -> Outcome {
        let actor = call.claimant(self.agent).await?;
        Ok(view::claimed(&call.store().change(self.id, actor, Change::Claim { force: self.force }).await?))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Release {
    id: String,
    agent: Name,
    /// What you tried. With a note, next offers you other items first
    note: Option<Note>,
}

impl Operation for Release {
    const NAME: &str = "loopback_release_feedback";
    const DESCRIPTION: &str = "Give back an item that you hold and will not finish.";

    async fn run(self, call: Call) -> Outcome {
        changing::change(&call, self.id, self.agent, Change::Release { note: self.note }, "Released").await
    }
}
