//! Why signing in failed, or why a token was refused.

pub(crate) const LOGIN: &str = "`loopback remote login`";
const MAX_SHOWN_CHARACTERS: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// - `EAUTH`: the sign-in is over, or the token is expired, forged or meant for somebody else.
    /// - `EACCES`: the permission is missing, or the person declined.
    /// - `EISSUER`: the issuer is unreachable or misbehaves.
    /// - `EINVAL`, `EIO`, `ETIMEDOUT` and `ECANCELED` mean what they do elsewhere.
    pub code: &'static str,
    /// The cause and the mend, on one line. It never holds a token.
    pub message: String,
}

impl Error {
    pub(crate) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn auth(message: impl Into<String>) -> Self {
        Self::new("EAUTH", message)
    }

    pub(crate) fn issuer(message: impl Into<String>) -> Self {
        Self::new("EISSUER", message)
    }
}

/// Somebody else's text, made short and safe for a terminal or a log.
pub(crate) fn shown(text: &str) -> String {
    let words: Vec<&str> = text.split(is_unprintable).filter(|part| !part.is_empty()).collect();
    words.join(" ").trim().chars().take(MAX_SHOWN_CHARACTERS).collect()
}

/// Control characters, and those that are invisible, break a line or turn the direction of writing.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}
