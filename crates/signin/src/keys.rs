//! The issuer's public keys, fetched when needed and kept.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use jsonwebtoken::{Algorithm, DecodingKey};
use serde::Deserialize;
use serde_json::Value;

use crate::{Error, Issuer, error::LOGIN, http, token::Token};

/// How often a [`Verifier`](crate::Verifier) asks for the issuer's keys.
#[derive(Debug, Clone, Copy)]
pub struct KeyPace {
    /// The least time between two requests, so that forged tokens cannot flood the issuer.
    pub pause: Duration,
    /// Older keys are asked for again, so that one that was withdrawn stops working.
    pub max_age: Duration,
}

impl Default for KeyPace {
    fn default() -> Self {
        Self { pause: Duration::from_secs(10), max_age: Duration::from_secs(10 * 60) }
    }
}

pub(crate) struct Keys {
    pace: KeyPace,
    cache: Mutex<Cache>,
    /// When the issuer was last asked. It is held while asking, and the cache is not, so known keys go on working.
    asked: Mutex<Option<Instant>>,
}

#[derive(Default)]
struct Cache {
    keys: Vec<Key>,
    fetched: Option<Instant>,
    failure: Option<Error>,
}

impl Keys {
    pub fn new(pace: KeyPace) -> Self {
        Self { pace, cache: Mutex::default(), asked: Mutex::default() }
    }

    pub fn check_signature(&self, issuer: &Issuer, token: &Token, algorithm: Algorithm) -> Result<(), Error> {
        let is_old = lock(&self.cache).fetched.is_some_and(|at| at.elapsed() >= self.pace.max_age);
        if is_old && let Ok(asked) = self.asked.try_lock() {
            self.fetch_if_due(issuer, asked);
        }
        self.check_with_cache(token, algorithm).or_else(|_| {
            self.fetch_if_due(issuer, lock(&self.asked));
            self.check_with_cache(token, algorithm)
        })
    }

    fn check_with_cache(&self, token: &Token, algorithm: Algorithm) -> Result<(), Error> {
        let cache = lock(&self.cache);
        let id = token.header("kid");
        let named: Vec<&Key> =
            cache.keys.iter().filter(|key| id.is_none() || key.id.as_deref() == id).collect();
        if named.is_empty() {
            return Err(cache.failure.clone().unwrap_or_else(|| {
                Error::auth(format!(
                    "The token is signed with a key that the issuer does not list. Run {LOGIN}."
                ))
            }));
        }
        if named.iter().any(|key| key.has_signed(token, algorithm)) {
            return Ok(());
        }
        Err(Error::auth(format!(
            "The token's signature is not the issuer's: it is forged or damaged. Run {LOGIN}."
        )))
    }

    fn fetch_if_due(&self, issuer: &Issuer, mut asked: MutexGuard<Option<Instant>>) {
        if asked.is_some_and(|at| at.elapsed() < self.pace.pause) {
            return;
        }
        let fetched = fetch(issuer);
        *asked = Some(Instant::now());
        let mut cache = lock(&self.cache);
        match fetched {
            Ok(keys) => *cache = Cache { keys, fetched: *asked, failure: None },
            Err(error) => cache.failure = Some(error),
        }
    }
}

fn fetch(issuer: &Issuer) -> Result<Vec<Key>, Error> {
    #[derive(Deserialize)]
    struct KeySet {
        keys: Vec<Value>,
    }
    let set: KeySet = http::get(&issuer.discover()?.keys_endpoint()?)?;
    // A set also holds keys for encryption, and of kinds yet to come, which must not spoil the rest.
    Ok(set.keys.iter().filter_map(Key::read).collect())
}

struct Key {
    id: Option<String>,
    algorithms: Vec<Algorithm>,
    public: DecodingKey,
}

impl Key {
    fn read(jwk: &Value) -> Option<Self> {
        use Algorithm::{ES256, ES384, EdDSA, PS256, PS384, PS512, RS256, RS384, RS512};
        let field = |name: &str| jwk.get(name).and_then(Value::as_str);
        if field("use").is_some_and(|purpose| purpose != "sig") {
            return None;
        }
        let (mut algorithms, public) = match (field("kty")?, field("crv")) {
            ("RSA", _) => (
                vec![RS256, RS384, RS512, PS256, PS384, PS512],
                DecodingKey::from_rsa_components(field("n")?, field("e")?),
            ),
            ("EC", Some("P-256")) => (vec![ES256], DecodingKey::from_ec_components(field("x")?, field("y")?)),
            ("EC", Some("P-384")) => (vec![ES384], DecodingKey::from_ec_components(field("x")?, field("y")?)),
            ("OKP", Some("Ed25519")) => (vec![EdDSA], DecodingKey::from_ed_components(field("x")?)),
            _ => return None,
        };
        if let Some(only) = field("alg") {
            algorithms.retain(|known| algorithm(only) == Some(*known));
        }
        Some(Self { id: field("kid").map(str::to_owned), algorithms, public: public.ok()? })
    }

    fn has_signed(&self, token: &Token, algorithm: Algorithm) -> bool {
        self.algorithms.contains(&algorithm)
            && jsonwebtoken::crypto::verify(token.signature, token.signed.as_bytes(), &self.public, algorithm)
                .unwrap_or(false)
    }
}

/// An asymmetric algorithm by its name. With a symmetric one, whoever can check a token can also make one.
pub(crate) fn algorithm(name: &str) -> Option<Algorithm> {
    match name {
        "HS256" | "HS384" | "HS512" => None,
        "Ed25519" => Some(Algorithm::EdDSA),
        name => name.parse().ok(),
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
