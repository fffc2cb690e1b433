//! Tools that take an item or give it back.

use loopback_core::{
    report::MAX_PROJECT,
    workflow::{Change, Name, Note},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::changing;
use crate::{
    answer::{Failure, Outcome},
    tool::{Call, Operation},
    view, wait,
};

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
        let claim = || call.store().claim_next(&self.project, actor.clone());
        let has_work = || call.store().wait_for_work(&self.project, None);
        let Some(item) =
            wait::until(&call, self.wait_seconds, "Waiting for a report", claim, has_work).await?
        else {
            let mut stats = call.store().stats(Some(self.project.clone())).await?;
            if stats.total == 0 {
                stats = call.store().stats(None).await?;
            }
            let held = call.store().held_messages(Some(self.project.clone()), None).await?;
            return Ok(view::nothing_next(&self.project, &stats, &held));
        };
        if call.context.ct.is_cancelled() {
            // Nobody will read the answer, and this process would otherwise hold the item for as long as it lives.
            call.store().change(item.id, actor, Change::Release { note: None }).await?;
            return Err(Failure("the call was cancelled.".into()));
        }
        Ok(view::next(&item).with_screenshot(&item, call.store()).await)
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
        let item = call.store().change(self.id, actor, Change::Claim { force: self.force }).await?;
        Ok(view::claimed(&item).with_screenshot(&item, call.store()).await)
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
