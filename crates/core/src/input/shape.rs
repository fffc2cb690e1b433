//! A schema's keywords as fields, so that checking a value looks nothing up by name.

use std::{
    any::TypeId,
    collections::BTreeMap,
    sync::{PoisonError, RwLock},
};

use schemars::JsonSchema;
use serde_json::{Number, Value};

use crate::schema;

pub struct Shape {
    pub kind: String,
    pub words: Option<Vec<String>>,
    pub is_trimmed: bool,
    pub takes_numbers: bool,
    pub min_length: Option<u64>,
    pub max_length: Option<u64>,
    pub max_items: Option<u64>,
    pub minimum: Option<Number>,
    pub maximum: Option<Number>,
    pub items: Option<Box<Shape>>,
    /// None for an object that may hold anything.
    pub fields: Option<Vec<Field>>,
}

pub struct Field {
    pub name: String,
    pub is_required: bool,
    pub shape: Shape,
}

impl Shape {
    pub fn of<T: JsonSchema + 'static>() -> &'static Self {
        Self::remembered(TypeId::of::<T>(), schema::of_input::<T>)
    }

    fn remembered(id: TypeId, schema: fn() -> Value) -> &'static Self {
        static MADE: RwLock<BTreeMap<TypeId, &Shape>> = RwLock::new(BTreeMap::new());
        if let Some(shape) = MADE.read().unwrap_or_else(PoisonError::into_inner).get(&id) {
            return shape;
        }
        let mut made = MADE.write().unwrap_or_else(PoisonError::into_inner);
        made.entry(id).or_insert_with(|| Box::leak(Box::new(Self::read(&schema()))))
    }

    fn read(schema: &Value) -> Self {
        let field = |(name, of_field): (&String, &Value)| Field {
            name: name.clone(),
            is_required: schema["required"].as_array().is_some_and(|all| all.iter().any(|one| one == name)),
            shape: Self::read(of_field),
        };
        Self {
            kind: schema["type"].as_str().unwrap_or_default().into(),
            words: schema["enum"]
                .as_array()
                .map(|words| words.iter().filter_map(Value::as_str).map(Into::into).collect()),
            is_trimmed: schema.get(schema::TRIM).is_some(),
            takes_numbers: schema.get(schema::SCALAR).is_some(),
            min_length: schema["minLength"].as_u64(),
            max_length: schema["maxLength"].as_u64(),
            max_items: schema["maxItems"].as_u64(),
            minimum: schema["minimum"].as_number().cloned(),
            maximum: schema["maximum"].as_number().cloned(),
            items: (schema["type"] == "array").then(|| Box::new(Self::read(&schema["items"]))),
            fields: schema["properties"].as_object().map(|fields| fields.iter().map(field).collect()),
        }
    }

    pub fn is_in_range(&self, number: f64) -> bool {
        self.minimum.as_ref().and_then(Number::as_f64).is_none_or(|least| number >= least)
            && self.maximum.as_ref().and_then(Number::as_f64).is_none_or(|most| number <= most)
    }

    /// What a value must be, in words.
    pub fn expected(&self) -> String {
        if let Some(words) = &self.words {
            return format!("one of {}", words.join(", "));
        }
        match (self.kind.as_str(), &self.minimum, &self.maximum) {
            ("integer", Some(least), Some(most)) => format!("a whole number from {least} to {most}"),
            ("integer", Some(least), None) => format!("a whole number of {least} or more"),
            ("integer", ..) => "a whole number".into(),
            ("number", Some(least), None) => format!("a number of {least} or more"),
            ("boolean", ..) => "true or false".into(),
            (name @ ("array" | "object"), ..) => format!("an {name}"),
            (name, ..) => format!("a {name}"),
        }
    }
}
