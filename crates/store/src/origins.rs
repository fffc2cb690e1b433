//! Accepting reports, and the origins that the user has allowed.

use loopback_core::{
    input::Invalid,
    item::Item,
    time::Timestamp,
    trust::Origin,
    vocabulary::Role,
    workflow::{Actor, Change, Refusal},
};

use crate::{
    Result, Store, conversations, items, joins, rows,
    sql::{Connection, params},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OriginList {
    /// Reports from these need no acceptance.
    Reports,
    /// A replay may repeat writes on these.
    Replay,
}

impl OriginList {
    fn table(self) -> &'static str {
        match self {
            Self::Reports => "allowed_origins",
            Self::Replay => "replay_origins",
        }
    }

    pub(crate) fn read(self, connection: &dyn Connection) -> Result<Vec<String>> {
        connection.all(&format!("SELECT origin FROM {} ORDER BY origin", self.table()), &[], |row| row.text())
    }
}

/// What a person accepts, beside the report itself.
#[derive(Debug, Clone, Default)]
pub struct Acceptance {
    /// Later reports from the same origin too.
    pub allow_origin: bool,
    /// The held messages that the person has read; all of them, and any held exceptions, if none are named.
    pub messages: Option<Vec<i64>>,
}

impl Store {
    /// Accepts all that is asked, or nothing.
    pub async fn accept(&self, id: String, actor: Actor, acceptance: Acceptance) -> Result<Item> {
        self.grant().require(Role::Admin)?;
        if acceptance.allow_origin {
            self.grant().require_every_project()?;
        }
        self.on_item(&id).write(move |connection, context| {
            if acceptance.allow_origin {
                let origin = rows::brief_item(connection, &id)?.origin.and_then(|origin| origin.parse().ok());
                let reason =
                    "cannot be allowed, because this report names no origin. Accept it without allowing one";
                allow(
                    connection,
                    OriginList::Reports,
                    &origin.ok_or_else(|| Refusal::from(Invalid::field("origin", reason)))?,
                )?;
            }
            items::apply(connection, context, &id, &actor, Change::Accept)?;
            conversations::accept_held(connection, context, &id, acceptance.messages.as_deref())?;
            if acceptance.messages.is_none() {
                joins::accept_all(connection, context, &id, &actor)?;
            }
            rows::whole_item(connection, context, &id)
        })
        .await
    }

    /// Gives whether the origin is new to the list.
    pub async fn allow_origin(&self, list: OriginList, origin: Origin) -> Result<bool> {
        self.write(move |connection, _| allow(connection, list, &origin)).await
    }

    /// Gives whether the origin was on the list.
    pub async fn disallow_origin(&self, list: OriginList, origin: Origin) -> Result<bool> {
        let sql = format!("DELETE FROM {} WHERE origin = ?1", list.table());
        self.write(move |connection, _| Ok(connection.execute(&sql, params![origin.as_str()])? > 0)).await
    }

    pub async fn is_origin_allowed(&self, list: OriginList, origin: Origin) -> Result<bool> {
        let sql = format!("SELECT 1 FROM {} WHERE origin = ?1", list.table());
        self.narrowing()
            .read_briefly(move |connection, _| Ok(connection.number(&sql, params![origin.as_str()])? == 1))
            .await
    }

    pub async fn allowed_origins(&self, list: OriginList) -> Result<Vec<String>> {
        self.read(move |connection, _| list.read(connection)).await
    }
}

pub fn allow(connection: &dyn Connection, list: OriginList, origin: &Origin) -> Result<bool> {
    let sql =
        format!("INSERT INTO {} (origin, created_at) VALUES (?1, ?2) ON CONFLICT DO NOTHING", list.table());
    Ok(connection.execute(&sql, params![origin.as_str(), &Timestamp::now()])? > 0)
}
