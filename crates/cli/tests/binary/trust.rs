//! Which reports reach an agent by themselves.

use serde_json::{Value, json};

use crate::support::*;

fn is_trusted(hub: &Hub, headers: &[(&str, &str)]) -> bool {
    hub.file_with(headers, json!({}))["trusted"].as_bool().unwrap()
}

#[test]
fn only_local_pages_and_programs_are_trusted_without_the_token() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().env("LOOPBACK_TOKEN", "s3cret").arg("serve"));
    assert!(is_trusted(&hub, &[]));
    for origin in
        ["http://localhost:5173", "https://app.localhost", "http://127.0.0.1:3000", "http://[::1]:3000"]
    {
        assert!(is_trusted(&hub, &[("Origin", origin)]), "{origin}");
        assert!(!is_trusted(&hub, &[("Origin", origin), ("X-Forwarded-For", "127.0.0.1")]), "{origin}");
    }
    for header in [
        FOREIGN,
        ("Origin", "null"),
        ("Origin", "http://localhost.foreign.example"),
        ("Forwarded", "for=192.0.2.1"),
        ("X-Real-IP", "192.0.2.1"),
    ] {
        assert!(!is_trusted(&hub, &[header, ("Authorization", "Bearer wrong")]), "{header:?}");
        assert!(is_trusted(&hub, &[header, ("Authorization", "Bearer s3cret")]), "{header:?}");
    }
}

#[test]
fn a_report_filed_by_tool_through_a_proxy_is_untrusted_too() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    assert_eq!(hub.tool("submit_feedback", report(json!({})))["structuredContent"]["trusted"], true);
    let params = json!({ "name": "loopback_submit_feedback", "arguments": report(json!({})) });
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
    let answer = hub.send("POST", "/mcp", &[("X-Forwarded-For", "192.0.2.1")], call.to_string()).expect(200);
    assert_eq!(answer["result"]["structuredContent"]["trusted"], false);
}

#[test]
fn an_untrusted_report_waits_and_says_so_until_a_person_accepts_it() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let filed = hub
        .send("POST", "/ingest", &[FOREIGN], report(json!({ "title": "Bell\u{7}\u{1b}[2J" })).to_string())
        .expect(201);
    let id = text(&filed["id"]);
    assert_has(text(&filed["hint"]), &format!("loopback accept {id}"));
    for (tool, arguments, wanted) in [
        ("list_feedback", json!({}), "no person has accepted it"),
        ("get_feedback", json!({ "id": id }), "no person has accepted it"),
        ("update_status", json!({ "id": id, "status": "triaged" }), "no person has accepted it"),
        ("next_feedback", json!({ "project": "shop", "agent": "codex" }), "1 report is awaiting acceptance"),
    ] {
        let (structured, shown) = agent.both(tool, arguments);
        for form in [structured.to_string(), shown] {
            assert_has(&form, wanted);
            assert_has(&form, "loopback accept");
        }
    }

    let wait = agent.wait_for_next("codex");
    assert_eq!(scratch.run(&["accept", id]).stdout, format!("Accepted {id} \"Bell  [2J\"\n"));
    let item = agent.answer_to(wait)["structuredContent"]["item"].take();
    assert!(item["trusted"] == true && item.get("warning").is_none());
    assert_eq!(each(&item["comments"], "author"), ["agent", "human", "codex"]);
    assert!(!is_trusted(&hub, &[FOREIGN]));
    let store = scratch
        .url()
        .map_or_else(|| scratch.db().display().to_string(), |url| url.replace(":p%40ss-hunter2", ""));
    assert_has(
        &scratch.run(&["accept", "fb_none"]).stderr,
        &format!("in {store}. `loopback list` shows the ids. If the hub uses another store"),
    );
    assert_has(&scratch.run(&["allow", "origin", FOREIGN.1]).stdout, &store);
}

#[test]
fn accepting_can_allow_the_origin_but_never_an_anonymous_one() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let accept = |item: &Value| {
        hub.post(&format!("/feedback/{}/accept", text(&item["id"])), json!({ "allow_origin": true }))
    };
    assert_eq!(accept(&hub.file_with(&[FOREIGN], json!({}))).expect(200)["item"]["trusted"], true);
    assert!(is_trusted(&hub, &[FOREIGN]));

    let anonymous = hub.file_with(&[("Origin", "null")], json!({}));
    assert_has(&accept(&anonymous).error(400), "names no origin");
    assert_eq!(hub.item(text(&anonymous["id"]))["trusted"], false);
    hub.send("POST", &format!("/feedback/{}/accept", text(&anonymous["id"])), &[], "").expect(200);
}

#[test]
fn an_allowed_origin_counts_at_once_exactly_and_only_for_filing() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    assert!(scratch.run(&["allow", "origin", "HTTPS://Foreign.example:443/cart"]).ok);
    assert_eq!(scratch.run(&["allow", "origin"]).stdout, "https://foreign.example\n");
    assert!(is_trusted(&hub, &[FOREIGN]));
    for origin in ["http://foreign.example", "https://foreign.example:8443", "https://sub.foreign.example"] {
        assert!(!is_trusted(&hub, &[("Origin", origin)]), "{origin}");
    }
    assert!(!is_trusted(&hub, &[FOREIGN, ("X-Forwarded-Host", "tunnel.example")]));
    hub.send("GET", "/stats", &[FOREIGN], "").error(403);

    assert_eq!(
        scratch.run(&["allow", "origin", FOREIGN.1, "--remove", "--json"]).stdout,
        "{\"ok\":true,\"origins\":[]}\n"
    );
    assert!(!is_trusted(&hub, &[FOREIGN]));
}

#[test]
fn untrusted_intake_is_limited_on_loopback_and_the_users_own_is_not() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let file = |number: usize| {
        hub.send(
            "POST",
            "/ingest",
            &[("Origin", &format!("https://{number}.example"))],
            report(json!({})).to_string(),
        )
    };
    let refused: Vec<Reply> = at_once(0..64, file).into_iter().filter(|reply| reply.status != 201).collect();
    assert_eq!(refused.len(), 4);
    assert_has(&refused[0].error(429), "60 a minute");
    assert!(
        refused[0].header("retry-after").parse::<u8>().is_ok()
            && refused[0].header("access-control-allow-origin") == "*"
    );
    assert!(at_once(0..64, |_| is_trusted(&hub, &[])).into_iter().all(|trusted| trusted));
}

#[test]
fn on_a_hub_with_a_token_all_intake_without_it_is_limited() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().env("LOOPBACK_TOKEN", "s3cret").arg("serve"));
    at_once(0..60, |_| hub.file(json!({})));
    hub.post("/ingest", report(json!({}))).error(429);
    assert!(is_trusted(&hub, &[("Authorization", "Bearer s3cret")]));
}
