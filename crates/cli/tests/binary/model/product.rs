//! Takes a step on the real thing: a hub, two stdio servers and the terminal commands, on one store.

use std::{
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::{
    expectation::{Answer, Refusal, label},
    steps::{Action, Door, Step, given},
};
use crate::support::*;

/// Keeps the times of two changes apart, so that their order is that of the steps. Several changes to an item in one
/// millisecond put its clock ahead by as many.
const PAUSE_AFTER_CHANGE: Duration = Duration::from_millis(5);

/// A hub takes 60 in a minute, and a new hub starts afresh.
const FOREIGN_REPORTS_PER_HUB: usize = 50;

pub struct Product {
    hub: Hub,
    agents: [Agent; 2],
    scratch: Scratch,
    ids: Vec<String>,
    undos: Vec<String>,
    foreign_reports: usize,
    expiries: usize,
    changed_at: Instant,
}

impl Product {
    pub fn start() -> Self {
        let scratch = Scratch::new();
        Self {
            hub: scratch.hub(),
            agents: [start_agent(&scratch), start_agent(&scratch)],
            scratch,
            ids: Vec::new(),
            undos: Vec::new(),
            foreign_reports: 0,
            expiries: 0,
            changed_at: Instant::now(),
        }
    }

    /// In the answer, each item's id is replaced by its label. `items` is how many there should be after the step.
    pub fn take(&mut self, step: &Step, items: usize) -> Answer {
        let is_change =
            !matches!(step.action, Action::Get { .. } | Action::List { .. } | Action::Stats { .. });
        if is_change {
            thread::sleep(PAUSE_AFTER_CHANGE.saturating_sub(self.changed_at.elapsed()));
        }
        let answer = match (&step.action, step.door) {
            (Action::Expire { item }, _) => Ok(self.expire(*item)),
            (Action::Restart {}, door) => Ok(self.restart(door)),
            (_, Door::Http) => self.by_route(step),
            (_, Door::Terminal) => self.by_command(step),
            (_, Door::Stdio(_) | Door::McpOverHttp) => self.by_tool(step),
        };
        if is_change {
            self.changed_at = Instant::now();
        }
        let answer = answer.map_err(|refusal| Refusal { words: self.labelled(&refusal.words), ..refusal })?;
        self.undos.extend(answer["undo"].as_str().map(str::to_owned));
        if self.ids.len() < items {
            assert!(!self.ids.iter().any(|id| answer["id"] == *id), "the model expects a new item: {answer}");
            self.ids.push(text(&answer["id"]).into());
        }
        Ok(serde_json::from_str(&self.labelled(&answer.to_string())).unwrap())
    }

    fn by_tool(&mut self, Step { door, name, action }: &Step) -> Answer {
        // The default is left out, to see that it is the default.
        let unless = |default: &str| Some(name).filter(|name| **name != default);
        let (tool, arguments) = match action {
            Action::File { report, .. } => ("submit_feedback", report.clone()),
            Action::Edit { fields, .. } => {
                ("update_feedback", with(fields, json!({ "author": unless("human") })))
            }
            Action::Claim { force, .. } => ("claim_feedback", json!({ "agent": name, "force": force })),
            Action::Next { project } => ("next_feedback", json!({ "agent": name, "project": project })),
            Action::Release { note, .. } => ("release_feedback", json!({ "agent": name, "note": note })),
            Action::Status { status: status @ ("verified" | "wontfix"), note: Some(note), .. } => {
                ("resolve_feedback", json!({ "resolution": status, "note": note, "agent": unless("agent") }))
            }
            Action::Status { status, note, .. } => {
                ("update_status", json!({ "status": status, "note": note, "author": unless("agent") }))
            }
            Action::Comment { body, .. } => ("add_comment", json!({ "author": name, "body": body })),
            Action::Link { links, .. } => ("link_change", with(links, json!({ "author": unless("agent") }))),
            Action::Get { .. } => ("get_feedback", json!({})),
            Action::List { filter, offset, limit, .. } => {
                ("list_feedback", with(filter, json!({ "offset": offset, "limit": limit })))
            }
            Action::Stats { project } => ("get_stats", json!({ "project": project })),
            _ => unreachable!("no tool does that"),
        };
        let arguments = with(&arguments, json!({ "id": action.item().map(|item| self.id(item)) }));
        let mut result = match door {
            Door::Stdio(process) => self.agents[*process].result(tool, arguments),
            _ => self.hub.tool(tool, arguments),
        };
        if result["isError"] == true {
            return Err(Refusal { status: None, words: text(&result["content"][0]["text"]).into() });
        }
        Ok(result["structuredContent"].take())
    }

    fn by_route(&mut self, Step { name, action, .. }: &Step) -> Answer {
        let id = action.item().map(|item| self.id(item).to_owned()).unwrap_or_default();
        let signed = |fields: &Value| with(fields, json!({ "author": (*name != "human").then_some(name) }));
        let mut headers = vec![("Accept", "application/json")];
        if let Action::File { key: Some(key), .. } | Action::Comment { key: Some(key), .. } = action {
            headers.push(("Idempotency-Key", key));
        }
        if let Action::File { is_foreign: true, .. } = action {
            headers.push(FOREIGN);
            self.foreign_reports += 1;
            if self.foreign_reports.is_multiple_of(FOREIGN_REPORTS_PER_HUB) {
                self.restart(Door::Http);
            }
        }
        let nothing = json!({});
        let (method, path, body) = match action {
            Action::File { report, .. } => ("POST", "/ingest".into(), report.clone()),
            Action::Edit { fields, .. } => ("PATCH", format!("/feedback/{id}"), signed(fields)),
            Action::Status { status, note, .. } => {
                ("POST", format!("/queue/{id}/status"), signed(&json!({ "status": status, "note": note })))
            }
            Action::Comment { body, .. } => {
                ("POST", format!("/queue/{id}/comment"), signed(&json!({ "body": body })))
            }
            Action::Accept { .. } => ("POST", format!("/feedback/{id}/accept"), signed(&nothing)),
            Action::Stop { .. } => ("POST", format!("/feedback/{id}/stop"), signed(&nothing)),
            Action::Merge { into, .. } => {
                ("POST", format!("/feedback/{id}/merge"), signed(&json!({ "into": self.id(*into) })))
            }
            Action::Bulk { items, fields } => {
                let ids: Vec<&str> = items.iter().map(|item| self.id(*item)).collect();
                ("POST", "/bulk".into(), signed(&with(fields, json!({ "ids": ids }))))
            }
            Action::Undo { number } => {
                ("POST", format!("/bulk/{}/undo?author={name}", self.undos[*number]), nothing)
            }
            Action::Get { .. } => ("GET", format!("/feedback/{id}"), nothing),
            Action::List { filter, offset, limit, as_pins } => {
                let window = json!({ "offset": offset, "limit": limit, "view": as_pins.then_some("pins") });
                ("GET", format!("/feedback?{}", query(&with(filter, window))), nothing)
            }
            Action::Stats { project } => {
                ("GET", format!("/stats?{}", query(&json!({ "project": project }))), nothing)
            }
            _ => unreachable!("no route does that"),
        };
        let reply = self.hub.send(method, &path, &headers, body.to_string());
        match (action, reply.status) {
            (_, status @ 400..) => Err(Refusal { status: Some(status), words: reply.error(status) }),
            (Action::File { .. }, _) => Ok(
                json!({ "id": reply.expect(201)["id"], "is_retry": reply.header("idempotent-replayed") == "true" }),
            ),
            _ => Ok(unwrapped(reply.expect(200))),
        }
    }

    fn by_command(&self, Step { name, action, .. }: &Step) -> Answer {
        let id = action.item().map_or("", |item| self.id(item));
        let (words, flags) = match action {
            Action::File { report, .. } => (vec!["add"], report.clone()),
            Action::Status { status, note, .. } => {
                (vec!["status", id, status], json!({ "note": note, "author": name }))
            }
            Action::Comment { body, .. } => (vec!["comment", id, body], json!({ "author": name })),
            Action::Accept { .. } => (vec!["accept", id], json!({})),
            Action::Merge { into, .. } => (vec!["merge", id, self.id(*into)], json!({ "author": name })),
            Action::Get { .. } => (vec!["show", id], json!({})),
            Action::List { filter, offset, limit, .. } => {
                let flags = json!({ "offset": offset, "limit": limit, "search": filter["q"], "q": null });
                (vec!["list"], with(filter, flags))
            }
            _ => unreachable!("no command does that"),
        };
        let flags = pairs(&flags).into_iter().map(|(name, value)| format!("--{name}={value}"));
        let ran = Ran::from(self.scratch.command().args(words).args(flags).arg("--json").output().unwrap());
        if !ran.ok {
            return Err(Refusal { status: None, words: ran.stderr });
        }
        Ok(unwrapped(serde_json::from_str(&ran.stdout).unwrap()))
    }

    /// Each lease ends later than the one before, as if their time had passed.
    fn expire(&mut self, item: usize) -> Value {
        self.expiries += 1;
        let (second, milli) = (self.expiries / 1_000 % 60, self.expiries % 1_000);
        self.scratch.execute(&format!(
            "UPDATE feedback SET lease_expires_at = '2000-01-01T00:00:{second:02}.{milli:03}Z'
             WHERE id = '{}' AND lease_expires_at IS NOT NULL",
            self.id(item)
        ));
        Value::Null
    }

    fn restart(&mut self, door: Door) -> Value {
        let Door::Stdio(process) = door else {
            self.hub = self.scratch.hub();
            return Value::Null;
        };
        if self.scratch.url().is_none() {
            self.agents[process] = start_agent(&self.scratch);
            return Value::Null;
        }
        // PostgreSQL learns of a death a moment later. Any call of `next` has a process take its lock.
        let locks = "SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory'
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
        self.agents[process].call("next_feedback", json!({ "project": "none", "agent": "none" }));
        let before = self.scratch.number(locks);
        self.agents[process] = start_agent(&self.scratch);
        eventually("the killed process's lock is dropped", || {
            (self.scratch.number(locks) < before).then_some(())
        });
        Value::Null
    }

    fn id(&self, item: usize) -> &str {
        self.ids.get(item).map_or("fb_none", String::as_str)
    }

    fn labelled(&self, text: &str) -> String {
        let ids = self.ids.iter().enumerate().filter(|(_, id)| text.contains(*id));
        ids.fold(text.to_owned(), |text, (item, id)| text.replace(id, &label(item)))
    }
}

/// With leases so long that it renews none by itself, however long the run.
fn start_agent(scratch: &Scratch) -> Agent {
    Agent::start(scratch.command().env("LOOPBACK_LEASE_SECONDS", "1000000"))
}

fn unwrapped(mut answer: Value) -> Value {
    if answer["item"].is_object() { answer["item"].take() } else { answer }
}

fn with(fields: &Value, more: Value) -> Value {
    let mut all = fields.clone();
    all.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    given(all)
}

fn pairs(fields: &Value) -> Vec<(&String, String)> {
    let fields = fields.as_object().unwrap().iter().filter(|(_, value)| !value.is_null());
    fields
        .map(|(name, value)| (name, value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
        .collect()
}

fn query(fields: &Value) -> String {
    url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs(fields)).finish()
}
