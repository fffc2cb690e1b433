//! Asking for many items, and counting them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::vocabulary::{ItemType, Severity, Source, Status};

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Filter {
    #[schemars(extend("x-trim" = true))]
    pub project: Option<String>,
    pub route: Option<String>,
    pub status: Option<Status>,
    #[serde(rename = "type")]
    pub item_type: Option<ItemType>,
    pub severity: Option<Severity>,
    pub source: Option<Source>,
    pub assignee_agent: Option<String>,
    /// false: only reports that no person has accepted
    pub trusted: Option<bool>,
    /// Words that must all occur in the title, body or comments
    #[schemars(length(max = 500))]
    pub q: Option<String>,
}

/// Which part of a list is wanted.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub offset: u64,
    pub limit: u64,
}

/// Most severe first, then newest.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "{T}Page")]
pub struct Page<T> {
    pub total: u64,
    pub count: u64,
    pub offset: u64,
    pub items: Vec<T>,
    pub has_more: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<u64>,
}

impl<T> Page<T> {
    pub fn new(items: Vec<T>, offset: u64, total: u64) -> Self {
        let count = items.len() as u64;
        let has_more = offset + count < total;
        Self { total, count, offset, items, has_more, next_offset: has_more.then_some(offset + count) }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Stats {
    pub total: u64,
    pub projects: Vec<ProjectStats>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ProjectStats {
    pub project: String,
    /// Statuses that no item has are left out.
    pub by_status: BTreeMap<Status, u64>,
    pub total: u64,
    /// Untrusted reports that are open or triaged. Left out when there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub awaiting_acceptance: Option<u64>,
}
