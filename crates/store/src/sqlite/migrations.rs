//! Brings a store to the current format, which `PRAGMA user_version` counts. 0.9.4 left that at zero.
//!
//! A migration only adds, and is frozen once released.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use loopback_core::VERSION;
use rusqlite::config::DbConfig;

use super::{RETRY_PAUSE, make_durable};
use crate::{
    Error, Result, private,
    sql::{Company, Connection, params},
};

/// The tables of 0.9.4, for a new store and for what an older one lacks.
const BASE: &str = include_str!("migrations/0_base.sql");

const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1_shared_queue.sql"),
    include_str!("migrations/2_conversations.sql"),
    include_str!("migrations/3_proofs.sql"),
    include_str!("migrations/4_triage.sql"),
    include_str!("migrations/5_inbox.sql"),
    include_str!("migrations/6_progress.sql"),
    include_str!("migrations/7_tokens.sql"),
    include_str!("migrations/8_errors.sql"),
];

/// How long to wait for another process that is upgrading a large store.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn bring_up_to_date(sqlite: &rusqlite::Connection, path: &Path, blobs: &Path) -> Result<()> {
    let started = Instant::now();
    loop {
        match try_to_upgrade(sqlite, path, blobs) {
            Err(Error::Busy) if started.elapsed() < PATIENCE => thread::sleep(RETRY_PAUSE),
            Err(error) => {
                // Closing would otherwise fold the log of a store that we refused into its file.
                let has_log = private::with_suffix(path, "-wal").metadata().is_ok_and(|log| log.len() > 0);
                sqlite.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
                return Err(error);
            }
            Ok(()) => return Ok(()),
        }
    }
}

fn try_to_upgrade(sqlite: &rusqlite::Connection, path: &Path, blobs: &Path) -> Result<()> {
    let connection: &dyn Connection = sqlite;
    let format = readable_format(connection)?;
    let is_ours = match format {
        0 => {
            "SELECT NOT EXISTS (SELECT 1 FROM sqlite_schema)
                OR EXISTS (SELECT 1 FROM pragma_table_info('feedback') WHERE name = 'console_json')"
        }
        _ => "SELECT 1 FROM sqlite_schema WHERE name = 'store_state'",
    };
    if connection.number(is_ours, &[])? == 0 {
        return Err(Error::Foreign);
    }
    if format == MIGRATIONS.len() {
        return use_write_ahead_log(sqlite);
    }
    for suffix in ["", "-wal", "-shm"] {
        private::restrict(&private::with_suffix(path, suffix));
    }
    // Beside a new store, a folder of that name is somebody else's.
    if connection.number("SELECT 1 FROM sqlite_schema WHERE name = 'attachments'", &[])? == 1 {
        private::restrict(blobs);
    }
    use_write_ahead_log(sqlite)?;
    make_durable(sqlite)?;

    let upgraded = connection
        .begin_write(Company::Alone)
        .and_then(|()| migrate(sqlite))
        .and_then(|()| connection.commit_write(crate::sql::Indexing::Now).map(drop));
    if !sqlite.is_autocommit() {
        sqlite.execute_batch("ROLLBACK")?;
    }
    upgraded
}

/// Also asked of a current store, because a copy made by `VACUUM INTO` does not keep the mode.
fn use_write_ahead_log(sqlite: &rusqlite::Connection) -> Result<()> {
    Ok(sqlite.pragma_update(None, "journal_mode", "WAL")?)
}

fn migrate(sqlite: &rusqlite::Connection) -> Result<()> {
    let connection: &dyn Connection = sqlite;
    // Read again under the lock: another process may have done the work meanwhile.
    let format = readable_format(connection)?;
    if format == 0 {
        sqlite.execute_batch(BASE)?;
        if connection.number("SELECT 1 FROM pragma_table_info('feedback') WHERE name = 'extra_json'", &[])?
            == 0
        {
            sqlite.execute_batch("ALTER TABLE feedback ADD COLUMN extra_json TEXT NOT NULL DEFAULT '{}'")?;
        }
    }
    for (done, migration) in (0_u32..).zip(MIGRATIONS).skip(format) {
        sqlite.execute_batch(migration)?;
        connection.execute("UPDATE store_state SET written_by = ?1", params![VERSION])?;
        sqlite.pragma_update(None, "user_version", done + 1)?;
    }
    Ok(())
}

/// The store's format, unless it is one that this version does not know.
pub fn readable_format(connection: &dyn Connection) -> Result<usize> {
    let format = connection.number("PRAGMA user_version", &[])?;
    usize::try_from(format).ok().filter(|format| *format <= MIGRATIONS.len()).ok_or_else(|| {
        let written_by = connection.first("SELECT written_by FROM store_state", &[], |row| row.text());
        let written_by = written_by.ok().flatten().filter(|version| version != VERSION);
        Error::Newer { written_by: written_by.unwrap_or_else(|| "version unknown".into()), format }
    })
}
