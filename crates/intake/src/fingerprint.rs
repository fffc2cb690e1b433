//! What stays the same from one occurrence of an error to the next.
//!
//! In doubt two errors stay apart: a person can merge them, and nobody would see one that hid behind another.

use std::sync::LazyLock;

use loopback_core::{exception::Exception, json::plain};
use regex::Regex;
use serde_json::Value;

use crate::fields::{self, list};

/// Further out, the stack tells who called, and not what is wrong.
const FRAMES: usize = 3;
const MAX_PARTS: usize = 50;

/// An address of mail, a word with a digit, or a long word of hex letters. A status code is none of them.
static VARYING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?-u)(?<status>\b(?i:status|code|http)[ :=]+[1-5]\d\d\b)|[\w.+-]+@[\w.-]+|[\w-]*\d[\w-]*(?:[.:]\d[\w-]*)*|\b[a-fA-F]{8,}\b";
    Regex::new(pattern).expect("the pattern is fixed, and tested")
});

/// The hash that a bundler puts in a file's name.
static BUILD_HASH: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)[-.][\w-]{8,}\.m?js$").expect("the pattern is fixed, and tested"));

/// The event's own `fingerprint` decides, in which `{{ default }}` stands for ours.
pub fn of_event(event: &Value, exception: &Exception) -> String {
    let default = derive(exception, event["logentry"]["message"].as_str());
    let fill = |part: &Value| {
        let part = plain(part);
        match part.strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}")).map(str::trim) {
            Some("default") => default.clone(),
            Some("type" | "error.type") => {
                exception.chain.first().and_then(|top| top.kind.clone()).unwrap_or_default()
            }
            Some(name @ ("transaction" | "level" | "logger")) => plain(&event[name]),
            _ => part,
        }
    };
    let parts: Vec<String> = list(&event["fingerprint"]).iter().take(MAX_PARTS).map(fill).collect();
    if parts.iter().all(|part| *part == default) {
        default
    } else {
        fields::digest(parts.iter().map(String::as_str))
    }
}

/// `template` is a logged message before its values were filled in.
pub fn derive(exception: &Exception, template: Option<&str>) -> String {
    let mut parts = Vec::new();
    for thrown in &exception.chain {
        let message = template.filter(|_| thrown.kind.is_none()).unwrap_or(&thrown.message);
        parts.push(thrown.kind.clone().unwrap_or_default());
        parts.extend(telling_lines(message).map(|line| without_ids(&fields::masked(line, 300))));
        for frame in thrown.frames.iter().take(FRAMES) {
            let path = frame.file.split(['?', '#']).next().unwrap_or_default();
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            let name = if path.contains("://") { BUILD_HASH.replace(name, ".js") } else { name.into() };
            parts.extend([name.into_owned(), frame.function.clone().unwrap_or_default()]);
        }
    }
    fields::digest(parts.iter().map(String::as_str))
}

/// Later lines tend to quote a query's values or a server's answer. But a first line that ends in a colon only leads up
/// to the cause.
fn telling_lines(message: &str) -> impl Iterator<Item = &str> {
    let mut lines = message.lines();
    let first = lines.next().unwrap_or_default();
    [first].into_iter().chain(lines.next_back().filter(|_| first.trim_end().ends_with(':')))
}

pub fn without_ids(text: &str) -> String {
    VARYING.replace_all(text, "${status}#").into_owned()
}
