//! The columns that an archive carries, and what each may hold.

use std::{collections::HashMap, str::FromStr};

use loopback_core::{
    ask::{Answer, AskFile, Draft, Question},
    check::Check,
    exception::Exception,
    id,
    joining::Lead,
    proof::Proof,
    text::quoted,
    vocabulary::{
        AskKind, AskState, Intent, ItemType, JoinState, MessageKind, Outcome, Reporter, Resolution, Severity,
        Source, Standing, Status, VerifiedBy,
    },
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use self::Kind::{Number, Optional, Text, Valid};
use crate::{
    Result,
    sql::{Connection, Param, Params, params},
};

pub type Fields = Map<String, Value>;

enum Kind {
    Text,
    Number,
    Valid(fn(&str) -> bool),
    Optional(&'static Kind),
}

pub struct Table {
    pub name: &'static str,
    order: &'static str,
    /// Without `feedback_id`, which the record implies.
    columns: &'static [(&'static str, Kind)],
}

const NOTE: Kind = Optional(&Text);

fn is_word<T: FromStr>(text: &str) -> bool {
    text.parse::<T>().is_ok()
}

fn is_json<T: DeserializeOwned>(text: &str) -> bool {
    serde_json::from_str::<T>(text).is_ok()
}

/// It must stay in its item's folder, on every system.
fn is_file_name(name: &str) -> bool {
    (1..=255).contains(&name.len())
        && !name.starts_with('.')
        && !name.contains(|letter: char| letter.is_control() || matches!(letter, '/' | '\\' | ':'))
}

/// `holder_process` and `progress_json` stay behind: they are about a process of this machine.
pub const FEEDBACK: Table = Table {
    name: "feedback",
    order: "id",
    columns: &[
        ("id", Valid(id::is_well_formed)),
        ("project", Text),
        ("created_at", Text),
        ("updated_at", Text),
        ("source", Valid(is_word::<Source>)),
        ("reporter", Valid(is_word::<Reporter>)),
        ("type", Valid(is_word::<ItemType>)),
        ("severity", Valid(is_word::<Severity>)),
        ("status", Valid(is_word::<Status>)),
        ("title", Text),
        ("body", Text),
        ("route", NOTE),
        ("url", NOTE),
        ("dom_selector", NOTE),
        ("screenshot_path", NOTE),
        ("replay_url", NOTE),
        ("console_json", Text),
        ("network_json", Text),
        ("repro_json", Text),
        ("extra_json", Text),
        ("links_json", Text),
        ("anchor_json", NOTE),
        ("assignee_agent", NOTE),
        ("resolution", Optional(&Valid(is_word::<Resolution>))),
        ("trusted", Number),
        ("origin", NOTE),
        ("lease_expires_at", NOTE),
        ("given_up_by", NOTE),
        ("retry_key", NOTE),
        ("reporter_secret", NOTE),
        ("awaits_reply", Number),
        ("verified_by", Optional(&Valid(is_word::<VerifiedBy>))),
        ("verified_at", NOTE),
        ("reopened_at", NOTE),
        ("standing", Optional(&Valid(is_word::<Standing>))),
        ("fingerprint", NOTE),
        ("occurrences", Optional(&Number)),
        ("last_seen_at", NOTE),
        ("merged_into", Optional(&Valid(id::is_well_formed))),
        ("exception_json", Optional(&Valid(is_json::<Exception>))),
        ("leads_json", Optional(&Valid(is_json::<Vec<Lead>>))),
    ],
};

pub const COMMENTS: Table = Table {
    name: "comments",
    order: "id",
    columns: &[
        ("id", Number),
        ("created_at", Text),
        ("author", Text),
        ("token", NOTE),
        ("body", Text),
        ("retry_key", NOTE),
    ],
};

pub const ATTACHMENTS: Table = Table {
    name: "attachments",
    order: "id",
    columns: &[
        ("id", Valid(id::is_well_formed)),
        ("created_at", Text),
        ("name", Text),
        ("mime", Text),
        ("size", Number),
        ("intent", Valid(is_word::<Intent>)),
        ("target_path", NOTE),
        ("file", Valid(is_file_name)),
        ("retry_key", NOTE),
        ("sdk_trusted", Optional(&Number)),
    ],
};

pub const MESSAGES: Table = Table {
    name: "messages",
    order: "id",
    columns: &[
        ("id", Number),
        ("created_at", Text),
        ("kind", Valid(is_word::<MessageKind>)),
        ("author", Text),
        ("body", Text),
        ("comment_id", Optional(&Number)),
        ("retry_key", NOTE),
    ],
};

pub const PROOFS: Table = Table {
    name: "proofs",
    order: "created_at",
    columns: &[
        ("outcome", Valid(is_word::<Outcome>)),
        ("evidence_only", Number),
        ("created_at", Text),
        ("screenshot", NOTE),
        ("proof_json", Valid(is_json::<Proof>)),
    ],
};

pub const CHECKS: Table = Table {
    name: "checks",
    order: "check_json",
    columns: &[("check_json", Valid(is_json::<Check>)), ("confirmed", Number)],
};

