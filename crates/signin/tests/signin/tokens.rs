use std::time::{Duration, UNIX_EPOCH};

use loopback_signin::{Issuer, Operator, Verifier};
use ring::hmac;
use serde_json::json;

use crate::support::{Key, Server, assert_refused, jwt, now};

#[test]
fn a_good_token_names_its_operator() {
    let server = Server::start();
    let verify = |changes| Verifier::new(server.issuer()).verify(&server.token(changes)).unwrap();
    let expiry = now() + 600;
    let expected = Operator {
        name: "operator@example.com".into(),
        names: vec!["u1".into(), "operator@example.com".into(), "operator".into()],
        token_id: Some("t1".into()),
        expires_at: UNIX_EPOCH + Duration::from_secs(expiry),
    };
    assert_eq!(verify(json!({ "preferred_username": "operator", "jti": "t1", "exp": expiry })), expected);
    assert_eq!(verify(json!({ "email": null, "preferred_username": "two\nlines" })).name, "two lines");
    assert_eq!(verify(json!({ "email": "" })).name, "u1");
}

#[test]
fn each_issuers_way_of_saying_it_is_taken() {
    let server = Server::start();
    let verifier = Verifier::new(server.issuer());
    for changes in [
        json!({ "scope": "openid", "permissions": ["read", "loopback.operate"] }),
        json!({ "scope": ["loopback.operate"] }),
        json!({ "scope": null, "scp": ["loopback.operate"] }),
        json!({ "scope": null, "scp": "read loopback.operate" }),
        json!({ "aud": ["account", "loopback"], "typ": "Bearer", "nonce": "n" }),
        json!({ "iss": format!("{}/", server.url) }),
        json!({ "nbf": now() + 30, "exp": 1e300 }),
    ] {
        assert!(verifier.verify(&server.token(changes.clone())).is_ok(), "{changes}");
    }
    let claims = server.claims(json!({ "scope": null, "permissions": ["loopback.operate"] }));
    verifier.verify(&server.key.sign(json!({ "typ": "at+JWT", "kid": null }), &claims)).unwrap();
    let for_another_client = Verifier::new(Issuer::new(&server.url, "client", "loopback").unwrap());
    for_another_client.verify(&server.key.sign(json!({}), &claims)).unwrap();
}

#[test]
fn each_bad_claim_has_its_own_refusal() {
    let server = Server::start();
    let verifier = Verifier::new(server.issuer());
    for (changes, code, words) in [
        (json!({ "exp": now() }), "EAUTH", "has expired"),
        (json!({ "exp": -1 }), "EAUTH", "has expired"),
        (json!({ "exp": null }), "EAUTH", "never expires"),
        (json!({ "nbf": now() + 3000 }), "EAUTH", "not valid yet"),
        (json!({ "nbf": "soon" }), "EAUTH", "not valid yet"),
        (json!({ "aud": "other loopback\u{1b}" }), "EAUTH", "audience"),
        (json!({ "aud": null }), "EAUTH", "audience"),
        (json!({ "iss": format!("{}/other", server.url) }), "EAUTH", "token's issuer"),
        (json!({ "iss": null }), "EAUTH", "token's issuer"),
        (json!({ "sub": null }), "EAUTH", "whose"),
        (json!({ "scope": "loopback.operated xloopback.operate" }), "EACCES", "lacks the permission"),
        (json!({ "scope": ["not loopback.operate"], "permissions": [] }), "EACCES", "lacks the permission"),
        (json!({ "scope": null, "permissions": ["loopback.operate"] }), "EAUTH", "ID token"),
        (json!({ "at_hash": "h" }), "EAUTH", "ID token"),
        (json!({ "typ": "ID" }), "EAUTH", "ID token"),
        (json!({ "token_use": "id" }), "EAUTH", "ID token"),
    ] {
        assert_refused(verifier.verify(&server.token(changes)), code, words);
    }
}

#[test]
fn forgeries_are_refused() {
    let server = Server::start();
    let verifier = Verifier::new(server.issuer());
    let claims = server.claims(json!({}));
    let public_as_secret = hmac::Key::new(hmac::HMAC_SHA256, server.key.jwk().to_string().as_bytes());
    let good = server.token(json!({}));
    let other = server.token(json!({ "sub": "u2" }));
    for (token, words) in [
        (format!("{}.{}", other.rsplit_once('.').unwrap().0, good.rsplit_once('.').unwrap().1), "forged"),
        (Key::new("first").sign(json!({}), &claims), "forged"),
        (Key::new("other").sign(json!({}), &claims), "does not list"),
        (server.key.sign(json!({ "alg": "RS256" }), &claims), "forged"),
        (server.key.sign(json!({ "crit": ["b64"] }), &claims), "crit"),
        (server.key.sign(json!({ "typ": "logout+jwt" }), &claims), "access token is needed"),
        (jwt(&json!({ "alg": "none" }), &claims, |_| ""), "algorithm"),
        (
            jwt(&json!({ "alg": "HS256" }), &claims, |signed| hmac::sign(&public_as_secret, signed)),
            "algorithm",
        ),
        (server.token(json!({ "groups": "g".repeat(70_000) })), "64 KB"),
        (format!("{good}.more"), "not a JWT"),
        ("opaque".into(), "must give JWTs"),
        (String::new(), "not a JWT"),
    ] {
        assert_refused(verifier.verify(&token), "EAUTH", words);
    }
}
