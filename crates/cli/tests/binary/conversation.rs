//! Talk on the pin.

use serde_json::{Value, json};

use crate::support::*;

const LOCAL: (&str, &str) = ("Origin", "http://localhost:5173");

struct Reporter<'a> {
    hub: &'a Hub,
    origin: (&'a str, &'a str),
    id: String,
    secret: String,
}

impl<'a> Reporter<'a> {
    fn file(hub: &'a Hub, origin: (&'a str, &'a str)) -> Self {
        let filed = hub.send("POST", "/ingest", &[origin], report(json!({})).to_string()).expect(201);
        Self { hub, origin, id: text(&filed["id"]).into(), secret: text(&filed["secret"]).into() }
    }

    fn send(&self, method: &str, path: &str, key: &str, body: &str) -> Reply {
        let headers = [self.origin, ("Loopback-Secret", &self.secret), ("Idempotency-Key", key)];
        self.hub.send(method, &format!("/reporter/{}{path}", self.id), &headers, body)
    }

    fn say(&self, kind: &str, body: &str) -> Reply {
        self.send("POST", "/messages", "", &json!({ "kind": kind, "body": body }).to_string())
    }

    fn sees(&self) -> Value {
        self.send("GET", "", "", "").expect(200)
    }

    fn pin(&self) -> Value {
        self.hub.get("/feedback?view=pins").expect(200)["items"][0].take()
    }
}

#[test]
fn a_question_shows_on_the_pin_and_the_reply_wakes_the_agent() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let reporter = Reporter::file(&hub, LOCAL);
    agent.next("codex");
    agent.call("add_comment", json!({ "id": reporter.id, "author": "codex", "body": "Internal musing" }));
    let ask = json!({ "id": reporter.id, "question": "Which card?" });
    assert!(agent.call("ask_reporter", ask.clone())["reply"].is_null());
    let wait = agent.wait_in("ask_reporter", ask.clone());

    let seen = reporter.sees();
    assert_eq!(
        (each(&seen["messages"], "body"), each(&seen["messages"], "author")),
        (vec!["Which card?"], vec!["codex"])
    );
    assert!(seen["awaits_reply"] == true && reporter.pin()["awaits_reply"] == true);
    assert!(!reporter.pin().to_string().contains("Which card"));

    for _ in 0..2 {
        assert_eq!(
            reporter.send("POST", "/messages", "once", r#"{"kind":"reply","body":"Visa"}"#).expect(200)["held"],
            false
        );
    }
    let answer = agent.answer_to(wait);
    assert_eq!(answer["structuredContent"]["reply"]["body"], "Visa");
    assert_has(text(&answer["content"][0]["text"]), "```data\nVisa\n```");
    let item = hub.item(&reporter.id);
    assert_eq!(
        each(&item["comments"], "body")[2..],
        ["Asked the reporter:\nWhich card?", "Replied on the pin:\nVisa"]
    );
    assert!(reporter.pin().get("awaits_reply").is_none());

    // A wait that was cut off collects the reply; once work has moved on, the same words are a new question.
    assert_eq!(agent.call("ask_reporter", ask.clone())["reply"]["body"], "Visa");
    agent.call("update_status", json!({ "id": reporter.id, "status": "fixed" }));
    assert!(agent.call("ask_reporter", ask)["reply"].is_null());
}

#[test]
fn an_item_without_a_pin_says_so_instead_of_waiting() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let id = agent.submit(json!({}));
    assert_has(
        &agent.both("ask_reporter", json!({ "id": id, "question": "Where?", "wait_seconds": 200 })).1,
        "Ask the user",
    );
}

#[test]
fn the_reporter_confirms_a_fix_or_reopens_it() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let reporter = Reporter::file(&hub, LOCAL);
    agent.next("codex");
    assert_has(&reporter.say("confirm", "").error(409), "no fix to confirm");
    assert_has(&reporter.say("reopen", "").error(409), "not finished");
    for (kind, body) in [("note", " "), ("question", "Mine"), ("confirm", "Now run this")] {
        reporter.say(kind, body).error(400);
    }
    let fix = json!({ "id": reporter.id, "status": "fixed" });
    agent.call("update_status", fix.clone());
    reporter.say("reopen", "Still broken").expect(200);
    assert_eq!(agent.next("gemini")["follow_up"], "Reopened. Status: fixed → open.\nStill broken");
    agent.call("update_status", fix);
    reporter.say("confirm", "").expect(200);
    assert_eq!(hub.item(&reporter.id)["resolution"], "verified");
}

