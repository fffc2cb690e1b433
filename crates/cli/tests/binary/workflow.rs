//! How an item changes, by tool and by route.

use serde_json::{Value, json};

use crate::support::*;

fn last_entry(item: &Value) -> (&str, &str) {
    let entry = item["comments"].as_array().unwrap().last().unwrap();
    (text(&entry["author"]), text(&entry["body"]))
}

#[test]
fn a_new_item_has_its_defaults_and_no_nulls() {
    let scratch = Scratch::new();
    let id = scratch.agent().submit(json!({ "project": " shop ", "title": "  Broken  " }));
    let item = scratch.hub().item(&id);
    let expected = json!({
        "id": id, "status": "open", "trusted": true, "project": "shop", "type": "ui", "title": "Broken", "body": "",
        "severity": "p2", "source": "manual", "reporter": "human", "console": [], "network": [], "repro_steps": [],
        "extra": {}, "created_at": item["created_at"], "updated_at": item["created_at"], "links": {}, "comments": [],
        "attachments": [],
    });
    assert_eq!(item, expected);
    assert_eq!(
        text(&item["created_at"]).replace(|letter: char| letter.is_ascii_digit(), "0"),
        "0000-00-00T00:00:00.000Z"
    );
}

#[test]
fn every_change_leaves_a_trail_entry_with_its_author() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let old_body = "old words ".repeat(1000);
    let id = agent.submit(json!({ "body": old_body, "route": "/old" }));
    let mut updated_at = String::new();
    for (tool, mut arguments, author, words) in [
        (
            "update_feedback",
            json!({ "body": "new", "route": "/new" }),
            "human",
            format!("Route was: /old\nBody was:\n{old_body}"),
        ),
        ("claim_feedback", json!({ "agent": "codex" }), "codex", "Claimed".into()),
        ("add_comment", json!({ "author": "ann", "body": "Seen it too" }), "ann", "Seen it too".into()),
        ("link_change", json!({ "commit": "abc123" }), "agent", "abc123".into()),
        (
            "update_status",
            json!({ "status": "fixed", "note": "Added the column" }),
            "agent",
            "fixed.\nAdded the column".into(),
        ),
        (
            "resolve_feedback",
            json!({ "resolution": "verified", "agent": "codex" }),
            "codex",
            "verified".into(),
        ),
    ] {
        arguments["id"] = json!(id);
        let item = agent.call(tool, arguments);
        assert_eq!(last_entry(&item).0, author, "{tool}");
        assert_has(last_entry(&item).1, &words);
        assert!(text(&item["updated_at"]) > updated_at.as_str());
        updated_at = text(&item["updated_at"]).to_owned();
    }
    assert_eq!(agent.call("get_feedback", json!({ "id": id }))["comments"].as_array().unwrap().len(), 6);
}

#[test]
fn only_the_closing_statuses_have_a_resolution() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let id = agent.submit(json!({}));
    for (status, resolution) in
        [("verified", Some("verified")), ("fixed", None), ("wontfix", Some("wontfix")), ("open", None)]
    {
        let item = agent.call("update_status", json!({ "id": id, "status": status }));
        assert_eq!(item.get("resolution").map(text), resolution);
    }
}

#[test]
fn nine_writers_link_at_once_and_every_field_is_kept() {
    let scratch = Scratch::new();
    let id = scratch.agent().submit(json!({}));
    let fields = ["repo", "branch", "commit", "pr_url", "diff_summary"];
    let writers = fields.iter().cycle().take(9).map(|field| (field, scratch.agent()));
    at_once(writers, |(field, mut agent)| agent.call("link_change", json!({ "id": id, *field: field })));

    let item = scratch.agent().call("get_feedback", json!({ "id": id }));
    assert_eq!(fields.map(|field| text(&item["links"][field])), fields);
    assert_eq!(item["comments"].as_array().unwrap().len(), 9);
}

#[test]
fn patch_edits_and_names_what_it_refuses() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let path = format!("/feedback/{}", hub.file(json!({})));
    let changed = hub
        .send("PATCH", &path, &[], r#"{"title":"Better title","severity":"P0","author":"ann"}"#)
        .expect(200);
    assert_eq!((&changed["ok"], &changed["item"]["severity"]), (&json!(true), &json!("p0")));
    assert_eq!(
        last_entry(&changed["item"]),
        ("ann", "Edited.\nTitle was: The button is broken\nSeverity: p2 → p0.")
    );

    assert_eq!(hub.send("PATCH", &path, &[], r#"{"title":"x"}"#).expect(400)["issues"][0]["path"], "title");
    assert_has(&hub.send("PATCH", &path, &[], r#"{"body":"x","severty":"p0"}"#).error(400), "severty");
    assert_has(&hub.send("PATCH", &path, &[], "{}").error(400), "changes nothing");
    assert_has(&hub.send("PATCH", "/feedback/fb_none", &[], r#"{"body":"x"}"#).error(404), "fb_none");
}

#[test]
fn the_dashboards_writes_take_a_form_or_json_and_redirect_to_the_item() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = hub.file(json!({}));
    let form = [("Content-Type", "application/x-www-form-urlencoded")];
    for (route, body, entry) in [
        ("comment", "body=caf%C3%A9+%26+more&author=", ("human", "café & more")),
        ("comment", r#"{"body":"a=b&c","author":"ann"}"#, ("ann", "a=b&c")),
        ("status", "status=triaged&note=Soon&author=bo", ("bo", "Status: open → triaged.\nSoon")),
    ] {
        let reply = hub.send("POST", &format!("/queue/{id}/{route}"), &form, body);
        assert_eq!((reply.status, reply.header("location")), (303, format!("/queue/{id}").as_str()));
        assert_eq!(last_entry(&hub.item(&id)), entry);
    }
    assert_has(
        &hub.send("POST", &format!("/queue/{id}/comment"), &form, "body=").error(400),
        "body is required",
    );
    assert_has(
        &hub.post(&format!("/queue/{id}/status"), json!({ "status": "done" })).error(400),
        "one of open, triaged",
    );
    assert_eq!((hub.get(&format!("/queue/{id}")).status, hub.get("/queue/fb_none").status), (200, 404));
}
