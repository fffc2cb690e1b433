//! Errors from Sentry and PostHog, by hand-made envelopes. The browser suite has the real SDKs.

mod envelopes;
mod grouping;
mod joining;
mod tokens;
mod webhooks;

use std::sync::atomic::{AtomicU64, Ordering};

use loopback_core::time::Timestamp;
use serde_json::{Value, json};

use crate::support::*;

pub const DSN_PATH: &str = "/sentry/shop/api/1/envelope/";
const TRACE: &str = "4bf92f3577b34da6a3ce929d0e0e4736";

/// A backend's exception with a new id, and with these fields added or replaced.
pub fn event(message: &str, fields: Value) -> Value {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let frames = json!([
        { "filename": "/app/node_modules/router.js", "function": "route", "lineno": 9, "in_app": false },
        {
            "filename": "/app/pay.js", "function": "charge", "lineno": 12, "in_app": true,
            "pre_context": ["function charge(order) {"], "context_line": "  return order.card.id;", "post_context": ["}"],
        },
    ]);
    let mut event = json!({
        "event_id": format!("{:032x}", NEXT.fetch_add(1, Ordering::Relaxed)), "platform": "node",
        "exception": { "values": [{ "type": "TypeError", "value": message, "stacktrace": { "frames": frames } }] },
        "request": { "method": "POST", "url": "http://10.0.0.2:3000/pay" },
    });
    event.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    event
}

pub fn envelope(event: &Value, kind: &str) -> String {
    let header = json!({ "event_id": event["event_id"], "sent_at": Timestamp::now() });
    format!("{header}\n{}\n{event}\n", json!({ "type": kind }))
}

pub fn file_item(name: &str, content: &str) -> String {
    format!("{}\n{content}\n", json!({ "type": "attachment", "filename": name, "length": content.len() }))
}

#[track_caller]
pub fn send(hub: &Hub, headers: &[(&str, &str)], event: &Value) {
    assert_eq!(
        hub.send("POST", DSN_PATH, headers, envelope(event, "event")).expect(200)["id"],
        event["event_id"]
    );
}

/// The one item that has these words, whole.
#[track_caller]
fn found(hub: &Hub, words: &str) -> Value {
    let page = hub.get(&format!("/feedback?q={words}")).expect(200);
    assert_eq!(page["total"], 1, "{page}");
    hub.item(text(&page["items"][0]["id"]))
}

fn set_status(hub: &Hub, id: &str, status: &str) {
    hub.post("/bulk", json!({ "ids": [id], "status": status })).expect(200);
}

/// Files a pin whose payment failed, with these fields added to the request.
pub fn pin(hub: &Hub, fields: Value) -> String {
    let mut request =
        json!({ "url": "https://shop.test/api/pay", "method": "POST", "status": 500, "body": "Oops" });
    request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let source = json!([{ "file": "src/Pay.tsx", "line": 7, "component": "PayButton" }]);
    hub.file(json!({ "extra": { "failed_responses": [request], "source": source } }))
}
