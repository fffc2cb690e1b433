//! What every route and every tool needs and reaches, written apart from the hub's own table.

use self::{
    Door::{Files, Pins, Probe, Reporter, Signed, Trusted, Visitors},
    Reach::{Everything, Narrowed, Nothing, One, Project},
};
use super::super::*;

/// The other project's name, which is also in all of its texts.
pub const HIDDEN: &str = "zebra";

/// Stands for every path that no route has.
pub const NO_ROUTE: &str = "/no-such-route";

/// Who gets as far as a route's handler.
#[derive(Clone, Copy, PartialEq)]
pub enum Door {
    /// Anybody, even a replay or the bearer of a revoked token.
    Files,
    /// Any origin, with no token.
    Visitors,
    /// Any origin, with the item's secret.
    Reporter,
    /// Any origin, with a token for all but one project's pins on a hub that is not public.
    Pins,
    /// No other origin, with no token.
    Probe,
    /// No other origin, with a signature.
    Signed,
    /// No other origin, with a token if the hub needs one.
    Trusted,
}

/// What a call is about, and so what a token of another project gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// No project's data.
    Nothing,
    /// An answer without the other project.
    Narrowed,
    /// One item, question or undo, which does not exist for it.
    One,
    /// A project that it names, and is refused.
    Project,
    /// The whole store, which no limited token may change.
    Everything,
}

/// One of everything, in a project.
pub struct Things {
    project: &'static str,
    item: String,
    pub secret: String,
    attachment: String,
    message: String,
    undo: String,
    ask: String,
    file: String,
    reply: String,
    twin: String,
}

impl Things {
    pub fn new(owner: &Member, project: &'static str) -> Self {
        let words = format!("Words of {project}");
        let id = |value: &Value| text(&value["id"]).to_owned();
        let filed = owner.post("/ingest", report(json!({ "project": project, "title": words }))).expect(201);
        let (item, secret) = (id(&filed), text(&filed["secret"]).to_owned());
        let attachment = id(&owner.post(&format!("/feedback/{item}/attachments"), json!(words)).expect(201));
        let note = json!({ "kind": "note", "body": words }).to_string();
        let told = owner.hub.send(
            "POST",
            &format!("/reporter/{item}/messages"),
            &[("Loopback-Secret", &secret)],
            note,
        );
        let message = told.expect(200)["conversation"]["messages"][0]["id"].to_string();
        owner.tool("loopback_claim_feedback", json!({ "id": item, "agent": "codex" }));
        let undo = text(&owner.post("/bulk", json!({ "ids": [item], "severity": "p0" })).expect(200)["undo"])
            .to_owned();
        let ask = id(&owner
            .post("/api/asks", json!({ "kind": "multiline", "title": words, "project": project }))
            .expect(201));
        let file =
            id(&owner.post(&format!("/api/asks/{ask}/files?name=a.txt"), json!(words)).expect(201)["file"]);
        let queued = owner.post("/api/checkpoint/replies", json!({ "body": HIDDEN })).expect(200);
        let reply = id(queued["replies"].as_array().unwrap().last().unwrap());
        owner.get(&format!("/feedback?view=pins&project={project}")).expect(200);
        let twin = id(&owner.post("/ingest", report(json!({ "project": project }))).expect(201));
        Self { project, item, secret, attachment, message, undo, ask, file, reply, twin }
    }

    pub fn state(&self, owner: &Member) -> [Value; 4] {
        let paths = [
            &format!("/feedback/{}", self.item),
            &format!("/api/asks/{}", self.ask),
            &format!("/stats?project={}", self.project),
            "/api/checkpoint",
        ];
        paths.map(|path| owner.get(path).expect(200))
    }

    pub fn url(&self, path: &str) -> String {
        let id = match path.split('/').nth(2) {
            Some("asks") => &self.ask,
            Some("checkpoint") => &self.reply,
            _ => &self.item,
        };
        let file = if path.starts_with("/r/") { "registry.json" } else { &self.file };
        let parts = [
            ("{id}", id.as_str()),
            ("{attachment}", &self.attachment),
            ("{message}", &self.message),
            ("{token}", &self.undo),
            ("{file}", file),
            ("{project}", self.project),
            ("{number}", "1"),
            ("{join}", "none"),
            ("{picture}", "after"),
            ("{name}", "design.css"),
        ];
        parts.iter().fold(path.to_owned(), |url, (name, value)| url.replace(name, value)) + "?kind=files"
    }

    /// Who gets in, the least role, the reach and a sound body.
    pub fn route(&self, method: &str, path: &str) -> (Door, &'static str, Reach, Value) {
        let (none, project) = (json!({}), self.project);
        match (method, path) {
            (
                "GET",
                "/widget.js"
                | "/widget.full.js"
                | "/widget.ui.js"
                | "/widget.source.js"
                | "/widget.screenshot.js",
            )
            | ("GET", "/design.css" | "/r/{file}") => (Files, "read", Nothing, none),
            ("GET", "/health" | "/ready") => (Probe, "read", Nothing, none),
            ("GET", "/feedback" | "/live") => (Pins, "read", Narrowed, none),
            ("POST", "/own-pins") => (
                Visitors,
                "read",
                Narrowed,
                json!({ "project": project, "secrets": { &self.item: self.secret } }),
            ),
            ("POST", "/ingest") => (Visitors, "write", Project, report(json!({ "project": project }))),
            (
                "POST",
                "/sentry/{project}" | "/sentry/{project}/stream" | "/sentry/{project}/api/{number}/envelope/",
            ) => (Visitors, "write", Project, none),
            ("POST", "/webhooks/sentry/{project}" | "/webhooks/posthog/{project}") => {
                (Signed, "write", Nothing, none)
            }
            ("GET", "/reporter/{id}" | "/reporter/{id}/pictures/{picture}") => (Reporter, "read", One, none),
            ("POST", "/reporter/{id}/messages") => {
                (Reporter, "write", One, json!({ "kind": "note", "body": "Hello" }))
            }
            ("POST", "/reporter/{id}/attachments") => (Reporter, "write", One, none),
            _ => {
                let (role, reach, body) = self.trusted_route(method, path);
                (Trusted, role, reach, body)
            }
        }
    }

