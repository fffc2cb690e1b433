use std::{fs, io::Write};

use super::*;

#[test]
fn an_event_becomes_an_item_that_agents_and_the_terminal_can_read() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let crumbs = json!([{ "category": "query", "message": "SELECT card" }]);
    let sent = event("no card", json!({ "breadcrumbs": crumbs, "release": "1.2" }));
    let others = "{\"type\":\"transaction\"}\n{}\n{\"type\":\"yet_unknown\",\"length\":2}\n\n\n";
    for _ in 0..2 {
        hub.send("POST", DSN_PATH, &[], envelope(&sent, "event") + others).expect(200);
    }
    let item = found(&hub, "card");
    assert_eq!([&item["title"], &item["source"], &item["type"]], ["TypeError: no card", "sentry", "backend"]);
    assert_eq!((&item["trusted"], &item["occurrences"]), (&json!(true), &json!(1)));
    let id = text(&item["id"]);
    for shown in [scratch.agent().both("get_feedback", json!({ "id": id })).1, scratch.output(&["show", id])]
    {
        for part in ["at /app/pay.js:12 (charge)", ">   12 |   return order.card.id;", "query: SELECT card"] {
            assert_has(&shown, part);
        }
        assert!(!shown.contains("router.js"));
    }
}

#[test]
fn a_huge_event_is_cut_and_its_answer_fits() {
    let scratch = Scratch::new();
    let (hub, long) = (scratch.hub(), "wide ".repeat(1_000));
    let frame = json!({ "filename": long, "function": long, "lineno": 9, "context_line": long, "vars": { "a": long } });
    let thrown = json!({ "type": "Huge", "value": long, "stacktrace": { "frames": vec![frame; 20] } });
    send(
        &hub,
        &[],
        &event(
            "",
            json!({ "exception": vec![thrown; 5], "breadcrumbs": vec![json!({ "message": long }); 50] }),
        ),
    );
    for id in [text(&found(&hub, "Huge")["id"]), &pin(&hub, json!({}))] {
        let (structured, said) = scratch.agent().both("get_feedback", json!({ "id": id }));
        assert!(said.chars().count() < 25_000 && structured.to_string().chars().count() < 25_000);
        assert_has(&said, ">    9 | wide wide");
    }
}

#[test]
fn the_dsns_key_may_be_the_token() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().arg("serve").env("LOOPBACK_TOKEN", "sesame"));
    let afar = ("X-Forwarded-For", "192.0.2.1");
    let auth = |key| format!("Sentry sentry_key={key}, sentry_version=7");
    send(&hub, &[afar, ("X-Sentry-Auth", &auth("sesame"))], &event("header", json!({})));
    send(&hub, &[afar, ("X-Sentry-Auth", &auth("loopback"))], &event("wrong", json!({})));
    let path = format!("{DSN_PATH}?sentry_key=sesame");
    hub.send("POST", &path, &[FOREIGN], envelope(&event("query", json!({})), "event")).expect(200);
    let tunnelled = format!(
        "{{\"dsn\":\"http://sesame@hub/sentry/shop/1\"}}\n{{\"type\":\"event\"}}\n{}",
        event("tunnel", json!({}))
    );
    hub.send("POST", "/sentry/shop/stream", &[afar], tunnelled).expect(200);
    assert_eq!(each(&scratch.json(&["list", "--trusted", "false"])["items"], "title"), ["TypeError: wrong"]);
    assert_eq!(scratch.json(&["list", "--trusted", "true"])["total"], 3);
}

#[test]
fn files_and_feedback_find_their_event_in_any_order() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let sent = event("crashed", json!({}));
    let alone = |name| format!("{}\n{}", json!({ "event_id": sent["event_id"] }), file_item(name, "line\né"));
    let words =
        json!({ "event_id": sent["event_id"], "comments": "I pressed twice", "email": "ada@shop.test" });
    hub.send("POST", DSN_PATH, &[], alone("first.log")).expect(200);
    hub.send("POST", DSN_PATH, &[FOREIGN], alone("forged.log")).expect(200);
    hub.send("POST", DSN_PATH, &[], envelope(&words, "user_report")).expect(200);
    hub.send("POST", DSN_PATH, &[], envelope(&sent, "event") + &file_item("with.log", "x")).expect(200);
    hub.send("POST", DSN_PATH, &[], alone("../late.log")).expect(200);
    let said =
        json!({ "feedback": { "message": "Lost my basket", "associated_event_id": sent["event_id"] } });
    hub.send("POST", DSN_PATH, &[], envelope(&json!({ "contexts": said }), "feedback")).expect(200);

    let error = found(&hub, "crashed");
    assert_eq!(each(&error["attachments"], "name"), ["first.log", "with.log", "late.log"]);
    assert_eq!(fs::read_to_string(text(&error["attachments"][0]["path"])).unwrap(), "line\né");
    for words in ["pressed", "basket"] {
        let item = found(&hub, words);
        assert_eq!([&item["type"], &item["reporter"]], ["ux", "human"]);
        assert_eq!(item["joined_exceptions"][0]["item_id"], error["id"]);
    }
}

