//! Changing many items at once, and taking that back.

use std::{collections::BTreeSet, time::Duration};

use loopback_core::{
    bulk::{Bulk, BulkOutcome, RefusedItem},
    id,
    time::Timestamp,
    vocabulary::{Role, VerifiedBy},
    workflow::{Actor, Change, Refusal, Triage},
};

use crate::{
    Error, Result, Store, access, items, rows,
    sql::{Connection, params},
};

const UNDO_LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

impl Store {
    /// An item that refuses the change stays as it was, and the others go ahead.
    pub async fn change_many(&self, bulk: Bulk, actor: Actor, by: VerifiedBy) -> Result<BulkOutcome> {
        bulk.check().map_err(Refusal::from)?;
        if bulk.accept {
            self.grant().require(Role::Admin)?;
        }
        self.narrowing()
            .write(move |connection, context| {
                forget_old_steps(connection)?;
                let (token, mut outcome) = (id::generate("undo").0, BulkOutcome::default());
                for id in bulk.ids.iter().collect::<BTreeSet<_>>() {
                    record(&mut outcome, id, || {
                        access::require_item(connection, &context.grant, id)?;
                        let before = rows::brief_item(connection, id)?;
                        for change in bulk.changes_to(&before, by) {
                            items::apply(connection, context, id, &actor, change)?;
                        }
                        let changed_at = rows::brief_item(connection, id)?.updated_at;
                        if changed_at == before.updated_at {
                            return Ok(false);
                        }
                        let sql =
                            "INSERT INTO undo_steps (token, feedback_id, found_at, changed_at, before_json)
                        VALUES (?1, ?2, ?3, ?4, ?5)";
                        connection.execute(
                            sql,
                            params![
                                &token,
                                id,
                                &before.updated_at,
                                &changed_at,
                                serde_json::to_string(&before.triage())?
                            ],
                        )?;
                        Ok(true)
                    })?;
                }
                Ok(BulkOutcome { undo: (!outcome.changed.is_empty()).then_some(token), ..outcome })
            })
            .await
    }

    pub async fn undo(&self, token: String, actor: Actor) -> Result<BulkOutcome> {
        self.narrowing().write(move |connection, context| {
            forget_old_steps(connection)?;
            let sql = "DELETE FROM undo_steps WHERE token = ?1 RETURNING feedback_id, found_at, changed_at, before_json";
            let steps = connection.all(sql, params![token], |row| Ok((row.text()?, row.time()?, row.time()?, row.text()?)))?;
            if steps.is_empty() {
                return Err(Error::NothingToUndo);
            }
            // Failing the whole job keeps the steps, for somebody who may take them.
            for (id, _, _, before) in &steps {
                access::require_item(connection, &context.grant, id)
                    .map_err(|error| if error.is_fault() { error } else { Error::NothingToUndo })?;
                if context.grant.role < Role::Admin
                    && serde_json::from_str::<Triage>(before)?.trusted != rows::brief_item(connection, id)?.trusted
                {
                    context.grant.require(Role::Admin)?;
                }
            }
            let mut outcome = BulkOutcome::default();
            for (id, found_at, changed_at, before) in steps {
                record(&mut outcome, &id, || {
                    if rows::brief_item(connection, &id)?.updated_at != changed_at {
                        return Err(Refusal::NotNow("it has been changed since".into()).into());
                    }
                    items::apply(connection, context, &id, &actor, Change::Restore(serde_json::from_str(&before)?))?;
                    // The item is again as the step before left it, so that one can be undone in turn.
                    let sql = "UPDATE undo_steps SET changed_at = (SELECT updated_at FROM feedback WHERE id = ?1)
                        WHERE feedback_id = ?1 AND changed_at = ?2";
                    connection.execute(sql, params![&id, &found_at])?;
                    Ok(true)
                })?;
            }
            Ok(outcome)
        })
        .await
    }
}

/// Runs one item's change, which gives whether it changed anything. Only a fault of the store ends the batch.
fn record(outcome: &mut BulkOutcome, id: &str, change: impl FnOnce() -> Result<bool>) -> Result<()> {
    match change() {
        Ok(has_changed) => outcome.changed.extend(has_changed.then(|| id.to_owned())),
        Err(error) if error.is_fault() => return Err(error),
        Err(refusal) => outcome.refused.push(RefusedItem { id: id.to_owned(), error: refusal.to_string() }),
    }
    Ok(())
}

fn forget_old_steps(connection: &dyn Connection) -> Result<()> {
    let sql = "DELETE FROM undo_steps WHERE changed_at < ?1";
    connection.execute(sql, params![&Timestamp::now().minus(UNDO_LIFETIME)]).map(drop)
}
