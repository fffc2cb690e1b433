//! What a producer files.

mod faultless;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Number, Value};

use crate::{
    input::{self, Invalid},
    text::{cut, split_at_char},
    vocabulary::{ItemType, Reporter, Severity, Source},
};

pub const MAX_PROJECT: usize = 100;
const MIN_TITLE: usize = 3;
pub const MAX_TITLE: usize = 200;
pub const MAX_BODY: usize = 10_000;
pub const MAX_ROUTE: usize = 500;
const MAX_FINGERPRINT: usize = 200;
const MAX_SELECTOR: usize = 500;
const MAX_URL: usize = 2_000;
const MAX_PATH: usize = 1_000;
const MAX_METHOD: usize = 20;
const MAX_CONSOLE_LINES: usize = 50;
const MAX_CONSOLE_LINE: usize = 2_000;
const MAX_REQUESTS: usize = 50;
const MAX_STEPS: usize = 30;
const MAX_STEP: usize = 500;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    /// The project's slug
    #[schemars(length(min = 1, max = MAX_PROJECT), extend("x-trim" = true))]
    pub project: String,
    /// usage: a wrong AI or agent answer
    #[serde(rename = "type")]
    pub item_type: ItemType,
    #[schemars(length(min = MIN_TITLE, max = MAX_TITLE), extend("x-trim" = true))]
    pub title: String,
    /// What happened, and what was expected
    #[serde(default)]
    #[schemars(length(max = MAX_BODY))]
    pub body: String,
    /// p0 is the worst
    #[serde(default)]
    pub severity: Severity,
    #[serde(default)]
    pub source: Source,
    #[serde(default)]
    pub reporter: Reporter,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_ROUTE))]
    pub route: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_URL))]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_SELECTOR))]
    pub dom_selector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_PATH))]
    pub screenshot_path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_URL))]
    pub replay_url: Option<String>,
    #[serde(default)]
    #[schemars(length(max = MAX_CONSOLE_LINES), inner(length(max = MAX_CONSOLE_LINE)))]
    pub console: Vec<String>,
    #[serde(default, deserialize_with = "only_objects")]
    #[schemars(length(max = MAX_REQUESTS))]
    pub network: Vec<NetworkEntry>,
    #[serde(default)]
    #[schemars(length(max = MAX_STEPS), inner(length(max = MAX_STEP)))]
    pub repro_steps: Vec<String>,
    /// Any other context, such as failed_responses: [{url, status, body}]
    #[serde(default)]
    pub extra: Map<String, Value>,
    /// Reports that share one are one item
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_FINGERPRINT), extend("x-trim" = true))]
    pub fingerprint: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NetworkEntry {
    #[schemars(length(max = MAX_URL))]
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_METHOD))]
    pub method: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms: Option<Number>,
}

/// Serde would also read an entry from an array, and guess each field by its position.
fn only_objects<'de, D: Deserializer<'de>>(entries: D) -> Result<Vec<NetworkEntry>, D::Error> {
    #[derive(Deserialize)]
    struct Object {
        #[serde(flatten)]
        entry: NetworkEntry,
    }
    Ok(Vec::deserialize(entries)?.into_iter().map(|Object { entry }| entry).collect())
}

/// Whether a captured HTTP status means failure. Browsers give 0 where no response came.
pub fn is_failure(status: Option<f64>) -> bool {
    status.is_some_and(|status| status == 0.0 || status >= 400.0)
}

/// Whether a captured console line is an error, by the level that the widget puts before it.
pub fn is_error_line(line: &str) -> bool {
    line.starts_with("[error]")
}

impl Report {
    /// Reads a report from a producer that will not get a second chance, such as a page or a crash handler.
    ///
    /// Captured context past its limit is cut, with a mark. The title and body never are: the rest of a long
    /// title moves to the body, and too long a body is refused.
    pub fn read_generously(mut value: Value) -> Result<Self, Invalid> {
        let title_rest = value.as_object_mut().and_then(|fields| {
            cut_captured_context(fields);
            split_title(fields)
        });
        let mut report: Self = input::read(value)?;
        if let Some(rest) = title_rest {
            report.body = if report.body.is_empty() { rest } else { format!("{rest}\n\n{}", report.body) };
        }
        Ok(report)
    }
}

fn split_title(fields: &mut Map<String, Value>) -> Option<String> {
    let title = fields.get("title")?.as_str()?.trim();
    if title.chars().count() <= MAX_TITLE {
        return None;
    }
    let (start, rest) = split_at_char(title, MAX_TITLE - 1);
    if rest.chars().count() > MAX_BODY {
        return None;
    }
    let (start, rest) = (format!("{start}…"), format!("…{rest}"));
    fields.insert("title".into(), start.into());
    Some(rest)
}

fn cut_captured_context(fields: &mut Map<String, Value>) {
    for (name, limit) in [
        ("route", MAX_ROUTE),
        ("dom_selector", MAX_SELECTOR),
        ("url", MAX_URL),
        ("replay_url", MAX_URL),
        ("screenshot_path", MAX_PATH),
    ] {
        cut_text(fields.get_mut(name), limit);
    }
    if let Some(Value::Array(lines)) = fields.get_mut("console") {
        let is_error = |line: &Value| line.as_str().is_some_and(is_error_line);
        cut_list(lines, MAX_CONSOLE_LINES, is_error, |count| format!("[cut: {count} earlier lines]").into());
        lines.iter_mut().for_each(|line| cut_text(Some(line), MAX_CONSOLE_LINE));
    }
    if let Some(Value::Array(steps)) = fields.get_mut("repro_steps") {
        cut_list(steps, MAX_STEPS, |_| false, |count| format!("[cut: {count} earlier steps]").into());
        steps.iter_mut().for_each(|step| cut_text(Some(step), MAX_STEP));
    }
    if let Some(Value::Array(requests)) = fields.get_mut("network") {
        let mark = |count| serde_json::json!({ "url": format!("[cut: {count} earlier requests]") });
        cut_list(requests, MAX_REQUESTS, |request| is_failure(request["status"].as_f64()), mark);
        for request in requests {
            cut_text(request.get_mut("url"), MAX_URL);
            cut_text(request.get_mut("method"), MAX_METHOD);
        }
    }
}

fn cut_text(value: Option<&mut Value>, limit: usize) {
    if let Some(Value::String(text)) = value
        && text.len() > limit
    {
        *text = cut(text, limit).into_owned();
    }
}

/// Drops the oldest entries, and those that matter only when nothing else is left to drop.
fn cut_list(entries: &mut Vec<Value>, limit: usize, matters: fn(&Value) -> bool, mark: fn(usize) -> Value) {
    if entries.len() <= limit {
        return;
    }
    let excess = entries.len() - (limit - 1);
    let mut to_drop = excess;
    entries.retain(|entry| {
        let dropped = to_drop > 0 && !matters(entry);
        to_drop -= usize::from(dropped);
        !dropped
    });
    entries.splice(..to_drop, [mark(excess)]);
}