#[test]
fn a_bad_envelope_is_refused_whole_with_its_cause() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let sound = envelope(&event("sound", json!({})), "event");
    for (body, status, cause) in [
        (String::new(), 400, "the envelope's header is cut short"),
        (sound[..sound.len() - 9].into(), 400, "the event is cut short"),
        (format!("{sound}{{\"type\":\"attachment\",\"length\":99}}\nshort"), 400, "it has 5 of 99 bytes"),
        (format!("{sound}{{\"length\":1}}\nx"), 400, "item 2 of the envelope has no type"),
        (
            format!("{{}}\n{{\"type\":\"event\"}}\n{{\"a\":[{}0]}}", "0,".repeat(600_000)),
            413,
            "500000 values",
        ),
    ] {
        assert_has(&hub.send("POST", DSN_PATH, &[], body).error(status), cause);
    }
    let mut megabyte = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    megabyte.write_all(&vec![b' '; 1 << 20]).unwrap();
    let bomb = megabyte.finish().unwrap().repeat(4_000);
    assert_has(
        &hub.send("POST", DSN_PATH, &[("Content-Encoding", "gzip")], bomb).error(413),
        "20 MB, unpacked",
    );
    assert_has(
        &hub.send("POST", DSN_PATH, &[("Content-Encoding", "lzma")], "x").error(415),
        "gzip, deflate, br, zstd",
    );
    assert_eq!(hub.get("/stats").expect(200)["total"], 0);
}

#[test]
fn a_storm_of_new_errors_gets_429_and_leaves_room_for_all_else() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let distinct = |number: u32| envelope(&event("storm", json!({ "fingerprint": [number] })), "event");
    let storm = (0..1_000).map(|number| hub.send("POST", DSN_PATH, &[], distinct(number)));
    let (passed, refused) = storm.enumerate().find(|(_, reply)| reply.status != 200).unwrap();
    assert!(passed >= 120);
    assert_has(&refused.error(429), "120 new items a minute");
    assert_eq!([refused.header("retry-after"), refused.header("x-sentry-rate-limits")], ["60", "60::key"]);
    assert_has(refused.header("access-control-expose-headers"), "x-sentry-rate-limits");

    hub.send("POST", DSN_PATH, &[], distinct(0)).expect(200);
    hub.send("POST", "/sentry/other/stream", &[], distinct(999)).expect(200);
    hub.send("POST", DSN_PATH, &[], envelope(&json!({ "comments": "It is all down" }), "user_report"))
        .expect(200);
    hub.file(json!({}));
    hub.file_with(&[FOREIGN], json!({}));
}

#[test]
fn files_are_bounded_on_an_item_and_while_they_wait() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    for number in 0..12 {
        let body = envelope(&event("again", json!({})), "event") + &file_item(&format!("{number}.log"), "x");
        hub.send("POST", DSN_PATH, &[], body).expect(200);
    }
    let large = envelope(&event("again", json!({})), "event") + &file_item("core", &"x".repeat(11 << 20));
    assert_has(text(&hub.send("POST", DSN_PATH, &[], large).expect(200)["hint"]), "\"core\" was not kept");
    let item = found(&hub, "again");
    assert_eq!((each(&item["attachments"], "name").len(), &item["occurrences"]), (10, &json!(13)));

    let orphans = format!("{{\"event_id\":\"never\"}}\n{}", file_item("a.log", "x").repeat(201));
    assert_has(&hub.send("POST", DSN_PATH, &[], orphans).error(429), "200 files");
}

#[test]
fn a_mistyped_dsn_is_told_its_form() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    for path in ["/sentry/api/1/envelope/", "/api/1/envelope/", "/webhooks/sentry"] {
        assert_has(
            &hub.send("POST", path, &[FOREIGN], "{}").expect(404)["hint"].to_string(),
            "/sentry/PROJECT/1",
        );
    }
}
