//! One item or one question in an archive: its rows, by table and column. Stored values travel as they are, so
//! nothing that an older version kept is lost in a translation.

use std::path::PathBuf;

use loopback_core::{ask::AskFile, attachment};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::tables::{
    ASKS, ATTACHMENTS, CHECKS, COMMENTS, FEEDBACK, Fields, JOINS, MESSAGES, PROOFS, Table, number, text,
};
use crate::{
    Context, Result,
    sql::{Connection, params},
};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    #[serde(skip_serializing_if = "Fields::is_empty")]
    feedback: Fields,
    #[serde(skip_serializing_if = "Fields::is_empty")]
    ask: Fields,
    comments: Vec<Fields>,
    /// A question's files are listed here too, though they have no rows.
    pub attachments: Vec<Fields>,
    messages: Vec<Fields>,
    proofs: Vec<Fields>,
    checks: Vec<Fields>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    joins: Vec<Fields>,
}

impl Record {
    pub fn of_item(connection: &dyn Connection, id: &str) -> Result<Self> {
        let children = |table: &Table| table.select(connection, "feedback_id", id);
        Ok(Self {
            feedback: FEEDBACK.select(connection, "id", id)?.pop().unwrap_or_default(),
            ask: Fields::new(),
            comments: children(&COMMENTS)?,
            attachments: children(&ATTACHMENTS)?,
            messages: children(&MESSAGES)?,
            proofs: children(&PROOFS)?,
            checks: children(&CHECKS)?,
            joins: children(&JOINS)?,
        })
    }

    pub fn of_question(connection: &dyn Connection, id: &str) -> Result<Self> {
        let ask = ASKS.select(connection, "id", id)?.pop().unwrap_or_default();
        let listed = |file: AskFile| {
            let name = attachment::file_name(&file.id, &file.name);
            serde_json::from_value(json!({
                "id": file.id, "created_at": ask["created_at"], "name": file.name, "mime": file.mime, "size": file.size,
                "intent": "reference", "file": name,
            }))
        };
        let files: Vec<AskFile> = serde_json::from_str(text(&ask, "files_json"))?;
        let attachments = files.into_iter().map(listed).collect::<Result<_, _>>()?;
        Ok(Self { ask, attachments, ..Self::default() })
    }

    pub fn is_question(&self) -> bool {
        !self.ask.is_empty()
    }

    fn main_row(&self) -> (&'static Table, &Fields) {
        if self.is_question() { (&ASKS, &self.ask) } else { (&FEEDBACK, &self.feedback) }
    }

    pub fn id(&self) -> &str {
        text(self.main_row().1, "id")
    }

    pub fn updated_at(&self) -> &str {
        text(self.main_row().1, "updated_at")
    }

    /// When the store's own copy was last changed, if it has one.
    pub fn updated_in(&self, connection: &dyn Connection) -> Result<Option<String>> {
        let sql = format!("SELECT updated_at FROM {} WHERE id = ?1", self.main_row().0.name);
        connection.first(&sql, params![self.id()], |row| row.text())
    }

    /// Where the store keeps its files.
    pub fn folder(&self, context: &Context) -> PathBuf {
        if self.is_question() { &context.ask_files } else { &context.blobs }.join(self.id())
    }

    /// Where the archive keeps one of them.
    pub fn entry(&self, file: &str) -> String {
        format!("blobs/{}/{file}", self.id())
    }

    fn children(&self) -> impl Iterator<Item = (&'static Table, &Fields)> {
        let tables = [
            (&COMMENTS, &self.comments),
            (&ATTACHMENTS, &self.attachments),
            (&MESSAGES, &self.messages),
            (&PROOFS, &self.proofs),
            (&CHECKS, &self.checks),
            (&JOINS, &self.joins),
        ];
        tables.into_iter().flat_map(|(table, rows)| rows.iter().map(move |row| (table, row)))
    }

    /// Gives what would keep it from being stored or read, if anything would.
    pub fn check(&self) -> Result<(), String> {
        [self.main_row()].into_iter().chain(self.children()).try_for_each(|(table, row)| table.check(row))
    }

    pub fn insert(mut self, connection: &dyn Connection) -> Result<()> {
        if self.is_question() {
            return ASKS.insert(connection, None, &self.ask).and_then(|()| crate::asks::announce(connection));
        }
        let is_key_taken = "SELECT 1 FROM feedback WHERE retry_key = ?1";
        if connection.number(is_key_taken, params![text(&self.feedback, "retry_key")])? == 1 {
            self.feedback.remove("retry_key");
        }
        FEEDBACK.insert(connection, None, &self.feedback)?;
        let comment_ids = COMMENTS.renumber(connection, &mut self.comments)?;
        MESSAGES.renumber(connection, &mut self.messages)?;
        for message in &mut self.messages {
            if let Some(new) = number(message, "comment_id").and_then(|old| comment_ids.get(&old)) {
                message.insert("comment_id".into(), (*new).into());
            }
        }
        self.children().try_for_each(|(table, row)| table.insert(connection, Some(self.id()), row))
    }
}
