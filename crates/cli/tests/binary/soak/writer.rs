//! Sends random writes through one process, and enters each in the ledger.

use base64::{Engine, prelude::BASE64_STANDARD};
use rand::{Rng, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use super::ledger::{Fate, Kind, Ledger, Write};
use crate::support::*;

pub const FINGERPRINT: &str = "recurring";
pub const ROUTES: [&str; 3] = ["/", "/cart", "/account"];
pub const STATUSES: [&str; 5] = ["open", "triaged", "fixed", "verified", "wontfix"];
pub const SEVERITIES: [&str; 4] = ["p0", "p1", "p2", "p3"];

const BY_TOOL: &[Kind] = {
    use Kind::*;
    &[File, File, Repeat, Comment, Comment, Status, Status, Edit, Link, Claim, Claim, Next, Release, Release]
};
const BY_ROUTE_ALONE: &[Kind] =
    &[Kind::FileWithScreenshot, Kind::Attach, Kind::Attach, Kind::Attach, Kind::Detach];

pub enum Door<'a> {
    /// Its URL.
    Hub(&'a str),
    Stdio(&'a mut Agent),
}

pub struct Writer<'a> {
    door: Door<'a>,
    ledger: &'a Ledger,
    dice: StdRng,
    /// Each an item, and the name under which this writer claimed it.
    claims: Vec<(String, String)>,
    /// The paths by which they are removed.
    attachments: Vec<String>,
}

/// The answer to an acknowledged write, or else its fate.
type Sent = Result<Value, Fate>;

impl<'a> Writer<'a> {
    pub fn new(door: Door<'a>, ledger: &'a Ledger, seed: u64) -> Self {
        Self { door, ledger, dice: StdRng::seed_from_u64(seed), claims: Vec::new(), attachments: Vec::new() }
    }

    /// One write, through a process that nothing is done to, on a disk that has room.
    pub fn write_soundly(&mut self) {
        let fate = self.write();
        assert!(matches!(fate, Fate::Acknowledged | Fate::Refused), "{fate:?}");
        if self.dice.random_bool(0.2) {
            self.read();
        }
    }

    pub fn read(&mut self) {
        let id = self.ledger.item_in_play(0).unwrap_or_default();
        let search = json!({ "q": self.tag(), "limit": 3 });
        self.tool("list_feedback", search).unwrap();
        assert!(id.is_empty() || self.tool("get_feedback", json!({ "id": id })).unwrap()["id"] == id);
    }

    pub fn write(&mut self) -> Fate {
        let is_hub = matches!(self.door, Door::Hub(_));
        let item = self.ledger.item_in_play(self.dice.random_range(0..1_000));
        let kind = match self.pick(&[BY_TOOL, if is_hub { BY_ROUTE_ALONE } else { &[] }].concat()) {
            _ if item.is_none() => Kind::File,
            Kind::Release if self.claims.is_empty() => Kind::Claim,
            Kind::Detach if self.attachments.is_empty() => Kind::Attach,
            kind => kind,
        };
        let mut write =
            Write { mark: self.ledger.new_mark(), kind, fate: Fate::Acknowledged, keyed_report: None };
        let sent = match kind {
            Kind::File | Kind::FileWithScreenshot | Kind::Repeat => self.file(&mut write),
            _ => self.change(kind, &item.unwrap(), &write.mark),
        };
        write.fate = sent.err().unwrap_or(Fate::Acknowledged);
        self.ledger.enter(write.clone());
        write.fate
    }

    fn file(&mut self, write: &mut Write) -> Sent {
        let mut report = report(json!({
            "title": format!("{} soak {}", write.mark, self.tag()),
            "route": self.pick(&ROUTES),
            "console": vec!["[error] A line of captured context, as long as one tends to be in a report"; 30],
        }));
        match write.kind {
            Kind::Repeat => report["fingerprint"] = FINGERPRINT.into(),
            Kind::FileWithScreenshot => {
                let picture = BASE64_STANDARD.encode(content_of(&write.mark));
                report["screenshot"] = format!("data:image/png;base64,{picture}").into();
            }
            _ => {}
        }
        let filed = match self.door {
            Door::Stdio(_) => self.tool("submit_feedback", report),
            Door::Hub(_) if self.dice.random_bool(0.5) => {
                self.route("POST", "/ingest", &[], report.to_string())
            }
            Door::Hub(_) => {
                let body = write.keyed_report.insert(report.to_string());
                self.route("POST", "/ingest", &[("Idempotency-Key", &write.mark)], body)
            }
        }?;
        if write.kind != Kind::Repeat {
            self.ledger.add_item(text(&filed["id"]));
        }
        Ok(filed)
    }

    fn change(&mut self, kind: Kind, id: &str, mark: &str) -> Sent {
        match kind {
            Kind::Comment => {
                let fields = json!({ "author": mark, "body": self.tag() });
                self.either("add_comment", ("POST", &format!("/queue/{id}/comment")), id, fields)
            }
            Kind::Status => {
                let fields = json!({ "author": mark, "status": self.pick(&STATUSES) });
                self.either("update_status", ("POST", &format!("/queue/{id}/status")), id, fields)
            }
            Kind::Edit => {
                let fields = json!({ "author": mark, "body": mark, "severity": self.pick(&SEVERITIES) });
                self.either("update_feedback", ("PATCH", &format!("/feedback/{id}")), id, fields)
            }
            Kind::Link => self.tool("link_change", json!({ "id": id, "author": mark, "commit": mark })),
            Kind::Claim | Kind::Next => {
                let item = match kind {
                    Kind::Claim => self.tool("claim_feedback", json!({ "id": id, "agent": mark }))?,
                    _ => self.tool("next_feedback", json!({ "project": "shop", "agent": mark }))?["item"]
                        .take(),
                };
                self.claims.push((item["id"].as_str().ok_or(Fate::Refused)?.into(), mark.into()));
                Ok(item)
            }
            // It must go by the holder's name, so its mark is its note.
            Kind::Release => {
                let (id, name) = self.claims.pop().unwrap();
                self.tool("release_feedback", json!({ "id": id, "agent": name, "note": mark }))
            }
            Kind::Attach => {
                let path = format!("/feedback/{id}/attachments");
                let added =
                    self.route("POST", &format!("{path}?name={mark}&author={mark}"), &[], content_of(mark))?;
                self.attachments.push(format!("{path}/{}", text(&added["id"])));
                Ok(added)
            }
            Kind::Detach => {
                let path = self.attachments.pop().unwrap();
                self.route("DELETE", &format!("{path}?author={mark}"), &[], "")
            }
            Kind::File | Kind::FileWithScreenshot | Kind::Repeat => unreachable!(),
        }
    }

    fn either(&mut self, tool: &str, (method, path): (&str, &str), id: &str, mut fields: Value) -> Sent {
        if matches!(self.door, Door::Hub(_)) {
            return self.route(method, path, &[("Accept", "application/json")], fields.to_string());
        }
        fields["id"] = id.into();
        self.tool(tool, fields)
    }

    fn tool(&mut self, name: &str, arguments: Value) -> Sent {
        let mut result = if let Door::Stdio(agent) = &mut self.door {
            agent.result_unless_killed(name, arguments).ok_or(Fate::Unanswered)?
        } else {
            let params = json!({ "name": format!("loopback_{name}"), "arguments": arguments });
            let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
            self.route("POST", "/mcp", &[("Content-Type", "application/json")], call.to_string())?["result"]
                .take()
        };
        if result["isError"] == true {
            return Err(fate_of(text(&result["content"][0]["text"])));
        }
        assert!(result["structuredContent"].is_object(), "{result}");
        Ok(result["structuredContent"].take())
    }

    fn route(&self, method: &str, path: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Sent {
        let Door::Hub(url) = self.door else { unreachable!("only a hub has routes") };
        let reply =
            request(method, &format!("{url}{path}"), headers, body.as_ref()).map_err(|_| Fate::Unanswered)?;
        if reply.status >= 400 { Err(fate_of(&reply.text())) } else { Ok(reply.expect(reply.status)) }
    }

    /// A word to search for, which a few items share.
    fn tag(&mut self) -> String {
        format!("tag{:03}", self.dice.random_range(0..500))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.random_range(0..choices.len())]
    }
}

/// A file's bytes follow from its write's mark. They are up to about 60 KB, and start as a PNG does.
pub fn content_of(mark: &str) -> Vec<u8> {
    let number: usize = mark[1..].parse().unwrap();
    [b"\x89PNG\r\n\x1a\n", mark.repeat(1 + number * 7_919 % 10_000).as_bytes()].concat()
}

fn fate_of(refusal: &str) -> Fate {
    // On a loaded machine a write may give up waiting for the lock.
    let is_by_the_rules =
        ["held by", "nobody holds it", "is busy"].iter().any(|words| refusal.contains(words));
    if is_by_the_rules { Fate::Refused } else { Fate::Failed(refusal.into()) }
}
