//! Brings a database to the current format, which `store_state.format` counts.
//!
//! A migration only adds, and is frozen once released. Each of SQLite's needs a counterpart here.

use std::time::Duration;

use loopback_core::VERSION;

use super::Session;
use crate::{
    Error, Result,
    sql::{Connection, params},
};

const MIGRATIONS: &[&str] =
    &[concat!(include_str!("migrations/1_tables.sql"), include_str!("migrations/1_feed.sql"))];

/// Advisory locks belong to a database, which may hold a store in each of its schemas.
pub const LOCK_ALONE: &str = "SELECT pg_advisory_xact_lock(hashtext(current_schema()), 1)";

/// For another process that is upgrading a large store, and for this one's own upgrade.
const PATIENCE: Duration = Duration::from_secs(60 * 60);

pub fn bring_up_to_date(session: &Session) -> Result<()> {
    if found_format(session)? == MIGRATIONS.len() {
        return Ok(());
    }
    let client = &session.client;
    let usual = client.patience.replace(PATIENCE);
    client.run(&format!(
        "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0; {LOCK_ALONE}"
    ))?;
    // Read again under the lock: another process may have done the work meanwhile.
    for (done, migration) in (1_i64..).zip(MIGRATIONS).skip(found_format(session)?) {
        client.run(&migration.replace(" TEXT", " TEXT COLLATE \"C\""))?;
        client.execute("UPDATE store_state SET format = ?1, written_by = ?2", params![done, VERSION])?;
    }
    client.run("COMMIT")?;
    client.patience.set(usual);
    Ok(())
}

/// Zero for an empty schema.
fn found_format(connection: &dyn Connection) -> Result<usize> {
    let sql = "SELECT relname::text FROM pg_class WHERE relkind IN ('r', 'p')
        AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
        AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = pg_class.oid AND deptype = 'e')";
    let tables = connection.all(sql, &[], |row| row.text())?;
    if tables.iter().any(|table| table == "store_state") {
        return readable_format(connection);
    }
    let reason = if !tables.is_empty() {
        "it holds another program's tables, and is untouched. Give Loopback a database of its own, or an empty schema \
         by adding ?options=-csearch_path%3DNAME to the URL"
    } else if connection.number("SELECT current_setting('server_encoding') = 'UTF8'", &[])? == 0 {
        "its encoding is not UTF8. Make one with `createdb --encoding UTF8 --template template0`"
    } else {
        return Ok(0);
    };
    Err(Error::Failed(reason.into()))
}

/// The store's format, unless it is one that this version does not know.
pub fn readable_format(connection: &dyn Connection) -> Result<usize> {
    let state = connection
        .first("SELECT format, written_by FROM store_state", &[], |row| Ok((row.integer()?, row.text()?)))?;
    let (format, written_by) = state.ok_or(Error::Foreign)?;
    usize::try_from(format)
        .ok()
        .filter(|format| *format <= MIGRATIONS.len())
        .ok_or(Error::Newer { written_by, format })
}
