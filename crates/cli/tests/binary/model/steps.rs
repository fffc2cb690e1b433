//! What can be done to the queue, and the seeded choice of what to do next. An item is its number, in order of filing.

use rand::{Rng, SeedableRng, rngs::StdRng};
use serde::Serialize;
use serde_json::{Value, json};

use super::queue::Queue;

/// An item that was never filed.
pub const MISSING: usize = 999_999;

/// Few of each, so that steps collide.
const NAMES: &[&str] = &["codex", "codex", "gemini", "human", "agent"];
const PROJECTS: &[&str] = &["shop", "shop", "shop", "blog"];
const ROUTES: &[&str] = &["/", "/cart"];
const TYPES: &[&str] = &["ui", "backend"];
const SEVERITIES: &[&str] = &["p0", "p2", "p2", "p3"];
const SOURCES: &[&str] = &["manual", "widget"];
const STATUSES: &[&str] =
    &["open", "open", "triaged", "in_progress", "fixed", "verified", "verified", "wontfix"];
const FINGERPRINTS: &[&str] = &["one", "two", "three"];
const KEYS: &[&str] = &["first", "second"];

/// None of them starts a word that Loopback puts on a trail, or a part of an id.
const WORDS: &[&str] = &[
    "payment",
    "paypal",
    "pay",
    "Café",
    "wombat",
    "zebra",
    "quartz",
    "Yoghurt",
    "jigsaw",
    "kiwi",
    "lantern",
    "velvet",
    "x41",
    "x410",
    "购物车",
    "价格",
];
const PARTS_OF_WORDS: &[&str] = &["PAYM", "cafe", "wom", "ze", "yog", "antern", "物车", "absent"];

