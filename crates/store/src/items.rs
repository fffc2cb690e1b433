//! Reading and changing one item.

use loopback_core::{
    item::Item,
    vocabulary::{MessageKind, Role, Status, VerifiedBy},
    workflow::{Actor, Change},
};

use crate::{
    Context, Error, Result, Store, grouping, joins, proofs, rows,
    sql::{Connection, params},
};

impl Store {
    pub async fn get(&self, id: String) -> Result<Item> {
        self.on_item(&id)
            .read_briefly(move |connection, context| rows::whole_item(connection, context, &id))
            .await
    }

    /// The item without its captured context, its trail and its attachments.
    pub async fn brief(&self, id: String) -> Result<Item> {
        self.on_item(&id).read_briefly(move |connection, _| rows::brief_item(connection, &id)).await
    }

    /// Up to two ids that start so, which tells whether one alone does.
    pub async fn ids_starting(&self, start: String) -> Result<Vec<String>> {
        // The range is for the index, and holds every such id in a language's collation too.
        let sql =
            "SELECT id FROM feedback WHERE id >= ?1 AND id <= ?2 AND substr(id, 1, length(?1)) = ?1 LIMIT 2";
        let end = format!("{start}{}", "z".repeat(32));
        self.read(move |connection, _| connection.all(sql, params![start, end], |row| row.text())).await
    }

    /// Makes a change together with its trail entry, and gives the whole item.
    pub async fn change(&self, id: String, actor: Actor, change: Change) -> Result<Item> {
        self.on_item(&id)
            .write(move |connection, context| {
                apply(connection, context, &id, &actor, change)?;
                rows::whole_item(connection, context, &id)
            })
            .await
    }

    /// Makes all the changes if the item is still in this actor's hands, and otherwise none.
    pub async fn change_while_held(
        &self,
        id: String,
        actor: Actor,
        changes: Vec<Change>,
    ) -> Result<Option<Item>> {
        self.on_item(&id)
            .write(move |connection, context| {
                if !rows::brief_item(connection, &id)?.is_in_hands_of(&actor) {
                    return Ok(None);
                }
                changes.into_iter().try_for_each(|change| apply(connection, context, &id, &actor, change))?;
                rows::whole_item(connection, context, &id).map(Some)
            })
            .await
    }

    /// A second comment with the same key changes nothing.
    pub async fn comment(
        &self,
        id: String,
        actor: Actor,
        body: String,
        retry_key: Option<String>,
    ) -> Result<Item> {
        self.on_item(&id).write(move |connection, context| {
            let sql = "SELECT 1 FROM comments WHERE feedback_id = ?1 AND retry_key = ?2";
            if connection.number(sql, params![&id, retry_key.as_ref()])? == 0 {
                apply(connection, context, &id, &actor, Change::Comment(body))?;
                let sql = "UPDATE comments SET retry_key = ?2 WHERE id = (SELECT MAX(id) FROM comments WHERE feedback_id = ?1)";
                connection.execute(sql, params![&id, retry_key])?;
            }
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
    let before = item.clone();
    let is_confirmation = matches!(
        change,
        Change::Say { kind: MessageKind::Confirm, .. }
            | Change::SetStatus { status: Status::Verified, by: VerifiedBy::Person, .. }
    );
    if is_confirmation {
        proofs::confirm_checks(connection, &mut item)?;
    }
    if !context.grant.covers(&item.report.project) {
        return Err(Error::NoItem(item.id));
    }
    let was_trusted = item.trusted;
    let entry = context.at_this_moment(|moment| item.apply(change, actor, moment))?;
    context.grant.require_project(&item.report.project)?;
    if item.trusted != was_trusted {
        context.grant.require(Role::Admin)?;
    }
    rows::update(connection, &item)?;
    if let Some(entry) = entry {
        add_entry(connection, &item, &actor.name, context.grant.token.as_deref(), &entry)?;
    }
    grouping::after_change(connection, &before, &item)?;
    joins::after_change(connection, context, &before, &item)
}

pub fn add_entry(
    connection: &dyn Connection,
    item: &Item,
    author: &str,
    token: Option<&str>,
    body: &str,
) -> Result<()> {
    let sql =
        "INSERT INTO comments (feedback_id, created_at, author, token, body) VALUES (?1, ?2, ?3, ?4, ?5)";
    connection.execute(sql, params![&item.id, &item.updated_at, author, token, body]).map(drop)
}
