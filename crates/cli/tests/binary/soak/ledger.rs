//! Every write that was sent, and what its sender was told.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

/// So few that writers meet on them.
const ITEMS_IN_PLAY: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    FileWithScreenshot,
    Repeat,
    Comment,
    Status,
    Edit,
    Link,
    Claim,
    Next,
    Release,
    Attach,
    Detach,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fate {
    Acknowledged,
    /// By the rules, as a claim of a held item is.
    Refused,
    /// By a fault of the store.
    Failed(String),
    /// Its process was killed, so it may have been stored or not.
    Unanswered,
}

#[derive(Debug, Clone)]
pub struct Write {
    /// Its alone, and to be found in the store if it was made: as the start of a title, or the author of a trail entry.
    pub mark: String,
    pub kind: Kind,
    pub fate: Fate,
    /// What a producer would send again, if it has a retry key.
    pub keyed_report: Option<String>,
}

#[derive(Default)]
pub struct Ledger {
    pub writes: Mutex<Vec<Write>>,
    marks: AtomicUsize,
    items: Mutex<Vec<String>>,
    counts: Mutex<BTreeMap<&'static str, usize>>,
}

impl Ledger {
    pub fn new_mark(&self) -> String {
        format!("w{}", self.marks.fetch_add(1, Ordering::Relaxed))
    }

    pub fn enter(&self, write: Write) {
        self.count(match write.fate {
            Fate::Acknowledged => "writes acknowledged",
            Fate::Refused => "writes refused by the rules",
            Fate::Failed(_) => "writes refused on a full disk",
            Fate::Unanswered => "writes cut off by a kill",
        });
        self.writes.lock().unwrap().push(write);
    }

    pub fn count(&self, what: &'static str) {
        *self.counts.lock().unwrap().entry(what).or_default() += 1;
    }

    pub fn add_item(&self, id: &str) {
        self.items.lock().unwrap().push(id.into());
    }

    pub fn item_in_play(&self, roll: usize) -> Option<String> {
        let items = self.items.lock().unwrap();
        items.iter().rev().nth(roll % ITEMS_IN_PLAY.min(items.len().max(1))).cloned()
    }
}

impl fmt::Display for Ledger {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.counts.lock().unwrap();
        let lines: Vec<String> = counts.iter().map(|(what, count)| format!("{count:>7} {what}")).collect();
        formatter.write_str(&lines.join("\n"))
    }
}
