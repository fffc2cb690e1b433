//! How much of the disk error trackers may fill. It is read from the store, so it holds across hubs and restarts.
//!
//! Trusted and untrusted senders each have all of it, and so do people's words beside errors.

use std::time::Duration;

use loopback_core::{item::Item, time::Timestamp, vocabulary::ItemType};

use crate::{
    Error, Result,
    sql::{Connection, Row, params},
};

const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const MEGABYTE: u64 = 1024 * 1024;

/// New items, in one project and in the store.
const PER_MINUTE: [u64; 2] = [120, 360];
const PER_DAY: [u64; 2] = [1_000, 3_000];
/// Only work on the queue makes room in this one, so a storm that nobody watches comes to an end.
const WAITING: [u64; 2] = [2_500, 10_000];

const FILE_MEGABYTES_PER_DAY: u64 = 100;
const FILE_MEGABYTES: u64 = 1_024;

pub fn admit_item(connection: &dyn Connection, item: &Item) -> Result<()> {
    let kind = if item.report.item_type == ItemType::Ux { "type = 'ux'" } else { "type <> 'ux'" };
    let condition = format!("source IN ('sentry', 'posthog') AND trusted = ?2 AND {kind}");
    let read = |row: &mut Row| Ok([total(row)?, total(row)?]);
    let filed_within = |period| {
        let sql = format!(
            "SELECT SUM(CASE WHEN project = ?1 THEN 1 ELSE 0 END), COUNT(*) FROM feedback
             WHERE {condition} AND created_at > ?3"
        );
        let since = Timestamp::now().minus(period);
        connection.first(&sql, params![&item.report.project, item.trusted, &since], read)
    };
    check(filed_within(MINUTE)?, PER_MINUTE, "new items a minute")?;
    check(filed_within(DAY)?, PER_DAY, "new items a day")?;
    let sql = format!(
        "SELECT SUM(CASE WHEN project = ?1 THEN items ELSE 0 END), SUM(items) FROM tallies
         WHERE scope = '' AND status IN ('open', 'triaged') AND {condition}"
    );
    let waiting = connection.first(&sql, params![&item.report.project, item.trusted], read)?;
    check(waiting, WAITING, "items that are still open. Fix, merge or dismiss some")
}

fn check(used: Option<[u64; 2]>, limits: [u64; 2], what: &str) -> Result<()> {
    let mut scopes = used.into_iter().flatten().zip(limits).zip(["one project", "all projects"]);
    match scopes.find(|((used, limit), _)| used >= limit) {
        Some(((_, limit), scope)) => {
            Err(Error::OverBudget(format!("too many errors: the limit for {scope} is {limit} {what}")))
        }
        None => Ok(()),
    }
}

pub fn admit_file(connection: &dyn Connection, size: u64, is_trusted: bool) -> Result<()> {
    let sql = "SELECT SUM(CASE WHEN created_at > ?2 THEN size ELSE 0 END), SUM(size) FROM attachments WHERE sdk_trusted = ?1";
    let since = Timestamp::now().minus(DAY);
    let used = connection.first(sql, params![is_trusted, &since], |row| Ok((total(row)?, total(row)?)))?;
    let (today, ever) = used.unwrap_or_default();
    if today + size > FILE_MEGABYTES_PER_DAY * MEGABYTE || ever + size > FILE_MEGABYTES * MEGABYTE {
        return Err(Error::OverBudget(format!(
            "too many attachments: the limits are {FILE_MEGABYTES_PER_DAY} MB a day and {FILE_MEGABYTES} MB in all"
        )));
    }
    Ok(())
}

/// A sum of no rows is NULL.
pub fn total(row: &mut Row) -> Result<u64> {
    Ok(row.optional_integer()?.unwrap_or(0).unsigned_abs())
}
