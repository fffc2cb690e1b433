//! Checks input against the schema of the type that will hold it, and words every fault with its mend.
//!
//! A limit is thus written once, on the field, and the published schemas cannot drift from the checks.

use std::fmt;

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{json, schema, text::quoted};

/// More faults than this help nobody, and would let a small request draw a large answer.
const MAX_ISSUES: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Invalid {
    pub issues: Vec<Issue>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Issue {
    /// The field, such as `title` or `network.2.url`.
    pub path: String,
    pub message: String,
}

impl Invalid {
    pub fn field(path: &str, message: impl Into<String>) -> Self {
        Self { issues: vec![Issue { path: path.to_owned(), message: message.into() }] }
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentences: Vec<String> = (self.issues.iter())
            .map(|Issue { path, message }| {
                format!("{} {message}", if path.is_empty() { "the input" } else { path })
            })
            .collect();
        formatter.write_str(&sentences.join("; "))
    }
}

/// Reads input, ignoring fields that the type does not have.
pub fn read<T: JsonSchema + DeserializeOwned + 'static>(value: Value) -> Result<T, Invalid> {
    Checker::default().finish(value)
}

/// Reads input, refusing fields that the type does not have.
pub fn read_exact<T: JsonSchema + DeserializeOwned + 'static>(value: Value) -> Result<T, Invalid> {
    let mut checker = Checker::default();
    let schema = schema::of_input::<T>();
    let known: Vec<&str> = properties(&schema).map(|(name, _)| name.as_str()).collect();
    let given = value.as_object().into_iter().flat_map(Map::keys);
    let unknown: Vec<String> =
        given.filter(|name| !known.contains(&name.as_str())).take(5).map(|name| quoted(name)).collect();
    if !unknown.is_empty() {
        checker.report(format!(
            "has the unknown argument {} (known: {})",
            unknown.join(", "),
            known.join(", ")
        ));
    }
    checker.finish(value)
}

#[derive(Default)]
struct Checker {
    path: Vec<String>,
    issues: Vec<Issue>,
}

impl Checker {
    fn finish<T: JsonSchema + DeserializeOwned + 'static>(mut self, mut value: Value) -> Result<T, Invalid> {
        self.check(&mut value, &schema::of_input::<T>());
        if !self.issues.is_empty() {
            return Err(Invalid { issues: self.issues });
        }
        serde_json::from_value(value).map_err(|error| Invalid::field("", format!("cannot be read: {error}")))
    }

    fn report(&mut self, message: String) {
        if self.issues.len() < MAX_ISSUES {
            self.issues.push(Issue { path: self.path.join("."), message });
        }
    }

    fn within(&mut self, step: impl ToString, check: impl FnOnce(&mut Self)) {
        self.path.push(step.to_string());
        check(self);
        self.path.pop();
    }

    fn check(&mut self, value: &mut Value, schema: &Value) {
        let wanted = schema["type"].as_str().unwrap_or_default();
        // A query or a form can only spell numbers and booleans as text.
        if matches!(wanted, "integer" | "number" | "boolean")
            && let Some(Ok(scalar @ (Value::Number(_) | Value::Bool(_)))) = value.as_str().map(str::parse)
        {
            *value = scalar;
        }
        match (wanted, &mut *value) {
            ("string", Value::String(text)) => self.check_text(text, schema),
            ("array", Value::Array(values)) => self.check_list(values, schema),
            ("object", Value::Object(fields)) if schema.get("properties").is_some() => {
                self.check_fields(fields, schema);
            }
            ("object", Value::Object(_)) => {
                if json::depth(value) > json::MAX_DEPTH {
                    self.report(format!("is nested too deeply: the limit is {} levels", json::MAX_DEPTH));
                }
            }
            ("boolean", Value::Bool(_)) => {}
            ("number", Value::Number(number))
                if number.as_f64().is_some_and(|number| is_in_range(number, schema)) => {}
            ("integer", Value::Number(number)) => {
                match number.as_f64().filter(|number| number.fract() == 0.0) {
                    Some(whole) if is_in_range(whole, schema) => *value = (whole as i64).into(),
                    _ => self.report(format!("must be {}, not {number}", expected(schema))),
                }
            }
            _ => self.report(format!("must be {}, not {}", expected(schema), described(value))),
        }
    }

    fn check_text(&mut self, text: &mut String, schema: &Value) {
        if let Some(words) = schema["enum"].as_array() {
            let word = text.trim().to_lowercase();
            if words.iter().any(|known| *known == word) {
                *text = word;
            } else {
                self.report(format!("must be {}, not {}", expected(schema), quoted(text)));
            }
            return;
        }
        if schema.get(schema::TRIM).is_some() {
            *text = text.trim().to_owned();
        }
        let length = text.chars().count() as u64;
        match (schema["minLength"].as_u64(), schema["maxLength"].as_u64()) {
            (Some(1), _) if length == 0 => self.report("must not be empty".into()),
            (Some(least), _) if length < least => {
                self.report(format!("must have at least {least} characters, and has {length}"));
            }
            (_, Some(most)) if length > most => {
                self.report(format!("must have at most {most} characters, and has {length}: shorten it"));
            }
            _ => {}
        }
    }

    fn check_list(&mut self, values: &mut [Value], schema: &Value) {
        if let Some(most) = schema["maxItems"].as_u64().filter(|most| values.len() as u64 > *most) {
            return self.report(format!("must have at most {most} entries, and has {}", values.len()));
        }
        for (index, value) in values.iter_mut().enumerate() {
            self.within(index, |checker| checker.check(value, &schema["items"]));
        }
    }

    fn check_fields(&mut self, fields: &mut Map<String, Value>, schema: &Value) {
        fields.retain(|_, value| !value.is_null());
        let is_required =
            |name: &str| schema["required"].as_array().is_some_and(|all| all.iter().any(|one| one == name));
        for (name, field_schema) in properties(schema) {
            match fields.get_mut(name) {
                Some(value) => self.within(name, |checker| checker.check(value, field_schema)),
                None if is_required(name) => {
                    self.within(name, |checker| {
                        checker.report(format!("is required: give {}", expected(field_schema)))
                    });
                }
                None => {}
            }
        }
    }
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn is_in_range(number: f64, schema: &Value) -> bool {
    schema["minimum"].as_f64().is_none_or(|least| number >= least)
        && schema["maximum"].as_f64().is_none_or(|most| number <= most)
}

fn expected(schema: &Value) -> String {
    if let Some(words) = schema["enum"].as_array() {
        return format!("one of {}", words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "));
    }
    match (schema["type"].as_str().unwrap_or_default(), schema.get("minimum"), schema.get("maximum")) {
        ("integer", Some(least), Some(most)) => format!("a whole number from {least} to {most}"),
        ("integer", Some(least), None) => format!("a whole number of {least} or more"),
        ("integer", ..) => "a whole number".into(),
        ("number", Some(least), None) => format!("a number of {least} or more"),
        ("boolean", ..) => "true or false".into(),
        (name @ ("array" | "object"), ..) => format!("an {name}"),
        (name, ..) => format!("a {name}"),
    }
}

fn described(value: &Value) -> String {
    match value {
        Value::String(text) => format!("the string {}", quoted(text)),
        Value::Array(_) => "an array".into(),
        Value::Object(_) => "an object".into(),
        scalar => scalar.to_string(),
    }
}
