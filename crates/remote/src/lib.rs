//! Remote machines.
//!
//! ```text
//! operator ── /connect/NAME ──► relay ◄── /device ─────── device     stays open, and idle
//!                                 ▲────── /session/ID ──────┘        dialled for each session
//! ```
//!
//! The relay joins an operator's socket to one that the device dials for it, and passes one message at a time. So it
//! queues nothing, a slow peer slows only its own session, and no call can be delivered twice.

mod address;
mod channel;
pub mod device;
mod fault;
mod fingerprint;
pub mod operator;
pub mod relay;
mod tls;
pub mod token;
pub mod wire;

pub use crate::{
    address::RelayUrl,
    fault::{Fault, Result},
    fingerprint::Fingerprint,
};

/// Runs work that blocks, away from the threads that keep sockets alive.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await?
}

/// 128 random bits.
fn random_id() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}
