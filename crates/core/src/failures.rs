//! Picks what went wrong, and where, out of captured context, in which any key can have any shape.

use serde_json::{Value, json};

use crate::{
    json::push_plain,
    report::{Report, is_error_line, is_failure},
    text::{cut, one_line},
};

const MAX_FAILURES: usize = 5;
const MAX_LOCATIONS: usize = 12;
const LOCATION_LENGTH: usize = 300;
const MAX_ERRORS: usize = 3;
const ERROR_LENGTH: usize = 600;

/// The latest failed requests, newest first; those whose response was captured come before the others.
/// The [`earlier`] ones are left out.
pub fn requests(report: &Report) -> Vec<Value> {
    let mut failures: Vec<Value> = captured(report, false).take(MAX_FAILURES).cloned().collect();
    let failed = report
        .network
        .iter()
        .rev()
        .filter(|request| is_failure(request.status.as_ref().and_then(|status| status.as_f64())));
    for request in failed.map(|request| json!(request)) {
        let is_same = |failure: &Value| {
            failure["url"] == request["url"] && failure["status"].as_f64() == request["status"].as_f64()
        };
        match failures.iter_mut().find(|failure| is_same(failure)) {
            Some(failure) if failure.get("method").is_none() && request["method"].is_string() => {
                failure["method"] = request["method"].clone();
            }
            Some(_) => {}
            None if captured(report, true).any(is_same) => {}
            None => failures.push(request),
        }
    }
    failures.truncate(MAX_FAILURES);
    failures
}

/// What had failed before the tab's previous report, and is not the pinned element's. Newest first.
pub fn earlier(report: &Report) -> impl Iterator<Item = &Value> {
    captured(report, true).take(MAX_FAILURES)
}

fn captured(report: &Report, is_earlier: bool) -> impl Iterator<Item = &Value> {
    let all = report.extra.get("failed_responses").and_then(Value::as_array).into_iter().flatten();
    all.rev()
        .filter(move |response| response["url"].is_string() && (response["earlier"] == true) == is_earlier)
}

/// `extra.source` as `file:line (Component)`, from the element outward.
pub fn source_locations(report: &Report) -> Vec<Value> {
    let places = report.extra.get("source").and_then(Value::as_array).into_iter().flatten();
    let spelled = places.filter_map(|place| {
        let line = place["line"].as_u64().map(|line| format!(":{line}")).unwrap_or_default();
        let component = place["component"].as_str().map(|name| format!(" ({name})")).unwrap_or_default();
        Some(cut(&one_line(&format!("{}{line}{component}", place["file"].as_str()?)), LOCATION_LENGTH).into())
    });
    spelled.take(MAX_LOCATIONS).collect()
}

/// The latest errors in the console, newest first.
pub fn errors(report: &Report) -> Vec<Value> {
    let lines = report.console.iter().rev().filter(|line| is_error_line(line));
    lines.take(MAX_ERRORS).map(|line| cut(line, ERROR_LENGTH).into()).collect()
}

pub fn request_line(request: &Value) -> String {
    // A request has few fields, so a search is quicker than their hashes.
    let field =
        |name: &str| request.as_object()?.iter().find_map(|(key, value)| (key == name).then_some(value));
    let mut line = String::with_capacity(120);
    if let Some(method) = field("method") {
        push_plain(&mut line, method);
        line += " ";
    }
    push_plain(&mut line, field("url").unwrap_or(&Value::Null));
    match field("status") {
        Some(status) if status == 0 => line += " → no response",
        Some(status) => {
            line += " → ";
            push_plain(&mut line, status);
        }
        None => {}
    }
    if let Some(ms) = field("ms") {
        line += " (";
        push_plain(&mut line, ms);
        line += " ms)";
    }
    one_line(&line)
}
