//! The rules by which an item changes, and the trail entry that each change leaves.

mod claims;
mod grouping;
mod messages;
mod proving;
mod undoing;

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::undoing::Triage;
use crate::{
    input::Invalid,
    item::{Item, Links, Progress},
    proof::Proof,
    report::{MAX_BODY, MAX_PROJECT, MAX_ROUTE, MAX_TITLE},
    text::quoted,
    time::Timestamp,
    vocabulary::{ItemType, MessageKind, Severity, Status, VerifiedBy},
};

/// Opens the trail entry of every claim.
pub const CLAIMED_BY: &str = "Claimed by";

/// What a process is set to ask of the changes that it makes.
#[derive(Debug, Clone, Copy)]
pub struct Rules {
    /// How long a claim lasts unrenewed.
    pub lease: Duration,
    /// Whether an agent's word is too little for `verified`.
    pub requires_proof: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { lease: Duration::from_secs(30 * 60), requires_proof: false }
    }
}

#[derive(Debug, Clone)]
pub enum Change {
    Edit(Edit),
    Claim {
        force: bool,
    },
    Release {
        note: Option<Note>,
    },
    /// A driver's release. It also takes back a status that its agent set unbidden.
    Abandon {
        note: Option<Note>,
    },
    /// A person takes the item from its holder, who is then not offered it again until it changes.
    Stop,
    Progress(Progress),
    SetStatus {
        status: Status,
        note: Option<Note>,
        /// The grounds, should the status be `verified`.
        by: VerifiedBy,
    },
    Replayed(Box<Proof>),
    Link(Links),
    Comment(String),
    /// A message of the conversation on the pin. See [`Item::admits`].
    Say {
        kind: MessageKind,
        body: String,
    },
    Accept,
    Restore(Triage),
    /// A verified item's error has happened again.
    Recur,
    /// Closes a duplicate. See [`Item::admits_duplicate`].
    MergeInto(String),
    /// Verifies an exception's own item, on the grounds of the pin that showed it.
    VerifyWith {
        pin: String,
        by: VerifiedBy,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Edit {
    #[schemars(length(min = 3, max = MAX_TITLE), extend("x-trim" = true))]
    pub title: Option<String>,
    #[schemars(length(max = MAX_BODY))]
    pub body: Option<String>,
    pub severity: Option<Severity>,
    #[serde(rename = "type")]
    pub item_type: Option<ItemType>,
    #[schemars(length(min = 1, max = MAX_PROJECT), extend("x-trim" = true))]
    pub project: Option<String>,
    #[schemars(length(max = MAX_ROUTE))]
    pub route: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct CommentForm {
    pub body: CommentBody,
    #[serde(default = "Name::human")]
    pub author: Name,
}

#[derive(Deserialize, JsonSchema)]
pub struct StatusForm {
    pub status: Status,
    pub note: Option<Note>,
    #[serde(default = "Name::human")]
    pub author: Name,
}

// These three carry no doc comment, because one would be repeated in the schema of every tool.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Name(#[schemars(length(min = 1, max = 200), extend("x-trim" = true))] pub String);

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Note(#[schemars(length(max = 5_000))] pub String);

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct CommentBody(#[schemars(length(min = 1, max = MAX_BODY))] pub String);

impl Name {
    pub fn human() -> Self {
        Self("human".into())
    }

    pub fn agent() -> Self {
        Self("agent".into())
    }
}

/// Who makes a change.
#[derive(Debug, Clone)]
pub struct Actor {
    pub name: String,
    /// The stdio process that carries the call. Several agents often share one name.
    pub process: Option<String>,
}

impl From<Name> for Actor {
    fn from(name: Name) -> Self {
        Self { name: name.0, process: None }
    }
}

/// What the rules need to know of the world.
pub struct Moment<'a> {
    pub now: Timestamp,
    pub lease: Duration,
    pub requires_proof: bool,
    pub is_alive: &'a dyn Fn(&str) -> bool,
}

#[derive(Debug, Clone, thiserror::Error)]
pub enum Refusal {
    #[error("{id} is {status} and held by {}{}", quoted(holder), if *is_namesake { " in another process" } else { "" })]
    Held { id: String, status: Status, holder: String, is_namesake: bool },
    #[error("{id} is {status} and nobody holds it, so there is nothing to release")]
    NotHeld { id: String, status: Status },
    #[error("{0}")]
    NotNow(String),
    #[error("{0}")]
    NotAllowed(String),
    #[error("{0} cannot be verified on anyone's word, because LOOPBACK_REQUIRE_PROOF is set")]
    Unproven(String),
    #[error(transparent)]
    Invalid(#[from] Invalid),
}

impl Item {
    /// Makes the change, and gives its trail entry. There is none when the item was already as asked.
    pub fn apply(
        &mut self,
        change: Change,
        actor: &Actor,
        moment: &Moment,
    ) -> Result<Option<String>, Refusal> {
        // Fixed now, so that other people's writes do not prolong a claim that 0.9.4 made without a lease.
        self.lease_expires_at = self.lease_end(moment.lease);
        let given_up_by = self.given_up_after(&change, actor);
        let holder = (self.assignee_agent.clone(), self.holder_process.clone());
        let is_progress = matches!(change, Change::Progress(_));
        // Scripts written for 0.9.4 link a change without a name, and only a holder has a change to link.
        let is_unsigned_link = matches!(change, Change::Link(_)) && actor.name == Name::agent().0;
        let may_reopen = self.status.is_finished() && !matches!(change, Change::Restore(_));
        let entry = match change {
            Change::Edit(edit) => self.edit(edit)?,
            Change::Claim { force } => self.claim(force, actor, moment)?,
            Change::Release { note } => Some(with_note(self.release(actor, moment)?, note)),
            Change::Abandon { note } => {
                self.set_status(Status::InProgress);
                Some(with_note(self.release(actor, moment)?, note))
            }
            Change::Stop => Some(self.stop()?),
            Change::Progress(progress) => {
                self.progress = Some(progress);
                None
            }
            Change::SetStatus { status: Status::Verified, note, by } => {
                Some(with_note(self.verify(by, moment)?, note))
            }
            Change::SetStatus { status, note, .. } => Some(with_note(self.set_status(status), note)),
            Change::Replayed(proof) => self.replayed(&proof, moment)?,
            Change::Link(links) => Some(self.link(links)?),
            Change::Comment(body) => Some(body),
            Change::Restore(before) => Some(self.restore(before)),
            Change::Say { kind, body } => Some(with_note(self.say(kind, moment)?, Some(Note(body)))),
            Change::Recur => Some(self.recur()),
            Change::MergeInto(survivor) => Some(self.merge_into(survivor)),
            Change::VerifyWith { pin, by } => Some(self.verify_with(&pin, by)),
            Change::Accept => {
                (!std::mem::replace(&mut self.trusted, true)).then(|| "Accepted the report.".into())
            }
        };
        if self.status != Status::InProgress || self.assignee_agent.is_none() {
            self.lease_expires_at = None;
        } else if self.lease_expires_at.is_none() || is_unsigned_link || self.is_held_by(actor, moment) {
            self.lease_expires_at = Some(moment.now.plus(moment.lease));
        }
        if self.status != Status::InProgress
            || (&self.assignee_agent, &self.holder_process) != (&holder.0, &holder.1)
        {
            self.progress = None;
        }
        self.merged_into.take_if(|_| self.status != Status::Wontfix);
        if may_reopen && !self.status.is_finished() {
            self.reopened_at = Some(moment.now.clone());
        }
        if entry.is_some() || is_progress {
            self.given_up_by = given_up_by;
            self.updated_at = self.updated_at.plus(Duration::from_millis(1)).max(moment.now.clone());
        }
        self.verified_at = (self.status == Status::Verified)
            .then(|| self.verified_at.take().unwrap_or_else(|| self.updated_at.clone()));
        Ok(entry)
    }

    fn set_status(&mut self, status: Status) -> String {
        let before = std::mem::replace(&mut self.status, status);
        self.resolution = status.resolution();
        self.verified_by = self.verified_by.filter(|_| status == Status::Verified);
        self.awaits_reply &= self.resolution.is_none();
        if status.is_waiting() {
            self.assignee_agent = None;
            self.holder_process = None;
        }
        if before == status {
            format!("Status stays {status}.")
        } else {
            format!("Status: {before} → {status}.")
        }
    }

    fn link(&mut self, links: Links) -> Result<String, Invalid> {
        let lines: Vec<String> = links.entries().map(|(name, value)| format!("{name}: {value}")).collect();
        if lines.is_empty() {
            return Err(Invalid::field(
                "",
                "links nothing: give repo, branch, commit, pr_url or diff_summary",
            ));
        }
        let before = std::mem::take(&mut self.links);
        self.links = Links {
            repo: links.repo.or(before.repo),
            branch: links.branch.or(before.branch),
            commit: links.commit.or(before.commit),
            pr_url: links.pr_url.or(before.pr_url),
            diff_summary: links.diff_summary.or(before.diff_summary),
        };
        Ok(format!("Linked a change.\n{}", lines.join("\n")))
    }

    fn edit(&mut self, edit: Edit) -> Result<Option<String>, Invalid> {
        if edit == Edit::default() {
            return Err(Invalid::field(
                "",
                "changes nothing: give title, body, severity, type, project or route",
            ));
        }
        let report = &mut self.report;
        let route = edit.route.map(|route| Some(route).filter(|route| !route.is_empty()));
        let lines: Vec<String> = [
            replace(&mut report.title, edit.title).map(|old| format!("Title was: {old}")),
            replace(&mut report.severity, edit.severity)
                .map(|old| format!("Severity: {old} → {}.", report.severity)),
            replace(&mut report.item_type, edit.item_type)
                .map(|old| format!("Type: {old} → {}.", report.item_type)),
            replace(&mut report.project, edit.project).map(|old| format!("Project was: {old}")),
            replace(&mut report.route, route)
                .map(|old| format!("Route was: {}", old.as_deref().unwrap_or("(none)"))),
            replace(&mut report.body, edit.body).map(|old| {
                if old.is_empty() { "Body was empty.".into() } else { format!("Body was:\n{old}") }
            }),
        ]
        .into_iter()
        .flatten()
        .collect();
        Ok((!lines.is_empty()).then(|| format!("Edited.\n{}", lines.join("\n"))))
    }
}

/// Sets the field if a different value is given, and returns the old one.
fn replace<T: PartialEq>(field: &mut T, new: Option<T>) -> Option<T> {
    new.filter(|new| new != field).map(|new| std::mem::replace(field, new))
}

fn with_note(entry: String, note: Option<Note>) -> String {
    match note {
        Some(Note(note)) if !note.trim().is_empty() => format!("{entry}\n{note}"),
        _ => entry,
    }
}
