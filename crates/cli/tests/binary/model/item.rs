//! One item of the model, by the sections Items and Claims of docs/reference.md.

use serde_json::{Value, json};

use super::expectation::holding;
use crate::support::text;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Item {
    pub report: Value,
    pub links: Value,
    pub trusted: bool,
    pub status: &'static str,
    pub holder: Option<Actor>,
    pub lease: Option<Lease>,
    pub given_up_by: Option<&'static str>,
    pub verified: Option<Verification>,
    pub was_reopened: bool,
    pub merged_into: Option<usize>,
    /// Its own reports, without those of its duplicates.
    pub reports: usize,
    pub shows_count: bool,
    pub is_asked_to_reopen: bool,
    pub seen_at: Time,
    pub changed_at: Time,
    pub trail: Vec<Value>,
    /// All that anybody has written on it, which a search goes through.
    pub words: String,
}

/// Counts steps.
pub type Time = usize;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Actor {
    pub name: &'static str,
    /// A stdio process that lives. Once it has gone, the name alone is the holder.
    pub process: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Lease {
    Running,
    Expired,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Verification {
    pub at: Time,
    pub by_person: bool,
}

/// Who writes, and when.
#[derive(Clone, Copy)]
pub struct Pen {
    pub actor: Actor,
    pub now: Time,
}

impl Pen {
    pub fn named(self, name: &'static str) -> Self {
        Self { actor: Actor { name, process: None }, ..self }
    }
}

impl Item {
    pub fn new(sent: &Value, trusted: bool, now: Time) -> Self {
        let mut report = json!({ "body": "", "severity": "p2", "source": "manual", "route": null });
        report.as_object_mut().unwrap().extend(sent.as_object().unwrap().clone());
        Self {
            words: format!("{} {}", text(&report["title"]), text(&report["body"])),
            shows_count: report.get("fingerprint").is_some(),
            report,
            links: json!({ "repo": null, "branch": null, "commit": null, "pr_url": null, "diff_summary": null }),
            trusted,
            status: "open",
            reports: 1,
            seen_at: now,
            changed_at: now,
            ..Self::default()
        }
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.status, "open" | "triaged")
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.status, "fixed" | "verified" | "wontfix")
    }

    pub fn awaits_a_person(&self) -> bool {
        !self.trusted || self.is_asked_to_reopen
    }

    pub fn is_held_by(&self, actor: Actor) -> bool {
        self.holder.is_some_and(|holder| holder == actor || holder == Actor { process: None, ..actor })
    }

    pub fn has_lapsed(&self) -> bool {
        self.lease == Some(Lease::Expired) && self.holder.is_some_and(|holder| holder.process.is_none())
    }

    /// The holder who keeps this actor from claiming or releasing it.
    pub fn rival_of(&self, actor: Actor) -> Option<Actor> {
        self.holder.filter(|_| !self.is_held_by(actor) && !self.has_lapsed())
    }

    /// Follows every write, even one that changes nothing.
    pub fn renew(&mut self, actor: Actor) {
        let kept = self.lease.filter(|_| !self.is_held_by(actor));
        self.lease =
            (self.status == "in_progress" && self.holder.is_some()).then(|| kept.unwrap_or(Lease::Running));
    }

    /// Follows every change. Its trail entry has to hold the parts.
    pub fn record(&mut self, pen: Pen, parts: &[&str]) {
        self.trail.push(json!({ "author": pen.actor.name, "body": holding(parts) }));
        self.words += &format!(" {}", parts.join(" "));
        (self.changed_at, self.given_up_by) = (pen.now, None);
        self.renew(pen.actor);
    }

    pub fn comment(&mut self, pen: Pen, body: &str) {
        let given_up_by = self.given_up_by.filter(|name| *name == pen.actor.name);
        self.record(pen, &[body]);
        self.given_up_by = given_up_by;
    }

    pub fn edit(&mut self, pen: Pen, fields: &Value) {
        let before = self.report.clone();
        let mut changes = fields.as_object().unwrap().clone();
        changes.retain(|name, value| before[name] != *value);
        if changes.is_empty() {
            return self.renew(pen.actor);
        }
        self.record(pen, &changes.keys().filter_map(|name| before[name].as_str()).collect::<Vec<_>>());
        self.report.as_object_mut().unwrap().extend(changes);
        self.words += &format!(" {} {}", text(&self.report["title"]), text(&self.report["body"]));
    }

    pub fn claim(&mut self, pen: Pen) {
        let is_own = self.is_held_by(pen.actor);
        self.holder = Some(pen.actor);
        if self.is_waiting() {
            self.status = "in_progress";
        }
        if is_own { self.renew(pen.actor) } else { self.record(pen, &["Claimed", pen.actor.name]) }
    }

    pub fn accept(&mut self, pen: Pen) {
        if std::mem::replace(&mut self.trusted, true) {
            self.renew(pen.actor);
        } else {
            self.record(pen, &["Accepted"]);
        }
    }

    pub fn move_to(&mut self, status: &'static str, verification: Verification) {
        let was_finished = self.is_finished();
        self.status = status;
        self.was_reopened |= was_finished && !self.is_finished();
        self.holder = self.holder.filter(|_| !self.is_waiting());
        let first = self.verified.unwrap_or(verification);
        let by_person = first.by_person || verification.by_person;
        self.verified = (status == "verified").then_some(Verification { by_person, ..first });
        self.is_asked_to_reopen &= status == "verified";
    }

    pub fn verified_by(&self) -> Option<&str> {
        self.verified.map(|verified| if verified.by_person { "person" } else { "claim" })
    }
}
