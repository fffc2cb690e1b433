//! Where a sign-in stands, for people and for programs.

use std::{fmt, time::SystemTime};

use loopback_core::{text::one_line, time::Timestamp};
use loopback_signin::{Access, PERMISSION};
use serde_json::{Value, json};

use crate::token::Claims;

#[derive(Debug, Clone)]
pub enum SignIn {
    /// By `LOOPBACK_OPERATOR_TOKEN`, with what it says of itself if a relay's secret signed it.
    Token(Option<Claims>),
    Done(Access),
    /// A person has to open the address and confirm the code.
    Pending {
        address: String,
        code: String,
        expires_at: SystemTime,
    },
}

impl SignIn {
    pub fn to_json(&self) -> Value {
        match self {
            Self::Token(None) => json!({ "status": "signed_in", "by": "token" }),
            Self::Token(Some(claims)) => json!({
                "status": "signed_in", "by": "token", "name": claims.name, "hosts": claims.hosts,
                "expires_at": Timestamp::from(claims.expires_at()),
            }),
            Self::Done(access) => json!({
                "status": "signed_in", "by": "issuer", "name": access.name, "issuer": access.issuer,
                "may_operate": access.may_operate, "kept_in": access.kept_in,
                "expires_at": Timestamp::from(access.expires_at),
            }),
            Self::Pending { address, code, expires_at } => json!({
                "status": "pending", "verification_uri": address, "user_code": code,
                "expires_at": Timestamp::from(*expires_at),
            }),
        }
    }
}

impl fmt::Display for SignIn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Token(None) => "Signed in by LOOPBACK_OPERATOR_TOKEN.".into(),
            Self::Token(Some(claims)) => {
                let hosts =
                    if claims.hosts.is_empty() { "every host".into() } else { claims.hosts.join(", ") };
                let until = Timestamp::from(claims.expires_at());
                format!(
                    "Signed in as {} by LOOPBACK_OPERATOR_TOKEN, for {hosts}, until {until}. Only the relay can tell if it is revoked.",
                    claims.name
                )
            }
            Self::Done(Access { name, issuer, may_operate: true, kept_in, .. }) => {
                format!("Signed in as {name} at {issuer}. The credentials are in {kept_in}.")
            }
            Self::Done(Access { name, issuer, .. }) => format!(
                "Signed in as {name} at {issuer}, but without the permission {PERMISSION}, which a relay requires. \
                 Ask the issuer's administrator for it, and sign in again."
            ),
            Self::Pending { address, code, .. } => format!("Open {address} and confirm the code {code}"),
        };
        formatter.write_str(&one_line(&text))
    }
}
