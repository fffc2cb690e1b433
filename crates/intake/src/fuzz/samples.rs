//! Events in the shapes that the senders give them, with every field that is read.

use serde_json::{Value, json};

pub fn errors() -> Vec<Value> {
    let frame = json!({
        "filename": "pay.py", "abs_path": "/app/pay.py", "module": "pay", "function": "charge", "lineno": 12, "in_app": true,
        "pre_context": ["def charge(order):"], "context_line": "    return order.card.id", "post_context": [""],
        "vars": { "order": { "id": "7", "lines": [["sku", "a1"]] } },
    });
    let python = json!({
        "event_id": "9ec79c33ec9942ab8353589fcb2e04dc", "timestamp": "2026-01-02T03:04:05.678Z", "platform": "python",
        "level": "error", "release": "1.2", "transaction": "POST /pay/{id}", "fingerprint": ["{{ default }}", "eu"],
        "exception": { "values": [{ "type": "KeyError", "value": "'card'", "stacktrace": { "frames": [frame] } }] },
        "request": {
            "method": "POST", "url": "http://localhost:8000/pay/7", "query_string": "a=1", "data": { "amount": "12" },
            "headers": { "Sentry-Trace": "4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-1" },
        },
        "contexts": { "trace": { "trace_id": "4bf92f3577b34da6a3ce929d0e0e4736" }, "runtime": { "name": "CPython" } },
        "user": { "id": "7" }, "tags": [["region", "eu"]], "extra": { "sys.argv": ["app.py"] },
    });
    let browser = json!({
        "timestamp": 1_767_323_045.678, "platform": "javascript", "request": { "url": "https://shop.test/cart" },
        "logentry": { "message": "no user %s", "formatted": "no user ada" }, "issue_id": "77", "web_url": "https://sentry.test/77",
        "threads": [{ "current": true, "stacktrace": { "frames": [{ "filename": "https://shop.test/index-BxKqLmNo.js" }] } }],
        "breadcrumbs": [
            { "timestamp": 1_767_323_044.1, "category": "ui.click", "message": "button#pay" },
            { "type": "http", "data": { "method": "GET", "url": "/api/cart", "status_code": 500 } },
            { "category": "navigation", "data": { "from": "/", "to": "/cart" } },
        ],
    });
    vec![python, browser]
}

pub fn feedback() -> Vec<Value> {
    let said = json!({
        "message": "Paying fails", "name": "Ada", "contact_email": "ada@shop.test", "url": "https://shop.test/cart",
        "associated_event_id": "9ec79c33ec9942ab8353589fcb2e04dc",
    });
    let older =
        json!({ "event_id": "9ec79c33ec9942ab8353589fcb2e04dc", "name": "Ada", "comments": "Paying fails" });
    vec![json!({ "type": "feedback", "contexts": { "feedback": said } }), older]
}

pub fn posthog() -> Vec<Value> {
    let frames = json!([{ "source": "src/cart.ts", "line": 4, "resolved_name": "total", "in_app": true }]);
    let thrown = json!([{ "type": "RangeError", "value": "bad total", "stacktrace": { "frames": frames } }]);
    let notice = |name: &str, mut properties: Value| {
        properties["$session_id"] = "0193-ab".into();
        properties["$current_url"] = "https://shop.test/cart".into();
        let event = json!({
            "uuid": "0193", "event": name, "timestamp": "2026-01-02T03:04:05Z", "distinct_id": "7", "properties": properties,
            "url": "https://posthog.test/project/7/events/0193/2026", "elements_chain": "button.pay;form",
        });
        json!({ "event": event, "project": { "url": "https://posthog.test/project/7" } })
    };
    vec![
        notice(
            "$exception",
            json!({ "$exception_list": thrown, "$exception_issue_id": "41", "plan": "free" }),
        ),
        notice("$rageclick", json!({ "$el_text": "Pay" })),
        notice("survey sent", json!({ "$survey_response": "Too slow" })),
    ]
}
