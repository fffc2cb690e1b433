//! Reads what a JWT says. Nothing here checks that it is true.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::{Map, Value};

use crate::{Issuer, PERMISSION, error::shown};

const MAX_TOKEN_BYTES: usize = 64 * 1024;
/// The end of the year 9999, which every platform's clock can hold.
const LAST_SECOND: u64 = 253_402_300_799;

pub(crate) struct Token<'a> {
    header: Map<String, Value>,
    claims: Map<String, Value>,
    pub signed: &'a str,
    pub signature: &'a str,
}

impl<'a> Token<'a> {
    pub fn read(text: &'a str) -> Option<Self> {
        if text.len() > MAX_TOKEN_BYTES {
            return None;
        }
        let (signed, signature) = text.rsplit_once('.')?;
        let (header, claims) = signed.split_once('.')?;
        URL_SAFE_NO_PAD.decode(signature).ok()?;
        let object = |part| serde_json::from_slice(&URL_SAFE_NO_PAD.decode(part).ok()?).ok();
        Some(Self { header: object(header)?, claims: object(claims)?, signed, signature })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.header.get(name)?.as_str()
    }

    /// RFC 7515 has a token refused by whoever does not know the extensions that it calls critical.
    pub fn has_critical_extension(&self) -> bool {
        self.header.contains_key("crit")
    }

    pub fn has(&self, claim: &str) -> bool {
        self.claims.contains_key(claim)
    }

    pub fn text(&self, claim: &str) -> Option<&str> {
        self.claims.get(claim)?.as_str().filter(|text| !text.is_empty())
    }

    /// Seconds since 1970.
    pub fn seconds(&self, claim: &str) -> Option<u64> {
        Some(self.claims.get(claim)?.as_f64()? as u64)
    }

    /// A claim that may be one string, or a list of them.
    pub fn list(&self, claim: &str) -> Vec<&str> {
        match self.claims.get(claim) {
            Some(Value::String(text)) => vec![text],
            Some(Value::Array(items)) => items.iter().filter_map(Value::as_str).collect(),
            _ => Vec::new(),
        }
    }

    pub fn may_operate(&self) -> bool {
        ["permissions", "scope", "scp"].iter().any(|claim| match self.claims.get(*claim) {
            Some(Value::String(words)) => words.split(' ').any(|word| word == PERMISSION),
            _ => self.list(claim).contains(&PERMISSION),
        })
    }

    /// The name that a person would know, if the token has more than a subject.
    pub fn friendly_name(&self) -> Option<String> {
        self.text("email").or(self.text("preferred_username")).map(shown)
    }

    /// An ID token has the client for its audience, so where the two have one name only its shape gives it away.
    pub fn is_access_token(&self, issuer: &Issuer) -> bool {
        let kind = self.header("typ").unwrap_or("jwt").to_ascii_lowercase();
        match kind.trim_start_matches("application/") {
            "at+jwt" => return true,
            other if other.ends_with("+jwt") => return false,
            _ => {}
        }
        // Keycloak and Cognito say in a claim what a token is for.
        if let Some(purpose) = self.text("typ").or(self.text("token_use")) {
            return ["bearer", "access"].iter().any(|word| purpose.eq_ignore_ascii_case(word));
        }
        let has_any = |claims: &[&str]| claims.iter().any(|claim| self.has(claim));
        !has_any(&["at_hash", "c_hash", "nonce"])
            && (has_any(&["scope", "scp", "client_id"]) || !self.list("aud").contains(&issuer.client_id()))
    }
}

pub(crate) fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

pub(crate) fn time(seconds: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(seconds.min(LAST_SECOND))
}
