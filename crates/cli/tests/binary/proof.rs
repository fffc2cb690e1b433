//! The grounds on which an item is verified, and what `verify` says before it starts a browser.

use std::fs;

use serde_json::json;

use crate::support::*;

#[test]
fn a_verified_item_says_on_whose_word() {
    let scratch = Scratch::on_file();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let id = hub.file(json!({}));
    let grounds = || {
        let pin = &hub.get("/feedback?view=pins").expect(200)["items"][0];
        assert_eq!(pin["verified_by"], hub.item(&id)["verified_by"]);
        pin["verified_by"].as_str().map(str::to_owned)
    };
    let set = |fields| hub.post(&format!("/queue/{id}/status"), fields);

    agent.call("update_status", json!({ "id": id, "status": "verified", "author": "human" }));
    assert_eq!(grounds().as_deref(), Some("claim"));
    set(json!({ "status": "verified" }));
    agent.call("resolve_feedback", json!({ "id": id, "resolution": "verified" }));
    assert_eq!(grounds().as_deref(), Some("person"));

    // As a 0.9.4 server would.
    scratch
        .sqlite()
        .execute_batch("UPDATE feedback SET status = 'open'; UPDATE feedback SET status = 'verified'")
        .unwrap();
    assert_eq!(grounds().as_deref(), Some("claim"));
    set(json!({ "status": "open" }));
    assert_eq!(grounds(), None);
    set(json!({ "status": "verified", "author": "ci" }));
    assert_eq!(grounds().as_deref(), Some("claim"));
}

#[test]
fn where_proof_is_required_no_tool_verifies_on_its_word() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().env("LOOPBACK_REQUIRE_PROOF", "1").arg("serve"));
    let mut agent = Agent::start(scratch.command().env("LOOPBACK_REQUIRE_PROOF", "1"));
    let id = hub.file(json!({}));
    for (tool, arguments) in [
        ("resolve_feedback", json!({ "id": id, "resolution": "verified" })),
        ("update_status", json!({ "id": id, "status": "verified", "author": "human" })),
    ] {
        assert_has(&agent.refusal(tool, arguments), "loopback_verify_feedback");
    }
    let path = format!("/queue/{id}/status");
    assert_has(
        &hub.post(&path, json!({ "status": "verified", "author": "ci" })).error(403),
        "LOOPBACK_REQUIRE_PROOF",
    );
    assert_eq!(hub.item(&id)["status"], "open");

    agent.call("resolve_feedback", json!({ "id": id, "resolution": "wontfix" }));
    hub.post(&path, json!({ "status": "verified" }));
    assert_eq!(hub.item(&id)["verified_by"], "person");
}

#[test]
fn verify_names_what_is_missing_and_exits_with_2() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = hub.file(json!({ "url": "http://127.0.0.1:9/" }));
    let refusal = |variables: &[(&str, &str)], arguments: &[&str]| {
        let mut command = scratch.command();
        let output = command
            .env("PATH", "")
            .envs(variables.iter().copied())
            .args(["verify", &id])
            .args(arguments)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    };
    assert_has(
        &refusal(&[], &[]),
        "Google Chrome, Chromium or Microsoft Edge, and none was found. Install one",
    );
    assert_has(&refusal(&[("LOOPBACK_BROWSER", "/no/chrome")], &[]), "/no/chrome, which is not a program");
    assert_has(&refusal(&[("LOOPBACK_BROWSER", "/bin/sh")], &[]), "/bin/sh did not start");
    assert_has(&refusal(&[("LOOPBACK_REQUIRE_PROOF", "maybe")], &[]), "must be 1 or 0");
    assert_has(&refusal(&[], &["--export-test"]), "--expect");

    let file = scratch.folder().join("state.json");
    for (content, cause) in [
        ("{", "malformed JSON"),
        ("[]", "neither"),
        (r#"{"cookies":[{"name":"sid","value":"x"}]}"#, "missing field `domain`"),
        (r#"{"cookies":"sid=hunter2"}"#, "wrong type"),
    ] {
        fs::write(&file, content).unwrap();
        let message = refusal(&[], &["--storage-state", file.to_str().unwrap()]);
        assert_has(&message, cause);
        assert!(!message.contains("hunter2"));
    }
    assert!(hub.item(&id).get("proofs").is_none());
}

#[test]
fn a_report_with_no_page_is_inconclusive() {
    let scratch = Scratch::new();
    let id = scratch.hub().file(json!({}));
    let output = scratch.command().env("PATH", "").args(["verify", &id]).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stdout), "names no page");
    assert_eq!(output.status.code(), Some(3));
}

#[test]
fn a_claim_against_the_last_replay_is_told_as_one() {
    let scratch = Scratch::on_file();
    let mut agent = scratch.agent();
    let id = agent.submit(json!({}));
    let resolve = json!({ "id": id, "resolution": "verified" });
    assert!(agent.call("resolve_feedback", resolve.clone()).get("warning").is_none());
    assert_has(&scratch.output(&["list", "--status", "verified"]), "verified by claim");

    scratch.run(&["verify", &id]);
    scratch.execute("UPDATE proofs SET proof_json = replace(proof_json, 'inconclusive', 'still_failing')");
    let (item, said) = agent.both("resolve_feedback", resolve);
    for told in [text(&item["warning"]), &said, &scratch.output(&["show", &id])] {
        assert_has(told, "last replay failed");
    }
}
