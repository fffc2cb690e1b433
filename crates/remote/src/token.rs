//! The tokens that a relay's secret signs.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use loopback_core::text::{one_line, quoted};
use serde::{Deserialize, Serialize};

use crate::{Fault, Fingerprint, Result, random_id};

/// Whoever holds one token can guess at a shorter secret offline.
const LEAST_SECRET_CHARS: usize = 16;
const MAX_OPERATOR_CHARS: usize = 200;
pub(crate) const NOT_A_TOKEN: &str =
    "what was given is not a token. One starts with eyJ, and has no quotes or `Bearer` around it";
const AUDIENCE: &str = "loopback-relay";

pub struct Secret {
    signing: EncodingKey,
    checking: DecodingKey,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Provisioning,
    Device,
    Operator,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Claims {
    pub kind: Kind,
    #[serde(rename = "sub")]
    pub name: String,
    /// A device's tokens all keep the id of their provisioning token, so that one line revokes them.
    #[serde(rename = "jti")]
    pub id: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hosts: Vec<String>,
    aud: String,
    exp: u64,
}

impl Claims {
    pub fn provisioning(fingerprint: &Fingerprint, life: Duration) -> Self {
        Self::new(Kind::Provisioning, fingerprint.to_string(), life)
    }

    /// With no patterns, every host is in reach.
    pub fn operator(name: &str, hosts: &[String], life: Duration) -> Result<Self> {
        let name = name.trim();
        if name.is_empty() || name.chars().count() > MAX_OPERATOR_CHARS || one_line(name) != name {
            let rule = format!("one line of up to {MAX_OPERATOR_CHARS} characters");
            return Err(Fault::new(
                "EINVAL",
                format!("{} is not an operator's name: give {rule}", quoted(name)),
            ));
        }
        let hosts: Vec<String> =
            hosts.iter().flat_map(|list| list.split(',')).map(|pattern| pattern.trim().into()).collect();
        if hosts.iter().any(String::is_empty) {
            return Err(Fault::new("EINVAL", "--hosts has an empty pattern"));
        }
        host_patterns(&hosts)?;
        Ok(Self { hosts, ..Self::new(Kind::Operator, name.into(), life) })
    }

    pub(crate) fn device(name: &str, id: &str, life: Duration) -> Self {
        Self { id: id.into(), ..Self::new(Kind::Device, name.into(), life) }
    }

    fn new(kind: Kind, name: String, life: Duration) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let exp = now.saturating_add(life).as_secs().saturating_add(1);
        Self { kind, name, id: random_id(), hosts: Vec::new(), aud: AUDIENCE.into(), exp }
    }

    pub fn expires_at(&self) -> SystemTime {
        // Every system can hold a time in the next few thousand years.
        UNIX_EPOCH + Duration::from_secs(self.exp.min(1 << 37))
    }

    /// What a token says of itself, unchecked.
    pub fn peek(token: &str) -> Option<Self> {
        let mut unchecked = validation();
        unchecked.insecure_disable_signature_validation();
        Some(jsonwebtoken::decode(token, &DecodingKey::from_secret(&[]), &unchecked).ok()?.claims)
    }
}

impl Secret {
    pub fn new(secret: &str) -> Result<Self> {
        if secret.chars().count() < LEAST_SECRET_CHARS {
            let message = format!(
                "LOOPBACK_RELAY_SECRET must have at least {LEAST_SECRET_CHARS} characters. Make one with `openssl rand -hex 32`"
            );
            return Err(Fault::new("EINVAL", message));
        }
        let bytes = secret.as_bytes();
        Ok(Self { signing: EncodingKey::from_secret(bytes), checking: DecodingKey::from_secret(bytes) })
    }

    pub fn sign(&self, claims: &Claims) -> Result<String> {
        jsonwebtoken::encode(&Header::new(Algorithm::HS256), claims, &self.signing)
            .map_err(|error| Fault::new("EIO", format!("cannot sign a token: {error}")))
    }

    /// Checks the signature. Expiry is the gate's affair, which watches it for as long as a connection lives.
    pub(crate) fn read(&self, token: &str) -> Result<Claims> {
        let read = jsonwebtoken::decode(token, &self.checking, &validation());
        read.map(|token| token.claims).map_err(|_| {
            let cause = match signer_of(token) {
                None => NOT_A_TOKEN,
                Some(Signer::Issuer) => "the token is an issuer's, which only an operator can use, at a relay that has LOOPBACK_ISSUER",
                Some(Signer::Relay) => "the token was not signed by this relay: it is cut short, or was made with another secret",
            };
            Fault::new("EAUTH", cause)
        })
    }
}

#[derive(PartialEq, Eq)]
pub(crate) enum Signer {
    Relay,
    Issuer,
}

/// By the token's own word.
pub(crate) fn signer_of(token: &str) -> Option<Signer> {
    let header = jsonwebtoken::decode_header(token).ok()?;
    Some(if header.alg == Algorithm::HS256 { Signer::Relay } else { Signer::Issuer })
}

pub(crate) fn host_patterns(patterns: &[String]) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    let invalid = |error| Fault::new("EINVAL", format!("--hosts cannot be read: {error}"));
    for pattern in patterns {
        set.add(GlobBuilder::new(pattern).case_insensitive(true).build().map_err(invalid)?);
    }
    set.build().map_err(invalid)
}

fn validation() -> Validation {
    let mut validation = Validation::new(Algorithm::HS256);
    validation.set_audience(&[AUDIENCE]);
    validation.validate_exp = false;
    validation
}
