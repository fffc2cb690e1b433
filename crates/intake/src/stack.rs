//! An event's exceptions, frames and breadcrumbs.

use loopback_core::{
    exception::{Breadcrumb, Exception, Frame, SourceLine, Thrown},
    json::plain,
    text::{cut, one_line},
};
use serde_json::Value;

use crate::fields::{self, first_text, list, pairs, text};

const MAX_CHAIN: usize = 3;
const MAX_MESSAGE: usize = 2_000;
const MAX_FRAMES: usize = 12;

/// Only this many of the innermost frames keep their variables and the lines around their own.
const DETAILED_FRAMES: usize = 3;
const LINES_AROUND: usize = 3;
const MAX_LINE: usize = 200;
const VARIABLES_ROOM: usize = 1_000;
const MAX_BREADCRUMBS: usize = 30;

const LIBRARY_FOLDERS: [&str; 5] = ["node_modules", "site-packages", "dist-packages", "/vendor/", "node:"];

/// An event with no exception is a logged message, with the stack of whoever logged it.
pub fn exception(event: &Value) -> Exception {
    let threads = list(&event["threads"]);
    let thread = threads.iter().find(|thread| thread["crashed"] == true || thread["current"] == true);
    let loose = thread.or(threads.first()).map_or(&event["stacktrace"], |thread| &thread["stacktrace"]);
    // Sentry lists the root cause first.
    let mut sent: Vec<&Value> =
        list(&event["exception"]).iter().rev().filter(|one| one.is_object()).collect();
    if sent.is_empty() && event["exception"].get("type").is_some() {
        sent.push(&event["exception"]);
    }
    if sent.len() > MAX_CHAIN {
        sent.drain(MAX_CHAIN - 1..sent.len() - 1);
    }
    let mut chain: Vec<Thrown> = (sent.iter().enumerate())
        .map(|(place, one)| {
            let stack = if place == 0 && one["stacktrace"].is_null() { loose } else { &one["stacktrace"] };
            thrown(text(&one["type"], 100), text(&one["value"], MAX_MESSAGE), stack)
        })
        .collect();
    if chain.is_empty() {
        chain.push(thrown(None, message(event).or_else(|| text(&event["title"], MAX_MESSAGE)), loose));
    }
    Exception { chain, breadcrumbs: breadcrumbs(event) }
}

pub fn message(event: &Value) -> Option<String> {
    let (entry, plain) = (&event["logentry"], &event["message"]);
    first_text(
        [&entry["formatted"], &plain["formatted"], plain, &entry["message"], &plain["message"]],
        MAX_MESSAGE,
    )
}

fn thrown(kind: Option<String>, message: Option<String>, stack: &Value) -> Thrown {
    let all = || list(&stack["frames"]).iter().rev().filter(|frame| frame.is_object());
    let has_own = all().any(is_apps_own);
    let kept = all().filter(|frame| !has_own || is_apps_own(frame)).take(MAX_FRAMES);
    let frames: Vec<Frame> =
        kept.enumerate().map(|(depth, sent)| frame(sent, depth < DETAILED_FRAMES)).collect();
    Thrown {
        kind,
        message: message.unwrap_or_default(),
        omitted_frames: all().count() - frames.len(),
        frames,
    }
}

fn is_apps_own(frame: &Value) -> bool {
    let path = frame["abs_path"].as_str().or(frame["filename"].as_str());
    let guess = || path.is_some_and(|path| !LIBRARY_FOLDERS.iter().any(|folder| path.contains(folder)));
    frame["in_app"].as_bool().unwrap_or_else(guess)
}

/// PostHog has other names for some fields, once it has resolved a frame.
fn frame(sent: &Value, is_detailed: bool) -> Frame {
    let file =
        first_text(["abs_path", "filename", "source", "module", "package"].map(|name| &sent[name]), 300);
    let line = sent["lineno"].as_u64().or(sent["line"].as_u64()).and_then(|line| u32::try_from(line).ok());
    // Python lists a module's own workings among its variables.
    let variables = pairs(&sent["vars"]).filter(|(name, _)| !name.starts_with("__"));
    let variables = fields::excerpt(variables, if is_detailed { VARIABLES_ROOM } else { 0 });
    Frame {
        file: file.map_or("?".into(), |file| file.trim_start_matches("file://").into()),
        line,
        function: first_text(["function", "resolved_name", "mangled_name"].map(|name| &sent[name]), 120)
            .filter(|name| name != "?"),
        source: line
            .map(|line| source(sent, line, if is_detailed { LINES_AROUND } else { 0 }))
            .unwrap_or_default(),
        variables: variables
            .into_iter()
            .map(|(name, value)| (name, cut(&plain(&value), MAX_LINE).into()))
            .collect(),
    }
}

fn source(sent: &Value, line: u32, around: usize) -> Vec<SourceLine> {
    if !sent["context_line"].is_string() {
        return Vec::new();
    }
    let before = list(&sent["pre_context"]);
    let before = &before[before.len().saturating_sub(around.min(line.saturating_sub(1) as usize))..];
    let lines =
        before.iter().chain([&sent["context_line"]]).chain(list(&sent["post_context"]).iter().take(around));
    let read = |(line, text): (u32, &Value)| {
        let text = fields::masked(text.as_str().unwrap_or_default().trim_end(), MAX_LINE);
        SourceLine { line, text: one_line(&text.replace('\t', "  ")) }
    };
    (line - before.len() as u32..=u32::MAX).zip(lines).map(read).collect()
}

fn breadcrumbs(event: &Value) -> Vec<Breadcrumb> {
    let (all, end) = (list(&event["breadcrumbs"]), fields::millis(&event["timestamp"]));
    let read = |crumb: &Value| {
        let data = &crumb["data"];
        let request = text(&data["url"], 200).map(|url| {
            let method =
                first_text([&data["method"], &data["http.method"], &data["http.request.method"]], 20);
            let status = first_text([&data["status_code"], &data["http.response.status_code"]], 20);
            [method, Some(url), status.map(|status| format!("→ {status}"))]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" ")
        });
        let details = || Some(fields::excerpt(pairs(data), 200)).filter(|data| !data.is_empty());
        let message =
            text(&crumb["message"], 300).or(request).or_else(|| Some(Value::from(details()?).to_string()))?;
        Some(Breadcrumb {
            ms_before: end
                .zip(fields::millis(&crumb["timestamp"]))
                .map(|(end, at)| (end - at).max(0).unsigned_abs()),
            category: first_text([&crumb["category"], &crumb["type"]], 60).unwrap_or("default".into()),
            message: cut(&message, 300).into(),
        })
    };
    all[all.len().saturating_sub(MAX_BREADCRUMBS)..].iter().filter_map(read).collect()
}
