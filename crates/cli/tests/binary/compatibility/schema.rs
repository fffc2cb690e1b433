//! Whether a program that was written for one JSON Schema works with another.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Direction {
    /// The program sends it, so all that was taken must be taken.
    Input,
    /// The program reads it, so all that it could count on must be there.
    Output,
}

/// The keywords that say nothing of a value, and those that are compared one by one. Any other must stay the same.
const KNOWN: &str = "description title examples deprecated $schema $defs type enum const properties required items \
    additionalProperties maximum maxLength maxItems minimum minLength minItems default x-trim x-scalar";

pub struct Comparison<'a> {
    /// The old document and the new one, in which references are looked up.
    documents: [&'a Value; 2],
    /// The references that are being followed, so that a type which holds itself comes to an end.
    entered: Vec<[Value; 2]>,
    pub breaks: Vec<String>,
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Value, new: &'a Value) -> Self {
        Self { documents: [old, new], entered: Vec::new(), breaks: Vec::new() }
    }

    pub fn note(&mut self, is_broken: bool, place: &str, what: &str) {
        self.breaks.extend(is_broken.then(|| format!("{place} {what}")));
    }

    pub fn compare(&mut self, place: &str, direction: Direction, old: &Value, new: &Value) {
        let references = [old["$ref"].clone(), new["$ref"].clone()];
        if references[0].is_string() && self.entered.contains(&references) {
            return;
        }
        self.entered.push(references);
        let (olds, news) = (variants(self.documents[0], old), variants(self.documents[1], new));
        let [old_types, new_types] =
            [&olds, &news].map(|all| all.iter().flat_map(types).collect::<BTreeSet<_>>());
        let (narrower, wider) = match direction {
            Direction::Input => (&old_types, &new_types),
            Direction::Output => (&new_types, &old_types),
        };
        self.note(!narrower.is_subset(wider), place, "has changed its type");
        for old in &olds {
            let attempts: Vec<Vec<String>> = (news.iter())
                .map(|new| {
                    let mut attempt = Self { entered: self.entered.clone(), breaks: Vec::new(), ..*self };
                    attempt.compare_variant(place, direction, old, new);
                    attempt.breaks
                })
                .collect();
            self.breaks.extend(attempts.into_iter().min_by_key(Vec::len).unwrap_or_default());
        }
        self.entered.pop();
    }

    fn compare_variant(&mut self, place: &str, direction: Direction, old: &Value, new: &Value) {
        self.note(types(old).is_disjoint(&types(new)), place, "has lost a form");
        for value in values(old).into_iter().flatten() {
            self.note(
                values(new).is_some_and(|kept| !kept.contains(&value)),
                place,
                &format!("has lost {value}"),
            );
        }
        for (name, field) in fields(&old["properties"]) {
            let (place, kept) = (format!("{place}.{name}"), new["properties"].get(name));
            self.note(kept.is_none(), &place, "is gone");
            kept.inspect(|kept| self.compare(&place, direction, field, kept));
        }
        for keyword in ["items", "additionalProperties"] {
            if old[keyword].is_object() || (new[keyword].is_object() && old[keyword] != false) {
                self.compare(&format!("{place}[]"), direction, &old[keyword], &new[keyword]);
            }
        }
        let (demanding, other, what) = match direction {
            Direction::Input => (new, old, "has become required"),
            Direction::Output => (old, new, "may now be missing"),
        };
        for name in list(&demanding["required"]) {
            let place = format!("{place}.{}", name.as_str().unwrap());
            self.note(!list(&other["required"]).contains(name), &place, what);
        }
        if direction == Direction::Input {
            self.compare_limits(place, old, new);
        }
    }

    fn compare_limits(&mut self, place: &str, old: &Value, new: &Value) {
        let bounds = [
            ("maximum", 1.0),
            ("maxLength", 1.0),
            ("maxItems", 1.0),
            ("minimum", -1.0),
            ("minLength", -1.0),
            ("minItems", -1.0),
        ];
        for (keyword, sign) in bounds {
            let room = |schema: &Value| schema[keyword].as_f64().map_or(f64::INFINITY, |bound| bound * sign);
            self.note(room(new) < room(old), place, &format!("has a tighter {keyword}"));
        }
        self.note(values(old).is_none() && values(new).is_some(), place, "now takes only some values");
        let is_closed = |schema: &Value| schema["additionalProperties"] == false;
        self.note(is_closed(new) && !is_closed(old), place, "now refuses unknown fields");
        for keyword in ["default", "x-trim", "x-scalar"] {
            self.note(
                !old[keyword].is_null() && old[keyword] != new[keyword],
                place,
                &format!("has another {keyword}"),
            );
        }
        for (keyword, value) in
            fields(new).filter(|(keyword, _)| !KNOWN.split(' ').any(|known| known == *keyword))
        {
            self.note(old[keyword] != *value, place, &format!("has another {keyword}"));
        }
    }
}

