//! Sentry's events and its users' feedback, as reports.

use loopback_core::{
    event::Event,
    joining::{self, Served},
    report::{MAX_BODY, MAX_TITLE, Report},
    text::{cut, one_line},
    time::Timestamp,
    vocabulary::{ItemType, Reporter, Severity, Source},
};
use serde_json::{Map, Value, json};

use crate::{
    fields::{self, excerpt, first_text, pairs, text},
    fingerprint, stack,
};

pub const MAX_URL: usize = 2_000;

/// SDKs that run on a user's own screen, and serve no requests.
const CLIENT_PLATFORMS: [&str; 5] = ["javascript", "cocoa", "objc", "dart", "android"];

/// What is known of the request that brought an event.
pub struct Delivery<'a> {
    pub project: &'a str,
    /// By the sender's clock.
    pub sent_at: Option<i64>,
}

impl Delivery<'_> {
    pub fn key(&self, event_id: &str) -> String {
        fields::digest([self.project, &event_id.replace('-', "").to_ascii_lowercase()])
    }

    /// A sender's clock may be wrong, but it tells how long the event waited to be sent.
    pub fn happened_at(&self, timestamp: &Value) -> Option<Timestamp> {
        let (at, now) = (fields::millis(timestamp)?, chrono::Utc::now().timestamp_millis());
        // A whole second stands for any moment in it.
        let at = if at % 1000 == 0 { at + 999 } else { at };
        Some(Timestamp::from_millis((now - (self.sent_at.unwrap_or(now) - at).max(0)).max(0)))
    }

    /// An event with nothing but its words.
    pub fn event(&self, key: String, source: Source, item_type: ItemType, words: &str) -> Event {
        let line = one_line(words.trim().lines().next().unwrap_or_default());
        let title = match line.trim() {
            "" => "An event with no message".into(),
            short if short.chars().count() < 3 => format!("Message: {short}"),
            line => cut(line, MAX_TITLE).into_owned(),
        };
        let report = Report {
            project: self.project.into(),
            item_type,
            body: if title == words.trim() { String::new() } else { cut(words.trim(), MAX_BODY).into() },
            title,
            severity: Severity::default(),
            source,
            reporter: if item_type == ItemType::Ux { Reporter::Human } else { Reporter::System },
            route: None,
            url: None,
            dom_selector: None,
            screenshot_path: None,
            replay_url: None,
            console: Vec::new(),
            network: Vec::new(),
            repro_steps: Vec::new(),
            extra: Map::new(),
            fingerprint: None,
        };
        Event { key, report, exception: None, served: Served::default(), happened_at: None, about: None }
    }
}

pub fn error(delivery: &Delivery, id: &str, sent: &Value) -> Event {
    let exception = stack::exception(sent);
    let heading = exception.chain.first().map(|thrown| thrown.heading()).unwrap_or_default();
    let mut served = served(sent);
    // A worker on the edge runs JavaScript too, and a phone runs Java.
    let is_client = served.method.is_none()
        && (CLIENT_PLATFORMS.iter().any(|name| sent["platform"] == *name)
            || sent["contexts"]["os"]["name"] == "Android");
    if is_client {
        served = Served::default();
    }
    let item_type = if is_client { ItemType::Ui } else { ItemType::Backend };
    let mut event = delivery.event(delivery.key(id), Source::Sentry, item_type, &heading);
    // The exception has its whole message. What was logged beside it goes here.
    event.report.body =
        stack::message(sent).filter(|logged| !heading.contains(logged.as_str())).unwrap_or_default();
    event.report.severity = severity(&sent["level"]);
    event.report.fingerprint = Some(fingerprint::of_event(sent, &exception));
    set_page(&mut event.report, text(&sent["request"]["url"], MAX_URL));
    event.report.extra = details(id, sent);
    Event {
        exception: Some(exception),
        served,
        happened_at: delivery.happened_at(&sent["timestamp"]),
        ..event
    }
}

pub fn feedback(delivery: &Delivery, id: &str, sent: &Value) -> Event {
    let said = &sent["contexts"]["feedback"];
    let mut event =
        users_words(delivery, delivery.key(id), &said["message"], &said["name"], &said["contact_email"]);
    set_page(&mut event.report, first_text([&said["url"], &sent["request"]["url"]], MAX_URL));
    event.report.extra.extend(details(id, sent));
    Event { about: text(&said["associated_event_id"], 64).map(|id| delivery.key(&id)), ..event }
}

