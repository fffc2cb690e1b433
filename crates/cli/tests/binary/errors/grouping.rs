use std::time::Duration;

use super::*;

fn file(hub: &Hub, headers: &[(&str, &str)], title: &str) -> Value {
    hub.send("POST", "/ingest", headers, report(json!({ "title": title, "fingerprint": "pay" })).to_string())
        .expect(201)
}

#[test]
fn one_fingerprint_is_one_item_from_every_door_within_a_project() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = hub.file(json!({ "fingerprint": "pay" }));
    assert_eq!(scratch.agent().submit(json!({ "fingerprint": "pay" })), id);
    assert_eq!(scratch.output(&["add", "Again", "--project", "shop", "--fingerprint", "pay"]).trim(), id);
    for _ in 0..2 {
        assert_eq!(file(&hub, &[("Idempotency-Key", "once")], "Retried")["item"]["occurrences"], 4);
    }
    at_once(0..8, |_| hub.file(json!({ "fingerprint": "pay" })));
    assert_ne!(hub.file(json!({ "fingerprint": "pay", "project": "other" })), id);
    assert!(hub.file_with(&[], json!({ "fingerprint": " " })).get("occurrences").is_none());

    let item = hub.item(&id);
    assert_eq!(
        [&item["occurrences"], &item["title"], &item["comments"]],
        [&json!(12), &json!("The button is broken"), &json!([])]
    );
    assert!(text(&item["last_seen_at"]) > text(&item["created_at"]));
    assert_has(&scratch.output(&["list"]), "[12×, ");
    assert_has(&scratch.agent().both("list_feedback", json!({})).1, "12 times, last 20");
}

#[test]
fn an_error_that_returns_reopens_what_was_verified_and_nothing_else() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    send(&hub, &[], &event("order 1", json!({})));
    let id = text(&found(&hub, "order")["id"]).to_owned();
    let (now, earlier) = (Timestamp::now, || Timestamp::now().minus(Duration::from_secs(600)));
    for (status, at, after) in [
        ("fixed", &now as &dyn Fn() -> Timestamp, "fixed"),
        ("wontfix", &now, "wontfix"),
        ("verified", &earlier, "verified"),
        ("verified", &now, "open"),
    ] {
        set_status(&hub, &id, status);
        send(&hub, &[], &event("order 2", json!({ "timestamp": at() })));
        assert_eq!(hub.item(&id)["status"], after);
    }
    assert_has(each(&hub.item(&id)["comments"], "body").last().unwrap(), "It happened again");

    // A clock that is an hour slow is as slow in `sent_at`.
    set_status(&hub, &id, "verified");
    let slow = Timestamp::now().minus(Duration::from_secs(3_600));
    let body = format!(
        "{}\n{{\"type\":\"event\"}}\n{}",
        json!({ "sent_at": slow }),
        event("order 3", json!({ "timestamp": slow }))
    );
    hub.send("POST", DSN_PATH, &[], body).expect(200);
    assert_eq!(hub.item(&id)["status"], "open");
}

#[test]
fn an_untrusted_repeat_is_counted_learns_nothing_and_only_asks_to_reopen() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let first = file(&hub, &[], "The real words");
    let id = text(&first["id"]);
    set_status(&hub, id, "verified");
    for _ in 0..3 {
        let guess = file(&hub, &[FOREIGN], "Forged words");
        assert_eq!([&guess["item"]["occurrences"], &guess["item"]["status"]], [&json!(1), &json!("open")]);
        assert!([id, text(&first["secret"]), "real"].iter().all(|known| !guess.to_string().contains(known)));
        hub.send("GET", &format!("/reporter/{id}"), &[("Loopback-Secret", text(&guess["secret"]))], "")
            .error(403);
    }
    let item = hub.item(id);
    assert_eq!([&item["status"], &item["title"]], ["verified", "The real words"]);
    assert_eq!([&item["occurrences"], &item["held_messages"]], [4, 1]);
    scratch.output(&["accept", id]);
    assert_eq!(hub.item(id)["status"], "open");
}

#[test]
fn a_trusted_report_does_not_vouch_for_an_untrusted_one_that_came_first() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let (planted, real) = (file(&hub, &[FOREIGN], "Planted words"), file(&hub, &[], "The real words"));
    file(&hub, &[FOREIGN], "Planted words");
    let planted = hub.item(text(&planted["id"]));
    assert_eq!((&planted["trusted"], &planted["merged_into"]), (&json!(false), &real["id"]));
    let next = scratch.agent().next("codex");
    assert_eq!((&next["id"], &next["occurrences"]), (&real["id"], &json!(3)));
    assert!(!next.to_string().contains("Planted"));
}

#[test]
fn a_merged_duplicate_keeps_its_words_and_its_pin_and_reporter_follow_the_survivor() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let (filed, survivor) = (file(&hub, &[], "The duplicate"), hub.file(json!({ "fingerprint": "other" })));
    let duplicate = text(&filed["id"]);
    let merge = |id: &str, into: &str| hub.post(&format!("/feedback/{id}/merge"), json!({ "into": into }));
    assert_has(&scratch.output(&["merge", duplicate, &survivor]), "Merged");
    assert_eq!(merge(duplicate, &survivor).expect(200)["item"]["duplicates"], json!([duplicate]));
    assert_has(&merge(&survivor, duplicate).error(409), "one item already");
    assert_has(&merge(&survivor, &hub.file(json!({ "project": "other" }))).error(409), "different projects");
    assert_has(
        &merge(&survivor, text(&hub.file_with(&[FOREIGN], json!({}))["id"])).error(409),
        "Accept it first",
    );
    assert_eq!(file(&hub, &[], "A repeat")["id"], survivor);
    assert_eq!(
        (&hub.item(&survivor)["occurrences"], &hub.item(duplicate)["title"]),
        (&json!(3), &json!("The duplicate"))
    );

    set_status(&hub, &survivor, "verified");
    let pins = hub.get("/feedback?view=pins&q=duplicate").expect(200);
    assert_eq!(each(&pins["items"], "status"), ["verified"]);
    let secret = [("Loopback-Secret", text(&filed["secret"]))];
    hub.send(
        "POST",
        &format!("/reporter/{duplicate}/messages"),
        &secret,
        r#"{"kind":"reopen","body":"Not for me"}"#,
    )
    .expect(200);
    let mut agent = scratch.agent();
    assert_has(text(&agent.next("codex")["follow_up"]), "Not for me");
    assert!(agent.next("claude").is_null());

    let last = hub.file(json!({}));
    assert_eq!(merge(&survivor, &last).expect(200)["item"]["occurrences"], 4);
    assert_eq!(hub.item(duplicate)["merged_into"], last);
    set_status(&hub, duplicate, "open");
    assert_eq!((hub.item(duplicate).get("merged_into"), &hub.item(&last)["occurrences"]), (None, &json!(2)));
    assert_eq!(hub.item(duplicate)["occurrences"], 2);
    assert_has(&hub.item(&last)["comments"].to_string(), "is no longer merged into this");
}
