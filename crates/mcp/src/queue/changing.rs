//! Tools that file an item, or record the work on one.

use loopback_core::{
    item::Links,
    report::Report,
    vocabulary::{Resolution, Status, VerifiedBy},
    workflow::{Change, CommentBody, Edit, Name, Note},
};
use loopback_store::Submission;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    answer::Outcome,
    tool::{Call, Operation},
    view,
};

/// Makes the change and confirms it. `done` opens the confirmation: "Linked the change".
pub async fn change(call: &Call, id: String, author: Name, change: Change, done: &str) -> Outcome {
    Ok(view::confirmation(&call.store().change(id, call.actor(author), change).await?, done))
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Submit(Report);

impl Operation for Submit {
    const NAME: &str = "loopback_submit_feedback";
    const DESCRIPTION: &str = "File a new item: a bug or problem for a person or an agent to take later.";

    async fn run(self, call: Call) -> Outcome {
        let provenance = call.server.provenance(&call.context);
        let submission =
            Submission { report: self.0, provenance, retry_key: None, screenshot: None, wants_secret: false };
        let filing = call.store().submit(submission).await?;
        let is_repeat = filing.item.occurrences > Some(1);
        Ok(view::confirmation(&filing.item, if is_repeat { "Counted as a repeat" } else { "Filed" }))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Update {
    id: String,
    #[serde(flatten)]
    edit: Edit,
    #[serde(default = "Name::human")]
    author: Name,
}

impl Operation for Update {
    const NAME: &str = "loopback_update_feedback";
    const DESCRIPTION: &str = "Correct an item's wording or filing. The trail keeps the old values.";

    async fn run(self, call: Call) -> Outcome {
        change(&call, self.id, self.author, Change::Edit(self.edit), "Updated").await
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct UpdateStatus {
    id: String,
    status: Status,
    note: Option<Note>,
    #[serde(default = "Name::agent")]
    author: Name,
}

impl Operation for UpdateStatus {
    const NAME: &str = "loopback_update_status";
    const DESCRIPTION: &str = "Set an item's status. Use fixed once the change is made. open and triaged put it back in the queue, unclaimed.";

    async fn run(self, call: Call) -> Outcome {
        let update = Change::SetStatus { status: self.status, note: self.note, by: VerifiedBy::Claim };
        change(&call, self.id, self.author, update, "Status set").await
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct AddComment {
    id: String,
    author: Name,
    body: CommentBody,
}

impl Operation for AddComment {
    const NAME: &str = "loopback_add_comment";
    const DESCRIPTION: &str = "Add to an item's trail, such as the cause that you found.";

    async fn run(self, call: Call) -> Outcome {
        change(&call, self.id, self.author, Change::Comment(self.body.0), "Comment added").await
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct LinkChange {
    id: String,
    #[serde(flatten)]
    links: Links,
    #[serde(default = "Name::agent")]
    author: Name,
}

impl Operation for LinkChange {
    const NAME: &str = "loopback_link_change";
    const DESCRIPTION: &str =
        "Record the change that fixes an item. Fields that you leave out keep their values.";

    async fn run(self, call: Call) -> Outcome {
        change(&call, self.id, self.author, Change::Link(self.links), "Change linked").await
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Resolve {
    id: String,
    resolution: Resolution,
    note: Option<Note>,
    #[serde(default = "Name::agent")]
    agent: Name,
}

impl Operation for Resolve {
    const NAME: &str = "loopback_resolve_feedback";
    const DESCRIPTION: &str = "Close an item on your word. Try loopback_verify_feedback first. Where that cannot tell, \
        use verified only after you have seen the fix work, and say how in the note.";

    async fn run(self, call: Call) -> Outcome {
        let update =
            Change::SetStatus { status: self.resolution.into(), note: self.note, by: VerifiedBy::Claim };
        change(&call, self.id, self.agent, update, "Resolved").await
    }
}