#[derive(Debug, Clone)]
pub struct Step {
    pub door: Door,
    pub name: &'static str,
    pub action: Action,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Door {
    /// One of two processes.
    Stdio(usize),
    McpOverHttp,
    Http,
    Terminal,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Action {
    File {
        report: Value,
        is_foreign: bool,
        key: Option<&'static str>,
    },
    Edit {
        item: usize,
        fields: Value,
    },
    Claim {
        item: usize,
        force: bool,
    },
    Next {
        project: &'static str,
    },
    Release {
        item: usize,
        note: Option<String>,
    },
    Status {
        item: usize,
        status: &'static str,
        note: Option<String>,
    },
    Comment {
        item: usize,
        body: String,
        key: Option<&'static str>,
    },
    Link {
        item: usize,
        links: Value,
    },
    Accept {
        item: usize,
    },
    Stop {
        item: usize,
    },
    Merge {
        item: usize,
        into: usize,
    },
    Bulk {
        items: Vec<usize>,
        fields: Value,
    },
    /// Of the bulk changes that changed something.
    Undo {
        number: usize,
    },
    Get {
        item: usize,
    },
    List {
        filter: Value,
        offset: usize,
        limit: usize,
        as_pins: bool,
    },
    Stats {
        project: Option<&'static str>,
    },
    /// The item's lease runs out.
    Expire {
        item: usize,
    },
    /// The door's process is killed, and another takes its place.
    Restart {},
}

impl Action {
    pub fn verb(&self) -> String {
        json!(self).as_object().unwrap().keys().next().unwrap().clone()
    }

    pub fn item(&self) -> Option<usize> {
        json!(self)[self.verb()]["item"].as_u64().map(|item| item as usize)
    }
}

pub struct Dice(StdRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(StdRng::seed_from_u64(seed))
    }

    pub fn step(&mut self, queue: &Queue) -> Step {
        let tool = self.pick(&[Door::Stdio(0), Door::Stdio(1), Door::McpOverHttp]);
        let any = self.pick(&[tool, tool, tool, Door::Http, Door::Http, Door::Terminal]);
        let human_door = self.pick(&[Door::Http, Door::Http, Door::Terminal]);
        let (item, name) = (self.item(queue), self.pick(NAMES));
        let held = self.item_where(queue, |item| queue.items[item].holder.is_some());
        // Input that is both faulty and about no item could be refused for either.
        let is_faulty = item != MISSING && self.chance(0.05);
        let (door, action) = match self.0.random_range(0..if queue.items.len() < 3 { 14 } else { 100 }) {
            0..9 => (any, self.filing(any, is_faulty)),
            9..14 => (Door::Http, self.filing(Door::Http, false)),
            14..17 if !queue.keyed_filings.is_empty() => {
                let earlier = self.recent(queue.keyed_filings.len(), 4);
                (Door::Http, queue.keyed_filings[earlier].0.clone())
            }
            17..25 => (self.pick(&[tool, Door::Http]), Action::Edit { item, fields: self.edit(is_faulty) }),
            25..33 => (tool, Action::Claim { item, force: self.chance(0.2) }),
            33..42 => (tool, Action::Next { project: self.pick(PROJECTS) }),
            42..48 => {
                let holder = queue.items.get(held).and_then(|item| item.holder.as_ref());
                let name = holder.filter(|_| self.chance(0.8)).map_or(name, |holder| holder.name);
                return Step { door: tool, name, action: Action::Release { item: held, note: self.note() } };
            }
            48..58 => (any, Action::Status { item, status: self.pick(STATUSES), note: self.note() }),
            58..62 => {
                let key = (any == Door::Http && self.chance(0.7)).then(|| self.pick(KEYS));
                let body = if key.is_some() { self.pick(&WORDS[..2]).into() } else { self.words() };
                (any, Action::Comment { item, body: if is_faulty { String::new() } else { body }, key })
            }
            62..65 => {
                let field = self.pick(&["repo", "branch", "commit", "pr_url", "diff_summary"]);
                let links = if is_faulty { json!({}) } else { json!({ field: self.words() }) };
                (tool, Action::Link { item, links })
            }
            65..68 => {
                let waiting = self.item_where(queue, |item| queue.items[item].awaits_a_person());
                let name = if human_door == Door::Terminal { "human" } else { name };
                return Step { door: human_door, name, action: Action::Accept { item: waiting } };
            }
            68..70 => (Door::Http, Action::Stop { item: held }),
            70..75 => {
                let project = |item: usize| queue.items.get(item).map(|item| &item.report["project"]);
                let into = self.item_where(queue, |other| other != item && project(other) == project(item));
                (human_door, Action::Merge { item, into })
            }
            75..79 => (Door::Http, self.bulk(queue)),
            79..83 if !queue.undos.is_empty() => {
                (Door::Http, Action::Undo { number: self.recent(queue.undos.len(), 2) })
            }
            83..87 if held != MISSING => (Door::Terminal, Action::Expire { item: held }),
            87..89 => (tool, Action::Restart {}),
            89..91 => {
                (self.pick(&[tool, Door::Http]), Action::Stats { project: self.perhaps(0.5, PROJECTS) })
            }
            91..93 => (any, Action::Get { item }),
            _ => (any, self.list(any)),
        };
        Step { door, name, action }
    }

    fn filing(&mut self, door: Door, is_faulty: bool) -> Action {
        let report = given(json!({
            "project": self.pick(PROJECTS),
            "type": self.pick(TYPES),
            "title": if is_faulty { "x".into() } else { self.words() },
            "body": self.note(),
            "severity": self.perhaps(0.6, SEVERITIES),
            "route": self.perhaps(0.5, ROUTES),
            "source": self.perhaps(0.3, SOURCES).filter(|_| door != Door::Terminal),
            "fingerprint": self.perhaps(0.5, FINGERPRINTS),
        }));
        let is_http = door == Door::Http;
        Action::File {
            report,
            is_foreign: is_http && self.chance(0.5),
            key: self.perhaps(0.6, KEYS).filter(|_| is_http),
        }
    }

    fn edit(&mut self, is_faulty: bool) -> Value {
        if is_faulty {
            return json!({ "title": "x", "severity": "p1" });
        }
        let mut fields = given(json!({
            "title": self.chance(0.2).then(|| self.words()),
            "body": self.chance(0.2).then(|| self.words()),
            "severity": self.perhaps(0.2, SEVERITIES),
            "project": self.perhaps(0.4, &["shop", "blog"]),
            "route": self.perhaps(0.2, ROUTES),
        }));
        if fields == json!({}) {
            fields["type"] = self.pick(TYPES).into();
        }
        fields
    }

    fn bulk(&mut self, queue: &Queue) -> Action {
        let status = self.perhaps(0.6, STATUSES);
        let fields = given(json!({
            "status": status,
            "note": status.and(self.note()),
            "severity": self.perhaps(0.4, SEVERITIES),
            "type": self.perhaps(0.3, TYPES),
            "accept": self.chance(0.3).then_some(true),
        }));
        Action::Bulk { items: (0..self.0.random_range(1..5)).map(|_| self.item(queue)).collect(), fields }
    }

    fn list(&mut self, door: Door) -> Action {
        let search = [self.perhaps(0.5, WORDS), self.perhaps(0.3, PARTS_OF_WORDS), self.perhaps(0.2, WORDS)];
        let search = search.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let filter = given(json!({
            "project": self.perhaps(0.4, PROJECTS),
            "route": self.perhaps(0.15, ROUTES),
            "status": self.perhaps(0.2, STATUSES),
            "type": self.perhaps(0.15, TYPES),
            "severity": self.perhaps(0.15, SEVERITIES),
            "source": self.perhaps(0.1, SOURCES),
            "assignee_agent": self.perhaps(0.1, NAMES),
            "trusted": self.perhaps(0.15, &[true, false]),
            "q": (!search.is_empty()).then_some(search),
        }));
        let (offset, limit) = (self.pick(&[0, 0, 0, 1, 5]), self.pick(&[1, 5, 15]));
        Action::List { filter, offset, limit, as_pins: door == Door::Http && self.chance(0.5) }
    }

    /// Mostly one of the latest, so that items have eventful lives however many there are.
    fn item(&mut self, queue: &Queue) -> usize {
        match queue.items.len() {
            filed if filed == 0 || self.chance(0.02) => MISSING,
            filed if self.chance(0.3) => self
                .item_where(queue, |item| queue.items[item].report.get("fingerprint").is_some())
                .min(filed - 1),
            filed => self.recent(filed, 6),
        }
    }

    /// Mostly one that fits, if there is one.
    fn item_where(&mut self, queue: &Queue, fits: impl Fn(usize) -> bool) -> usize {
        let is_strict = self.chance(0.85);
        let fitting: Vec<usize> = (0..queue.items.len()).filter(|item| !is_strict || fits(*item)).collect();
        if fitting.is_empty() { MISSING } else { fitting[self.recent(fitting.len(), 6)] }
    }

    fn recent(&mut self, count: usize, latest: usize) -> usize {
        let first = if self.chance(0.8) { count.saturating_sub(latest) } else { 0 };
        self.0.random_range(first..count)
    }

    fn words(&mut self) -> String {
        format!("{} {}", self.pick(WORDS), self.pick(WORDS))
    }

    fn note(&mut self) -> Option<String> {
        self.chance(0.5).then(|| self.words())
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    fn perhaps<T: Copy>(&mut self, probability: f64, choices: &[T]) -> Option<T> {
        self.chance(probability).then(|| self.pick(choices))
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.0.random_bool(probability)
    }
}

/// Without the fields that are null.
pub fn given(mut fields: Value) -> Value {
    fields.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    fields
}
