//! Items as rows, and rows as items.

use loopback_core::{
    item::{Comment, Item, Pin, PinLinks, Progress},
    json,
    report::Report,
    time::Timestamp,
    vocabulary::{Status, VerifiedBy},
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{
    Context, Error, Result, attachments, conversations, files, grouping, joins, proofs,
    sql::{Connection, Row, params},
};

macro_rules! select_item {
    ($captured:literal, $exception:literal) => {
        concat!(
            "SELECT id, status, trusted, project, type, title, body, severity, source, reporter, route, url, \
             dom_selector, screenshot_path, replay_url, ",
            $captured,
            ", fingerprint, created_at, updated_at, origin, assignee_agent, lease_expires_at, \
             CASE status WHEN 'in_progress' THEN progress_json END, holder_process, given_up_by, \
             resolution, verified_by, verified_at, reopened_at, standing, links_json, awaits_reply, \
             occurrences, last_seen_at, merged_into, ",
            $exception,
            " FROM feedback WHERE id = ?1"
        )
    };
}

/// The item with its trail, attachments and proofs.
pub fn whole_item(connection: &dyn Connection, context: &Context, id: &str) -> Result<Item> {
    let mut item = item(connection, id)?;
    let trail = "SELECT id, created_at, author, token, body FROM comments WHERE feedback_id = ?1 ORDER BY id";
    item.comments = Some(connection.all(trail, params![id], |row| {
        Ok(Comment {
            id: row.integer()?,
            created_at: row.time()?,
            author: row.text()?,
            token: row.optional_text()?,
            body: row.text()?,
        })
    })?);
    let attached = attachments::of_item(connection, context, id)?;
    attached.iter().try_for_each(|file| files::bring(connection, file.path.as_ref()))?;
    item.attachments = Some(attached);
    // Most items have none of these, which one statement tells.
    let has_more = "SELECT 1 WHERE EXISTS (SELECT 1 FROM messages WHERE feedback_id = ?1)
        OR EXISTS (SELECT 1 FROM proofs WHERE feedback_id = ?1) OR EXISTS (SELECT 1 FROM joins WHERE feedback_id = ?1)";
    if connection.number(has_more, params![id])? == 1 {
        item.held_messages =
            Some(conversations::count_held(connection, id)?.unsigned_abs()).filter(|count| *count > 0);
        item.proofs = proofs::of_item(connection, id)?;
        let joins = joins::of_item(connection, &item)?;
        item.held_exceptions = Some(joins.held.len() as u64).filter(|count| *count > 0);
        item.joined_exceptions = joins.shown;
    }
    item.pinned_in = joins::pins_of(connection, &item)?;
    if item.occurrences.is_some() {
        item.duplicates = grouping::duplicates(connection, id)?;
    }
    Ok(item)
}

pub fn item(connection: &dyn Connection, id: &str) -> Result<Item> {
    select(
        connection,
        select_item!("console_json, network_json, repro_json, extra_json", "exception_json"),
        id,
    )
}

/// The item with its captured context left empty.
pub fn brief_item(connection: &dyn Connection, id: &str) -> Result<Item> {
    select(connection, select_item!("'[]', '[]', '[]', '{}'", "'null'"), id)
}

fn select(connection: &dyn Connection, sql: &str, id: &str) -> Result<Item> {
    connection.first(sql, params![id], read_item)?.ok_or_else(|| Error::NoItem(id.to_owned()))
}

fn read_item(row: &mut Row) -> Result<Item> {
    let mut unreadable = Map::new();
    let mut item = Item {
        id: row.text()?,
        status: row.word()?,
        trusted: row.flag()?,
        report: Report {
            project: row.text()?,
            item_type: row.word()?,
            title: row.text()?,
            body: row.text()?,
            severity: row.word()?,
            source: row.word()?,
            reporter: row.word()?,
            route: row.optional_text()?,
            url: row.optional_text()?,
            dom_selector: row.optional_text()?,
            screenshot_path: row.optional_text()?,
            replay_url: row.optional_text()?,
            console: read_json(row, "console", &mut unreadable)?,
            network: read_json(row, "network", &mut unreadable)?,
            repro_steps: read_json(row, "repro_steps", &mut unreadable)?,
            extra: read_json(row, "extra", &mut unreadable)?,
            fingerprint: row.optional_text()?,
        },
        created_at: row.time()?,
        updated_at: row.time()?,
        origin: row.optional_text()?,
        assignee_agent: row.optional_text()?,
        lease_expires_at: row.optional_text()?.map(Timestamp::from_stored),
        progress: read_progress(row)?,
        holder_process: row.optional_text()?,
        given_up_by: row.optional_text()?,
        resolution: row.optional_word()?,
        verified_by: row.optional_word()?,
        verified_at: row.optional_text()?.map(Timestamp::from_stored),
        reopened_at: row.optional_text()?.map(Timestamp::from_stored),
        standing: row.optional_word()?,
        links: read_json(row, "links", &mut unreadable)?,
        awaits_reply: row.flag()?,
        held_messages: None,
        comments: None,
        attachments: None,
        proofs: Vec::new(),
        occurrences: row.optional_integer()?.map(i64::unsigned_abs),
        last_seen_at: row.optional_text()?.map(Timestamp::from_stored),
        merged_into: row.optional_text()?,
        exception: row.optional_text()?.and_then(|exception| serde_json::from_str(&exception).ok()),
        duplicates: Vec::new(),
        joined_exceptions: Vec::new(),
        held_exceptions: None,
        pinned_in: Vec::new(),
    };
    item.verified_by = grounds(item.status, item.verified_by);
    item.report.extra.append(&mut unreadable);
    Ok(item)
}

/// Queries give it only for an item in progress, because 0.9.4 does not clear it.
fn read_progress(row: &mut Row) -> Result<Option<Progress>> {
    Ok(row.optional_text()?.and_then(|progress| serde_json::from_str(&progress).ok()))
}

/// What was verified with no grounds on record, as 0.9.4 does it, rests on somebody's word.
fn grounds(status: Status, recorded: Option<VerifiedBy>) -> Option<VerifiedBy> {
    (status == Status::Verified).then(|| recorded.unwrap_or(VerifiedBy::Claim))
}

/// 0.9.4 stored half surrogate pairs, and any depth of nesting. What cannot be read even so is handed over as
/// text, under `extra.raw_<field>`, so that the item opens and nothing is lost.
fn read_json<T: DeserializeOwned + Default>(
    row: &mut Row,
    field: &str,
    unreadable: &mut Map<String, Value>,
) -> Result<T> {
    let text = row.borrowed_text()?;
    Ok(serde_json::from_slice(&json::repair_text(text.as_bytes())).unwrap_or_else(|_| {
        unreadable.insert(format!("raw_{field}"), text.into());
        T::default()
    }))
}

pub fn pin(connection: &dyn Connection, id: &str) -> Result<Option<Pin>> {
    let sql = "SELECT status, id, project, route, title, type, severity, verified_by, assignee_agent, \
        CASE WHEN status = 'in_progress' AND lease_expires_at > ?2 THEN progress_json END, dom_selector, \
        anchor_json, links_json, awaits_reply, trusted, created_at, updated_at FROM feedback WHERE id = ?1";
    let pin = connection.first(sql, params![id, &Timestamp::now()], |row| {
        let status = row.word()?;
        Ok(Pin {
            id: row.text()?,
            project: row.text()?,
            route: row.optional_text()?,
            title: row.text()?,
            item_type: row.word()?,
            severity: row.word()?,
            status,
            verified_by: grounds(status, row.optional_word()?),
            assignee_agent: row.optional_text()?,
            progress: read_progress(row)?,
            dom_selector: row.optional_text()?,
            anchor: row.optional_text()?.and_then(|anchor| serde_json::from_str(&anchor).ok()),
            links: PinLinks::of(id, read_json(row, "links", &mut Map::new())?),
            awaits_reply: row.flag()?,
            trusted: row.flag()?,
            created_at: row.time()?,
            updated_at: row.time()?,
        })
    })?;
    pin.map(|pin| grouping::follow_on_pin(connection, pin)).transpose()
}

/// Writes back everything that the workflow can change.
pub fn update(connection: &dyn Connection, item: &Item) -> Result<()> {
    let report = &item.report;
    let sql = "UPDATE feedback SET updated_at = ?2, status = ?3, trusted = ?4, assignee_agent = ?5, \
        lease_expires_at = ?6, holder_process = ?7, resolution = ?8, links_json = ?9, project = ?10, type = ?11, \
        title = ?12, body = ?13, severity = ?14, route = ?15, given_up_by = ?16, awaits_reply = ?17, \
        verified_by = ?18, standing = ?19, reopened_at = ?20, verified_at = ?21, progress_json = ?22, \
        merged_into = ?23 WHERE id = ?1";
    let values = params![
        &item.id,
        &item.updated_at,
        item.status.as_str(),
        item.trusted,
        item.assignee_agent.as_ref(),
        item.lease_expires_at.as_ref(),
        item.holder_process.as_ref(),
        item.resolution.map(|resolution| resolution.as_str()),
        serde_json::to_string(&item.links)?,
        &report.project,
        report.item_type.as_str(),
        &report.title,
        &report.body,
        report.severity.as_str(),
        report.route.as_ref(),
        item.given_up_by.as_ref(),
        item.awaits_reply,
        item.verified_by.map(VerifiedBy::as_str),
        item.standing.map(|standing| standing.as_str()),
        item.reopened_at.as_ref(),
        item.verified_at.as_ref(),
        item.progress.as_ref().map(serde_json::to_string).transpose()?,
        item.merged_into.as_ref()
    ];
    connection.execute(sql, values).map(drop)
}