/// `sightings` and `early_files` stay behind: they serve only events that are still arriving.
pub const JOINS: Table = Table {
    name: "joins",
    order: "id",
    columns: &[
        ("lead_index", Number),
        ("trusted", Number),
        ("id", Text),
        ("state", Valid(is_word::<JoinState>)),
        ("follows_item", Number),
        ("error_id", Text),
        ("event_key", Text),
        ("fit", Number),
        ("distance_ms", Number),
        ("request", NOTE),
        ("exception_json", Valid(is_json::<Exception>)),
    ],
};

/// A password, and all that names a process of this machine, stay behind.
pub const ASKS: Table = Table {
    name: "asks",
    order: "id",
    columns: &[
        ("id", Valid(id::is_well_formed)),
        ("kind", Valid(is_word::<AskKind>)),
        ("state", Valid(is_word::<AskState>)),
        ("agent", Text),
        ("project", NOTE),
        ("folder", NOTE),
        ("created_at", Text),
        ("updated_at", Text),
        ("ended_at", NOTE),
        ("collected_at", NOTE),
        ("asked_again", Number),
        ("seal_key", NOTE),
        ("hook_session", NOTE),
        ("hook_offset", Optional(&Number)),
        ("files_json", Valid(are_ask_files)),
        ("question_json", Valid(is_json::<Question>)),
        ("draft_json", Optional(&Valid(is_json::<Draft>))),
        ("answer_json", Optional(&Valid(is_json::<Answer>))),
    ],
};

fn are_ask_files(text: &str) -> bool {
    serde_json::from_str::<Vec<AskFile>>(text)
        .is_ok_and(|files| files.iter().all(|file| id::is_well_formed(&file.id)))
}

impl Table {
    fn names(&self) -> String {
        self.columns.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
    }

    pub fn select(&self, connection: &dyn Connection, key: &str, id: &str) -> Result<Vec<Fields>> {
        let sql =
            format!("SELECT {} FROM {} WHERE {key} = ?1 ORDER BY {}", self.names(), self.name, self.order);
        connection.all(&sql, params![id], |row| {
            let mut fields = Fields::new();
            for (name, _) in self.columns {
                match row.advance()? {
                    Param::Null | Param::Bytes(_) => None,
                    Param::Integer(number) => fields.insert((*name).into(), number.into()),
                    Param::Text(text) => fields.insert((*name).into(), text.into()),
                };
            }
            Ok(fields)
        })
    }

    pub fn check(&self, row: &Fields) -> Result<(), String> {
        self.columns.iter().try_for_each(|(name, kind)| match row.get(*name).unwrap_or(&Value::Null) {
            value if kind.admits(value) => Ok(()),
            Value::Null => Err(format!("{}.{name} is missing", self.name)),
            value => Err(format!(
                "{}.{name} cannot be {}",
                self.name,
                quoted(value.as_str().unwrap_or(&value.to_string()))
            )),
        })
    }

    pub fn insert(&self, connection: &dyn Connection, item_id: Option<&str>, row: &Fields) -> Result<()> {
        let (mut params, mut names) = (Params::default(), self.names());
        let mut slots: Vec<String> = (self.columns.iter())
            .map(|(name, _)| match row.get(*name) {
                Some(Value::String(text)) => params.bind(text),
                other => params.bind(other.and_then(Value::as_i64)),
            })
            .collect();
        if let Some(item_id) = item_id {
            names += ", feedback_id";
            slots.push(params.bind(item_id));
        }
        let sql = format!(
            "INSERT INTO {} ({names}) VALUES ({}) ON CONFLICT DO NOTHING",
            self.name,
            slots.join(", ")
        );
        connection.execute(&sql, &params.0).map(drop)
    }

    /// Rows keep their ids where all are free. Otherwise all get new ones, because ids give their order.
    pub fn renumber(&self, connection: &dyn Connection, rows: &mut [Fields]) -> Result<HashMap<i64, i64>> {
        let (is_taken, mut has_clash) = (format!("SELECT 1 FROM {} WHERE id = ?1", self.name), false);
        for row in rows.iter() {
            has_clash |= connection.number(&is_taken, params![number(row, "id")])? == 1;
        }
        if !has_clash {
            return Ok(HashMap::new());
        }
        let last = connection.number(&format!("SELECT MAX(id) FROM {}", self.name), &[])?;
        let renamed = (rows.iter_mut().zip(last + 1..))
            .filter_map(|(row, new)| Some((row.insert("id".into(), new.into())?.as_i64()?, new)));
        Ok(renamed.collect())
    }
}

impl Kind {
    fn admits(&self, value: &Value) -> bool {
        // No larger number survives JavaScript, and a row id near the limit would leave no room for the next.
        const MAX_NUMBER: u64 = 1 << 53;
        match self {
            Text => value.is_string(),
            Number => value.as_u64().is_some_and(|number| number < MAX_NUMBER),
            Valid(is_valid) => value.as_str().is_some_and(is_valid),
            Optional(kind) => value.is_null() || kind.admits(value),
        }
    }
}

pub fn text<'a>(row: &'a Fields, name: &str) -> &'a str {
    row.get(name).and_then(Value::as_str).unwrap_or_default()
}

pub fn number(row: &Fields, name: &str) -> Option<i64> {
    row.get(name)?.as_i64()
}
