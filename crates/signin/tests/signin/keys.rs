use std::{thread, time::Duration};

use loopback_signin::{KeyPace, Verifier};
use ring::signature::{Ed25519KeyPair, KeyPair};
use serde_json::json;

use crate::support::{DISCOVERY, HANG_UP, Key, Server, assert_refused, changed, encode, jwt};

const AT_ONCE: Duration = Duration::ZERO;
const NEVER: Duration = Duration::MAX;

#[test]
fn many_tokens_good_and_forged_cost_one_request() {
    let server = Server::start();
    let verifier = Verifier::with_pace(server.issuer(), KeyPace { pause: NEVER, max_age: NEVER });
    assert!(server.requests(DISCOVERY).is_empty());
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                verifier.verify(&server.token(json!({}))).unwrap();
                let forged = Key::new("other").sign(json!({}), &server.claims(json!({})));
                assert_refused(verifier.verify(&forged), "EAUTH", "does not list");
            });
        }
    });
    assert_eq!(server.requests("/keys").len(), 1);
}

#[test]
fn a_new_key_is_fetched_when_a_token_needs_it() {
    let server = Server::start();
    let verifier = Verifier::with_pace(server.issuer(), KeyPace { pause: AT_ONCE, max_age: NEVER });
    // The last has the id of the one before it.
    for key in [Key::new("first"), Key::new("second"), Key::new("second")] {
        server.answer("/keys", 200, json!({ "keys": [key.jwk()] }));
        for _ in 0..2 {
            verifier.verify(&key.sign(json!({}), &server.claims(json!({})))).unwrap();
        }
    }
    assert_eq!(server.requests("/keys").len(), 3);
}

#[test]
fn old_keys_serve_while_the_issuer_is_down_and_stop_once_withdrawn() {
    let server = Server::start();
    let verifier = Verifier::with_pace(server.issuer(), KeyPace { pause: AT_ONCE, max_age: AT_ONCE });
    let token = server.token(json!({}));
    server.answer("/keys", HANG_UP, "");
    assert_refused(verifier.verify(&token), "EISSUER", "Cannot reach");
    server.answer("/keys", 200, json!({ "keys": [server.key.jwk()] }));
    verifier.verify(&token).unwrap();
    for (status, body) in [(HANG_UP, ""), (500, ""), (200, "{}")] {
        server.answer("/keys", status, body);
        verifier.verify(&token).unwrap();
    }
    server.answer("/keys", 200, json!({ "keys": [] }));
    assert_refused(verifier.verify(&token), "EAUTH", "does not list");
}

#[test]
fn a_key_serves_only_its_own_use_and_algorithm() {
    let server = Server::start();
    for (changes, words) in
        [(json!({ "use": "enc" }), "does not list"), (json!({ "alg": "ES384" }), "forged")]
    {
        server.answer("/keys", 200, json!({ "keys": [changed(server.key.jwk(), changes)] }));
        assert_refused(Verifier::new(server.issuer()).verify(&server.token(json!({}))), "EAUTH", words);
    }
}

#[test]
fn strange_keys_do_not_spoil_the_set() {
    let server = Server::start();
    let pair = Ed25519KeyPair::from_seed_unchecked(&[7; 32]).unwrap();
    let good = json!({ "kty": "OKP", "crv": "Ed25519", "x": encode(pair.public_key()) });
    let keys = json!([7, { "kty": "oct", "k": "AAAA" }, { "kty": "RSA", "n": "?", "e": "?" }, { "kty": "AKP" }, good]);
    server.answer("/keys", 200, json!({ "keys": keys }));
    let token = jwt(&json!({ "alg": "EdDSA" }), &server.claims(json!({})), |signed| pair.sign(signed));
    Verifier::new(server.issuer()).verify(&token).unwrap();
}
