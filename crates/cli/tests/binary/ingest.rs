//! Reports as producers really send them.

use std::io::Read;

use serde_json::json;

use crate::support::*;

#[test]
fn json_is_accepted_however_it_is_labelled_or_saved() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let sent = format!("{:#}", report(json!({ "title": "Résumé 語 & more=1" })));
    let utf16: Vec<u8> = format!("\u{feff}{sent}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut gzipped = Vec::new();
    flate2::read::GzEncoder::new(sent.as_bytes(), Default::default()).read_to_end(&mut gzipped).unwrap();
    for (headers, body) in [
        (&[("Content-Type", "application/x-www-form-urlencoded")][..], sent.as_bytes()),
        (&[("Content-Type", "text/plain;charset=UTF-8")], sent.as_bytes()),
        (&[], format!("\u{feff}{}\r\n", sent.replace('\n', "\r\n")).as_bytes()),
        (&[], &utf16),
        (&[("Content-Encoding", "gzip")], &gzipped),
    ] {
        let filed = hub.send("POST", "/ingest", headers, body).expect(201);
        assert_eq!((&filed["ok"], &filed["id"]), (&json!(true), &filed["item"]["id"]));
        assert_eq!(hub.item(text(&filed["id"]))["title"], "Résumé 語 & more=1");
    }
}

#[test]
fn nulls_capitals_and_unknown_fields_are_accepted_but_set_nothing() {
    let scratch = Scratch::new();
    let fields = json!({
        "type": "UI", "severity": "P1", "body": null, "route": null, "console": null, "extra": null,
        "network": [{ "url": "/a", "status": null, "ms": 1.5, "other": 1 }],
        "id": "fb_mine", "status": "verified", "trusted": true, "assignee_agent": "me",
    });
    let item = scratch.hub().file_with(&[FOREIGN], fields);
    assert_eq!(
        [&item["type"], &item["severity"], &item["body"], &item["status"]].map(text),
        ["ui", "p1", "", "open"]
    );
    assert_eq!(item["network"], json!([{ "url": "/a", "ms": 1.5 }]));
    assert!(
        item["id"] != "fb_mine"
            && item["trusted"] == false
            && item.get("route").is_none()
            && item.get("assignee_agent").is_none()
    );
}

#[test]
fn a_clean_report_is_read_as_one_that_needs_mending_is() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let context = json!({
        "console": ["[error] no \"cart\""], "repro_steps": ["Click é"], "extra": { "z": [1.5, null], "a": {} },
        "network": [{ "url": "/a", "status": 500, "ms": 1.5 }],
    });
    for screenshot in [None, Some("data:image/png;base64,iVBORw0KGgo=")] {
        for item_type in ["ui", "UI"] {
            let mut sent = report(context.clone());
            (sent["type"], sent["screenshot"]) = (item_type.into(), screenshot.into());
            let filed = hub.send("POST", "/ingest", &[], sent.to_string().as_bytes()).expect(201);
            let stored = hub.item(text(&filed["id"]));
            for (field, value) in context.as_object().unwrap() {
                assert_eq!([&filed["item"][field], &stored[field]], [value, value]);
            }
            assert_eq!(stored["attachments"].as_array().unwrap().len(), screenshot.iter().count());

            sent["network"] = json!([["/a", "GET", 12, 500]]);
            let refusal = hub.send("POST", "/ingest", &[], sent.to_string().as_bytes()).expect(400);
            assert!(refusal.to_string().contains("must be an object, not an array"), "{refusal}");
        }
    }
}

