use loopback_signin::Issuer;
use serde_json::json;

use crate::support::{DISCOVERY, HANG_UP, Server, User, assert_refused};

#[test]
fn an_address_is_taken_as_people_type_it() {
    for (typed, meant) in [
        ("login.example.com", "https://login.example.com"),
        (" HTTPS://Login.Example.com:443/\r\n", "https://login.example.com"),
        ("example.com:8443/realms/Staff/", "https://example.com:8443/realms/Staff"),
        ("https://example.com/a/.well-known/openid-configuration", "https://example.com/a"),
        ("https://example.com/.well-known/openid-configuration/", "https://example.com"),
        ("localhost:8080", "http://localhost:8080"),
        ("https://localhost:8443", "https://localhost:8443"),
        ("http://[::1]:8080/", "http://[::1]:8080"),
    ] {
        let issuer = Issuer::new(typed, " client ", "api\n").unwrap();
        assert_eq!((issuer.url(), issuer.client_id(), issuer.audience()), (meant, "client", "api"));
        assert_eq!(issuer, Issuer::new(meant, "client", "api").unwrap());
    }
}

#[test]
fn bad_settings_are_refused() {
    for typed in ["", "two words", "ftp://example.com", "https://a:b@example.com", "example.com/?x=1"] {
        assert_refused(Issuer::new(typed, "a", "b"), "EINVAL", "not a web address");
    }
    for typed in ["http://example.com", "http://localhost.example.com", "http://127.0.0.1.example.com"] {
        assert_refused(Issuer::new(typed, "a", "b"), "EINVAL", "plain http");
    }
    assert_refused(Issuer::new("example.com", " ", "b"), "EINVAL", "client id");
    assert_refused(Issuer::new("example.com", "a", ""), "EINVAL", "audience");
}

#[test]
fn a_discovery_document_must_be_the_issuers_own_and_name_safe_endpoints() {
    let server = Server::start();
    for (changes, words) in [
        (json!({ "issuer": "https://other.invalid\u{1b}[2J" }), "calls itself"),
        (json!({ "device_authorization_endpoint": null }), "device flow"),
        (json!({ "token_endpoint": "http://issuer.invalid/token" }), "not an https address"),
    ] {
        server.describe(changes);
        assert_refused(User::new().credentials.begin(&server.issuer()), "EISSUER", words);
    }
    assert!(server.requests("/device").is_empty());
}

#[test]
fn an_answer_that_is_no_discovery_document_is_named() {
    let server = Server::start();
    for (status, body, words) in [
        (HANG_UP, String::new(), "Cannot reach"),
        (404, String::new(), "404"),
        (302, String::new(), "302"),
        (200, "<html>".into(), "JSON"),
        (200, " ".repeat(1024 * 1024 + 1), "more than 1 MB"),
    ] {
        server.answer(DISCOVERY, status, body);
        assert_refused(User::new().credentials.begin(&server.issuer()), "EISSUER", words);
    }
    assert!(server.requests("/moved").is_empty());
}
