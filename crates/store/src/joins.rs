//! The exceptions that explain a pin.
//!
//! An untrusted one is held, out of the item and so out of every tool's answer, until a person accepts either the
//! join or the exception's own item.

mod finding;

use std::collections::HashSet;

use loopback_core::{
    exception::{Exception, JoinedException},
    item::Item,
    joining::Fit,
    vocabulary::{JoinState, Status},
    workflow::{Actor, Change},
};

pub use self::finding::{look_back, offer};
use crate::{
    Context, Error, Result, Store, feed, grouping, items, rows,
    sql::{Connection, params},
};

/// True of a trusted row of `feedback` that is an exception for which a pin stands, so that agents get the pin instead.
pub const HAS_STAND_IN: &str =
    "EXISTS (SELECT 1 FROM joins JOIN feedback AS pin ON pin.id = joins.feedback_id
    WHERE joins.error_id = feedback.id AND joins.request IS NOT NULL AND pin.trusted = 1
    AND (joins.state = 'joined' OR (joins.state = 'held' AND joins.follows_item = 1))
    AND pin.project = feedback.project AND pin.severity <= feedback.severity
    AND pin.status <> 'verified' AND pin.status <> 'wontfix')";

const MAX_PINS_NAMED: i64 = 20;

#[derive(Default)]
pub struct Joins {
    pub shown: Vec<JoinedException>,
    pub held: Vec<JoinedException>,
}

impl Store {
    /// The untrusted exceptions that wait to join this item, for the person who decides on them.
    pub async fn held_exceptions(&self, id: String) -> Result<Vec<JoinedException>> {
        self.on_item(&id)
            .read(move |connection, _| Ok(of_item(connection, &rows::brief_item(connection, &id)?)?.held))
            .await
    }

    pub async fn accept_exception(&self, id: String, join: String, actor: Actor) -> Result<Item> {
        self.decide(id, join, actor, JoinState::Joined).await
    }

    /// Takes away a held exception, or one that was joined wrongly.
    pub async fn dismiss_exception(&self, id: String, join: String, actor: Actor) -> Result<Item> {
        self.decide(id, join, actor, JoinState::Dismissed).await
    }

    async fn decide(&self, id: String, join: String, actor: Actor, state: JoinState) -> Result<Item> {
        self.on_item(&id)
            .write(move |connection, context| {
                let Joins { shown, held } = of_item(connection, &rows::brief_item(connection, &id)?)?;
                let is_done = state == JoinState::Joined && shown.iter().any(|one| one.id == join);
                let chosen =
                    held.iter().chain(&shown).find(|one| one.id == join).ok_or(Error::NoJoin(join))?;
                if !is_done {
                    decide(connection, context, &id, chosen, &actor, state)?;
                }
                rows::whole_item(connection, context, &id)
            })
            .await
    }
}

pub fn accept_all(connection: &dyn Connection, context: &Context, id: &str, actor: &Actor) -> Result<()> {
    let held = of_item(connection, &rows::brief_item(connection, id)?)?.held;
    held.iter().try_for_each(|join| decide(connection, context, id, join, actor, JoinState::Joined))
}

fn decide(
    connection: &dyn Connection,
    context: &Context,
    id: &str,
    join: &JoinedException,
    actor: &Actor,
    state: JoinState,
) -> Result<()> {
    // One of several joins to the same error is shown. A dismissal is of them all, and an acceptance of the one read.
    let (sql, key, done) = match state {
        JoinState::Joined => {
            ("UPDATE joins SET state = ?3 WHERE feedback_id = ?1 AND id = ?2", &join.id, "Accepted")
        }
        _ => (
            "UPDATE joins SET state = ?3 WHERE feedback_id = ?1 AND error_id = ?2",
            &join.item_id,
            "Dismissed",
        ),
    };
    connection.execute(sql, params![id, key, state.as_str()])?;
    items::apply(
        connection,
        context,
        id,
        actor,
        Change::Comment(format!("{done} the exception of {}.", join.item_id)),
    )
}

