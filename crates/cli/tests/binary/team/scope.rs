//! A token's projects, where more than one call is needed to see them hold.

use super::*;

#[test]
fn lists_searches_and_counts_know_only_the_token_s_projects() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let ids = [("shop", "p2"), ("other", "p0"), ("blog", "p1"), ("shop", "p3")].map(|(project, severity)| {
        hub.file(json!({ "project": project, "severity": severity, "route": "/" }))
    });
    let ann = Member::new(&scratch, &hub, "ann", "write", &["shop", "blog"]);
    for query in ["", "view=pins", "view=rows", "q=button", "route=/", "status=open"] {
        let page = ann.get(&format!("/feedback?{query}")).expect(200);
        assert_eq!(
            (each(&page["items"], "id"), &page["total"]),
            (vec![&*ids[2], &ids[0], &ids[3]], &json!(3)),
            "{query}"
        );
    }
    assert_eq!(each(&ann.get("/feedback?limit=1&offset=1").expect(200)["items"], "id"), [&ids[0]]);
    for query in ["project=other".into(), format!("q={}", ids[1])] {
        assert_eq!(ann.get(&format!("/feedback?{query}")).expect(200)["total"], 0);
    }
    for path in ["/stats", "/insights"] {
        assert_eq!(each(&ann.get(path).expect(200)["projects"], "project"), ["blog", "shop"]);
    }
    let bulk = ann.post("/bulk", json!({ "ids": [ids[0], ids[1]], "status": "open" })).expect(200);
    assert_eq!(each(&bulk["refused"], "error"), [format!("there is no item \"{}\"", ids[1])]);

    let move_to =
        |project| ann.send("PATCH", &format!("/feedback/{}", ids[0]), &[], &json!({ "project": project }));
    assert_has(&move_to("other").error(403), "cannot act in \"other\"");
    assert_eq!(move_to("blog").expect(200)["item"]["project"], "blog");
}

#[test]
fn the_most_projects_that_a_token_may_have_can_be_listed_in_every_state() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    for status in ["open", "triaged", "in_progress", "fixed", "verified", "wontfix"] {
        let ids = [&[][..], &[FOREIGN]]
            .map(|headers| hub.file_with(headers, json!({ "project": "1" }))["id"].take());
        hub.post("/bulk", json!({ "ids": ids, "status": status })).expect(200);
    }
    let projects: Vec<String> = (0..=40).map(|number| number.to_string()).collect();
    let ann = Member::new(&scratch, &hub, "ann", "read", &[&projects[1..].join(",")]);
    assert_eq!(ann.get("/feedback").expect(200)["count"], 12);
    assert_has(
        &scratch.failure(&["token", "create", "bob", "--role", "read", "--project", &projects.join(",")]),
        "at most 40",
    );
}

#[test]
fn live_updates_tell_only_of_the_token_s_projects() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let ann = Member::new(&scratch, &hub, "ann", "read", &["shop"]);
    let ask = |project| {
        hub.post("/api/asks", json!({ "kind": "info", "title": "Hello", "project": project })).expect(201)["id"].take()
    };
    let asked = [json!("other"), Value::Null, json!("shop")].map(ask);
    assert_eq!(ann.listen("/api/asks/live").1["pending"], json!([asked[2]]));

    let (mut all, mut other) = (ann.listen("/live").0, ann.listen("/live?project=other").0);
    hub.file(json!({ "project": "other" }));
    let id = hub.file(json!({}));
    assert_eq!(each(&all.next().unwrap()["pins"], "id"), [&id]);
    hub.tool("update_feedback", json!({ "id": id, "project": "other" }));
    assert_eq!(all.next().unwrap(), json!({ "type": "changes", "pins": [], "removed": [id] }));
    scratch.output(&["token", "revoke", "ann"]);
    assert_eq!(other.next(), None);
}

#[test]
fn a_retry_is_never_given_another_token_s_report_or_another_project_s_answer() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().env("LOOPBACK_WAIT_SECONDS", "0").arg("serve"));
    let [ann, bob] = [("ann", "shop"), ("bob", "blog")]
        .map(|(name, project)| Member::new(&scratch, &hub, name, "write", &[project]));
    let (key, sent) = ([("Idempotency-Key", "1")], report(json!({})));
    let first = hub.send("POST", "/ingest", &key, sent.to_string()).expect(201);
    let [own, again] = [(); 2].map(|()| ann.send("POST", "/ingest", &key, &sent).expect(201));
    assert!(own["id"] != first["id"] && own["id"] == again["id"]);

    let deploy = |member: &Member| {
        member.tool("show_confirmation_dialog", json!({ "title": "Deploy?", "message": "Now?" }))["structuredContent"].take()
    };
    hub.answer(&json!({ "id": deploy(&ann)["ticket"] }), json!({ "action": "confirm" })).expect(200);
    assert_eq!(deploy(&bob)["action"], "pending");
    assert_eq!(deploy(&ann)["confirmed"], true);
    let both = Member::new(&scratch, &hub, "both", "write", &["shop", "blog"]);
    assert_has(
        &both.post("/api/asks", json!({ "kind": "info", "title": "Hello" })).error(403),
        "must name one",
    );
}

#[test]
fn only_an_admin_changes_what_is_trusted() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = text(&hub.file_with(&[FOREIGN], json!({}))["id"]).to_owned();
    let (agent, lead) = (
        Member::new(&scratch, &hub, "agent", "write", &[]),
        Member::new(&scratch, &hub, "lead", "admin", &["shop"]),
    );
    let accept = json!({ "ids": [id], "accept": true });
    assert_has(&agent.post("/bulk", accept.clone()).error(403), "the role admin");
    assert_has(
        &lead.post(&format!("/feedback/{id}/accept"), json!({ "allow_origin": true })).error(403),
        "every project",
    );
    assert_eq!(hub.item(&id)["trusted"], false);
    let undo = format!("/bulk/{}/undo", text(&lead.post("/bulk", accept).expect(200)["undo"]));
    assert_has(&agent.post(&undo, json!({})).error(403), "the role admin");
    assert_eq!(hub.item(&id)["trusted"], true);
    assert_eq!(lead.post(&undo, json!({})).expect(200)["changed"], json!([id]));
}
