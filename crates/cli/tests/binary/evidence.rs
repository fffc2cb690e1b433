//! What a pin carries to the agent, and what it must not.

use std::fs;

use serde_json::json;

use crate::support::*;

/// One pixel.
const PNG: &str =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

#[test]
fn the_source_and_the_element_come_first() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let id = agent.submit(json!({ "body": "My words", "extra": {
        "user_agent": "Browser",
        "source": [{ "component": "PayButton", "file": "src/Pay.tsx", "line": 12 }, { "file": "src/App.vue" }],
        "element_html": "<button>Pay</button>",
        "element": { "text": "Pay", "box": { "x": 1, "width": 80 }, "styles": { "color": "red" } },
    } }));
    let (item, shown) = agent.both("get_feedback", json!({ "id": id }));
    assert_eq!(item["source_locations"], json!(["src/Pay.tsx:12 (PayButton)", "src/App.vue"]));
    let order = [
        "src/Pay.tsx:12 (PayButton)\nsrc/App.vue",
        "text: Pay",
        "width: 80",
        "color: red",
        "<button>",
        "My words",
        "Browser",
    ];
    assert!(order.map(|part| shown.find(part).unwrap()).is_sorted(), "{shown}");
}

#[test]
fn a_waiting_agent_gets_the_screenshot_with_the_item() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let wait = agent.wait_for_next("codex");
    let fields = json!({ "screenshot": format!("data:image/jpeg;base64,{PNG}") });
    let filed = [(); 2].map(|()| hub.file_with(&[("Idempotency-Key", "k")], fields.clone()));
    assert!(filed[0] == filed[1] && !filed[0].to_string().contains("blobs"));

    let answer = agent.answer_to(wait);
    assert_eq!(answer["content"][1], json!({ "type": "image", "data": PNG, "mimeType": "image/png" }));
    let file = &answer["structuredContent"]["item"]["attachments"][0];
    assert_eq!([&file["name"], &file["intent"]].map(text), ["screenshot.png", "reference"]);
    assert!(fs::read(text(&file["path"])).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(scratch.kept_files("blobs").len(), 1);
    assert!(fs::read_dir(scratch.folder().join("blobs")).into_iter().flatten().count() <= 1);

    let untrusted = hub.file_with(&[FOREIGN], fields);
    assert_eq!(
        each(&agent.result("get_feedback", json!({ "id": untrusted["id"] }))["content"], "type"),
        ["text"]
    );
}

#[test]
fn a_bad_screenshot_never_holds_up_a_report() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    for screenshot in [
        json!(7),
        json!("shot.png"),
        json!("data:image/png;base64,!!"),
        json!("data:image/png;base64,PHN2Zy8+"),
    ] {
        assert_eq!(hub.item(&hub.file(json!({ "screenshot": screenshot })))["attachments"], json!([]));
    }
}

#[test]
fn a_pin_has_its_anchor_unless_that_is_odd_or_huge() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    for (anchor, is_kept) in
        [(json!({ "css": "li" }), true), (json!("li"), false), (json!({ "a": "x".repeat(5_000) }), false)]
    {
        hub.file(json!({ "extra": { "anchor": anchor } }));
        assert_eq!(
            hub.get("/feedback?view=pins").expect(200)["items"][0].get("anchor"),
            is_kept.then_some(&anchor)
        );
    }
}

#[test]
fn secrets_from_any_producer_never_reach_the_disk() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let fields = json!({
        "title": "Sign-in fails with token=abc", "url": "http://localhost/?api_key=hunter2",
        "console": ["[error] Unexpected token '<'", "[log] {\"password\":\"hunter2\"}"],
        "network": [{ "url": "/me?access_token=hunter2" }], "repro_steps": ["Open /reset?token=hunter2"],
        "extra": {
            "headers": { "X-Auth-Token": "hunter2" }, "element_html": "<input type=\"password\" value=\"hunter2\">",
            "failed_responses": [{ "url": "/in", "body": "{\"password\":\"is too short\",\"secret\":\"hunter2\"}" }],
        },
    });
    for id in [hub.file(fields.clone()), agent.submit(fields)] {
        let item = hub.item(&id);
        assert_eq!(
            [&item["title"], &item["console"][0]].map(text),
            ["Sign-in fails with token=abc", "[error] Unexpected token '<'"]
        );
        assert_eq!(
            item["extra"]["failed_responses"][0]["body"],
            r#"{"password":"is too short","secret":"[masked]"}"#
        );
    }
    for file in files_under(scratch.folder()) {
        assert!(!String::from_utf8_lossy(&fs::read(&file).unwrap()).contains("hunter2"), "{file:?}");
    }
}

#[test]
fn a_status_written_with_a_point_is_still_a_failure() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let item = agent.call(
        "submit_feedback",
        report(json!({
            "network": [{ "url": "/a", "status": 500.0 }, { "url": "/b", "status": 502.0 }],
            "extra": { "failed_responses": [{ "url": "/b", "status": 502, "body": "down" }] },
        })),
    );
    assert_eq!(each(&item["failures"], "url"), ["/b", "/a"]);
}
