use std::{sync::atomic::AtomicBool, time::Duration};

use loopback_signin::{Issuer, Verifier};
use serde_json::json;

use crate::support::{HANG_UP, Server, User, assert_refused, now};

#[test]
fn a_sign_in_outlasts_waiting_and_outages() {
    let (server, user) = (Server::start(), User::new());
    server.answer("/token", 403, json!({ "error": "authorization_pending" }));
    server.then("/token", HANG_UP, "");
    server.then("/token", 503, json!({ "error": "maintenance" }));
    server.then("/token", 200, server.grant(json!({})));
    assert!(user.credentials.access(None).unwrap().is_none());

    let access = user.login(&server.issuer()).unwrap();
    assert_eq!(
        (&*access.name, &access.issuer, access.may_operate),
        ("operator@example.com", &server.url, true)
    );
    assert_eq!(access.kept_in, user.file().display().to_string());
    assert_eq!(access.expires_at, access.refresh_at + Duration::from_secs(300));
    assert!(!format!("{access:?}").contains(&access.token));
    assert_eq!(Verifier::new(server.issuer()).verify(&access.token).unwrap().name, access.name);
    assert_eq!(user.access().unwrap().token, access.token);
    assert_eq!(server.requests("/token").len(), 4);

    let asked = &server.requests("/device")[0];
    assert_eq!(asked["scope"], "openid profile email offline_access loopback.operate");
    assert_eq!((&*asked["audience"], asked.get("resource")), ("loopback", None));
}

#[test]
fn an_audience_that_is_a_uri_is_also_a_resource() {
    let (server, user) = (Server::start(), User::new());
    user.login(&Issuer::new(&server.url, "loopback", "https://relay.example.com").unwrap()).unwrap();
    user.let_pass(3600);
    user.access().unwrap();
    let forms = [server.requests("/device"), server.requests("/token")].concat();
    assert_eq!(
        forms.iter().map(|form| &form["resource"]).collect::<Vec<_>>(),
        ["https://relay.example.com"; 3]
    );
}

#[test]
fn entra_gets_the_audience_in_the_scope() {
    let server = Server::start();
    server.describe(json!({ "cloud_instance_name": "microsoftonline.com" }));
    User::new().login(&Issuer::new(&server.url, "client", "api://relay").unwrap()).unwrap();
    let asked = &server.requests("/device")[0];
    assert!(asked["scope"].ends_with(" api://relay/loopback.operate") && !asked.contains_key("resource"));
}

#[test]
fn each_way_to_fail_is_named_and_keeps_the_earlier_sign_in() {
    let (server, user) = (Server::start(), User::new());
    let earlier = user.login(&server.issuer()).unwrap();
    let ageless = json!({ "access_token": server.token(json!({ "exp": null })), "expires_in": null });
    for (status, answer, code, words) in [
        (
            400,
            json!({ "error": "access_denied", "error_description": "no\r\n\u{1b}[2J" }),
            "EACCES",
            "declined",
        ),
        (400, json!({ "error": "authorization_declined" }), "EACCES", "declined"),
        (400, json!({ "error": "expired_token" }), "ETIMEDOUT", "code expired"),
        (
            400,
            json!({ "error": "invalid_grant", "error_description": "device-secret?" }),
            "EISSUER",
            "invalid_grant",
        ),
        (200, server.grant(json!({ "access_token": "opaque" })), "EISSUER", "must give JWTs"),
        (200, server.grant(ageless), "EISSUER", "no lifetime"),
    ] {
        server.answer("/token", status, answer);
        assert_refused(user.login(&server.issuer()), code, words);
    }
    server.answer("/device", 401, json!({ "error": "invalid_client" }));
    assert_refused(user.login(&server.issuer()), "EISSUER", "LOOPBACK_CLIENT_ID");
    assert_eq!(user.access().unwrap().token, earlier.token);
}

#[test]
fn told_to_slow_down_it_asks_no_more_before_a_short_code_expires() {
    let server = Server::start();
    server.offer_code(json!({ "expires_in": "3" }));
    server.answer("/token", 429, json!({ "error": "slow_down" }));
    assert_refused(User::new().login(&server.issuer()), "ETIMEDOUT", "code expired");
    assert_eq!(server.requests("/token").len(), 1);
}

#[test]
fn a_sign_in_can_be_stopped() {
    let server = Server::start();
    server.offer_code(json!({ "interval": u64::MAX, "expires_in": u64::MAX }));
    let pending = User::new().credentials.begin(&server.issuer()).unwrap();
    assert!(pending.expires_in() <= Duration::from_secs(3600));
    let stopped = std::thread::spawn(|| pending.finish(&AtomicBool::new(true)));
    assert_refused(stopped.join().unwrap(), "ECANCELED", "stopped");
}

#[test]
fn the_page_and_the_code_are_safe_to_show() {
    let (server, user) = (Server::start(), User::new());
    let page = "https://issuer.invalid/a\u{1b}[2J\n?code=\u{202e}";
    server.offer_code(json!({ "user_code": "\u{7}AB-CD\u{202e}", "verification_uri_complete": page }));
    let pending = user.credentials.begin(&server.issuer()).unwrap();
    assert_eq!(pending.user_code, "AB-CD");
    assert_eq!(pending.verification_uri_complete.unwrap(), "https://issuer.invalid/a%1B[2J?code=%E2%80%AE");

    server.offer_code(json!({ "verification_uri": "file:///program" }));
    assert_refused(user.credentials.begin(&server.issuer()), "EISSUER", "not an https address");
}

#[test]
fn the_name_may_come_from_the_id_token_and_the_permission_may_be_missing() {
    let (server, user) = (Server::start(), User::new());
    let bare = server.token(json!({ "email": null, "scope": "openid" }));
    server.answer(
        "/token",
        200,
        server.grant(json!({ "access_token": bare, "id_token": server.token(json!({})) })),
    );
    server.then("/token", 200, server.grant(json!({ "access_token": bare })));
    let access = user.login(&server.issuer()).unwrap();
    assert_eq!((&*access.name, access.may_operate), ("operator@example.com", false));
    user.let_pass(3600);
    assert_eq!(user.access().unwrap().name, "operator@example.com");
    assert_eq!(user.login(&server.issuer()).unwrap().name, "u1");
}

#[test]
fn a_clock_that_is_hours_ahead_does_not_cause_endless_refreshes() {
    let (server, user) = (Server::start(), User::new());
    let token = server.token(json!({ "iat": now() - 9000, "exp": now() - 5400 }));
    server.answer("/token", 200, server.grant(json!({ "access_token": token, "expires_in": null })));
    user.login(&server.issuer()).unwrap();
    user.access().unwrap();
    assert_eq!(server.requests("/token").len(), 1);
}

#[test]
fn a_token_is_given_only_for_its_own_issuer_client_and_audience() {
    let (server, user) = (Server::start(), User::new());
    user.login(&server.issuer()).unwrap();
    let is_signed_in = |url: &str, client, audience| {
        user.credentials.access(Some(&Issuer::new(url, client, audience).unwrap())).unwrap().is_some()
    };
    assert!(is_signed_in(&format!("{}/", server.url), "loopback", "loopback"));
    assert!(!is_signed_in(&format!("{}/other", server.url), "loopback", "loopback"));
    assert!(!is_signed_in(&server.url, "other", "loopback"));
    assert!(!is_signed_in(&server.url, "loopback", "other"));
}
