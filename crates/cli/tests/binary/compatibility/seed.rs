//! Fills every table through the product itself, and lists the questions that read it all back.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use serde_json::{Value, json};

use super::{answers, schema::list};
use crate::{errors, support::*};

const TRACE: &str = "4bf92f3577b34da6a3ce929d0e0e4736";
const PNG: &str = "data:image/png;base64,iVBORw0KGgo=";

/// Gives the ids of an `item` and an `error`, and the `answers`. Nothing that is asked for expires.
pub fn fill(scratch: &Scratch) -> Value {
    let hub = scratch.hub();
    let token = scratch.output(&["token", "create", "ci", "--role", "write", "--project", "shop"]);
    let bearer = format!("Bearer {}", token.trim());
    scratch.output(&["allow", "origin", "https://staging.example.com"]);
    scratch.output(&["allow", "replay", "https://staging.example.com"]);

    let (item, secret) = discussed_item(&hub, &bearer);
    let error = joined_error(scratch, &hub);
    proven_item(scratch, &hub);
    let stranger = hub.file_with(&[FOREIGN], json!({ "project": "blog", "type": "ux" }));
    hub.post("/bulk", json!({ "ids": [stranger["id"]], "severity": "p3" })).expect(200);
    let draft_file = inbox(&hub);

    let mut paths: Vec<String> = [
        "/feedback",
        "/feedback?view=pins",
        "/feedback?q=ledger",
        "/feedback?q=%E5%A4%B1%E6%95%97",
        "/stats",
        "/held-messages",
    ]
    .map(String::from)
    .into();
    paths.extend(["/api/asks?state=all".into(), draft_file]);
    for id in each(&hub.get("/feedback").expect(200)["items"], "id") {
        paths.extend([format!("/feedback/{id}"), format!("/feedback/{id}/held-exceptions")]);
        paths.extend(list(&hub.item(id)["attachments"]).iter().map(|file| text(&file["url"]).into()));
    }
    let mut archived: Vec<Value> = paths.iter().map(|path| json!({ "get": path })).collect();
    archived.extend([
        json!({ "get": format!("/reporter/{item}"), "headers": { "Loopback-Secret": secret } }),
        json!({ "command": "allow origin" }),
        json!({ "command": "allow replay" }),
        json!({ "tool": "get_feedback", "arguments": { "id": item } }),
        json!({ "tool": "get_feedback", "arguments": { "id": error } }),
        json!({ "tool": "list_feedback", "arguments": {} }),
        json!({ "tool": "get_stats", "arguments": {} }),
    ]);
    let left_behind = [
        json!({ "command": "token list" }),
        json!({ "get": "/access", "headers": { "Authorization": bearer } }),
        json!({ "get": "/api/checkpoint" }),
    ];
    let questions = archived.iter().map(|one| (one, true)).chain(left_behind.iter().map(|one| (one, false)));
    let answers = questions.map(|(question, in_archive)| {
        json!({ "question": question, "in_archive": in_archive, "answer": answers::ask(scratch, &hub, question) })
    });
    json!({ "item": item, "error": error, "answers": answers.collect::<Value>() })
}

/// Every later version sends this again, and it must be counted on the same item.
pub fn send_error(hub: &Hub, event_id: &str) {
    let frame = json!({ "filename": "/app/pay.js", "function": "charge", "lineno": 12, "context_line": "order.card.id" });
    let event = json!({
        "event_id": event_id, "platform": "node", "contexts": { "trace": { "trace_id": TRACE } },
        "exception": [{ "type": "TypeError", "value": "order 17 has no card", "stacktrace": { "frames": [frame] } }],
        "request": { "method": "POST", "url": "https://shop.test/api/pay" }, "breadcrumbs": [{ "message": "SELECT 1" }],
    });
    errors::send(hub, &[], &event);
}

