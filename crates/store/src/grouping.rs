//! Reports with one fingerprint are one item, and so are duplicates that a person merges.
//!
//! A repeat adds to a count and never to an item's text, so what a person has read is what agents get.

use std::time::Duration;

use loopback_core::{
    item::{Item, Pin},
    time::Timestamp,
    vocabulary::{MessageKind, Status},
    workflow::{Actor, Change},
};

use crate::{
    Context, Result, Store, access, conversations, feed, items, rows,
    sql::{Connection, params},
};

/// An error that has been quiet for this long is news to open pages.
const QUIET: Duration = Duration::from_secs(60 * 60);

const RETURNED: &str =
    "The error happened again after this was verified, by the word of an untrusted sender.";

impl Store {
    /// Closes the duplicate, which keeps all that it has, and counts it on the other. Gives that other.
    pub async fn merge(&self, duplicate: String, into: String, actor: Actor) -> Result<Item> {
        self.on_item(&duplicate)
            .write(move |connection, context| {
                access::require_item(connection, &context.grant, &into)?;
                let duplicate = rows::brief_item(connection, &duplicate)?;
                let survivor = survivor(connection, rows::brief_item(connection, &into)?)?;
                if duplicate.merged_into.as_ref() != Some(&survivor.id) {
                    survivor.admits_duplicate(&duplicate)?;
                    merge(connection, context, &duplicate, &survivor, &actor)?;
                }
                rows::whole_item(connection, context, &survivor.id)
            })
            .await
    }
}

/// The item that a new report repeats. A trusted report never lands on an untrusted item.
pub fn find(connection: &dyn Connection, report: &Item) -> Result<Option<Item>> {
    let groups = namesakes(connection, report)?.into_iter().map(|item| survivor(connection, item));
    let groups = groups.collect::<Result<Vec<_>>>()?.into_iter();
    Ok(groups.filter(|group| group.trusted || !report.trusted).min_by_key(|group| !group.trusted))
}

/// Counts one more occurrence. `happened_at` is absent for a report that is made now.
pub fn count(
    connection: &dyn Connection,
    context: &Context,
    group: &Item,
    report: &Item,
    happened_at: Option<&Timestamp>,
) -> Result<()> {
    let now = Timestamp::now().max(group.updated_at.clone());
    let (happened_at, last_seen) = (happened_at.unwrap_or(&now), last_seen(group));
    let occurrences = add_occurrences(connection, group, 1, happened_at)?;
    // Its survivor has moved to another project, and still gives up this count if the merge is taken back.
    if let Some(moved) = &group.merged_into {
        add_occurrences(connection, &rows::brief_item(connection, moved)?, 1, happened_at)?;
    }
    // A duplicate counts its own repeats too, and takes them along if the merge is taken back.
    if report.report.fingerprint != group.report.fingerprint {
        let merged = namesakes(connection, report)?
            .into_iter()
            .filter(|own| own.merged_into.as_ref() == Some(&group.id));
        merged
            .min_by_key(|own| !own.trusted)
            .map(|own| add_occurrences(connection, &own, 1, happened_at))
            .transpose()?;
    }
    if group.is_disproved_at(happened_at) {
        if report.trusted || !group.trusted {
            return items::apply(connection, context, &group.id, &system(), Change::Recur);
        }
        // A person is asked once for each verification.
        if group.verified_at.as_ref() >= Some(last_seen)
            && conversations::count_held(connection, &group.id)? == 0
        {
            conversations::add(connection, &group.id, MessageKind::Reopen, &system().name, RETURNED, None)?;
        }
    }
    // Pages hear of 1 to 10, 20, 30 and so on, so the feed grows with the logarithm of a storm.
    if occurrences.is_multiple_of(10_u64.pow(occurrences.ilog10())) || last_seen.until(happened_at) > QUIET {
        feed::note_change(connection, &group.id)?;
    }
    Ok(())
}

/// A new trusted item takes in the untrusted one that had its fingerprint, whose text stays where it is.
pub fn take_over(connection: &dyn Connection, context: &Context, new: &Item) -> Result<()> {
    for other in namesakes(connection, new)? {
        if new.trusted && !other.trusted && other.merged_into.is_none() {
            merge(connection, context, &other, &rows::brief_item(connection, &new.id)?, &system())?;
        }
    }
    Ok(())
}

pub fn duplicates(connection: &dyn Connection, id: &str) -> Result<Vec<String>> {
    connection
        .all("SELECT id FROM feedback WHERE merged_into = ?1 ORDER BY id", params![id], |row| row.text())
}

/// The item whose fate this one's reporter shares. Nobody has vouched for an untrusted duplicate's reporter.
pub fn followed(connection: &dyn Connection, item: Item) -> Result<Item> {
    if item.trusted { survivor(connection, item) } else { Ok(item) }
}