/// The plain schemas that this one allows, with references followed and unions spread out.
fn variants(document: &Value, schema: &Value) -> Vec<Value> {
    let mut own: Map<String, Value> = schema.as_object().cloned().unwrap_or_default();
    let inner = match (own.remove("$ref"), own.remove("anyOf").or_else(|| own.remove("oneOf"))) {
        (Some(reference), _) => vec![document.pointer(&reference.as_str().unwrap()[1..]).unwrap().clone()],
        (None, Some(union)) => list(&union).to_vec(),
        (None, None) => return vec![own.into()],
    };
    let with_own = |mut variant: Value| {
        variant.as_object_mut().unwrap().extend(own.clone());
        variant
    };
    inner.iter().flat_map(|inner| variants(document, inner)).map(with_own).collect()
}

fn types(schema: &Value) -> BTreeSet<String> {
    let named = match &schema["type"] {
        Value::Null => json!(["null", "boolean", "number", "string", "array", "object"]),
        Value::String(one) => json!([one]),
        several => several.clone(),
    };
    let mut types: BTreeSet<String> = serde_json::from_value(named).unwrap();
    types.extend(types.contains("number").then(|| "integer".into()));
    types
}

fn values(schema: &Value) -> Option<Vec<Value>> {
    schema["enum"].as_array().cloned().or_else(|| Some(vec![schema.get("const")?.clone()]))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

#[test]
fn each_change_of_a_schema_is_judged_for_each_direction() {
    let cases = r##"
        {"type":"string"} | {"type":"string","description":"Words"} | |
        {"type":"string"} | {"type":"integer"} | changed its type | changed its type
        {"type":"integer"} | {"type":"number"} | | changed its type
        {"type":"number"} | {"type":"integer"} | changed its type |
        {"type":"string"} | {"type":["string","null"]} | | changed its type
        {"enum":["a"]} | {"enum":["b","a"]} | |
        {"enum":["a","b"]} | {"const":"a"} | lost "b" | lost "b"
        {"type":"string"} | {"type":"string","enum":["a"]} | only some values |
        {"maxLength":5,"minimum":1} | {"maxLength":6,"minimum":0} | |
        {"maxLength":5} | {"maxLength":4} | tighter maxLength |
        {} | {"maxItems":4} | tighter maxItems |
        {"minimum":-1} | {"minimum":0} | tighter minimum |
        {"default":1} | {"default":2} | another default |
        {"x-trim":true} | {} | another x-trim |
        {} | {"pattern":"a"} | another pattern |
        {} | {"additionalProperties":false} | unknown fields |
        {"properties":{"a":{}}} | {"properties":{"a":{},"b":{}}} | |
        {"properties":{"a":{}}} | {"properties":{"b":{}}} | x.a is gone | x.a is gone
        {} | {"required":["a"]} | x.a has become required |
        {"required":["a"]} | {} | | x.a may now be missing
        {"items":{"properties":{"a":{}}}} | {"items":{}} | x[].a is gone | x[].a is gone
        {"additionalProperties":{"enum":[1]}} | {"additionalProperties":{"enum":[2]}} | lost 1 | lost 1
        {"oneOf":[{"const":1},{"const":2}]} | {"anyOf":[{"const":3},{"enum":[2,1]}]} | |
        {"oneOf":[{"const":1},{"const":2}]} | {"oneOf":[{"const":1}]} | lost 2 | lost 2
        {"$ref":"#/$defs/A","$defs":{"A":{"const":1}}} | {"$ref":"#/$defs/B","$defs":{"B":{"const":1}}} | |
        {"$ref":"#/$defs/A","$defs":{"A":{"const":1}}} | {"$ref":"#/$defs/A","$defs":{"A":{"const":2}}} | lost 1 | lost 1
        {"items":{"$ref":"#"}} | {"items":{"$ref":"#"}} | |"##;
    for case in cases.trim().lines() {
        let [old, new, as_input, as_output] = case.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let [old, new] = [old, new].map(|schema| serde_json::from_str::<Value>(schema).unwrap());
        for (direction, expected) in [(Direction::Input, as_input), (Direction::Output, as_output)] {
            let mut comparison = Comparison::new(&old, &new);
            comparison.compare("x", direction, &old, &new);
            let found = comparison.breaks.join("\n");
            assert!(
                found.contains(expected) && found.is_empty() == expected.is_empty(),
                "{case} {direction:?}: {found}"
            );
        }
    }
}