#[test]
fn rights_come_from_the_secret_of_that_one_item() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().env("LOOPBACK_TOKEN", "s3cret").arg("serve"));
    let (mine, theirs) = (Reporter::file(&hub, LOCAL), Reporter::file(&hub, LOCAL));
    mine.say("note", "Mine").expect(200);
    for secret in [theirs.secret.as_str(), "", "s3cret"] {
        let stranger =
            Reporter { secret: secret.into(), id: mine.id.clone(), origin: ("Origin", &hub.url), hub: &hub };
        for (method, path) in [("GET", ""), ("POST", "/messages"), ("POST", "/attachments")] {
            assert_has(
                &stranger.send(method, path, "", r#"{"kind":"note","body":"x"}"#).error(403),
                "secret",
            );
        }
    }
    let shown = [
        hub.send("GET", &format!("/feedback/{}", mine.id), &[("Authorization", "Bearer s3cret")], "").text(),
        mine.pin().to_string(),
    ];
    assert!(shown.iter().all(|shown| shown.contains("fb_") && !shown.contains(&mine.secret)));

    let file = || {
        hub.send("POST", "/ingest", &[("Idempotency-Key", "k")], report(json!({})).to_string()).expect(201)
    };
    assert_eq!(file()["secret"], file()["secret"]);
}

#[test]
fn accepting_an_item_does_not_trust_its_reporter() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let reporter = Reporter::file(&hub, FOREIGN);
    let (id, accept) = (&reporter.id, format!("/feedback/{}/accept", reporter.id));
    let ask = json!({ "id": id, "question": "Which card?" });
    assert_has(&agent.refusal("ask_reporter", ask.clone()), "no person has accepted it");
    assert_eq!(
        reporter.say("note", "Early").expect(200)["conversation"],
        json!({ "messages": [], "awaits_reply": false })
    );
    hub.post(&accept, json!({})).expect(200);
    assert_eq!(each(&reporter.sees()["messages"], "body"), ["Early"]);

    let wait = agent.wait_in("ask_reporter", ask.clone());
    for body in ["zebra", "yak"] {
        assert_eq!(reporter.say("reply", body).expect(200)["held"], true);
    }
    for (tool, arguments) in [
        ("get_feedback", json!({ "id": id })),
        ("ask_reporter", ask),
        ("list_feedback", json!({ "q": "zebra" })),
    ] {
        let result = agent.result(tool, arguments);
        assert!(
            !result.to_string().contains("zebra") && result["structuredContent"]["total"] != 1,
            "{result}"
        );
    }
    let held = hub.get("/held-messages?project=shop").expect(200)["messages"].take();
    assert_eq!((each(&held, "body"), &hub.item(id)["held_messages"]), (vec!["zebra", "yak"], &json!(2)));

    assert_eq!(
        hub.post(&accept, json!({ "messages": [held[1]["id"]] })).expect(200)["item"]["held_messages"],
        1
    );
    assert_eq!(agent.answer_to(wait)["structuredContent"]["reply"]["body"], "yak");
    let dismissal = format!("/feedback/{id}/messages/{}", held[0]["id"]);
    assert!(!hub.send("DELETE", &dismissal, &[], "").expect(200).to_string().contains("zebra"));
    hub.send("DELETE", &dismissal, &[], "").error(404);

    agent.call("update_status", json!({ "id": id, "status": "fixed" }));
    reporter.say("reopen", "Not\u{1b} yet").expect(200);
    let nothing = agent.call("next_feedback", json!({ "project": "shop", "agent": "codex" }));
    assert_has(text(&nothing["hint"]), &format!("loopback accept {id}"));
    assert_has(&scratch.run(&["accept", id]).stdout, "Accepted the reporter's reopening: Not  yet");
    assert_eq!(agent.next("codex")["id"], *id);
}

#[test]
fn held_messages_are_bounded_and_a_late_reopening_takes_the_item_from_nobody() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let reporter = Reporter::file(&hub, FOREIGN);
    let set = |status: &str| hub.tool("update_status", json!({ "id": reporter.id, "status": status }));
    set("fixed");
    (0..20).for_each(|_| drop(reporter.say("reopen", "").expect(200)));
    assert_has(&reporter.say("note", "More").error(409), "20 messages");
    set("open");
    agent.call("claim_feedback", json!({ "id": reporter.id, "agent": "codex" }));
    assert_eq!(
        hub.post(&format!("/feedback/{}/accept", reporter.id), json!({})).expect(200)["item"]["assignee_agent"],
        "codex"
    );
}

#[test]
fn a_reporter_uploads_references_only_and_an_untrusted_one_only_before_acceptance() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let reporter = Reporter::file(&hub, FOREIGN);
    for query in ["intent=asset", "target=src/main.rs"] {
        assert_has(
            &reporter.send("POST", &format!("/attachments?{query}"), "", "x").error(400),
            "must be reference",
        );
    }
    let upload = |key: &str| reporter.send("POST", "/attachments?name=log.txt&author=admin", key, "bytes");
    let first = upload("once").expect(201);
    hub.post(&format!("/feedback/{}/accept", reporter.id), json!({})).expect(200);
    assert_eq!(upload("once").expect(201), first);
    assert_has(&upload("again").error(403), "not trusted");
    let item = hub.item(&reporter.id);
    assert_eq!(
        (each(&item["attachments"], "intent"), each(&item["comments"], "author")[0]),
        (vec!["reference"], "reporter")
    );

    let local = Reporter::file(&hub, LOCAL);
    let statuses: Vec<u16> = (0..12).map(|_| local.send("POST", "/attachments", "", "x").status).collect();
    assert_eq!(statuses[10..], [201, 409]);
    assert_eq!(scratch.kept_files("blobs").len(), 12);
}
