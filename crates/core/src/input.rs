//! Checks input against the schema of the type that will hold it, and words every fault with its mend.
//!
//! A limit is thus written once, on the field, and the published schemas cannot drift from the checks.

mod shape;

use std::fmt;

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use self::shape::{Field, Shape};
use crate::{json, text::quoted};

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
    convert(Checker::default().finish(value, Shape::of::<T>())?)
}

/// Reads input, refusing fields that the type does not have.
pub fn read_exact<T: JsonSchema + DeserializeOwned + 'static>(value: Value) -> Result<T, Invalid> {
    let (mut checker, shape) = (Checker::default(), Shape::of::<T>());
    checker.refuse_unknown(&value, shape);
    convert(checker.finish(value, shape)?)
}

fn convert<T: DeserializeOwned>(value: Value) -> Result<T, Invalid> {
    serde_json::from_value(value).map_err(|error| Invalid::field("", format!("cannot be read: {error}")))
}

#[derive(Default)]
struct Checker {
    path: Vec<Step>,
    issues: Vec<Issue>,
}

enum Step {
    Field(&'static str),
    Entry(usize),
}

impl Checker {
    fn finish(mut self, mut value: Value, shape: &'static Shape) -> Result<Value, Invalid> {
        self.check(&mut value, shape);
        if self.issues.is_empty() { Ok(value) } else { Err(Invalid { issues: self.issues }) }
    }

    fn refuse_unknown(&mut self, value: &Value, shape: &Shape) {
        let known: Vec<&str> = shape.fields.iter().flatten().map(|field| field.name.as_str()).collect();
        let given = value.as_object().into_iter().flat_map(Map::keys);
        let unknown: Vec<String> =
            given.filter(|name| !known.contains(&name.as_str())).take(5).map(|name| quoted(name)).collect();
        if !unknown.is_empty() {
            self.report(format!(
                "has the unknown argument {} (known: {})",
                unknown.join(", "),
                if known.is_empty() { "none".into() } else { known.join(", ") }
            ));
        }
    }

    fn report(&mut self, message: String) {
        if self.issues.len() < MAX_ISSUES {
            let steps = self.path.iter().map(|step| match step {
                Step::Field(name) => (*name).to_owned(),
                Step::Entry(index) => index.to_string(),
            });
            self.issues.push(Issue { path: steps.collect::<Vec<_>>().join("."), message });
        }
    }

    fn within(&mut self, step: Step, check: impl FnOnce(&mut Self)) {
        self.path.push(step);
        check(self);
        self.path.pop();
    }

    fn check(&mut self, value: &mut Value, shape: &'static Shape) {
        let wanted = shape.kind.as_str();
        // A query or a form can only spell numbers and booleans as text.
        if matches!(wanted, "integer" | "number" | "boolean")
            && let Some(Ok(scalar @ (Value::Number(_) | Value::Bool(_)))) = value.as_str().map(str::parse)
        {
            *value = scalar;
        }
        if value.is_number() && shape.takes_numbers {
            *value = value.to_string().into();
        }
        match (wanted, &mut *value) {
            ("string", Value::String(text)) => self.check_text(text, shape),
            ("array", Value::Array(values)) => self.check_list(values, shape),
            ("object", Value::Object(fields)) if shape.fields.is_some() => self.check_fields(fields, shape),
            ("object", Value::Object(_)) => {
                if json::depth(value) > json::MAX_DEPTH {
                    self.report(format!("is nested too deeply: the limit is {} levels", json::MAX_DEPTH));
                }
            }
            ("boolean", Value::Bool(_)) => {}
            ("number", Value::Number(number))
                if number.as_f64().is_some_and(|number| shape.is_in_range(number)) => {}
            ("integer", Value::Number(number)) => {
                match number.as_f64().filter(|number| number.fract() == 0.0) {
                    Some(whole) if shape.is_in_range(whole) => *value = (whole as i64).into(),
                    _ => self.report(format!("must be {}, not {number}", shape.expected())),
                }
            }
            _ => self.report(format!("must be {}, not {}", shape.expected(), described(value))),
        }
    }

    fn check_text(&mut self, text: &mut String, shape: &Shape) {
        if let Some(words) = &shape.words {
            let word = text.trim().to_lowercase();
            if words.contains(&word) {
                *text = word;
            } else {
                self.report(format!("must be {}, not {}", shape.expected(), quoted(text)));
            }
            return;
        }
        if shape.is_trimmed {
            *text = text.trim().to_owned();
        }
        let length = text.chars().count() as u64;
        match (shape.min_length, shape.max_length) {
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

    fn check_list(&mut self, values: &mut [Value], shape: &'static Shape) {
        if let Some(most) = shape.max_items.filter(|most| values.len() as u64 > *most) {
            return self.report(format!("must have at most {most} entries, and has {}", values.len()));
        }
        let Some(items) = &shape.items else { return };
        for (index, value) in values.iter_mut().enumerate() {
            self.within(Step::Entry(index), |checker| checker.check(value, items));
        }
    }

    fn check_fields(&mut self, given: &mut Map<String, Value>, shape: &'static Shape) {
        given.retain(|_, value| !value.is_null());
        for Field { name, is_required, shape } in shape.fields.iter().flatten() {
            // Quicker than hashing for the few fields that an object has, and linear for any number.
            self.within(Step::Field(name), |checker| match given.iter_mut().find(|(key, _)| *key == name) {
                Some((_, value)) => checker.check(value, shape),
                None if *is_required => checker.report(format!("is required: give {}", shape.expected())),
                None => {}
            });
        }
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
