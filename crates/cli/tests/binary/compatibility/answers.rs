//! Questions to a store, as data, so that a release's own are put again to every later version.

use serde_json::{Value, json};

use super::schema::{fields, list};
use crate::support::*;

/// Puts a `command`, a `tool` or an HTTP request.
pub fn ask(scratch: &Scratch, hub: &Hub, question: &Value) -> Value {
    if let Some(line) = question["command"].as_str() {
        return scratch.json(&line.split(' ').collect::<Vec<_>>());
    }
    if let Some(tool) = question["tool"].as_str() {
        let result = hub.tool(tool, question["arguments"].clone());
        assert_ne!(result["isError"], true, "{result}");
        return shape(&result["structuredContent"]);
    }
    let headers: Vec<_> =
        fields(&question["headers"]).map(|(name, value)| (name.as_str(), text(value))).collect();
    let reply = hub.send("GET", text(&question["get"]), &headers, "");
    assert_eq!(reply.status, 200, "{question}: {}", reply.text());
    if reply.header("content-type").starts_with("application/json") {
        return without_paths(reply.expect(200), scratch.folder().to_str().unwrap());
    }
    let digest = ring::digest::digest(&ring::digest::SHA256, &reply.bytes);
    json!({ "type": reply.header("content-type"), "sha256": hex::encode(digest) })
}

pub fn breaks<'a>(scratch: &Scratch, hub: &Hub, frozen: impl Iterator<Item = &'a Value>) -> Vec<String> {
    let of_entry = |entry: &Value| {
        losses(&entry["question"].to_string(), &entry["answer"], &ask(scratch, hub, &entry["question"]))
    };
    frozen.flat_map(of_entry).collect()
}

/// An object may have gained fields. All else must be the same.
fn losses(place: &str, old: &Value, new: &Value) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => {
            old.iter().flat_map(|(name, old)| losses(&format!("{place}.{name}"), old, &new[name])).collect()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).flat_map(|(old, new)| losses(&format!("{place}[]"), old, new)).collect()
        }
        _ if old == new => Vec::new(),
        _ => vec![format!("{place} was {old}, and is {new}")],
    }
}

/// A tool's answer has advice in it, which may be reworded, and no schema. So only its fields and their types are kept.
fn shape(value: &Value) -> Value {
    match value {
        Value::Object(_) => fields(value).map(|(name, value)| (name.as_str(), shape(value))).collect(),
        Value::Array(values) => values.iter().take(1).map(shape).collect(),
        Value::String(_) => "a string".into(),
        Value::Number(_) => "a number".into(),
        Value::Bool(_) => "a boolean".into(),
        Value::Null => Value::Null,
    }
}

/// Where a file lies depends on the store's folder and engine. Its bytes are asked for instead.
fn without_paths(value: Value, folder: &str) -> Value {
    let is_path = |value: &Value| value.as_str().is_some_and(|text| text.starts_with(folder));
    match &value {
        Value::Object(_) => (fields(&value).filter(|(_, value)| !is_path(value)))
            .map(|(name, value)| (name.as_str(), without_paths(value.clone(), folder)))
            .collect(),
        Value::Array(_) => list(&value).iter().map(|value| without_paths(value.clone(), folder)).collect(),
        _ => value,
    }
}

#[test]
fn an_answer_may_only_gain_fields() {
    let old = json!({ "items": [{ "id": "a", "count": 1 }] });
    for (items, lost) in [
        (json!([{ "id": "a", "count": 1, "later": 2 }]), 0),
        (json!([{ "id": "a" }]), 1),
        (json!([{ "id": "b", "count": "1" }]), 2),
        (json!([]), 1),
    ] {
        assert_eq!(losses("", &old, &json!({ "items": items })).len(), lost, "{items}");
    }
}
