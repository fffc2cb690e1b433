//! Origins, host names and the token. `team::walk` tries them on every route.

use serde_json::json;

use crate::support::*;

fn wide_hub(scratch: &Scratch) -> Hub {
    Hub::start(
        scratch.command().env("LOOPBACK_TOKEN", "s3cret").env("LOOPBACK_HOST", "0.0.0.0").arg("--http"),
    )
}

#[test]
fn another_origin_gets_only_the_pins_of_a_project_that_it_names() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    hub.file(json!({ "body": "Private words" }));
    let get = |query: &str| hub.send("GET", &format!("/feedback?{query}"), &[FOREIGN], "");
    for view in ["", "list", "full", "pins"] {
        let reply = get(&format!("project=shop&view={view}"));
        assert!(reply.expect(200)["count"] == 1 && !reply.text().contains("Private"));
    }
    for query in ["view=pins", "project="] {
        assert_has(&get(query).error(400), "project is required");
    }
    assert_eq!(get("project=+").expect(200)["count"], 0);
    get("project=shop&q=private").error(403);
}

#[test]
fn the_hub_answers_to_its_own_names_on_any_port() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().args(["serve", "--allow-host", "http://Devbox.lan:7077/"]));
    for host in
        ["localhost:1", "app.localhost:2", "192.0.2.7:3", "[::1]:4", "host.docker.internal:5", "DEVBOX.lan"]
    {
        let origin = format!("http://{}", host.to_lowercase());
        hub.send("GET", "/stats", &[("Host", host), ("Origin", &origin)], "").expect(200);
        hub.send("GET", "/stats", &[("Host", host), ("Origin", "http://192.0.2.8:3")], "").error(403);
    }
    for host in
        ["rebound.example:7077", "localhost.rebound.example", "127.0.0.1.rebound.example", "x@localhost"]
    {
        assert_has(&hub.send("GET", "/health", &[("Host", host)], "").error(403), "--allow-host");
    }
}

#[test]
fn without_the_token_only_pins_can_be_read_and_a_widget_still_works() {
    let scratch = Scratch::new();
    let hub = wide_hub(&scratch);
    let asking = [
        FOREIGN,
        ("Access-Control-Request-Method", "POST"),
        ("Access-Control-Request-Headers", "content-type,idempotency-key"),
    ];
    let preflight = hub.send("OPTIONS", "/ingest", &asking, "");
    assert_eq!(
        (preflight.status, preflight.header("access-control-allow-headers")),
        (204, "content-type,idempotency-key")
    );
    hub.file_with(&[FOREIGN], json!({ "body": "Private words" }));
    assert!(hub.get("/feedback?view=pins").expect(200)["items"][0].get("body").is_none());
    for query in ["view=list", "view=pins&q=private", "view=pins&view=full"] {
        assert_has(&hub.get(&format!("/feedback?{query}")).error(401), "Authorization: Bearer");
    }
}

#[test]
fn a_phone_trades_the_token_for_a_cookie_and_can_write() {
    let scratch = Scratch::new();
    let hub = wide_hub(&scratch);
    let id = hub.file(json!({}));
    let (host, origin) = (("Host", "192.0.2.7:7077"), ("Origin", "http://192.0.2.7:7077"));
    let redirect = hub.send("GET", "/queue?project=a%20b&token=s3cret&x=1", &[host], "");
    assert_eq!((redirect.status, redirect.header("location")), (302, "/queue?project=a%20b&x=1"));
    assert_has(redirect.header("set-cookie"), "HttpOnly");
    assert_eq!(hub.get("//elsewhere.example/?token=s3cret").header("location"), "/elsewhere.example/");
    assert_eq!(hub.get("/queue?token=wrong").status, 401);

    let cookies = format!("other=1; {}", redirect.header("set-cookie").split(';').next().unwrap());
    let cookie = ("Cookie", cookies.as_str());
    assert_eq!(
        hub.send(
            "POST",
            &format!("/queue/{id}/comment"),
            &[host, origin, cookie],
            r#"{"body":"From the sofa"}"#
        )
        .status,
        303
    );
    // The browser sends the cookie for a page on another port too.
    assert_eq!(
        hub.file_with(&[host, ("Origin", "http://192.0.2.7:3000"), cookie], json!({}))["trusted"],
        false
    );
}

#[test]
fn another_origin_hears_only_of_a_project_that_it_names() {
    let scratch = Scratch::new();
    assert_has(&scratch.hub().send("GET", "/live", &[FOREIGN], "").error(400), "project is required");
}

#[test]
fn an_extension_or_an_app_s_own_scheme_is_another_origin() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    for origin in ["chrome-extension://abcdef".to_owned(), format!("tauri://{}", hub.address())] {
        assert_has(&hub.send("GET", "/stats", &[("Origin", &origin)], "").error(403), "another origin");
    }
}

#[test]
fn no_cache_keeps_an_answer_and_no_page_frames_the_sign_in() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().env("LOOPBACK_TOKEN", "s3cret").arg("serve"));
    assert_eq!(
        hub.send("GET", "/stats", &[("Authorization", "Bearer s3cret")], "").header("cache-control"),
        "no-store"
    );
    let page = hub.send("GET", "/queue", &[("Accept", "text/html")], "");
    assert_has(page.header("content-security-policy"), "frame-ancestors 'none'");
}

#[test]
fn an_item_with_no_secret_has_no_reporter_and_an_untrusted_reporter_is_limited() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    for id in [scratch.output(&["add", "Broken", "--project", "shop"]).trim(), "fb_none"] {
        assert_has(
            &hub.send("GET", &format!("/reporter/{id}"), &[("Loopback-Secret", "")], "").error(403),
            "secret",
        );
    }
    let filed = hub.post("/ingest", report(json!({}))).expect(201);
    let (path, secret) = (format!("/reporter/{}/messages", text(&filed["id"])), text(&filed["secret"]));
    // More than two minutes' allowance, in case a slow machine lets one minute end.
    assert!(
        (0..130).any(|_| hub.send("POST", &path, &[FOREIGN, ("Loopback-Secret", secret)], "").status == 429)
    );
}

#[test]
fn a_wide_bind_makes_and_prints_a_token() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().args(["--http", "--host", "0.0.0.0"]));
    let line = hub.log.lock().unwrap().iter().find(|line| line.starts_with("  Token")).unwrap();
    let bearer = format!("Bearer {}", line.split_whitespace().last().unwrap());
    hub.get("/stats").error(401);
    hub.send("GET", "/stats", &[("Authorization", &bearer)], "").expect(200);
}

#[test]
fn the_widget_is_compressed_and_revalidated() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let (plain, packed) =
        (hub.get("/widget.js"), hub.send("GET", "/widget.js", &[("Accept-Encoding", "br, gzip")], ""));
    assert_eq!((plain.header("content-encoding"), packed.header("content-encoding")), ("", "gzip"));
    assert_eq!(
        std::io::read_to_string(flate2::read::GzDecoder::new(&packed.bytes[..])).unwrap(),
        plain.text()
    );
    assert_eq!(hub.send("GET", "/widget.js", &[("If-None-Match", packed.header("etag"))], "").status, 304);
    assert_eq!(
        hub.get("/health").expect(200),
        json!({ "ok": true, "name": "loopback", "version": env!("CARGO_PKG_VERSION") })
    );
}
