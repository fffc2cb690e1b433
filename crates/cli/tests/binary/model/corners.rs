//! Sequences in which Loopback once differed from the model. A random run may or may not meet them.

use serde_json::json;

use crate::support::*;

fn move_to(hub: &Hub, id: &str, project: &str) {
    assert_eq!(hub.tool("update_feedback", json!({ "id": id, "project": project }))["isError"], false);
}

fn merge(hub: &Hub, id: &str, into: &str) -> Reply {
    hub.post(&format!("/feedback/{id}/merge"), json!({ "into": into }))
}

#[test]
fn a_repeat_counts_on_a_survivor_that_has_moved_and_leaves_with_its_duplicate() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let [duplicate, survivor, _] =
        ["one", "two", "two"].map(|print| hub.file(json!({ "fingerprint": print })));
    merge(&hub, &duplicate, &survivor).expect(200);
    move_to(&hub, &survivor, "blog");
    assert_eq!(hub.file(json!({ "fingerprint": "one" })), duplicate);
    hub.tool("update_status", json!({ "id": duplicate, "status": "open" }));
    assert_eq!([&hub.item(&duplicate)["occurrences"], &hub.item(&survivor)["occurrences"]], [2, 2]);
}

#[test]
fn nothing_is_merged_into_a_duplicate_whose_survivor_has_moved() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let [duplicate, survivor, other] = [(); 3].map(|()| hub.file(json!({})));
    merge(&hub, &duplicate, &survivor).expect(200);
    move_to(&hub, &survivor, "blog");
    assert_has(&merge(&hub, &other, &duplicate).error(409), "another project");
    move_to(&hub, &survivor, "shop");
    assert_eq!(merge(&hub, &other, &duplicate).expect(200)["item"]["id"], survivor);
}

#[test]
fn a_retried_repeat_is_known_after_its_item_has_moved() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = hub.file(json!({ "fingerprint": "one" }));
    let repeat = || hub.file_with(&[("Idempotency-Key", "key")], json!({ "fingerprint": "one" }));
    repeat();
    move_to(&hub, &id, "blog");
    assert_eq!(repeat()["id"], id);
    assert_eq!([&hub.get("/stats").expect(200)["total"], &hub.item(&id)["occurrences"]], [1, 2]);
}

#[test]
fn a_write_that_changes_nothing_does_not_bring_back_what_an_agent_gave_up_on() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let [hard, easy] = ["p0", "p2"].map(|severity| agent.submit(json!({ "severity": severity })));
    agent.next("codex");
    agent.call("release_feedback", json!({ "id": hard, "agent": "codex", "note": "Cannot reproduce it" }));
    agent.call("update_feedback", json!({ "id": hard, "severity": "p0" }));
    scratch.output(&["accept", &hard]);
    assert_eq!(agent.next("codex")["id"], easy);
}

#[test]
fn of_lapsed_claims_next_takes_the_oldest_item_whichever_lapsed_first() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let ids = [2002, 2001].map(|year| {
        let id = hub.file(json!({}));
        hub.tool("claim_feedback", json!({ "id": id, "agent": "codex" }));
        scratch.execute(&format!(
            "UPDATE feedback SET lease_expires_at = '{year}-01-01T00:00:00.000Z' WHERE id = '{id}'"
        ));
        id
    });
    assert_eq!(scratch.agent().next("gemini")["id"], ids[0]);
}
