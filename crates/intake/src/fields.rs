//! Takes values out of JSON of any shape: masked, and cut to fit.

use chrono::{DateTime, NaiveDateTime};
use loopback_core::{
    json,
    mask::{self, MASK},
    text::{cut, split_at_char},
};
use ring::digest;
use serde_json::{Map, Value};

use crate::{Error, Result};

/// A parsed value takes some thirty times the memory of its text, so their number is limited too.
const MAX_VALUES: usize = 500_000;

/// Masked beyond a cut, so that a secret lying across it is still whole.
const MASK_MARGIN: usize = 2_048;

const MAX_NAME: usize = 60;
const MAX_TEXT: usize = 300;
const MAX_DEPTH: usize = 5;

/// Parses a JSON object. `what` names it in a refusal.
pub fn object(bytes: &[u8], what: &str) -> Result<Value> {
    if memchr::memchr3_iter(b',', b'[', b'{', bytes).nth(MAX_VALUES).is_some() {
        return Err(Error::TooLarge(format!("{what} is too large: the limit is {MAX_VALUES} values")));
    }
    match json::parse(String::from_utf8_lossy(bytes).as_bytes()) {
        Ok(value) if value.is_object() => Ok(value),
        Ok(_) => Err(Error::Malformed(format!("{what} is not a JSON object"))),
        Err(error) => Err(Error::Malformed(format!("{what} is cut short or {error}"))),
    }
}

/// A string or a number that is not blank.
pub fn text(value: &Value, limit: usize) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(masked(text.trim(), limit)),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

pub fn first_text<'a>(values: impl IntoIterator<Item = &'a Value>, limit: usize) -> Option<String> {
    values.into_iter().find_map(|value| text(value, limit))
}

pub fn masked(text: &str, limit: usize) -> String {
    // Loggers colour their messages.
    let mut text = anstream::adapter::strip_str(split_at_char(text, limit + MASK_MARGIN).0).to_string();
    mask::mask_text(&mut text);
    cut(&text, limit).into_owned()
}

/// Sentry takes a list as itself, or under `values`.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().or_else(|| value["values"].as_array()).map_or(&[], Vec::as_slice)
}

/// Sentry takes names and values as an object, or as a list of pairs.
pub fn pairs(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let listed =
        value.as_array().into_iter().flatten().filter_map(|pair| Some((pair[0].as_str()?, &pair[1])));
    value.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value)).chain(listed)
}

/// A masked copy of about `room` characters.
pub fn excerpt<'a>(
    fields: impl Iterator<Item = (&'a str, &'a Value)>,
    mut room: usize,
) -> Map<String, Value> {
    copy_fields(fields, &mut room, 0)
}

fn copy_fields<'a>(
    fields: impl Iterator<Item = (&'a str, &'a Value)>,
    room: &mut usize,
    depth: usize,
) -> Map<String, Value> {
    let copies = fields.filter(|(_, value)| !value.is_null()).map_while(|(name, value)| {
        // A name can be a URL.
        let kept = masked(name, MAX_NAME);
        *room = room.checked_sub(kept.len() + 4)?;
        // Unlike an error's words, these are the values themselves, however they read.
        let is_secret = mask::is_secret_name(name) || name.eq_ignore_ascii_case("cookies");
        Some((kept, if is_secret { MASK.into() } else { copy(value, room, depth) }))
    });
    copies.collect()
}

fn copy(value: &Value, room: &mut usize, depth: usize) -> Value {
    match value {
        Value::String(text) => {
            let text = masked(text, MAX_TEXT);
            *room = room.saturating_sub(text.len());
            text.into()
        }
        Value::Array(_) | Value::Object(_) if depth == MAX_DEPTH => "…".into(),
        Value::Object(_) => copy_fields(pairs(value), room, depth + 1).into(),
        Value::Array(values) => match &values[..] {
            [Value::String(name), _] if mask::is_secret_name(name) => {
                vec![masked(name, MAX_NAME), MASK.into()].into()
            }
            _ => (values.iter())
                .map_while(|value| {
                    *room = room.checked_sub(8)?;
                    Some(copy(value, room, depth + 1))
                })
                .collect(),
        },
        scalar => scalar.clone(),
    }
}

/// Milliseconds since 1970, from seconds or from RFC 3339, in which a missing zone means UTC.
pub fn millis(value: &Value) -> Option<i64> {
    let millis = match value.as_str() {
        None => (value.as_f64()? * 1000.0) as i64,
        Some(text) => (DateTime::parse_from_rfc3339(text).map(|time| time.timestamp_millis()))
            .or_else(|_| text.parse::<NaiveDateTime>().map(|time| time.and_utc().timestamp_millis()))
            .ok()?,
    };
    (0..1 << 47).contains(&millis).then_some(millis)
}

/// 32 hex digits that stand for these parts.
pub fn digest<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hash = digest::Context::new(&digest::SHA256);
    for part in parts {
        hash.update(&(part.len() as u64).to_le_bytes());
        hash.update(part.as_bytes());
    }
    hex::encode(&hash.finish().as_ref()[..16])
}
