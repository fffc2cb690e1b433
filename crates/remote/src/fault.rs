//! A failure, as it crosses the wire and reaches an agent.

use std::io;

use loopback_core::text::{cut, printable};
use serde::{Deserialize, Serialize};

pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// Room for the output of a command that timed out.
const MAX_MESSAGE_CHARS: usize = 30_000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{code}: {message}")]
pub struct Fault {
    pub code: String,
    pub message: String,
}

impl Fault {
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into() }
    }

    pub fn io(error: &io::Error, subject: &str) -> Self {
        loopback_files::Error::io(error, subject).into()
    }

    /// Whether a token was turned down, which trying again does not mend.
    pub fn is_refusal(&self) -> bool {
        matches!(self.code.as_str(), "EAUTH" | "EACCES")
    }

    /// For one that a peer sent.
    pub(crate) fn harmless(self) -> Self {
        let is_code =
            (1..=20).contains(&self.code.len()) && self.code.bytes().all(|byte| byte.is_ascii_uppercase());
        Self::new(
            if is_code { &self.code } else { "EPROTO" },
            printable(&cut(&self.message, MAX_MESSAGE_CHARS)),
        )
    }
}

impl From<loopback_files::Error> for Fault {
    fn from(error: loopback_files::Error) -> Self {
        Self::new(error.code, error.message)
    }
}

impl From<loopback_desktop::Error> for Fault {
    fn from(error: loopback_desktop::Error) -> Self {
        Self::new(error.code, error.message)
    }
}

impl From<loopback_signin::Error> for Fault {
    fn from(error: loopback_signin::Error) -> Self {
        Self::new(error.code, error.message)
    }
}

impl From<tokio::task::JoinError> for Fault {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::new("EIO", error.to_string())
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::new(
            "EPROTO",
            format!("a message cannot be read, perhaps as it is from a later Loopback: {error}"),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peer_s_fault_with_no_code_is_given_one() {
        assert_eq!(Fault::new("", "Refused").harmless().to_string(), "EPROTO: Refused");
    }
}
