//! The SQLite engine: one file in WAL mode.

mod activity;
mod migrations;
mod search;

use std::{
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use rusqlite::{
    ErrorCode, OpenFlags,
    config::DbConfig,
    types::{Assign, ValueRef},
};

use crate::{
    Error, Result,
    feed::{self, Ends},
    lock_files::{self, LockFile},
    private,
    sql::{
        Activity, Company, Connection, Dialect, Engine, Enlistment, Indexing, Param, Params, Row, Visitor,
    },
};

/// A write waits for another process's lock this many times [`RETRY_PAUSE`]: about five seconds.
const LOCK_RETRIES: i32 = 2_400;

/// SQLite's own back-off grows to 100 ms, at which a busy hub would starve every other writer.
const RETRY_PAUSE: Duration = Duration::from_millis(2);

pub struct Sqlite {
    path: PathBuf,
    locks: PathBuf,
}

impl Sqlite {
    /// Brings the file to the current format, and gives a first connection to it.
    pub fn open(path: &Path, blobs: &Path, locks: &Path) -> Result<(Self, Box<dyn Connection>)> {
        private::create_if_missing(path)?;
        let engine = Self { path: path.to_owned(), locks: locks.to_owned() };
        let connection = engine.connect()?;
        migrations::bring_up_to_date(&connection, path, blobs)?;
        Ok((engine, Box::new(connection)))
    }

    fn connect(&self) -> Result<rusqlite::Connection> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut connection = rusqlite::Connection::open_with_flags(&self.path, flags)?;
        connection.busy_handler(Some(|tries| {
            thread::sleep(RETRY_PAUSE);
            tries < LOCK_RETRIES
        }))?;
        // Otherwise a statement is planned anew whenever its LIMIT is bound.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.set_prepared_statement_cache_capacity(64);
        Ok(connection)
    }
}

impl Engine for Sqlite {
    fn connect_to_read(&self) -> Result<Box<dyn Connection>> {
        Ok(Box::new(self.connect()?))
    }

    fn enlist(&self, process: &str) -> Result<Enlistment> {
        drop(lock_files::abandoned(&self.locks, crate::claims::PROCESS_PREFIX));
        Ok(Box::new(LockFile::create(&self.locks, process)?))
    }

    fn is_alive(&self, process: &str) -> bool {
        lock_files::is_held(&self.locks.join(process))
    }

    fn watch_activity(&self) -> Box<dyn Activity> {
        // SQLite puts the log beside the file that a link leads to.
        activity::watch(&private::with_suffix(
            &self.path.canonicalize().unwrap_or_else(|_| self.path.clone()),
            "-wal",
        ))
    }

    fn connect_to_write(&self) -> Result<Box<dyn Connection>> {
        let connection = self.connect()?;
        make_durable(&connection)?;
        // Savepoints journal to a temporary file unless told otherwise. A checkpoint costs two syncs however small it is.
        connection.execute_batch(
            "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 67108864; PRAGMA wal_autocheckpoint = 4000",
        )?;
        Ok(Box::new(connection))
    }
}

/// On macOS only `fullfsync` reaches the disk itself.
fn make_durable(connection: &rusqlite::Connection) -> Result<()> {
    Ok(connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?)
}

impl Connection for rusqlite::Connection {
    fn dialect(&self) -> Dialect {
        Dialect::Sqlite
    }

    fn execute(&self, sql: &str, params: &[Param]) -> Result<u64> {
        Ok(self.prepare_cached(sql)?.execute(rusqlite::params_from_iter(params))? as u64)
    }

    fn query(&self, sql: &str, params: &[Param], visit: Visitor) -> Result<()> {
        let mut statement = self.prepare_cached(sql)?;
        let mut rows = statement.query(rusqlite::params_from_iter(params))?;
        while let Some(row) = rows.next()? {
            let column = |index| {
                Ok(match row.get_ref(index)? {
                    ValueRef::Null => Param::Null,
                    ValueRef::Integer(number) => Param::Integer(number),
                    ValueRef::Real(number) => Param::Integer(number as i64),
                    ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
                        // The strict check is several times quicker.
                        Param::Text(
                            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into),
                        )
                    }
                })
            };
            if visit(&mut Row::new(&column))?.is_break() {
                break;
            }
        }
        drop(rows);
        #[cfg(test)]
        crate::listing::tests::count_steps(statement.reset_status(rusqlite::StatementStatus::VmStep));
        Ok(())
    }

    fn begin_write(&self, _: Company) -> Result<()> {
        Connection::execute(self, "BEGIN IMMEDIATE", &[])?;
        // A newer Loopback may have upgraded the store since this process opened it.
        migrations::readable_format(self).map(drop).map_err(Error::for_a_write)
    }

    fn commit_write(&self, indexing: Indexing) -> Result<Ends> {
        search::catch_up(self, indexing)?;
        let ends = feed::ends(self)?;
        Connection::execute(self, "COMMIT", &[]).map(|_| ends)
    }

    fn search_query(&self, words: &str, params: &mut Params) -> String {
        search::query(words, params)
    }

    fn search_is_behind(&self) -> Result<bool> {
        Ok(search::backlog(self)? > 0)
    }

    fn catch_search_up(&self) -> Result<()> {
        search::catch_up(self, Indexing::Now)
    }
}

impl rusqlite::ToSql for Param<'_> {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Null => ValueRef::Null.to_sql(slot),
            Self::Integer(number) => number.to_sql(slot),
            Self::Text(text) => str::to_sql(text, slot),
            Self::Bytes(bytes) => ValueRef::Blob(bytes).to_sql(slot),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            _ => Self::Failed(format!("the store failed, and nothing was changed: {error}")),
        }
    }
}
