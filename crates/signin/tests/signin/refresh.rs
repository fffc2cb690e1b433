use std::{thread, time::SystemTime};

use serde_json::json;

use crate::support::{DISCOVERY, HANG_UP, Server, User, assert_refused};

fn signed_in() -> (Server, User) {
    let (server, user) = (Server::start(), User::new());
    user.login(&server.issuer()).unwrap();
    (server, user)
}

fn redeemed(server: &Server) -> Vec<String> {
    server.requests("/token").iter().filter_map(|form| form.get("refresh_token").cloned()).collect()
}

#[test]
fn callers_at_once_redeem_a_refresh_token_once() {
    let (server, user) = signed_in();
    let grant = server.grant(json!({ "refresh_token": "refresh-2" }));
    server.answer("/token", 200, &grant);
    user.let_pass(3400);
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(user.access().unwrap().token, grant["access_token"]));
        }
    });
    assert_eq!(redeemed(&server), ["refresh-1"]);
}

#[test]
fn the_newest_refresh_token_is_kept_whatever_comes_with_it() {
    let (server, user) = signed_in();
    server.answer("/token", 200, server.grant(json!({ "refresh_token": null })));
    server.then(
        "/token",
        200,
        server.grant(json!({ "refresh_token": "refresh-2", "access_token": "opaque" })),
    );
    server.then("/token", 200, server.grant(json!({})));
    user.let_pass(3600);
    user.access().unwrap();
    user.let_pass(3600);
    assert_refused(user.access(), "EISSUER", "must give JWTs");
    user.access().unwrap();
    assert_eq!(redeemed(&server), ["refresh-1", "refresh-1", "refresh-2"]);
}

#[test]
fn while_the_issuer_is_down_a_token_serves_until_it_expires() {
    let (server, user) = signed_in();
    let token = user.access().unwrap().token;
    user.let_pass(3301);
    for (status, body) in [(429, r#"{"error":"too_many_requests"}"#), (502, "<html>"), (HANG_UP, "")] {
        server.answer("/token", status, body);
        let before = SystemTime::now();
        let access = user.access().unwrap();
        assert!(access.token == token && access.refresh_at > before);
    }
    user.let_pass(299);
    assert_refused(user.access(), "EISSUER", "Cannot reach");
    server.answer("/token", 200, server.grant(json!({})));
    assert_ne!(user.access().unwrap().token, token);
}

#[test]
fn a_refused_refresh_says_to_sign_in() {
    let (server, user) = signed_in();
    server.answer(
        "/token",
        400,
        json!({ "error": "invalid_grant", "error_description": "refresh-1 is revoked" }),
    );
    user.let_pass(3400);
    assert_refused(user.access(), "EAUTH", "is revoked). Run `loopback remote login`");
}

#[test]
fn with_no_refresh_token_the_sign_in_lasts_as_long_as_its_token() {
    let (server, user) = (Server::start(), User::new());
    server.answer("/token", 200, server.grant(json!({ "refresh_token": null })));
    let access = user.login(&server.issuer()).unwrap();
    assert_eq!(access.refresh_at, access.expires_at);
    user.let_pass(3600);
    assert_refused(user.access(), "EAUTH", "offline_access");
}

#[test]
fn signing_out_revokes_and_forgets() {
    let (server, user) = signed_in();
    assert!(user.credentials.logout().unwrap());
    assert_eq!(server.requests("/revoke")[0]["token"], "refresh-1");
    assert!(user.credentials.access(None).unwrap().is_none());
    assert!(!user.credentials.logout().unwrap());
}

#[test]
fn signing_out_needs_no_issuer() {
    let (server, user) = signed_in();
    server.answer(DISCOVERY, HANG_UP, "");
    assert!(user.credentials.logout().unwrap());
    assert!(!user.file().exists());
}
