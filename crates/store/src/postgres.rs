//! The PostgreSQL engine, for a store that many machines share.
//!
//! Every write holds one advisory lock. Most hold it alone, so that they are as serial as on SQLite. Plain filings and
//! `next` share it, and run side by side on all hubs. What they change reaches the feed in one short step at the commit,
//! under a second lock, so the feed's order is the order of commits.

mod address;
mod client;
mod listening;
mod migrations;
mod search;
mod tls;
mod values;

use std::{
    cell::Cell,
    sync::{Arc, Mutex},
};

use loopback_core::sync::lock;

pub use self::address::DatabaseUrl;
use self::client::{Client, Dialler};
use crate::{
    Error, Result,
    feed::Ends,
    sql::{
        Activity, Company, Connection, Dialect, Engine, Enlistment, Indexing, Param, Params, Visitor, params,
    },
};

/// An export reads from one snapshot while it writes to a disk.
const FOR_READING: &str =
    "SET default_transaction_isolation = 'repeatable read'; SET default_transaction_read_only = on;
    SET idle_in_transaction_session_timeout = '2min'";

/// A writer that is suspended in mid-transaction must not hold everyone up for long.
const FOR_WRITING: &str = "SET default_transaction_isolation = 'read committed'; SET lock_timeout = '5s';
    SET idle_in_transaction_session_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', FALSE) WHERE current_setting('synchronous_commit') = 'off'";

pub struct Postgres {
    dialler: Arc<Dialler>,
    /// Asks who lives, outside any transaction.
    prober: Mutex<Option<Client>>,
}

impl Postgres {
    /// Brings the database to the current format, and gives a first connection to it.
    pub fn open(url: &DatabaseUrl) -> Result<(Self, Box<dyn Connection>)> {
        let engine = Self { dialler: Arc::new(Dialler::new(url)?), prober: Mutex::default() };
        let connection = Session::new(engine.dialler.connect("")?);
        migrations::bring_up_to_date(&connection)?;
        connection.client.run(FOR_READING)?;
        Ok((engine, Box::new(connection)))
    }
}

impl Engine for Postgres {
    fn connect_to_read(&self) -> Result<Box<dyn Connection>> {
        Ok(Box::new(Session::new(self.dialler.connect(FOR_READING)?)))
    }

    fn connect_to_write(&self) -> Result<Box<dyn Connection>> {
        Ok(Box::new(Session::new(self.dialler.connect(FOR_WRITING)?)))
    }

    fn watch_activity(&self) -> Box<dyn Activity> {
        Box::new(listening::Notices::new(Arc::clone(&self.dialler)))
    }

    fn enlist(&self, process: &str) -> Result<Enlistment> {
        listening::hold_name(Arc::clone(&self.dialler), process)
    }

    fn is_alive(&self, process: &str) -> bool {
        let mut prober = lock(&self.prober);
        let mut probe = || {
            let client = prober.take().map_or_else(|| self.dialler.connect(""), Ok)?;
            let sql = "SELECT 1 WHERE NOT pg_try_advisory_xact_lock_shared(hashtextextended(?1, 0))";
            let is_held = !client.query(sql, params![process])?.is_empty();
            *prober = Some(client);
            Ok::<_, Error>(is_held)
        };
        // The kept connection may have ended. In doubt, a holder keeps what it has.
        probe().or_else(|_| probe()).unwrap_or(true)
    }
}

struct Session {
    client: Client,
    /// This connection's later changes are staged after this one, so a commit need not look through older ones.
    staged_after: Cell<i64>,
}

impl Session {
    fn new(client: Client) -> Self {
        Self { client, staged_after: Cell::new(0) }
    }
}

impl Connection for Session {
    fn dialect(&self) -> Dialect {
        Dialect::Postgres
    }

    fn execute(&self, sql: &str, params: &[Param]) -> Result<u64> {
        self.client.execute(sql, params)
    }

    fn execute_with_next(&self, sql: &'static str) -> Result<()> {
        self.client.defer(sql);
        Ok(())
    }

    fn query(&self, sql: &str, params: &[Param], visit: Visitor) -> Result<()> {
        values::visit(&self.client.query(sql, params)?, visit)
    }

    fn begin_write(&self, company: Company) -> Result<()> {
        self.client.defer("BEGIN");
        self.client.defer(match company {
            Company::Alone => migrations::LOCK_ALONE,
            Company::BesideOthers => "SELECT pg_advisory_xact_lock_shared(hashtext(current_schema()), 1)",
        });
        migrations::readable_format(self).map(drop).map_err(Error::for_a_write)
    }

    fn commit_write(&self, _: Indexing) -> Result<Ends> {
        let last = search::index_staged(self, self.staged_after.get())?;
        let rows =
            self.client.query_and_commit("SELECT * FROM publish(?1)", params![self.staged_after.get()])?;
        self.staged_after.set(last);
        let ends = rows
            .first()
            .and_then(|row| Some(Ends { queue: row.try_get(0).ok()?, inbox: row.try_get(1).ok()? }));
        Ok(ends.unwrap_or_default())
    }

    fn search_query(&self, words: &str, params: &mut Params) -> String {
        search::query(words, params)
    }

    fn search_is_behind(&self) -> Result<bool> {
        Ok(false)
    }

    fn catch_search_up(&self) -> Result<()> {
        Ok(())
    }
}