fn discussed_item(hub: &Hub, bearer: &str) -> (String, String) {
    let fields = json!({
        "title": "支払いが失敗 😀", "body": "Words", "severity": "p1", "source": "widget", "route": "/pay", "dom_selector": "#pay",
        "url": "https://shop.test/pay", "replay_url": "https://replay.example/1", "console": ["[error] Refused"],
        "network": [{ "url": "/api", "method": "PUT", "status": 409, "ms": 1.25 }], "repro_steps": ["Press Pay"],
        "screenshot": PNG, "extra": { "anchor": { "path": "main > button" }, "context": { "run_id": "r1" } },
    });
    let filed = hub.post("/ingest", report(fields)).expect(201);
    let (id, secret) = (text(&filed["id"]), text(&filed["secret"]));
    let upload = format!("/feedback/{id}/attachments?name=logo.bin&intent=asset&target=public/logo.bin");
    hub.send("POST", &upload, &[], b"\x00\x01\r\n\xff").expect(201);
    for (tool, mut arguments) in [
        ("claim_feedback", json!({ "agent": "codex" })),
        ("link_change", json!({ "branch": "fix-pay", "commit": "abc", "pr_url": "https://git.example/7" })),
        ("ask_reporter", json!({ "agent": "codex", "question": "Which card?", "wait_seconds": 0 })),
    ] {
        arguments["id"] = id.into();
        let result = hub.tool(tool, arguments);
        assert_ne!(result["isError"], true, "{result}");
    }
    let (messages, own) = (format!("/reporter/{id}/messages"), ("Loopback-Secret", secret));
    hub.send("POST", &messages, &[own], r#"{"kind":"note","body":"Any card"}"#).expect(200);
    hub.send("POST", &messages, &[own, FOREIGN], r#"{"kind":"note","body":"Held"}"#).expect(200);
    let signed = [("Authorization", bearer), ("Accept", "application/json")];
    hub.send("POST", &format!("/queue/{id}/comment"), &signed, r#"{"body":"The ledger was locked"}"#)
        .expect(200);
    (id.into(), secret.into())
}

/// With a pin that it explains, a duplicate of that pin, and a file whose own event never came.
fn joined_error(scratch: &Scratch, hub: &Hub) -> String {
    let pin = errors::pin(hub, json!({ "trace_id": TRACE }));
    ["a", "b"].into_iter().for_each(|digit| send_error(hub, &digit.repeat(32)));
    scratch.output(&["merge", &hub.file(json!({})), &pin]);
    let early = format!("{}\n{}", json!({ "event_id": "c".repeat(32) }), errors::file_item("a.log", "Early"));
    hub.send("POST", errors::DSN_PATH, &[], early).expect(200);
    text(&hub.item(&pin)["joined_exceptions"][0]["item_id"]).into()
}

/// A real replay fails a check, and passes it once the page is mended.
fn proven_item(scratch: &Scratch, hub: &Hub) {
    let (app, is_mended) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(AtomicBool::new(false)));
    let id = hub.file(json!({ "url": format!("http://{}/", app.local_addr().unwrap()) }));
    let state = Arc::clone(&is_mended);
    thread::spawn(move || {
        for mut stream in app.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            let page = if state.load(Ordering::Relaxed) { "Paid" } else { "Oops" };
            let _ = write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>{page}</p>");
        }
    });
    let browser = std::env::var_os("LOOPBACK_BROWSER").map(Into::into).or_else(|| {
        ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(|name| which::which(name).ok())
    });
    let browser: std::path::PathBuf =
        browser.expect("this needs Chromium or Chrome, on the PATH or in LOOPBACK_BROWSER");
    for status in [1, 0] {
        let mut verify = scratch.command();
        verify.env("LOOPBACK_BROWSER", &browser).args(["verify", &id, "--expect", "page:text_present=Paid"]);
        let output = verify.output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        is_mended.store(true, Ordering::Relaxed);
    }
    hub.post("/bulk", json!({ "ids": [id], "status": "verified" })).expect(200);
}

/// Gives the URL of a draft's file. An answer's files are removed in time, and a draft's are not.
fn inbox(hub: &Hub) -> String {
    let choice = json!({ "kind": "choice", "title": "Which?", "choices": ["a", "b"], "agent": "codex", "project": "shop" });
    let answer = json!({ "action": "submit", "selections": ["b"], "note": "Cheaper" });
    hub.answer(&hub.post("/api/asks", choice).expect(201), answer).expect(200);
    let pending = hub
        .post("/api/asks", json!({ "kind": "multiline", "title": "Logs?", "folder": "/srv/shop" }))
        .expect(201);
    let path = format!("/api/asks/{}", text(&pending["id"]));
    hub.send("PUT", &format!("{path}/draft"), &[], r#"{"value":"Half a thought"}"#).expect(200);
    hub.post("/api/checkpoint/replies", json!({ "body": "Go on" })).expect(200);
    text(&hub.send("POST", &format!("{path}/files?name=a.log"), &[], "A line").expect(201)["file"]["url"])
        .into()
}