/// The older form of feedback, whose id is that of the error that it is about.
pub fn user_report(delivery: &Delivery, id: &str, sent: &Value) -> Event {
    let key = fields::digest([&delivery.key(id), sent["comments"].as_str().unwrap_or_default()]);
    let event = users_words(delivery, key, &sent["comments"], &sent["name"], &sent["email"]);
    Event { about: Some(delivery.key(id)), ..event }
}

fn users_words(delivery: &Delivery, key: String, words: &Value, name: &Value, email: &Value) -> Event {
    let mut event = delivery.event(key, Source::Sentry, ItemType::Ux, words.as_str().unwrap_or_default());
    for (field, value) in [("name", name), ("email", email)] {
        event.report.extra.extend(text(value, 200).map(|value| (field.into(), value.into())));
    }
    event
}

pub fn severity(level: &Value) -> Severity {
    match level.as_str() {
        Some("fatal" | "critical") => Severity::P1,
        Some("warning" | "info" | "log" | "debug") => Severity::P3,
        _ => Severity::P2,
    }
}

pub fn set_page(report: &mut Report, url: Option<String>) {
    report.route = url.as_deref().and_then(joining::path_of);
    report.url = url;
}

fn served(sent: &Value) -> Served {
    let (request, trace) = (&sent["request"], &sent["contexts"]["trace"]);
    let is_tracing =
        |name: &str| name.eq_ignore_ascii_case("sentry-trace") || name.eq_ignore_ascii_case("traceparent");
    let mut headers = pairs(&request["headers"]).filter(|(name, _)| is_tracing(name));
    // The header is what the page saw, even where the SDK did not go on with it.
    let incoming = headers.find_map(|(_, value)| joining::trace_id(value.as_str()?));
    let transaction = text(&sent["transaction"], 500).unwrap_or_default();
    let (verb, pattern) = transaction.split_once(' ').unwrap_or(("", &transaction));
    let pattern = Some(pattern).filter(|pattern| pattern.starts_with('/'));
    let verb = Some(verb).filter(|verb| pattern.is_some() && (3..=7).contains(&verb.len()));
    Served {
        is_trace_continued: incoming.is_some()
            || (request["headers"].is_null() && trace["parent_span_id"].is_string()),
        trace_id: incoming.or_else(|| joining::trace_id(trace["trace_id"].as_str()?)),
        method: text(&request["method"], 20)
            .or(verb.map(Into::into))
            .map(|method| method.to_ascii_uppercase()),
        path: text(&request["url"], MAX_URL).as_deref().or(pattern).and_then(joining::path_of),
    }
}

fn details(id: &str, sent: &Value) -> Map<String, Value> {
    let mut extra = Map::from_iter([("event_id".to_owned(), id.into())]);
    for name in
        ["level", "environment", "release", "server_name", "platform", "transaction", "logger", "culprit"]
    {
        extra.extend(text(&sent[name], 200).map(|value| (name.into(), value.into())));
    }
    extra.extend(text(&sent["contexts"]["trace"]["trace_id"], 64).map(|id| ("trace_id".into(), id.into())));
    let request = &sent["request"];
    let parts = ["method", "query_string", "data"].map(|name| (name, &request[name]));
    let is_telling =
        |(name, _): &(&str, &Value)| !["trace", "feedback", "culture", "cloud_resource"].contains(name);
    for (name, part) in [
        ("request", excerpt(parts.into_iter().filter(|(_, value)| **value != json!("")), 1_500)),
        ("headers", excerpt(pairs(&request["headers"]), 1_500)),
        ("user", excerpt(pairs(&sent["user"]), 500)),
        ("tags", excerpt(pairs(&sent["tags"]), 1_000)),
        ("data", excerpt(pairs(&sent["extra"]), 1_500)),
        ("contexts", excerpt(pairs(&sent["contexts"]).filter(is_telling), 1_500)),
    ] {
        if !part.is_empty() {
            extra.insert(name.into(), part.into());
        }
    }
    extra
}