#[test]
fn a_long_title_moves_to_the_body_and_captured_context_is_cut_with_a_mark() {
    let scratch = Scratch::new();
    let title: String = ('一'..).take(300).collect();
    let mut console: Vec<String> = (0..80).map(|number| format!("[log] {number}")).collect();
    console[0] = format!("[error] {}", "e".repeat(3_000));
    let network: Vec<_> = (0..80)
        .map(|number| json!({ "url": format!("/{number}"), "status": if number == 0 { 500 } else { 200 } }))
        .collect();
    let fields = json!({ "title": title, "body": "Mine", "url": "u".repeat(2_100), "console": console, "network": network, "repro_steps": vec!["s"; 31] });
    let item = scratch.hub().file_with(&[], fields);

    assert_eq!(text(&item["title"]).chars().count(), 200);
    assert_eq!(
        format!("{}{}", text(&item["title"]), text(&item["body"])).replace('…', ""),
        title + "\n\nMine"
    );
    for cut in [&item["url"], &item["console"][1]].map(text) {
        assert!(cut.ends_with("[cut]") && cut.chars().count() == 2_000, "{cut}");
    }
    assert_eq!(
        [&item["console"][0], &item["console"][49]].map(text),
        ["[cut: 31 earlier lines]", "[log] 79"]
    );
    let urls = each(&item["network"], "url");
    assert_eq!((&urls[..3], urls.len()), (&["[cut: 31 earlier requests]", "/0", "/32"][..], 50));
    assert_eq!(item["repro_steps"][0], "[cut: 2 earlier steps]");
}

#[test]
fn half_a_surrogate_pair_and_nul_are_accepted_everywhere() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let body = r#"{"project":"shop","type":"ui","title":"a\u0000b\ud83d","console":["\ude00"],"extra":{"k\ud83d":"\u0000"}}"#;
    let filed = hub.send("POST", "/ingest", &[], body).expect(201);
    assert_eq!(hub.item(text(&filed["id"]))["title"], "a\u{fffd}b\u{fffd}");
    assert_eq!(
        hub.get("/feedback?q=b%00").expect(200)["items"][0]["extra"],
        json!({ "k\u{fffd}": "\u{fffd}" })
    );
    assert_eq!(scratch.agent().next("codex")["console"], json!(["\u{fffd}"]));
}

#[test]
fn a_refusal_is_json_that_names_the_cause_and_that_any_page_can_read() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let deep = format!(
        r#"{{"project":"p","type":"ui","title":"deep","extra":{{"a":{}{}}}}}"#,
        "[".repeat(4000),
        "]".repeat(4000)
    );
    for (body, status, cause) in [
        (b"{\"project\": \"shop\",\n oops}".to_vec(), 400, "malformed JSON: key must be a string at line 2"),
        (b"".to_vec(), 400, "malformed JSON"),
        (b"[]".to_vec(), 400, "must be an object, not an array"),
        (b"{\"title\":\"caf\xe9\"}".to_vec(), 400, "not valid UTF-8"),
        ("[".repeat(100_000).into(), 400, "malformed JSON"),
        (deep.into(), 400, "extra is nested too deeply: the limit is 100 levels"),
        (
            report(json!({ "body": "b".repeat(10_001) })).to_string().into(),
            400,
            "body must have at most 10000",
        ),
        (
            report(json!({ "extra": { "a": "x".repeat(8_000_000) } })).to_string().into(),
            413,
            "the limit is 2 MB",
        ),
    ] {
        let reply = hub.send("POST", "/ingest", &[FOREIGN], body);
        assert_has(&reply.error(status), cause);
        assert_eq!(reply.header("access-control-allow-origin"), "*");
    }
    let issues = hub.post("/ingest", json!({ "type": "bug", "console": [1] })).expect(400)["issues"].take();
    assert_eq!(each(&issues, "path"), ["project", "type", "title", "console.0"]);
    assert_eq!(hub.get("/stats").expect(200)["total"], 0);
}

#[test]
fn a_retry_gets_the_first_item_back_across_hubs_and_learns_nothing_new() {
    let scratch = Scratch::new();
    let hubs = [scratch.hub(), scratch.hub()];
    let key = ("Idempotency-Key", "one");
    let copies = at_once(hubs.iter().cycle().take(8), |hub| hub.file_with(&[key, FOREIGN], json!({})));
    let (hub, first) = (&hubs[0], &copies[0]);
    assert!(copies.iter().all(|copy| copy == first));

    hub.post(&format!("/queue/{}/comment", text(&first["id"])), json!({ "body": "Private" }));
    assert_eq!(hub.file_with(&[key, FOREIGN], json!({})), *first);

    hub.file_with(&[key, FOREIGN], json!({ "body": "Another body" }));
    hub.file_with(&[key, ("Origin", "https://another.example")], json!({}));
    hub.file_with(&[("Idempotency-Key", "two"), FOREIGN], json!({}));
    assert_eq!(hub.get("/stats").expect(200)["total"], 4);
}
