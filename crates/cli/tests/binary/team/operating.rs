//! The readiness probe, metrics and JSON logs.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use super::*;

#[test]
fn a_stopping_hub_turns_its_balancer_away_and_goes_on_serving_while_it_drains() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().env("LOOPBACK_DRAIN_SECONDS", "600").args([
        "serve",
        "--public-url",
        PUBLIC_URL,
    ]));
    hub.send("GET", "/ready", &[("Host", "10.1.2.3:7077")], "").expect(200);
    hub.process.signal("TERM");
    let refused =
        eventually("the hub is not ready", || Some(hub.get("/ready")).filter(|reply| reply.status != 200));
    assert_has(&refused.error(503), "stopping");
    hub.file(json!({}));
}

#[test]
fn metrics_have_bounded_labels_and_are_narrowed_by_a_token() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    for project in ["shop", "shop", "a\"b\\c", "a\"b\\c"]
        .map(String::from)
        .into_iter()
        .chain((0..110).map(|number| number.to_string()))
    {
        hub.file(json!({ "project": project }));
    }
    hub.file_with(&[FOREIGN], json!({}));
    for path in ["/feedback/fb_1", "/feedback/fb_2", "/made-up"] {
        hub.get(path).error(404);
    }
    let all = hub.get("/metrics").text();
    for line in [
        r#"loopback_items{project="shop",status="open"} 3"#,
        r#"loopback_items{project="a\"b\\c",status="open"} 2"#,
        r#"loopback_items{project="",status="open"} 12"#,
        r#"loopback_items_awaiting_acceptance{project="shop"} 1"#,
        r#"loopback_http_requests_total{route="/feedback/{id}",method="GET",status="404"} 2"#,
        r#"loopback_http_requests_total{route="other",method="GET",status="404"} 1"#,
        r#"loopback_http_request_duration_seconds_bucket{route="/ingest",le="+Inf"} 115"#,
        "loopback_store_up 1",
    ] {
        assert!(all.lines().any(|given| given == line), "{line} is not in {all}");
    }
    let own = Member::new(&scratch, &hub, "monitor", "read", &["shop"]).get("/metrics").text();
    assert!(
        own.lines().filter(|line| line.contains("project=")).all(|line| line.contains("\"shop\"")),
        "{own}"
    );
    assert!(own.contains("loopback_items{") && !own.contains("loopback_http"), "{own}");
}

#[test]
fn every_line_of_a_json_log_is_json_and_none_holds_a_secret() {
    let scratch = Scratch::new();
    let flags = [
        "serve",
        "--port",
        "0",
        "--log-format",
        "json",
        "--public-url",
        PUBLIC_URL,
        "--trusted-proxy",
        "127.0.0.1",
    ];
    let mut process = Process(
        scratch
            .command()
            .env("LOOPBACK_TOKEN", "the-hubs-own")
            .args(flags)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let lines = BufReader::new(process.0.stderr.take().unwrap()).lines();
    let mut lines = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let banner = lines.next().unwrap();
    assert_eq!([&banner["message"], &banner["public_url"]], ["listening", PUBLIC_URL]);
    let hub = Hub { process, url: text(&banner["url"]).into(), log: std::sync::mpsc::channel().1.into() };

    let ann = Member::new(&scratch, &hub, "ann", "admin", &[]);
    let filed =
        ann.send("POST", "/ingest", &[("X-Forwarded-For", "198.51.100.7")], &report(json!({}))).expect(201);
    hub.send(
        "GET",
        &format!("/reporter/{}", text(&filed["id"])),
        &[("Loopback-Secret", text(&filed["secret"]))],
        "",
    )
    .expect(200);
    let asked = ann
        .post("/api/asks", json!({ "kind": "input", "input_type": "password", "title": "Key?" }))
        .expect(201);
    ann.get(&format!("/api/asks/{}/result", text(&asked["ticket"]))).expect(200);
    hub.get(&format!("/queue?token={}", ann.token));
    hub.get("/the-hubs-own?token=the-hubs-own");
    hub.process.signal("TERM");

    let log: Vec<Value> = lines.collect();
    let requests: Vec<&Value> = log.iter().filter(|line| line["message"] == "request").collect();
    assert_eq!(requests.len(), 6);
    let facts = ["method", "route", "status", "client", "token_name"].map(|name| &requests[0][name]);
    assert_eq!(json!(facts), json!(["POST", "/ingest", 201, "198.51.100.7", "ann"]));
    let whole = json!([banner, log]).to_string();
    for secret in ["the-hubs-own", &ann.token, text(&filed["secret"]), text(&asked["ticket"])] {
        assert!(!whole.contains(secret), "{secret} is in {whole}");
    }

    let failed: Value = serde_json::from_str(
        &scratch.failure(&[&flags[..5], &["--host", "127.0.0.1", "--db", "/"]].concat()),
    )
    .unwrap();
    assert_eq!(failed["level"], "ERROR");
}
