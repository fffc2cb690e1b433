//! Named tokens as a DSN's key, and on the routes for errors.

use super::*;

fn token(scratch: &Scratch, name: &str, role: &str) -> String {
    scratch.output(&["token", "create", name, "--role", role, "--project", "shop"]).trim().into()
}

#[test]
fn a_dsn_s_key_is_held_to_its_token_s_limits() {
    let scratch = Scratch::new();
    let (writer, reader) = (token(&scratch, "api", "write"), token(&scratch, "viewer", "read"));
    let hub = Hub::start(scratch.command().args(["serve", "--public-url", "https://hub.example"]));
    let post = |project: &str, key: &str, message: &str| {
        let body = envelope(&event(message, json!({ "fingerprint": [message] })), "event")
            + &file_item("a.log", "log");
        hub.send("POST", &format!("/sentry/{project}/api/1/envelope/?sentry_key={key}"), &[], body).status
    };
    let statuses = [
        post("shop", &writer, "known"),
        post("shop", "loopback", "stranger"),
        post("zoo", &writer, "outside"),
        post("shop", &reader, "reading"),
    ];
    assert_eq!(statuses, [200, 200, 403, 403]);
    let item = |words: &str| {
        scratch.json(&["show", text(&scratch.json(&["list", "--search", words])["items"][0]["id"])])
    };
    assert_eq!([&item("known")["trusted"], &item("stranger")["trusted"]], [true, false]);
    assert_eq!(each(&item("known")["attachments"], "name"), ["a.log"]);

    scratch.output(&["token", "revoke", "api"]);
    assert_eq!(post("shop", &writer, "revoked"), 401);
    assert_eq!(scratch.json(&["list"])["total"], 2);
}

#[test]
fn nothing_is_merged_into_an_item_that_a_token_cannot_see() {
    let scratch = Scratch::new();
    let (hub, bearer) = (scratch.hub(), format!("Bearer {}", token(&scratch, "api", "write")));
    let (own, hidden) = (hub.file(json!({})), hub.file(json!({ "project": "zoo" })));
    let body = json!({ "into": hidden }).to_string();
    let refusal = hub.send("POST", &format!("/feedback/{own}/merge"), &[("Authorization", &bearer)], body);
    assert_has(&refusal.error(404), "there is no item");
}
