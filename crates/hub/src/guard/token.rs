//! The hub's own token, named tokens, and the cookie that stands for either in a browser.

use axum::{
    http::{HeaderMap, Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use loopback_store::{NamedToken, Store, TOKEN_PREFIX, TokenKey};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::{
    Network,
    body::{header_text, query_pairs},
    problem::Result,
};

const COOKIE_SECONDS: u64 = 30 * 24 * 60 * 60;

/// Starts a cookie that stands for a named token.
const NAMED_COOKIE: &str = "named.";

pub struct Tokens {
    /// A cookie holds a token's key, so that a server on another port, to which the browser also sends it, does
    /// not learn the token itself.
    own: Option<TokenKey>,
    pub is_required: bool,
    cookie_name: String,
    cookie_flags: &'static str,
}

#[derive(Debug, Clone)]
pub enum Credential {
    None,
    /// `LOOPBACK_TOKEN`, or the one that the hub made.
    Own,
    Named(NamedToken),
    /// It has the form of a named token, and must never pass for a caller who needs none.
    Revoked {
        is_in_cookie: bool,
    },
}

impl Tokens {
    pub fn generate() -> String {
        hex::encode(rand::random::<[u8; 24]>())
    }

    pub fn new(own: Option<&str>, port: u16, network: &Network) -> Self {
        // Cookies ignore ports, so the name holds the port, unless hubs on several ports share one public name.
        let (cookie_name, cookie_flags) = match &network.public_url {
            None => (format!("loopback_token_{port}"), ""),
            // The prefix keeps a sibling domain from setting it.
            Some(url) if url.is_https() => ("__Host-loopback_token".into(), "; Secure"),
            Some(_) => ("loopback_token".into(), ""),
        };
        let is_required = own.is_some() || network.is_public();
        Self { own: own.map(TokenKey::of), is_required, cookie_name, cookie_flags }
    }

    /// A browser adds the cookie to the requests of other origins' pages too, which never saw the token.
    pub async fn identify(&self, request: &Parts, is_foreign: bool, store: &Store) -> Result<Credential> {
        let sent = in_query(request).into_iter().chain(in_header(&request.headers).map(str::to_owned));
        let mut offered: Vec<_> =
            sent.map(|token| (TokenKey::of(&token), token.starts_with(TOKEN_PREFIX), false)).collect();
        offered.extend(self.cookies(&request.headers).filter(|_| !is_foreign).map(|value| {
            (TokenKey(value.trim_start_matches(NAMED_COOKIE).into()), value.starts_with(NAMED_COOKIE), true)
        }));
        self.first_known(offered, store).await
    }

    /// A DSN's key, which is usually no token at all.
    pub async fn identify_key(&self, key: &str, store: &Store) -> Result<Credential> {
        self.first_known(vec![(TokenKey::of(key), key.starts_with(TOKEN_PREFIX), false)], store).await
    }

    /// Each comes with whether it has the form of a named token, and whether it was in a cookie.
    async fn first_known(&self, offered: Vec<(TokenKey, bool, bool)>, store: &Store) -> Result<Credential> {
        for (key, is_named, is_in_cookie) in offered {
            if self.is_own(&key) {
                return Ok(Credential::Own);
            }
            if is_named {
                return Ok(store
                    .find_token(&key)
                    .await?
                    .map_or(Credential::Revoked { is_in_cookie }, Credential::Named));
            }
        }
        Ok(Credential::None)
    }

    /// Trades `?token=` for the cookie, and sends the browser to the same URL without it.
    pub fn sign_in(&self, request: &Parts, credential: &Credential) -> Option<Response> {
        if request.method != Method::GET || request.headers.contains_key(header::UPGRADE) {
            return None;
        }
        let token = in_query(request)?;
        let key = TokenKey::of(&token);
        let value = match credential {
            _ if self.is_own(&key) => key.0,
            Credential::Named(_) if token.starts_with(TOKEN_PREFIX) => format!("{NAMED_COOKIE}{}", key.0),
            _ => return None,
        };
        let pairs = request.uri.query()?.split('&');
        let others: Vec<&str> = pairs
            .filter(|pair| form_urlencoded::parse(pair.as_bytes()).all(|(name, _)| name != "token"))
            .collect();
        // A path that starts with two slashes would name another host.
        let path = request.uri.path().trim_start_matches(['/', '\\']);
        let location =
            if others.is_empty() { format!("/{path}") } else { format!("/{path}?{}", others.join("&")) };
        let headers = [
            (header::LOCATION, location),
            (header::SET_COOKIE, self.cookie(&value, COOKIE_SECONDS)),
            (header::CACHE_CONTROL, "no-store".into()),
        ];
        Some((StatusCode::FOUND, headers).into_response())
    }

    /// The header that makes a browser forget its token.
    pub fn sign_out(&self) -> [(header::HeaderName, String); 1] {
        [(header::SET_COOKIE, self.cookie("", 0))]
    }

    fn cookie(&self, value: &str, seconds: u64) -> String {
        let Self { cookie_name, cookie_flags, .. } = self;
        format!("{cookie_name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{cookie_flags}")
    }

    fn cookies<'a>(&'a self, headers: &'a HeaderMap) -> impl Iterator<Item = &'a str> {
        // As bytes, because another app on this host may have set a cookie that is not ASCII.
        let lines = headers.get_all(header::COOKIE).iter();
        lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b';')).filter_map(|cookie| {
            str::from_utf8(cookie.trim_ascii()).ok()?.strip_prefix(&self.cookie_name)?.strip_prefix('=')
        })
    }

    /// In constant time. Hashing first makes the lengths equal.
    fn is_own(&self, key: &TokenKey) -> bool {
        self.own.as_ref().is_some_and(|own| Sha256::digest(&key.0).ct_eq(&Sha256::digest(&own.0)).into())
    }
}

fn in_header(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = header_text(headers, header::AUTHORIZATION)?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

fn in_query(request: &Parts) -> Option<String> {
    Some(query_pairs(&request.uri).get("token")?.as_str()?.trim().to_owned())
}
