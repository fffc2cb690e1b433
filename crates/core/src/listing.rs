//! Asking for many items, and counting them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    input::{self, Invalid},
    vocabulary::{ItemType, Severity, Source, Status},
};

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Filter {
    #[schemars(extend("x-trim" = true))]
    pub project: Option<String>,
    /// The only projects that the caller may see. The store sets this, whatever it held.
    #[serde(skip)]
    pub within: Option<Vec<String>>,
    pub route: Option<String>,
    pub status: Option<Status>,
    /// Any of these, unless there are none. The tools have no need of it.
    #[serde(skip)]
    pub statuses: Vec<Status>,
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

/// Reads statuses that are separated by commas.
pub fn read_statuses(field: &str, list: &str) -> Result<Vec<Status>, Invalid> {
    let words = list.split(',').filter(|word| !word.trim().is_empty());
    let renamed = |mut invalid: Invalid| {
        invalid.issues.iter_mut().for_each(|issue| issue.path = field.into());
        invalid
    };
    words.map(|word| input::read(word.into()).map_err(renamed)).collect()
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
