//! Holding an answer to what the model expects of it.
//!
//! The expectation is JSON too. It names only the fields that matter, with null for one that must be absent. The docs
//! promise no wording for a trail entry or a refusal, so those need only hold certain words.

use serde_json::{Value, json};

pub type Answer = Result<Value, Refusal>;

#[derive(Debug)]
pub struct Refusal {
    /// Only the HTTP routes give one.
    pub status: Option<u16>,
    pub words: String,
}

pub fn refuse<T>(status: u16, words: &str) -> Result<T, Refusal> {
    Err(Refusal { status: Some(status), words: words.into() })
}

/// Stands for any text that holds all these parts.
pub fn holding(parts: &[&str]) -> Value {
    json!({ "holding": parts })
}

/// Stands for an item's id, which differs from run to run.
pub fn label(item: usize) -> String {
    format!("<{item}>")
}

pub fn difference(expected: &Answer, actual: &Answer) -> Option<String> {
    match (expected, actual) {
        (Ok(expected), Ok(actual)) => misfit("the answer", expected, actual),
        (Err(expected), Err(actual))
            if actual.words.contains(&expected.words)
                && actual.status.or(expected.status) == expected.status =>
        {
            None
        }
        _ => Some(format!("The model expects {expected:?}")),
    }
}

fn misfit(path: &str, expected: &Value, actual: &Value) -> Option<String> {
    let fits = match (expected, actual) {
        (Value::Object(_), Value::String(text)) => (expected["holding"].as_array())
            .is_some_and(|parts| parts.iter().all(|part| text.contains(part.as_str().unwrap()))),
        // A tool's answer says when it has left out the oldest of a long trail.
        (Value::Object(fields), Value::Object(_)) => {
            return (fields.iter().filter(|(name, _)| *name != "comments" || actual["truncated"].is_null()))
                .find_map(|(name, field)| misfit(&format!("{path}.{name}"), field, &actual[name]));
        }
        (Value::Array(these), Value::Array(those)) if these.len() == those.len() => {
            return (these.iter().zip(those).enumerate())
                .find_map(|(index, (this, that))| misfit(&format!("{path}.{index}"), this, that));
        }
        _ => expected == actual,
    };
    (!fits).then(|| format!("The model expects {path} to be\n  {expected}\nand it is\n  {actual}"))
}
