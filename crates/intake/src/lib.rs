//! Reads what error trackers send: Sentry's envelopes, and the webhooks of Sentry and PostHog. Nothing here does I/O.
//!
//! A sender gets no second chance, so an event is cut to fit and a field of the wrong shape is passed over.

pub mod envelope;
mod event;
mod fields;
mod fingerprint;
#[cfg(test)]
mod fuzz;
mod stack;
#[cfg(test)]
mod tests;
mod unpack;
pub mod webhook;

pub use crate::unpack::unpack;

const MEGABYTE: usize = 1024 * 1024;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Malformed(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("the content encoding {0} is not supported: use gzip, deflate, br, zstd or none")]
    Encoding(String),
    #[error("{0}")]
    Signature(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
