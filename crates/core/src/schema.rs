//! JSON Schemas made from our types, in the plain form that every client accepts.

use schemars::{
    JsonSchema, Schema,
    generate::SchemaSettings,
    transform::{RecursiveTransform, Transform},
};
use serde_json::{Map, Value, json};

/// Marks a string whose surrounding white space is dropped before its length is checked.
pub const TRIM: &str = "x-trim";

/// Marks a string for which a number is taken too.
pub const SCALAR: &str = "x-scalar";

/// The self-contained schema that input of this type is checked against.
pub fn of_input<T: JsonSchema>() -> Value {
    let settings = settings().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// The schema of a tool's arguments, without the keywords that cost tokens or that some client rejects.
pub fn of_tool(of_input: Value) -> Map<String, Value> {
    let mut schema = Schema::try_from(of_input).unwrap_or_default();
    RecursiveTransform(|part: &mut Schema| {
        part.ensure_object().retain(|keyword, value| match keyword.as_str() {
            TRIM | SCALAR | "title" | "additionalProperties" => false,
            "default" => ![json!(""), json!([]), json!({})].contains(value),
            _ => true,
        });
    })
    .transform(&mut schema);
    schema.remove("description");
    schema.ensure_object().entry("properties").or_insert(json!({}));
    schema.insert("additionalProperties".into(), false.into());
    std::mem::take(schema.ensure_object())
}

pub fn settings() -> SchemaSettings {
    SchemaSettings::draft2020_12()
        .with(|settings| settings.meta_schema = None)
        .with_transform(RecursiveTransform(make_plain))
}

/// An absent field is left out and is never `null`, so no type needs a second form.
fn make_plain(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|keyword, value| keyword != "format" && !value.is_null());
    if let Some(Value::Array(types)) = keywords.get("type")
        && let Some(kept) = types.iter().find(|name| *name != "null").cloned()
    {
        keywords.insert("type".into(), kept);
    }
    if let Some(Value::Array(words)) = keywords.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if let Some([Value::Object(kept), null]) =
        keywords.get("anyOf").and_then(Value::as_array).map(Vec::as_slice)
        && null["type"] == "null"
    {
        let kept = kept.clone();
        keywords.shift_remove("anyOf");
        keywords.extend(kept);
    }
}
