//! Keeps a result short enough that clients pass it on whole.

use serde::Serialize;

use crate::Error;

/// The bytes of JSON that a result's content may take. Clients cut at about 25,000 characters.
pub const BUDGET: usize = 22_000;

pub fn json_length(value: &(impl Serialize + ?Sized)) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}

pub fn at_least_one(name: &str, value: Option<u64>) -> Result<u64, Error> {
    match value {
        Some(0) => Err(Error::new("EINVAL", format!("`{name}` must be 1 or more, or be left out."))),
        _ => Ok(value.unwrap_or(u64::MAX)),
    }
}

/// One page out of a stream of items.
pub struct Page<T> {
    pub items: Vec<T>,
    /// Set once an item did not fit.
    pub next_offset: Option<u64>,
    offset: u64,
    limit: u64,
    passed: u64,
    length: usize,
}

impl<T: Serialize> Page<T> {
    pub fn new(offset: Option<u64>, limit: Option<u64>) -> Result<Self, Error> {
        let (offset, limit) = (offset.unwrap_or(0), at_least_one("limit", limit)?);
        Ok(Self { items: vec![], next_offset: None, offset, limit, passed: 0, length: 0 })
    }

    pub fn push(&mut self, item: T) {
        if self.passed < self.offset {
            self.passed += 1;
            return;
        }
        self.length += json_length(&item) + 1;
        let count = self.items.len() as u64;
        if count == self.limit || (count > 0 && self.length > BUDGET) {
            self.next_offset = Some(self.offset + count);
        } else {
            self.items.push(item);
        }
    }

    pub fn is_full(&self) -> bool {
        self.next_offset.is_some()
    }

    pub fn note(&self) -> Option<String> {
        self.next_offset.map(|offset| format!("There is more: call again with offset {offset}."))
    }
}

pub fn join_notes(notes: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    notes.into_iter().flatten().reduce(|all, note| format!("{all} {note}"))
}
