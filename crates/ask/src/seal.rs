//! Passwords are sealed to a key that only their asker holds, in memory. This is libsodium's sealed box.

use std::{collections::HashMap, sync::Mutex};

use crypto_box::{PublicKey, SecretKey, aead::OsRng};
use loopback_core::sync::lock;

/// Sealed text tells its length, so a password is padded to a multiple of this.
const BLOCK: usize = 64;

/// A password's ticket is its question's id and a secret, because the id is listed for all to see.
const SEPARATOR: char = '.';

pub fn seal(public_key: &str, password: &str) -> Option<String> {
    let key = PublicKey::from_slice(&hex::decode(public_key).ok()?).ok()?;
    let mut padded = serde_json::to_vec(password).ok()?;
    padded.resize(padded.len().next_multiple_of(BLOCK), b' ');
    key.seal(&mut OsRng, &padded).ok().map(hex::encode)
}

#[derive(Clone)]
pub struct Key(SecretKey);

impl Key {
    pub fn generate() -> Self {
        Self(SecretKey::generate(&mut OsRng))
    }

    pub fn public(&self) -> String {
        hex::encode(self.0.public_key().as_bytes())
    }

    pub fn unseal(&self, sealed: &str) -> Option<String> {
        serde_json::from_slice(&self.0.unseal(&hex::decode(sealed).ok()?).ok()?).ok()
    }
}

/// This process's keys, by ticket.
#[derive(Default)]
pub struct Keys(Mutex<HashMap<String, Key>>);

impl Keys {
    /// Gives the ticket under which the key is kept: this one, if it has a secret already.
    pub fn keep(&self, ticket: &str, key: Key) -> String {
        let ticket = if ticket.contains(SEPARATOR) {
            ticket.to_owned()
        } else {
            format!("{ticket}{SEPARATOR}{}", hex::encode(rand::random::<[u8; 12]>()))
        };
        lock(&self.0).insert(ticket.clone(), key);
        ticket
    }

    pub fn of(&self, ticket: &str) -> Option<Key> {
        lock(&self.0).get(ticket).cloned()
    }
}

pub fn id_in(ticket: &str) -> &str {
    ticket.split_once(SEPARATOR).map_or(ticket, |(id, _)| id)
}
