//! The name under which a device is enrolled. Its host name and address may change; this does not.

use std::{fmt, str::FromStr};

use loopback_core::text::quoted;
use serde::{Deserialize, Serialize};

use crate::Fault;

const MAX_CHARS: usize = 64;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Fingerprint(String);

impl Fingerprint {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Fingerprint {
    type Err = Fault;

    fn from_str(typed: &str) -> Result<Self, Fault> {
        let name = typed.trim();
        let is_inner = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '.' | '_' | '-');
        let is_outer = |letter: char| letter.is_ascii_alphanumeric();
        // It goes into URLs, and into the names of folders and services on every system.
        if name.len() <= MAX_CHARS
            && name.chars().all(is_inner)
            && name.starts_with(is_outer)
            && name.ends_with(is_outer)
        {
            return Ok(Self(name.into()));
        }
        let rule =
            format!("up to {MAX_CHARS} ASCII letters and digits, with . _ or - between them, as in kiosk-3");
        Err(Fault::new("EINVAL", format!("{} is not a device's name: give {rule}", quoted(typed))))
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = Fault;

    fn try_from(name: String) -> Result<Self, Fault> {
        name.parse()
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
