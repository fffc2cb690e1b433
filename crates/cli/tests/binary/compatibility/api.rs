//! What a list of tools, or an OpenAPI document, has lost since an older one.

use serde_json::{Value, json};

use super::{
    folder_of_releases, read_json,
    schema::{Comparison, Direction, fields, list},
};
use crate::support::*;

pub fn tool_breaks(old: &Value, new: &Value) -> Vec<String> {
    let of_tool = |old: &Value| {
        let name = text(&old["name"]);
        let Some(new) = list(new).iter().find(|new| new["name"] == name) else {
            return vec![format!("{name} is gone")];
        };
        let (old, new) = (&old["inputSchema"], &new["inputSchema"]);
        let mut comparison = Comparison::new(old, new);
        comparison.compare(name, Direction::Input, old, new);
        comparison.breaks
    };
    list(old).iter().flat_map(of_tool).collect()
}

pub fn route_breaks(old: &Value, new: &Value) -> Vec<String> {
    // The names of a path's parameters never travel.
    let shape = |path: &str| -> Vec<String> {
        path.split('/').map(|part| if part.starts_with('{') { "{}" } else { part }.into()).collect()
    };
    let mut comparison = Comparison::new(old, new);
    for (path, operations) in fields(&old["paths"]) {
        let kept = fields(&new["paths"]).find(|(other, _)| shape(other) == shape(path));
        for (method, old) in fields(operations) {
            let (place, kept) =
                (format!("{} {path}", method.to_uppercase()), kept.and_then(|(_, kept)| kept.get(method)));
            comparison.note(kept.is_none(), &place, "is gone");
            kept.inspect(|new| compare_operation(&mut comparison, &place, old, new));
        }
    }
    comparison.breaks
}

fn compare_operation(comparison: &mut Comparison, place: &str, old: &Value, new: &Value) {
    let rank =
        |operation: &Value| ["admin", "write", "read"].iter().position(|role| operation["x-role"] == *role);
    comparison.note(rank(new) < rank(old), place, "needs a higher role");
    comparison.compare(&format!("{place} parameters"), Direction::Input, &parameters(old), &parameters(new));

    let body = format!("{place} body");
    let needs_body = |operation: &Value| operation["requestBody"]["required"] == true;
    comparison.note(needs_body(new) && !needs_body(old), &body, "has become required");
    let none = json!({ "content": { "application/json": { "schema": { "type": "object" } } } });
    // To a program that sends no body, a new one is an object with no fields.
    let is_new =
        old["requestBody"].is_null() && new["requestBody"]["content"]["application/json"].is_object();
    compare_content(
        comparison,
        &body,
        Direction::Input,
        if is_new { &none } else { &old["requestBody"] },
        &new["requestBody"],
    );
    for (status, answer) in fields(&old["responses"]) {
        let (place, kept) = (format!("{place} answer {status}"), new["responses"].get(status));
        comparison.note(kept.is_none(), &place, "is gone");
        kept.inspect(|kept| compare_content(comparison, &place, Direction::Output, answer, kept));
    }
}

fn compare_content(comparison: &mut Comparison, place: &str, direction: Direction, old: &Value, new: &Value) {
    for (media_type, content) in fields(&old["content"]) {
        let kept = new["content"].get(media_type);
        comparison.note(kept.is_none(), place, &format!("is no longer {media_type}"));
        kept.inspect(|kept| comparison.compare(place, direction, &content["schema"], &kept["schema"]));
    }
}

/// Those of the query and the headers, as the fields of one object.
fn parameters(operation: &Value) -> Value {
    let all = || list(&operation["parameters"]).iter().filter(|parameter| parameter["in"] != "path");
    let name = |parameter: &Value| format!("{}.{}", text(&parameter["in"]), text(&parameter["name"]));
    json!({
        "properties": all().map(|parameter| (name(parameter), parameter["schema"].clone())).collect::<Value>(),
        "required": all().filter(|parameter| parameter["required"] == true).map(name).collect::<Value>(),
    })
}

/// Null takes the part out.
fn edited(mut document: Value, pointer: &str, value: Value) -> Value {
    let (parent, name) = pointer.rsplit_once('/').unwrap();
    let parent = document.pointer_mut(parent).unwrap().as_object_mut().unwrap();
    let name = name.replace("~1", "/");
    if value.is_null() {
        parent.remove(&name)
    } else {
        parent.insert(name, value)
    };
    document
}

#[track_caller]
fn assert_found(breaks: &[String], expected: &str) {
    assert!(
        breaks.join("\n").contains(expected) && breaks.is_empty() == expected.is_empty(),
        "{expected}: {breaks:?}"
    );
}

#[test]
fn each_loss_in_a_real_document_is_found_and_additions_pass() {
    let old = read_json(&folder_of_releases().join("0.10.0/openapi.json"));
    for (pointer, value, expected) in [
        ("/paths/~1later", json!({ "get": {} }), ""),
        ("/components/schemas/Item/properties/later", json!({}), ""),
        ("/paths/~1bulk/post/x-role", json!("read"), ""),
        ("/paths/~1stats", Value::Null, "GET /stats is gone"),
        ("/paths/~1access/delete", Value::Null, "DELETE /access is gone"),
        ("/paths/~1bulk/post/x-role", json!("admin"), "POST /bulk needs a higher role"),
        ("/paths/~1stats/get/parameters", json!([]), "GET /stats parameters.query.project is gone"),
        ("/paths/~1stats/get/parameters/0/required", json!(true), "query.project has become required"),
        ("/paths/~1ingest/post/responses/201", Value::Null, "POST /ingest answer 201 is gone"),
        ("/paths/~1metrics/get/responses/200/content", json!({}), "is no longer text/plain"),
        ("/paths/~1bulk/post/requestBody/required", json!(true), "POST /bulk body has become required"),
        (
            "/paths/~1mcp/post/requestBody",
            json!({ "content": { "application/json": { "schema": { "required": ["a"] } } } }),
            "POST /mcp body.a has become required",
        ),
        (
            "/components/schemas/Filing/properties/title/maxLength",
            json!(9),
            "POST /ingest body.title has a tighter",
        ),
        (
            "/components/schemas/Pin/properties/status",
            Value::Null,
            "GET /live answer 101.pins[].status is gone",
        ),
        (
            "/components/schemas/Comment/properties/id/type",
            json!("string"),
            "comments[].id has changed its type",
        ),
        ("/components/schemas/Severity/enum", json!(["p0", "p1", "p2"]), "severity has lost \"p3\""),
    ] {
        assert_found(&route_breaks(&old, &edited(old.clone(), pointer, value)), expected);
    }
}

#[test]
fn each_loss_in_a_real_list_of_tools_is_found_and_additions_pass() {
    let all = read_json(&folder_of_releases().join("0.10.0/tools.json"))["queue"].take();
    let old = json!([list(&all).iter().find(|tool| tool["name"] == "loopback_submit_feedback")]);
    assert_found(&tool_breaks(&old, &all), "");
    for (pointer, value, expected) in [
        ("/0/inputSchema/properties/later", json!({}), ""),
        ("/0/name", json!("loopback_submit"), "loopback_submit_feedback is gone"),
        ("/0/inputSchema/properties/route", Value::Null, "loopback_submit_feedback.route is gone"),
        ("/0/inputSchema/required", json!(["route"]), "route has become required"),
    ] {
        assert_found(&tool_breaks(&old, &edited(old.clone(), pointer, value)), expected);
    }
}
