//! `/openapi.json`, made from the route table and the Rust types. The web code's types are made from it in turn.

use loopback_core::{VERSION, schema};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::{guard::Access, problem::Problem, routes};

type MakeSchema = fn(&mut SchemaGenerator) -> Schema;

/// What one method of a route takes and gives. Schemas are made only when the document is asked for.
#[derive(Default)]
pub struct Operation {
    summary: &'static str,
    headers: Vec<(&'static str, &'static str)>,
    queries: Vec<fn() -> Map<String, Value>>,
    body: Option<(&'static str, Option<MakeSchema>)>,
    answers: Vec<(u16, Option<&'static str>, Option<MakeSchema>)>,
}

impl Operation {
    pub fn new(summary: &'static str) -> Self {
        Self { summary, ..Self::default() }
    }

    pub fn header(mut self, name: &'static str, description: &'static str) -> Self {
        self.headers.push((name, description));
        self
    }

    pub fn query<T: JsonSchema + 'static>(mut self) -> Self {
        self.queries.push(|| schema::of_tool(schema::of_input::<T>()));
        self
    }

    pub fn body<T: JsonSchema>(self) -> Self {
        Self { body: Some(("application/json", Some(SchemaGenerator::subschema_for::<T>))), ..self }
    }

    pub fn file(self) -> Self {
        Self { body: Some(("*/*", None)), ..self }
    }

    pub fn json<T: JsonSchema>(mut self, status: u16) -> Self {
        self.answers.push((status, Some("application/json"), Some(SchemaGenerator::subschema_for::<T>)));
        self
    }

    pub fn content(mut self, status: u16, media_type: &'static str) -> Self {
        self.answers.push((status, Some(media_type), None));
        self
    }

    pub fn empty(mut self, status: u16) -> Self {
        self.answers.push((status, None, None));
        self
    }

    fn parameters(&self, path: &str) -> Vec<Value> {
        let text = json!({ "type": "string" });
        let in_path = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let mut all: Vec<Value> = in_path
            .map(|name| json!({ "name": name, "in": "path", "required": true, "schema": text }))
            .collect();
        let queries: Vec<_> = self.queries.iter().map(|make| make()).collect();
        let fields = queries.iter().filter_map(|query| query.get("properties")?.as_object()).flatten();
        all.extend(fields.map(|(name, schema)| json!({ "name": name, "in": "query", "schema": schema })));
        all.extend(self.headers.iter().map(
            |(name, about)| json!({ "name": name, "in": "header", "description": about, "schema": text }),
        ));
        all
    }

    fn responses(&self, outputs: &mut SchemaGenerator) -> Value {
        let mut responses = json!({});
        for (status, media_type, make) in &self.answers {
            let response = &mut responses[status.to_string()];
            response["description"] = axum::http::StatusCode::from_u16(*status)
                .ok()
                .and_then(|status| status.canonical_reason())
                .into();
            if let Some(media_type) = media_type {
                let slot = &mut response["content"][media_type]["schema"];
                let schema = make.map_or(json!({}), |make| make(outputs).into());
                *slot = if slot.is_null() { schema } else { json!({ "anyOf": [slot, schema] }) };
            }
        }
        let problem = outputs.subschema_for::<Problem>();
        responses["default"] =
            json!({ "description": "An error", "content": { "application/json": { "schema": problem } } });
        responses
    }
}

pub fn document() -> Value {
    let settings =
        schema::settings().with(|settings| settings.definitions_path = "/components/schemas".into());
    let (mut inputs, mut outputs) =
        (settings.clone().into_generator(), settings.for_serialize().into_generator());
    let mut paths = json!({});
    for route in routes::table() {
        for (method, operation) in &route.operations {
            let mut described = json!({
                "summary": operation.summary,
                "description": who_may_call(route.access),
                "x-role": route.access.role(method),
                "parameters": operation.parameters(route.path),
                "responses": operation.responses(&mut outputs),
            });
            if let Some((media_type, make)) = operation.body {
                described["requestBody"]["content"][media_type]["schema"] =
                    make.map_or(json!({}), |make| make(&mut inputs).into());
            }
            paths[route.path][method.as_str().to_lowercase()] = described;
        }
    }
    let mut schemas = inputs.take_definitions(true);
    schemas.extend(outputs.take_definitions(true));
    schemas.sort_keys();
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Loopback hub", "version": VERSION, "license": { "name": "MIT", "identifier": "MIT" } },
        "security": [{}, { "token": [] }],
        "paths": paths,
        "components": { "securitySchemes": { "token": { "type": "http", "scheme": "bearer" } }, "schemas": schemas },
    })
}

fn who_may_call(access: Access) -> &'static str {
    match access {
        Access::Open => "Open to any origin, with no token.",
        Access::Intake => {
            "Open to any origin, with no token. Untrusted reports are rate-limited and await acceptance."
        }
        Access::OwnPins => "Open to any origin, with no token, for the bearer of the items' secrets.",
        Access::PinList => {
            "Pins are open to any origin, with no token unless the hub is public. Everything else here is trusted."
        }
        Access::Envelopes => {
            "Open to any origin, with no token, which may come as the DSN's key. Rate-limited."
        }
        Access::Webhook => "For no other origin, with no token, but signed. What it files awaits acceptance.",
        Access::PinUpdates => {
            "One project is open to any origin, with no token unless the hub is public. All projects at once are trusted."
        }
        Access::Reporter => "Open to any origin, with no token, for the bearer of the item's secret.",
        Access::Probe => "For the hub's own origin or none, with no token.",
        Access::Trusted(_) => "Trusted: for the hub's own origin or none, with a token if the hub needs one.",
    }
}
