//! Filing, reading and changing one item.

use loopback_core::{
    id,
    item::Item,
    report::Report,
    trust::Provenance,
    workflow::{Actor, Change},
};

use crate::{
    Context, Result, Store,
    rows::{self, Captured},
    sql::{Connection, params},
};

#[derive(Debug)]
pub struct Filing {
    /// The item as it was filed. A retry is not shown what has happened to it since: its sender may be anyone.
    pub item: Item,
    pub is_retry: bool,
}

impl Store {
    /// Files a report. A second one with the same `retry_key` gets the first item back.
    pub async fn submit(
        &self,
        report: Report,
        provenance: Provenance,
        retry_key: Option<String>,
    ) -> Result<Filing> {
        let captured = Captured::of(&report)?;
        self.write(move |connection, _| {
            if let Some(key) = &retry_key {
                let sql = "SELECT id, created_at, trusted FROM feedback WHERE retry_key = ?1";
                let first =
                    connection.first(sql, params![key], |row| Ok((row.text()?, row.time()?, row.flag()?)))?;
                if let Some((id, created_at, trusted)) = first {
                    let item = Item::new(id, created_at, report, Provenance { trusted, ..provenance });
                    return Ok(Filing { item, is_retry: true });
                }
            }
            let (id, created_at) = id::generate("fb");
            let item = Item::new(id, created_at, report, provenance);
            rows::insert(connection, &item, &captured, retry_key.as_deref())?;
            Ok(Filing { item, is_retry: false })
        })
        .await
    }

    pub async fn get(&self, id: String) -> Result<Item> {
        self.read(move |connection, context| rows::whole_item(connection, context, &id)).await
    }

    /// Fails with [`crate::Error::NoItem`] unless the item exists.
    pub async fn ensure_exists(&self, id: String) -> Result<()> {
        self.read(move |connection, _| rows::brief_item(connection, &id).map(drop)).await
    }

    /// Makes a change together with its trail entry, and gives the whole item.
    pub async fn change(&self, id: String, actor: Actor, change: Change) -> Result<Item> {
        self.write(move |connection, context| {
            apply(connection, context, &id, &actor, change)?;
            rows::whole_item(connection, context, &id)
        })
        .await
    }
}

pub fn apply(
    connection: &dyn Connection,
    context: &Context,
    id: &str,
    actor: &Actor,
    change: Change,
) -> Result<()> {
    let mut item = rows::brief_item(connection, id)?;
    let entry = context.at_this_moment(|moment| item.apply(change, actor, moment))?;
    rows::update(connection, &item)?;
    if let Some(entry) = entry {
        let sql = "INSERT INTO comments (feedback_id, created_at, author, body) VALUES (?1, ?2, ?3, ?4)";
        connection.execute(sql, params![id, &item.updated_at, &actor.name, entry])?;
    }
    Ok(())
}