/// At most one for each lead, and one for each error.
pub fn of_item(connection: &dyn Connection, item: &Item) -> Result<Joins> {
    let sql = "SELECT lead_index, state, joins.id, error_id, request, fit, joins.exception_json,
        CASE WHEN follows_item = 1 AND error.trusted = 1 THEN error.exception_json END
        FROM joins JOIN feedback AS error ON error.id = error_id
        WHERE feedback_id = ?1 AND error.project = ?2 AND state IN ('joined', 'held')
        ORDER BY joins.trusted DESC, lead_index";
    let mut found = connection.all(sql, params![&item.id, &item.report.project], |row| {
        let (lead, is_joined) = (row.integer()?, row.word::<JoinState>()? == JoinState::Joined);
        let (id, item_id, request) = (row.text()?, row.text()?, row.optional_text()?);
        let matched_by = Fit::from_stored(row.integer()?).grounds();
        // Whoever accepted the error's item read that item's stack, and not this occurrence's.
        let (own, accepted) = (row.text()?, row.optional_text()?.filter(|_| !is_joined));
        let is_held = !is_joined && accepted.is_none();
        let exception = serde_json::from_str::<Exception>(&accepted.unwrap_or(own))?.brief();
        Ok((is_held, lead, JoinedException { id, item_id, request, matched_by, exception }))
    })?;
    found.sort_by_key(|(is_held, ..)| *is_held);
    let (mut joins, mut leads, mut errors) = (Joins::default(), HashSet::new(), HashSet::new());
    for (is_held, lead, join) in found {
        if leads.insert(lead) && errors.insert(join.item_id.clone()) {
            if is_held { &mut joins.held } else { &mut joins.shown }.push(join);
        }
    }
    Ok(joins)
}

/// The latest trusted items that show this item's exception.
pub fn pins_of(connection: &dyn Connection, error: &Item) -> Result<Vec<String>> {
    if error.exception.is_none() {
        return Ok(Vec::new());
    }
    let sql = "SELECT DISTINCT feedback_id FROM joins JOIN feedback AS pin ON pin.id = feedback_id
        WHERE error_id = ?1 AND pin.trusted = 1 AND pin.project = ?2
        AND (state = 'joined' OR (state = 'held' AND follows_item = 1 AND follows_item = ?4))
        ORDER BY feedback_id DESC LIMIT ?3";
    connection
        .all(sql, params![&error.id, &error.report.project, MAX_PINS_NAMED, error.trusted], |row| row.text())
}

/// Carries a change over from an exception to its pins, or from a pin to its exceptions.
pub fn after_change(
    connection: &dyn Connection,
    context: &Context,
    before: &Item,
    item: &Item,
) -> Result<()> {
    if before.trusted != item.trusted {
        let sql = "SELECT feedback_id FROM joins WHERE error_id = ?1 AND follows_item = 1";
        let pins = connection.all(sql, params![&item.id], |row| row.text())?;
        pins.iter().try_for_each(|pin| feed::note_change(connection, pin))?;
    }
    // The pin stays green, because the same error can have another way in.
    if item.trusted && before.status == Status::Verified && item.status.is_waiting() {
        for pin in pins_of(connection, &rows::item(connection, &item.id)?)? {
            let entry = Change::Comment(format!("{}, the exception behind this, is open again.", item.id));
            items::apply(connection, context, &pin, &grouping::system(), entry)?;
        }
    }
    let Some(by) = item.verified_by.filter(|_| item.trusted && before.status != Status::Verified) else {
        return Ok(());
    };
    for join in of_item(connection, item)?.shown.iter().filter(|join| join.request.is_some()) {
        let error = rows::brief_item(connection, &join.item_id)?;
        if error.trusted && error.status.is_waiting() {
            let change = Change::VerifyWith { pin: item.id.clone(), by };
            items::apply(connection, context, &error.id, &grouping::system(), change)?;
        }
    }
    Ok(())
}
