//! A report in the queue, and what gathers around it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    attachment::Attachment,
    exception::{Exception, JoinedException},
    proof::Proof,
    report::Report,
    time::Timestamp,
    trust::Provenance,
    vocabulary::{ItemType, Resolution, Severity, Standing, Status, Step, VerifiedBy},
};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Item {
    pub id: String,
    pub status: Status,
    /// False until a person accepts a report that anyone's page could have filed.
    pub trusted: bool,
    #[serde(flatten)]
    pub report: Report,
    pub created_at: Timestamp,
    /// Grows with every change, so the later of two copies can be told.
    pub updated_at: Timestamp,
    /// The origin of the page that filed the report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignee_agent: Option<String>,
    /// When the claim on an item in progress lapses, unless it is renewed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lease_expires_at: Option<Timestamp>,
    /// Present while `loopback work` is at it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    /// The stdio process through which the assignee claimed the item.
    #[serde(skip)]
    pub holder_process: Option<String>,
    /// The agent that gave up on the item, if nothing has happened to it since.
    #[serde(skip)]
    pub given_up_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolution: Option<Resolution>,
    /// Present while the status is `verified`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified_by: Option<VerifiedBy>,
    /// When it turned green. Present while the status is `verified`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified_at: Option<Timestamp>,
    /// When work on it last began again. A proof from before then is of an earlier fix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reopened_at: Option<Timestamp>,
    #[serde(skip)]
    pub standing: Option<Standing>,
    pub links: Links,
    /// Present while a question to the reporter is open.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub awaits_reply: bool,
    /// How many of the reporter's messages wait for a person to accept them. Left out of lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_messages: Option<u64>,
    /// The trail, oldest first. Left out of lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comments: Option<Vec<Comment>>,
    /// Left out of lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attachments: Option<Vec<Attachment>>,
    /// The latest replay of each outcome, oldest first. Left out of lists, and where there is none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub proofs: Vec<Proof>,
    /// How many reports it stands for. Present if it has a fingerprint or duplicates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub occurrences: Option<u64>,
    /// When the latest of them happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_seen_at: Option<Timestamp>,
    /// Present on a duplicate, whose status is `wontfix`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub merged_into: Option<String>,
    /// The items that are merged into this one. Left out of lists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub duplicates: Vec<String>,
    /// What an error tracker reported, at its first occurrence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exception: Option<Exception>,
    /// The exceptions behind its failed requests. Left out of lists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub joined_exceptions: Vec<JoinedException>,
    /// How many untrusted exceptions wait for a person to join them to it. Left out of lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_exceptions: Option<u64>,
    /// The latest items to which its exception is joined. Left out of lists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pinned_in: Vec<String>,
}

impl Item {
    pub fn new(id: String, created_at: Timestamp, mut report: Report, provenance: Provenance) -> Self {
        report.fingerprint.take_if(|fingerprint| fingerprint.is_empty());
        Self {
            occurrences: report.fingerprint.is_some().then_some(1),
            last_seen_at: report.fingerprint.is_some().then(|| created_at.clone()),
            id,
            status: Status::Open,
            trusted: provenance.trusted,
            report,
            updated_at: created_at.clone(),
            created_at,
            origin: provenance.origin,
            assignee_agent: None,
            lease_expires_at: None,
            progress: None,
            holder_process: None,
            given_up_by: None,
            resolution: None,
            verified_by: None,
            verified_at: None,
            reopened_at: None,
            standing: None,
            links: Links::default(),
            awaits_reply: false,
            held_messages: None,
            comments: Some(Vec::new()),
            attachments: Some(Vec::new()),
            proofs: Vec::new(),
            merged_into: None,
            duplicates: Vec::new(),
            exception: None,
            joined_exceptions: Vec::new(),
            held_exceptions: None,
            pinned_in: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Progress {
    pub step: Step,
    /// 0 before the first.
    pub round: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_rounds: Option<u32>,
}

/// An item as a row of the queue shows it. Its body and its captured context are left empty.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Row {
    #[serde(flatten)]
    pub item: Item,
    /// The report's screenshot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thumbnail_url: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Links {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 300))]
    pub repo: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 200))]
    pub branch: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 100))]
    pub commit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 1_000))]
    pub pr_url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 5_000))]
    pub diff_summary: Option<String>,
}

impl Links {
    /// The links that are set, by name.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, &str)> {
        [
            ("repo", &self.repo),
            ("branch", &self.branch),
            ("commit", &self.commit),
            ("pr_url", &self.pr_url),
            ("diff_summary", &self.diff_summary),
        ]
        .into_iter()
        .filter_map(|(name, value)| Some((name, value.as_deref()?)))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Comment {
    pub id: i64,
    pub created_at: Timestamp,
    pub author: String,
    /// The named token with which it was made. The hub records this, whereas `author` is the caller's own word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    pub body: String,
}

/// All that a page may learn about an item.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Pin {
    pub id: String,
    pub project: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<String>,
    pub title: String,
    #[serde(rename = "type")]
    pub item_type: ItemType,
    pub severity: Severity,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified_by: Option<VerifiedBy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignee_agent: Option<String>,
    /// Present while `loopback work` is at it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dom_selector: Option<String>,
    /// The report's `extra.anchor`, by which the widget finds the element again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Map<String, Value>>,
    pub links: PinLinks,
    /// Present while a question to the reporter is open.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub awaits_reply: bool,
    pub trusted: bool,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct PinLinks {
    /// Only a branch that `loopback work` named after the item, which tells a page nothing new.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pr_url: Option<String>,
}

impl PinLinks {
    pub fn of(id: &str, links: Links) -> Self {
        let is_own = |branch: &String| {
            let number = branch.strip_prefix("loopback/").and_then(|name| name.strip_prefix(id));
            number.is_some_and(|number| number.bytes().all(|byte| byte == b'-' || byte.is_ascii_digit()))
        };
        Self { branch: links.branch.filter(is_own), pr_url: links.pr_url }
    }
}
