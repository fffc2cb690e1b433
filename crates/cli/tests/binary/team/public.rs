//! `--public-url` and `--trusted-proxy`.

use super::*;

#[test]
fn only_a_token_is_trusted_and_a_visitor_gets_only_their_own_pins() {
    let scratch = Scratch::new();
    let hub = public_hub(&scratch, &[]);
    let banner: Vec<String> = hub.log.lock().unwrap().iter().take(6).collect();
    assert_has(&banner.join("\n"), "<script src=\"https://hub.example/widget.js\"");
    assert_has(&banner[5], "loopback token create");
    let ann = Member::new(&scratch, &hub, "ann", "admin", &[]);
    scratch.output(&["allow", "origin", FOREIGN.1]);
    for headers in [&[][..], &[FOREIGN], &[("Origin", "http://localhost:5173")], &[("Origin", PUBLIC_URL)]] {
        assert_eq!(hub.file_with(headers, json!({}))["trusted"], false);
        for path in ["/feedback?view=pins&project=shop", "/live?project=shop"] {
            hub.send("GET", path, headers, "").error(401);
        }
    }
    let teams = ann.post("/ingest", report(json!({ "route": "/" }))).expect(201);
    assert_eq!(teams["item"]["trusted"], true);

    let own = hub.post("/ingest", report(json!({ "route": "/" }))).expect(201);
    ann.tool("loopback_link_change", json!({ "id": own["id"], "pr_url": "https://git.example/7" }));
    let secrets =
        json!({ text(&own["id"]): own["secret"], text(&teams["id"]): own["secret"], "fb_gone": "" });
    let pins = |route| {
        hub.post("/own-pins", json!({ "project": "shop", "route": route, "secrets": secrets })).expect(200)["items"].take()
    };
    assert_eq!((each(&pins("/"), "id"), &pins("/")[0]["links"]), (vec![text(&own["id"])], &json!({})));
    assert_eq!(pins("/cart"), json!([]));
    let many: serde_json::Map<_, _> = (0..201).map(|id| (id.to_string(), json!(""))).collect();
    assert_has(
        &hub.post("/own-pins", json!({ "project": "shop", "secrets": many })).error(400),
        "at most 200",
    );
    for file in ["/widget.js", "/widget.full.js"] {
        assert_has(&hub.get(file).text(), "/own-pins");
    }
}

#[test]
fn the_public_url_is_the_hub_s_name_and_origin_and_its_cookie_works_on_every_hub() {
    let scratch = Scratch::new();
    let hub = public_hub(&scratch, &[]);
    let other =
        Hub::start(scratch.command().env("LOOPBACK_PUBLIC_URL", " HTTPS://Hub.Example/ ").arg("serve"));
    let ann = Member::new(&scratch, &hub, "ann", "admin", &[]);
    let signed_in = hub.get(&format!("/queue?token={}", ann.token));
    let (cookie, flags) = signed_in.header("set-cookie").split_once(';').unwrap();
    assert!(cookie.starts_with("__Host-") && flags.ends_with("HttpOnly; SameSite=Lax; Secure"), "{flags}");
    for host in ["hub.example", other.address()] {
        let from = |origin| {
            other.send("GET", "/stats", &[("Host", host), ("Origin", origin), ("Cookie", cookie)], "").status
        };
        assert_eq!([PUBLIC_URL, "http://hub.example", "https://app.hub.example"].map(from), [200, 403, 403]);
    }
    let asked = ann.post("/api/asks", json!({ "kind": "info", "title": "Hello" })).expect(201);
    assert_eq!(text(&asked["url"]), format!("{PUBLIC_URL}/inbox/{}", text(&asked["id"])));
    assert_has(&hub.get("/r/registry.json").text(), PUBLIC_URL);
}

#[test]
fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    let scratch = Scratch::new();
    for (range, of_another_client) in [("127.0.0.0/8", 201), ("10.0.0.1", 429)] {
        let hub = public_hub(&scratch, &["--trusted-proxy", range]);
        let file = |hops: &str| {
            hub.send("POST", "/ingest", &[("X-Forwarded-For", hops)], report(json!({})).to_string()).status
        };
        // More than two minutes' allowance, in case a slow machine lets one minute end.
        assert!((0..130).any(|claimed| file(&format!("203.0.113.{claimed}, 198.51.100.1")) == 429));
        assert_eq!(file("198.51.100.2"), of_another_client, "{range}");
    }
}

#[test]
fn a_caller_cannot_use_the_hub_s_machine() {
    let scratch = Scratch::new();
    std::fs::write(scratch.folder().join("private.txt"), "").unwrap();
    let public = Hub::start(scratch.command().env("LOOPBACK_TOKEN", "own").args([
        "serve",
        "--public-url",
        PUBLIC_URL,
    ]));
    let laptop = scratch.hub();
    let app = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", app.local_addr().unwrap());
    let asked = laptop
        .post("/api/asks", json!({ "kind": "multiline", "title": "Which?", "folder": scratch.folder() }))
        .expect(201);
    let completions = format!("/api/asks/{}/completions?kind=files", text(&asked["id"]));
    assert_has(&laptop.get(&completions).text(), "private.txt");
    for member in
        [Member { hub: &public, token: "own".into() }, Member::new(&scratch, &laptop, "ann", "admin", &[])]
    {
        assert_eq!(member.get(&completions).expect(200)["items"], json!([]));
        let id = member.file(json!({ "url": origin }));
        assert_has(
            refusal(&member.tool("loopback_verify_feedback", json!({ "id": id }))),
            &format!("loopback allow replay {origin}"),
        );
    }
}

#[test]
fn bad_settings_are_named_and_good_ones_reach_a_service() {
    let scratch = Scratch::new();
    for (flag, variable, value, mend) in [
        ("--public-url", "LOOPBACK_PUBLIC_URL", "hub.example", "a scheme and a host"),
        ("--public-url", "LOOPBACK_PUBLIC_URL", "https://example.com/hub", "under a path"),
        ("--trusted-proxy", "LOOPBACK_TRUSTED_PROXIES", "nginx", "an IP address or a range"),
        ("--trusted-proxy", "LOOPBACK_TRUSTED_PROXIES", "0.0.0.0/0", "choose its own address"),
        ("--log-format", "LOOPBACK_LOG_FORMAT", "xml", "json"),
    ] {
        assert_has(&scratch.failure(&["serve", flag, value]), mend);
        let ran = Ran::from(scratch.command().env(variable, value).arg("serve").output().unwrap());
        assert!(!ran.ok && ran.stderr.contains(variable) && ran.stderr.contains(mend), "{}", ran.stderr);
    }
    let flags = [
        "--host",
        "0.0.0.0",
        "--public-url",
        PUBLIC_URL,
        "--trusted-proxy",
        "10.0.0.0/8",
        "--log-format",
        "json",
    ];
    let unit = scratch.output(&[&["service", "install", "--print"][..], &flags].concat());
    [PUBLIC_URL, "10.0.0.0/8", "--log-format=json"].iter().for_each(|part| assert_has(&unit, part));
}