    fn trusted_route(&self, method: &str, path: &str) -> (&'static str, Reach, Value) {
        let (none, project) = (json!({}), self.project);
        match (method, path) {
            (
                "GET",
                "/" | "/queue" | "/inbox" | "/inbox/{id}" | "/assets/{name}" | "/openapi.json" | NO_ROUTE,
            )
            | ("GET" | "DELETE", "/access") => ("read", Nothing, none),
            ("GET", "/stats" | "/insights" | "/status" | "/metrics" | "/held-messages")
            | ("GET", "/api/asks" | "/api/checkpoint" | "/api/asks/live") => ("read", Narrowed, none),
            ("POST", "/mcp") => {
                ("read", Nothing, json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/list" }))
            }
            (
                "GET",
                "/feedback/{id}" | "/feedback/{id}/markdown" | "/queue/{id}" | "/blob/{id}/{attachment}",
            )
            | ("GET", "/api/asks/{id}" | "/api/asks/{id}/files/{file}") => ("read", One, none),
            ("POST", "/feedback/{id}/merge") => ("write", One, json!({ "into": self.twin })),
            ("GET", "/feedback/{id}/held-exceptions") => ("read", One, none),
            ("PUT" | "DELETE", "/feedback/{id}/exceptions/{join}") => ("admin", One, none),
            ("POST", "/api/asks") => {
                ("write", Project, json!({ "kind": "info", "title": "Hello", "project": project }))
            }
            ("POST", "/bulk") => ("write", Narrowed, json!({ "ids": [self.item], "status": "wontfix" })),
            ("PATCH", "/feedback/{id}") => ("write", One, json!({ "project": "shop" })),
            ("POST", "/queue/{id}/comment") => ("write", One, json!({ "body": "Hello" })),
            ("POST", "/queue/{id}/status") => ("write", One, json!({ "status": "fixed" })),
            ("POST", "/bulk/{token}/undo" | "/feedback/{id}/stop")
            | ("POST", "/feedback/{id}/attachments")
            | ("DELETE", "/feedback/{id}/attachments/{attachment}")
            | ("GET", "/api/asks/{id}/result") => ("write", One, none),
            ("POST", "/api/asks/{id}/answer") => ("admin", One, json!({ "action": "cancel" })),
            ("POST", "/feedback/{id}/accept" | "/api/asks/{id}/files")
            | ("DELETE", "/feedback/{id}/messages/{message}" | "/api/asks/{id}/files/{file}")
            | ("PUT", "/api/asks/{id}/draft")
            | ("GET", "/api/asks/{id}/completions") => ("admin", One, none),
            ("PUT", "/api/checkpoint") => ("admin", Everything, json!({ "enabled": false })),
            ("POST", "/api/checkpoint/replies") => ("admin", Everything, json!({ "body": "Go on" })),
            ("DELETE", "/api/checkpoint/replies/{id}") => ("admin", Everything, none),
            _ => panic!("say here what {method} {path} needs and reaches"),
        }
    }

    pub fn tool(&self, name: &str) -> (&'static str, Reach, Value) {
        let with_id = |mut arguments: Value| {
            arguments["id"] = self.item.clone().into();
            ("write", One, arguments)
        };
        match name.trim_start_matches("loopback_") {
            "get_human_loop_prompt" => ("read", Nothing, json!({})),
            "list_feedback" | "get_stats" => ("read", Narrowed, json!({})),
            "get_feedback" => ("read", One, json!({ "id": self.item })),
            "health_check" => ("write", Nothing, json!({})),
            "next_feedback" => ("write", Project, json!({ "project": self.project, "agent": "codex" })),
            "submit_feedback" => ("write", Project, report(json!({ "project": self.project }))),
            "claim_feedback" | "release_feedback" | "verify_feedback" => with_id(json!({ "agent": "codex" })),
            "ask_reporter" => with_id(json!({ "question": "Which?" })),
            "add_comment" => with_id(json!({ "author": "codex", "body": "Hello" })),
            "link_change" => with_id(json!({ "commit": "abc" })),
            "update_status" => with_id(json!({ "status": "fixed" })),
            "resolve_feedback" => with_id(json!({ "resolution": "wontfix" })),
            "update_feedback" => with_id(json!({ "project": "shop" })),
            "wait_for_answer" => ("write", One, json!({ "ticket": self.ask })),
            "get_user_input"
            | "get_user_choice"
            | "get_multiline_input"
            | "show_confirmation_dialog"
            | "show_info_message"
            | "interactive_feedback" => {
                let question = json!({ "title": "Well?", "prompt": "Well?", "message": "Well?", "summary": "Done", "choices": ["a"] });
                ("write", Narrowed, question)
            }
            _ => panic!("say here what the tool {name} needs and reaches"),
        }
    }

    #[track_caller]
    pub fn assert_hidden_in(&self, answer: &str, call: &str) {
        for part in [HIDDEN, &self.attachment, &self.ask, &self.secret] {
            assert!(!answer.contains(part), "{call} tells {part}: {answer}");
        }
    }
}
