//! Picks what went wrong, and where, out of captured context, in which any key can have any shape.

use loopback_core::{
    report::{Report, is_error_line, is_failure},
    text::{cut, one_line},
};
use serde_json::{Value, json};

use super::shrink::shrink;

/// Room for a response's 2 KB of body, escaped, with its URL.
pub const FAILURE_SIZE: usize = 4_500;
const MAX_FAILURES: usize = 5;
const MAX_LOCATIONS: usize = 12;
const LOCATION_LENGTH: usize = 300;
const MAX_ERRORS: usize = 3;
const ERROR_LENGTH: usize = 600;

/// The latest failed requests, newest first; those whose response was captured come before the others.
pub fn requests(report: &Report) -> Vec<Value> {
    let captured = report.extra.get("failed_responses").and_then(Value::as_array).into_iter().flatten();
    let mut failures: Vec<Value> = (captured.rev())
        .filter(|response| response["url"].is_string())
        .take(MAX_FAILURES)
        .map(|response| shrink(response, FAILURE_SIZE))
        .filter(Value::is_object)
        .collect();
    let failed = report
        .network
        .iter()
        .rev()
        .filter(|request| is_failure(request.status.as_ref().and_then(|status| status.as_f64())));
    for request in failed.map(|request| json!(request)) {
        let is_same = |failure: &&mut Value| {
            failure["url"] == request["url"] && failure["status"].as_f64() == request["status"].as_f64()
        };
        match failures.iter_mut().find(is_same) {
            Some(failure) if failure.get("method").is_none() && request["method"].is_string() => {
                failure["method"] = request["method"].clone();
            }
            Some(_) => {}
            None => failures.push(request),
        }
    }
    failures.truncate(MAX_FAILURES);
    failures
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
