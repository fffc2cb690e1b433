//! Reading JSON as producers really write it.

#[cfg(test)]
mod fuzz;

use std::{borrow::Cow, fmt::Write};

use serde::de::DeserializeOwned;
use serde_json::Value;

/// How deep a field's value may nest.
pub const MAX_DEPTH: usize = 100;

/// Deeper values are blanked before parsing. This lies above [`MAX_DEPTH`] plus any envelope, so that the
/// field is still refused by name, and below the depth at which the parser gives up on the whole message.
const BLANKED_DEPTH: usize = 120;

#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("the text is not valid UTF-8")]
    Encoding,
    #[error("malformed JSON: {0}")]
    Syntax(serde_json::Error),
}

// Not as its source, which a terminal's message would print a second time.
impl From<serde_json::Error> for JsonError {
    fn from(error: serde_json::Error) -> Self {
        Self::Syntax(error)
    }
}

/// Parses a request's body, whatever type it claims to have.
pub fn parse(bytes: &[u8]) -> Result<Value, JsonError> {
    parse_as(bytes)
}

pub fn parse_as<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, JsonError> {
    Ok(serde_json::from_slice(&repair(decode(bytes)?.as_bytes()))?)
}

/// A string as it is, and anything else as JSON.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Appends what [`plain`] gives.
pub fn push_plain(text: &mut String, value: &Value) {
    match value {
        Value::String(string) => text.push_str(string),
        Value::Number(number) => write!(text, "{number}").unwrap_or_default(),
        other => text.push_str(&other.to_string()),
    }
}

/// Bytes as text: UTF-8, unless a byte order mark says otherwise.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, JsonError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed { Err(JsonError::Encoding) } else { Ok(text) }
}

/// Rewrites what is valid JSON but cannot be held or passed on, keeping every position for error messages.
///
/// Half a surrogate pair (left when JavaScript cuts a string) and NUL become U+FFFD. A value nested past
/// all reason becomes `0`.
pub fn repair(json: &[u8]) -> Cow<'_, [u8]> {
    rewrite(json, BLANKED_DEPTH)
}

/// As [`repair`], but no value is dropped, however deep.
pub fn repair_text(json: &[u8]) -> Cow<'_, [u8]> {
    rewrite(json, usize::MAX)
}

fn rewrite(json: &[u8], blanked_depth: usize) -> Cow<'_, [u8]> {
    let mut repaired = Cow::Borrowed(json);
    let may_be_deep = || memchr::memchr2_iter(b'[', b'{', json).nth(blanked_depth - 1).is_some();
    if !memchr::memchr_iter(b'\\', json).any(|at| json.get(at + 1) == Some(&b'u')) && !may_be_deep() {
        return repaired;
    }
    let (mut at, mut depth, mut in_string, mut deep_start) = (0, 0, false, 0);
    while let Some(&byte) = json.get(at) {
        match (in_string, byte) {
            (_, b'"') => in_string = !in_string,
            (true, b'\\') => match (escaped_unit(json, at), escaped_unit(json, at + 6)) {
                (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 11,
                (Some(0 | 0xD800..=0xDFFF), _) => repaired.to_mut()[at + 2..at + 6].copy_from_slice(b"fffd"),
                _ => at += 1,
            },
            (false, b'[' | b'{') => {
                depth += 1;
                if depth == blanked_depth {
                    deep_start = at;
                }
            }
            (false, b']' | b'}') => {
                if depth == blanked_depth {
                    repaired.to_mut()[deep_start..at].fill(b' ');
                    repaired.to_mut()[at] = b'0';
                }
                depth = depth.saturating_sub(1);
            }
            _ => {}
        }
        at += 1;
    }
    repaired
}

/// The UTF-16 unit of the `\uXXXX` that starts at this position.
fn escaped_unit(json: &[u8], at: usize) -> Option<u32> {
    let digits = json.get(at..at + 6)?.strip_prefix(b"\\u")?;
    digits.iter().try_fold(0, |unit, digit| Some(unit * 16 + char::from(*digit).to_digit(16)?))
}

/// How many objects and arrays lie around the deepest part of the value.
pub fn depth(value: &Value) -> usize {
    match value {
        Value::Array(values) => 1 + values.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn half_pairs_and_nul_become_replacement_characters() {
        let parsed = parse(br#"["a\ud83d", "\ude00b", "\ud83d\ud83d\ude00", "\u0000", "\\ud83d"]"#).unwrap();
        assert_eq!(parsed, json!(["a\u{fffd}", "\u{fffd}b", "\u{fffd}😀", "\u{fffd}", "\\ud83d"]));
    }

    #[test]
    fn a_very_deep_value_parses_and_is_still_too_deep() {
        let text = format!(r#"{{"extra":{}{},"title":"kept"}}"#, "[".repeat(4000), "]".repeat(4000));
        let parsed = parse(text.as_bytes()).unwrap();
        assert_eq!(parsed["title"], "kept");
        assert!(depth(&parsed["extra"]) > MAX_DEPTH);
    }
}