/// A duplicate's pin shows how the work on the survivor goes.
pub fn follow_on_pin(connection: &dyn Connection, pin: Pin) -> Result<Pin> {
    if pin.status != Status::Wontfix {
        return Ok(pin);
    }
    let Item { status, verified_by, assignee_agent, updated_at, .. } =
        followed(connection, rows::brief_item(connection, &pin.id)?)?;
    Ok(Pin { status, verified_by, assignee_agent, updated_at: updated_at.max(pin.updated_at.clone()), ..pin })
}

/// Keeps the items that are merged with this one in step with a change to it.
pub fn after_change(connection: &dyn Connection, before: &Item, item: &Item) -> Result<()> {
    if let (Some(left), None) = (&before.merged_into, &item.merged_into) {
        take_count_from(connection, left, item)?;
        let entry = format!("{} is no longer merged into this.", item.id);
        items::add_entry(
            connection,
            &Item { id: left.clone(), ..item.clone() },
            &system().name,
            None,
            &entry,
        )?;
    }
    if item.occurrences.is_some() && before.status == Status::Verified && item.status != Status::Verified {
        let sql = "DELETE FROM messages WHERE feedback_id = ?1 AND comment_id IS NULL AND body = ?2";
        connection.execute(sql, params![&item.id, RETURNED])?;
    }
    // Only an item that has a count can have duplicates.
    if item.occurrences.is_some() && (before.status, before.verified_by) != (item.status, item.verified_by) {
        duplicates(connection, &item.id)?.iter().try_for_each(|id| feed::note_change(connection, id))?;
    }
    Ok(())
}

/// The author of what Loopback does by itself.
pub fn system() -> Actor {
    Actor { name: "loopback".into(), process: None }
}

fn merge(
    connection: &dyn Connection,
    context: &Context,
    duplicate: &Item,
    survivor: &Item,
    actor: &Actor,
) -> Result<()> {
    let (id, count) = (&duplicate.id, duplicate.occurrences.unwrap_or(1));
    add_occurrences(connection, survivor, count, last_seen(duplicate))?;
    // Its own duplicates move on with their counts, so a survivor is always one step away.
    for moved in duplicates(connection, id)? {
        take_count_from(connection, id, &rows::brief_item(connection, &moved)?)?;
        items::apply(connection, context, &moved, actor, Change::MergeInto(survivor.id.clone()))?;
    }
    for sql in [
        "UPDATE sightings SET feedback_id = ?2 WHERE feedback_id = ?1 AND trusted = 1",
        "UPDATE joins SET error_id = ?2 WHERE error_id = ?1 AND (trusted = 1 OR state = 'joined')",
    ] {
        connection.execute(sql, params![id, &survivor.id])?;
    }
    items::apply(connection, context, id, actor, Change::MergeInto(survivor.id.clone()))?;
    items::apply(
        connection,
        context,
        &survivor.id,
        actor,
        Change::Comment(format!("Merged {id} into this.")),
    )?;
    if duplicate.trusted && !duplicate.status.is_finished() && survivor.is_disproved_at(last_seen(duplicate))
    {
        items::apply(connection, context, &survivor.id, actor, Change::Recur)?;
    }
    Ok(())
}

fn add_occurrences(connection: &dyn Connection, item: &Item, more: u64, seen_at: &Timestamp) -> Result<u64> {
    let occurrences = item.occurrences.unwrap_or(1) + more;
    let sql = "UPDATE feedback SET occurrences = ?2, last_seen_at = ?3 WHERE id = ?1";
    connection.execute(sql, params![&item.id, occurrences, last_seen(item).max(seen_at)])?;
    Ok(occurrences)
}

fn take_count_from(connection: &dyn Connection, survivor: &str, duplicate: &Item) -> Result<()> {
    let sql = "UPDATE feedback SET occurrences = occurrences - ?2 WHERE id = ?1 AND occurrences > ?2";
    connection.execute(sql, params![survivor, duplicate.occurrences.unwrap_or(1)]).map(drop)
}

fn last_seen(item: &Item) -> &Timestamp {
    item.last_seen_at.as_ref().unwrap_or(&item.created_at)
}

fn namesakes(connection: &dyn Connection, item: &Item) -> Result<Vec<Item>> {
    let Some(fingerprint) = &item.report.fingerprint else { return Ok(Vec::new()) };
    let sql = "SELECT id FROM feedback WHERE project = ?1 AND fingerprint = ?2";
    let mut ids = connection.all(sql, params![&item.report.project, fingerprint], |row| row.text())?;
    ids.sort_unstable();
    ids.iter().map(|id| rows::brief_item(connection, id)).collect()
}

/// The item itself, unless it is merged into one that is still in its project.
fn survivor(connection: &dyn Connection, item: Item) -> Result<Item> {
    let Some(id) = &item.merged_into else { return Ok(item) };
    let sql = "SELECT 1 FROM feedback WHERE id = ?1 AND project = ?2";
    let is_here = connection.number(sql, params![id, &item.report.project])? == 1;
    if is_here { rows::brief_item(connection, id) } else { Ok(item) }
}
