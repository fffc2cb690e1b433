//! Changing many items at once, undoing that, and the lists that the dashboard reads.

use serde_json::{Value, json};

use crate::support::*;

fn undo(hub: &Hub, done: &Value) -> Reply {
    hub.post(&format!("/bulk/{}/undo", text(&done["undo"])), json!({}))
}

#[test]
fn an_undo_puts_back_the_holder_and_the_grounds_of_a_green() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let (held, green, other) = (hub.file(json!({})), hub.file(json!({})), hub.file(json!({})));
    hub.tool("claim_feedback", json!({ "id": held, "agent": "codex" }));
    hub.tool("resolve_feedback", json!({ "id": green, "resolution": "verified" }));
    let verified_at = hub.item(&green)["verified_at"].clone();

    let ids = json!([held, green, other, other, "fb_gone"]);
    let done = hub.post("/bulk", json!({ "ids": ids, "status": "triaged", "severity": "p0" })).expect(200);
    assert_eq!(
        (&done["changed"], each(&done["refused"], "id")),
        (&json!([held, green, other]), vec!["fb_gone"])
    );
    assert!(hub.item(&held).get("assignee_agent").is_none());
    hub.tool("claim_feedback", json!({ "id": other, "agent": "gemini" }));

    let undone = undo(&hub, &done).expect(200);
    assert_eq!(
        (&undone["changed"], each(&undone["refused"], "id")),
        (&json!([held, green]), vec![other.as_str()])
    );
    let (held, green) = (hub.item(&held), hub.item(&green));
    assert_eq!([&held["status"], &held["assignee_agent"], &held["severity"]], ["in_progress", "codex", "p2"]);
    assert!(held["lease_expires_at"].is_string());
    assert_eq!([&green["verified_by"], &green["resolution"]], ["claim", "verified"]);
    assert_eq!((&green["verified_at"], green.get("reopened_at")), (&verified_at, None));
    assert_has(each(&held["comments"], "body").last().unwrap(), "Undone. Status: triaged → in_progress.");
    assert_eq!(hub.item(&other)["assignee_agent"], "gemini");
    assert_has(&undo(&hub, &done).error(404), "already taken back");
}

#[test]
fn undos_go_back_one_after_another_as_far_as_acceptance() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = text(&hub.file_with(&[FOREIGN], json!({}))["id"]).to_owned();
    let accepted = hub.post("/bulk", json!({ "ids": [id], "accept": true })).expect(200);
    let retyped = hub.post("/bulk", json!({ "ids": [id], "type": "ux" })).expect(200);
    let again = hub.post("/bulk", json!({ "ids": [id], "type": "ux", "status": "open" })).expect(200);
    assert_eq!(again, json!({ "ok": true, "changed": [], "refused": [] }));
    for done in [retyped, accepted] {
        assert_eq!(undo(&hub, &done).expect(200)["changed"], json!([id]));
    }
    assert_eq!((&hub.item(&id)["type"], &hub.item(&id)["trusted"]), (&json!("ui"), &json!(false)));
}

#[test]
fn a_bulk_change_is_checked_and_cannot_get_round_proof() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().env("LOOPBACK_REQUIRE_PROOF", "1").arg("serve"));
    let id = hub.file(json!({}));
    for (body, complaint) in [
        (json!({ "ids": [], "status": "open" }), "at least one"),
        (json!({ "ids": vec!["x"; 1001], "status": "open" }), "at most 1000"),
        (json!({ "ids": [id] }), "changes nothing"),
        (json!({ "ids": [id], "type": "ux", "note": "Lost otherwise" }), "goes with a status"),
    ] {
        assert_has(&hub.post("/bulk", body).error(400), complaint);
    }
    let done =
        hub.post("/bulk", json!({ "ids": [id], "status": "verified", "severity": "p0", "author": "codex" }));
    assert_has(text(&done.expect(200)["refused"][0]["error"]), "LOOPBACK_REQUIRE_PROOF");
    assert_eq!(hub.item(&id)["severity"], "p2");
}

#[test]
fn rows_have_thumbnails_and_take_several_statuses() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let pictured = hub.file(json!({ "body": "Words", "screenshot": "data:image/png;base64,iVBORw0KGgo=" }));
    let (triaged, closed) = (hub.file(json!({})), hub.file(json!({})));
    hub.tool("update_status", json!({ "id": triaged, "status": "triaged" }));
    hub.tool("update_status", json!({ "id": closed, "status": "wontfix" }));
    for search in ["", "&q=button"] {
        let page = hub.get(&format!("/feedback?view=rows&statuses=open,%20Triaged{search}")).expect(200);
        assert_eq!((&page["total"], each(&page["items"], "id")), (&json!(2), vec![&*triaged, &*pictured]));
        assert_eq!((page["items"][0].get("thumbnail_url"), &page["items"][1]["body"]), (None, &json!("")));
        assert_eq!(hub.get(text(&page["items"][1]["thumbnail_url"])).header("content-type"), "image/png");
    }
    assert_has(&hub.get("/feedback?statuses=open,done").error(400), "statuses must be one of open");
}

#[test]
fn a_retried_comment_is_written_once_and_the_markdown_is_the_tools() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = hub.file(json!({}));
    for key in ["one", "one", "two"] {
        hub.send(
            "POST",
            &format!("/queue/{id}/comment"),
            &[("Idempotency-Key", key)],
            r#"{"body":"Me too"}"#,
        );
    }
    assert_eq!(each(&hub.item(&id)["comments"], "body"), ["Me too", "Me too"]);
    let by_tool = hub.tool("get_feedback", json!({ "id": id }));
    assert_eq!(hub.get(&format!("/feedback/{id}/markdown")).text(), text(&by_tool["content"][0]["text"]));
}
