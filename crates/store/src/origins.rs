//! Accepting reports, and the origins whose reports need no acceptance.

use loopback_core::{
    input::Invalid,
    item::Item,
    time::Timestamp,
    trust::Origin,
    workflow::{Actor, Change, Refusal},
};

use crate::{
    Result, Store, conversations, items, rows,
    sql::{Connection, params},
};

/// What a person accepts, beside the report itself.
#[derive(Debug, Clone, Default)]
pub struct Acceptance {
    /// Later reports from the same origin too.
    pub allow_origin: bool,
    /// The held messages that the person has read; all of them if none are named.
    pub messages: Option<Vec<i64>>,
}

impl Store {
    /// Accepts all that is asked, or nothing.
    pub async fn accept(&self, id: String, actor: Actor, acceptance: Acceptance) -> Result<Item> {
        self.write(move |connection, context| {
            if acceptance.allow_origin {
                let origin = rows::brief_item(connection, &id)?.origin.and_then(|origin| origin.parse().ok());
                let reason =
                    "cannot be allowed, because this report names no origin. Accept it without allowing one";
                allow(connection, &origin.ok_or_else(|| Refusal::from(Invalid::field("origin", reason)))?)?;
            }
            items::apply(connection, context, &id, &actor, Change::Accept)?;
            conversations::accept_held(connection, context, &id, acceptance.messages.as_deref())?;
            rows::whole_item(connection, context, &id)
        })
        .await
    }

    /// Gives whether the origin is new to the list.
    pub async fn allow_origin(&self, origin: Origin) -> Result<bool> {
        self.write(move |connection, _| allow(connection, &origin)).await
    }

    /// Gives whether the origin was on the list.
    pub async fn disallow_origin(&self, origin: Origin) -> Result<bool> {
        let sql = "DELETE FROM allowed_origins WHERE origin = ?1";
        self.write(move |connection, _| Ok(connection.execute(sql, params![origin.as_str()])? > 0)).await
    }

    pub async fn is_origin_allowed(&self, origin: Origin) -> Result<bool> {
        let sql = "SELECT 1 FROM allowed_origins WHERE origin = ?1";
        self.read(move |connection, _| Ok(connection.number(sql, params![origin.as_str()])? == 1)).await
    }

    pub async fn allowed_origins(&self) -> Result<Vec<String>> {
        let sql = "SELECT origin FROM allowed_origins ORDER BY origin";
        self.read(move |connection, _| connection.all(sql, &[], |row| row.text())).await
    }
}

fn allow(connection: &dyn Connection, origin: &Origin) -> Result<bool> {
    let sql = "INSERT INTO allowed_origins (origin, created_at) VALUES (?1, ?2) ON CONFLICT DO NOTHING";
    Ok(connection.execute(sql, params![origin.as_str(), &Timestamp::now()])? > 0)
}
