//! The latest events, each with the top of its stack. Trusted and untrusted ones never push each other out.

use loopback_core::{
    joining::{Lead, Served, Sighting},
    time::Timestamp,
};

use crate::{
    Result,
    sql::{Connection, Row, params},
};

const MAX_KEPT: i64 = 20_000;

/// So that one error's storm leaves room for the others.
const MAX_KEPT_PER_ITEM: i64 = 1_000;

/// Of one lead, for each way of finding them.
const MAX_CANDIDATES: i64 = 2_000;

const SELECT: &str =
    "SELECT event_key, feedback_id, happened_at, trace_id, trace_continued, method, path FROM sightings";

/// The item on which this event was counted.
pub fn item_of(connection: &dyn Connection, event_key: &str, is_trusted: bool) -> Result<Option<String>> {
    let sql = "SELECT feedback_id FROM sightings WHERE event_key = ?1 AND trusted = ?2";
    connection.first(sql, params![event_key, is_trusted], |row| row.text())
}

/// A sighting with no request to it, kept only so that a retry is known.
pub fn bare(event_key: &str, item_id: &str) -> Sighting {
    Sighting {
        event_key: event_key.into(),
        item_id: item_id.into(),
        happened_at: Timestamp::now(),
        served: Served::default(),
    }
}

pub fn insert(
    connection: &dyn Connection,
    project: &str,
    sighting: &Sighting,
    is_trusted: bool,
    exception_json: Option<&str>,
) -> Result<()> {
    let Sighting { event_key, item_id, happened_at, served } = sighting;
    let seq =
        1 + connection.number("SELECT MAX(seq) FROM sightings WHERE trusted = ?1", params![is_trusted])?;
    let sql = "SELECT MAX(item_seq) FROM sightings WHERE feedback_id = ?1 AND trusted = ?2";
    let item_seq = 1 + connection.number(sql, params![item_id, is_trusted])?;
    let sql = "INSERT INTO sightings (event_key, trusted, seq, feedback_id, item_seq, project, happened_at, trace_id,
        trace_continued, method, path, exception_json) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)";
    let values = params![
        event_key,
        is_trusted,
        seq,
        item_id,
        item_seq,
        project,
        happened_at,
        served.trace_id.as_ref(),
        served.is_trace_continued,
        served.method.as_ref(),
        served.path.as_ref(),
        exception_json
    ];
    connection.execute(sql, values)?;
    if seq > MAX_KEPT {
        let sql = "DELETE FROM sightings WHERE trusted = ?1 AND seq <= ?2";
        connection.execute(sql, params![is_trusted, seq - MAX_KEPT])?;
    }
    if item_seq > MAX_KEPT_PER_ITEM {
        let sql = "DELETE FROM sightings WHERE feedback_id = ?1 AND trusted = ?2 AND item_seq <= ?3";
        connection.execute(sql, params![item_id, is_trusted, item_seq - MAX_KEPT_PER_ITEM])?;
    }
    Ok(())
}

pub fn has_any(connection: &dyn Connection) -> Result<bool> {
    Ok(connection.number("SELECT 1 FROM sightings LIMIT 1", &[])? == 1)
}

/// Those of the project that could fit the lead.
pub fn candidates(
    connection: &dyn Connection,
    project: &str,
    lead: &Lead,
    is_trusted: bool,
) -> Result<Vec<Sighting>> {
    let mut found = Vec::new();
    if let Some(event_key) = &lead.event_key {
        let sql = format!("{SELECT} WHERE event_key = ?1 AND trusted = ?2 AND exception_json IS NOT NULL");
        found.extend(connection.first(&sql, params![event_key, is_trusted], read)?);
    }
    if let Some(trace_id) = &lead.trace_id {
        let sql = format!(
            "{SELECT} WHERE project = ?1 AND trace_id = ?2 AND trusted = ?3 ORDER BY happened_at DESC LIMIT ?4"
        );
        found.extend(connection.all(&sql, params![project, trace_id, is_trusted, MAX_CANDIDATES], read)?);
    }
    let Some(method) = &lead.method else { return Ok(found) };
    let sql = format!(
        "{SELECT} WHERE project = ?1 AND method = ?2 AND trusted = ?3 AND happened_at >= ?4 AND happened_at <= ?5
         ORDER BY happened_at DESC LIMIT ?6"
    );
    for (start, end) in &lead.spans {
        found.extend(connection.all(
            &sql,
            params![project, method, is_trusted, start, end, MAX_CANDIDATES],
            read,
        )?);
    }
    Ok(found)
}

fn read(row: &mut Row) -> Result<Sighting> {
    Ok(Sighting {
        event_key: row.text()?,
        item_id: row.text()?,
        happened_at: row.time()?,
        served: Served {
            trace_id: row.optional_text()?,
            is_trace_continued: row.flag()?,
            method: row.optional_text()?,
            path: row.optional_text()?,
        },
    })
}
