//! Signs operators in at an OpenID Connect issuer, keeps their credentials and checks their tokens.
//!
//! An operator's machine uses [`Credentials`], and the relay uses [`Verifier`]. Every call blocks.

mod credentials;
mod device_flow;
mod error;
mod http;
mod issuer;
mod keychain;
mod keys;
mod session;
mod token;
mod vault;
mod verifier;

pub use crate::{
    credentials::Credentials,
    device_flow::Pending,
    error::Error,
    http::{is_loopback, tls_config},
    issuer::Issuer,
    keychain::Keychain,
    keys::KeyPace,
    session::Access,
    verifier::{Operator, Verifier},
};

/// What an access token must grant, in `permissions`, `scope` or `scp`.
pub const PERMISSION: &str = "loopback.operate";
