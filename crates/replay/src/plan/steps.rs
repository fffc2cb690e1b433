//! `extra.steps`, as docs/capture.md sets it out.

use loopback_core::{report::Report, text::counted, time::Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use crate::pattern;

/// The widget files 60.
const MAX_STEPS: usize = 200;
const MAX_EFFECTS_PER_STEP: usize = 20;

#[derive(Debug, Clone, Deserialize)]
pub struct Step {
    #[serde(flatten)]
    pub deed: Deed,
    pub at: Option<Timestamp>,
    #[serde(default)]
    pub caused: bool,
    #[serde(default)]
    pub masked: bool,
    #[serde(default)]
    pub gap: bool,
    /// A page's own.
    pub status: Option<u16>,
    #[serde(default)]
    pub requests: Vec<RecordedRequest>,
    #[serde(default)]
    pub errors: Vec<String>,
    /// Set once a page's address is known to be on the app's origin.
    #[serde(skip)]
    pub parsed_url: Option<Url>,
    /// Whether it was done on the pinned element, if the report says.
    #[serde(skip)]
    pub is_on_pin: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Deed {
    Navigate {
        url: String,
        #[serde(default)]
        how: String,
    },
    Click {
        target: Locator,
        #[serde(default)]
        button: u8,
        count: Option<u8>,
        #[serde(default)]
        modifiers: Vec<String>,
        checked: Option<bool>,
    },
    Fill {
        target: Locator,
        value: Option<String>,
        #[serde(default)]
        truncated: bool,
    },
    Select {
        target: Locator,
        options: Option<Vec<Choice>>,
    },
    Key {
        target: Locator,
        key: Option<String>,
        #[serde(default)]
        modifiers: Vec<String>,
    },
    Submit {
        method: Option<String>,
    },
    Upload {
        target: Locator,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub value: String,
    #[serde(default)]
    pub label: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Locator {
    pub path: Vec<Hop>,
    #[serde(default)]
    pub tag: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hop {
    pub css: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inside: Option<String>,
    #[serde(default)]
    pub has: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct RecordedRequest {
    #[serde(default = "get")]
    pub method: String,
    pub url: String,
    pub status: Option<u16>,
    pub operation: Option<String>,
    /// The kind of failure. `extra.failed_responses` has the other name.
    #[serde(alias = "kind")]
    pub failed: Option<String>,
    pub body: Option<String>,
}

fn get() -> String {
    "GET".into()
}

/// The report's steps. One that has none is opened at its address.
pub fn read(report: &Report) -> Result<Vec<Step>, String> {
    let opening = [json!({ "type": "navigate", "url": report.url })];
    let listed = report.extra.get("steps").and_then(Value::as_array).filter(|steps| !steps.is_empty());
    let listed = listed.map_or(&opening[..], Vec::as_slice);
    if listed.len() > MAX_STEPS {
        let count = counted(listed.len() as u64, "step");
        return Err(format!("The report has {count}, and a replay takes at most {MAX_STEPS}."));
    }
    let pinned = report.extra.get("pinned_steps").and_then(Value::as_array);
    let read_one = |(number, value): (usize, &Value)| {
        let step =
            Step::deserialize(value).map_err(|error| format!("Step {number} cannot be read: {error}."))?;
        if step.requests.len().max(step.errors.len()) > MAX_EFFECTS_PER_STEP {
            return Err(format!("Step {number} has more than {MAX_EFFECTS_PER_STEP} requests or errors."));
        }
        Ok(Step { is_on_pin: pinned.map(|places| places.contains(&json!(number - 1))), ..step })
    };
    (1..).zip(listed).map(read_one).collect()
}

impl Step {
    pub fn url(&self) -> Option<&str> {
        match &self.deed {
            Deed::Navigate { url, .. } => Some(url),
            _ => None,
        }
    }

    pub fn urls_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let own = if let Deed::Navigate { url, .. } = &mut self.deed { Some(url) } else { None };
        own.into_iter().chain(self.requests.iter_mut().map(|request| &mut request.url))
    }

    pub fn failures(&self) -> impl Iterator<Item = &RecordedRequest> {
        self.requests.iter().filter(|request| request.failed.is_some())
    }

    pub fn has_failed(&self) -> bool {
        self.failures().next().is_some() || !self.errors.is_empty() || self.status >= Some(400)
    }
}

impl Deed {
    pub fn target(&self) -> Option<&Locator> {
        match self {
            Self::Click { target, .. }
            | Self::Fill { target, .. }
            | Self::Select { target, .. }
            | Self::Key { target, .. }
            | Self::Upload { target } => Some(target),
            Self::Navigate { .. } | Self::Submit { .. } | Self::Unknown => None,
        }
    }

    /// What the person put in, which is empty for a click. None if the report withholds it.
    pub fn entered(&self) -> Option<&str> {
        match self {
            Self::Navigate { url, .. } => Some(url),
            Self::Fill { value: text, .. } | Self::Key { key: text, .. } => text.as_deref(),
            Self::Select { options, .. } => options.as_ref().map(|_| ""),
            _ => Some(""),
        }
    }

    pub fn typed(&self) -> Option<&str> {
        self.entered().filter(|_| matches!(self, Self::Fill { .. }))
    }

    pub fn is_press_of(&self, wanted: &str) -> bool {
        matches!(self, Self::Key { key: Some(key), .. } if key == wanted)
    }
}

impl Locator {
    /// Of a masked field: whether it took a password or a code, rather than a card's number.
    pub fn is_for_signing_in(&self) -> bool {
        let css = self.path.last().map(|hop| hop.css.as_str()).unwrap_or_default();
        let words = format!("{css} {}", self.name.as_deref().unwrap_or_default());
        // Of the fields that take text, only a password's has no role.
        let is_password = self.tag == "input" && self.role.is_none();
        (is_password || pattern!(r"(?i)pass|pwd|otp|one.time|code|\bpin\b").is_in(&words))
            && !pattern!(r"(?i)card|cv[cv]|security.?code").is_in(&words)
    }
}

impl RecordedRequest {
    pub fn is_same_call(&self, other: &Self) -> bool {
        (&self.method, &self.url, &self.operation) == (&other.method, &other.url, &other.operation)
    }
}
