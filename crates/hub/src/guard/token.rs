//! The hub's token, and the cookie that stands for it in a browser.

use axum::{
    extract::Request,
    http::{HeaderMap, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::body::{header_text, query_pairs};

const COOKIE_SECONDS: u64 = 30 * 24 * 60 * 60;

pub struct Token {
    secret: String,
    /// `name=value`. Cookies ignore ports, so the name holds the port; the value is derived, so that a server
    /// on another port, to which the browser also sends it, does not learn the token itself.
    cookie: String,
}

impl Token {
    pub fn generate() -> String {
        hex::encode(rand::random::<[u8; 24]>())
    }

    pub fn new(secret: &str, port: u16) -> Self {
        let value = hex::encode(Sha256::digest(format!("cookie:{secret}")));
        Self { secret: secret.to_owned(), cookie: format!("loopback_token_{port}={value}") }
    }

    pub fn is_presented(&self, request: &Request) -> bool {
        let credentials =
            header_text(request.headers(), header::AUTHORIZATION).and_then(|value| value.split_once(' '));
        credentials.is_some_and(|(scheme, token)| {
            scheme.eq_ignore_ascii_case("bearer") && is_same(token.trim(), &self.secret)
        }) || self.is_in_query(request)
    }

    pub fn is_in_cookie(&self, headers: &HeaderMap) -> bool {
        // As bytes, because another app on this host may have set a cookie that is not ASCII.
        let mut cookies = headers
            .get_all(header::COOKIE)
            .iter()
            .flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
        cookies.any(|cookie| is_same(cookie.trim_ascii(), &self.cookie))
    }

    /// Trades `?token=` for the cookie, and sends the browser to the same URL without it.
    pub fn sign_in(&self, request: &Request) -> Option<Response> {
        if request.method() != Method::GET
            || request.headers().contains_key(header::UPGRADE)
            || !self.is_in_query(request)
        {
            return None;
        }
        let pairs = request.uri().query()?.split('&');
        let others: Vec<&str> = pairs
            .filter(|pair| form_urlencoded::parse(pair.as_bytes()).all(|(name, _)| name != "token"))
            .collect();
        // A path that starts with two slashes would name another host.
        let path = request.uri().path().trim_start_matches(['/', '\\']);
        let location =
            if others.is_empty() { format!("/{path}") } else { format!("/{path}?{}", others.join("&")) };
        let cookie = format!("{}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax", self.cookie);
        let headers = [
            (header::LOCATION, location),
            (header::SET_COOKIE, cookie),
            (header::CACHE_CONTROL, "no-store".into()),
        ];
        Some((StatusCode::FOUND, headers).into_response())
    }

    fn is_in_query(&self, request: &Request) -> bool {
        query_pairs(request.uri())
            .get("token")
            .and_then(|token| token.as_str())
            .is_some_and(|token| is_same(token, &self.secret))
    }
}

/// In constant time. Hashing first hides the secret's length too.
fn is_same(given: impl AsRef<[u8]>, secret: &str) -> bool {
    Sha256::digest(given).ct_eq(&Sha256::digest(secret)).into()
}
