//! The change feed: how a process learns that any process has written.

use std::{
    sync::{Arc, OnceLock},
    thread::{self, Thread},
    time::Duration,
};

use loopback_core::item::Pin;
use tokio::sync::watch;

use crate::{
    Error, Result, Store,
    readers::Readers,
    rows,
    sql::{Connection, params},
};

/// SQLite cannot signal another process, so the feed's end is read this often, and only while someone listens.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Feed {
    readers: Arc<Readers>,
    position: watch::Sender<i64>,
    watcher: OnceLock<Thread>,
}

/// Wakes its owner after a change. Subscribe before reading, and nothing is missed.
pub struct Subscription(watch::Receiver<i64>);

impl Subscription {
    pub async fn changed(&mut self) -> Result<()> {
        self.0.changed().await.map_err(|_| Error::Closed)
    }
}

/// An item that changed, as the pages of one project must hear of it.
#[derive(Debug)]
pub struct PinChange {
    pub project: String,
    pub id: String,
    /// The item now. It may have moved to another project, or have been deleted by hand.
    pub pin: Option<Pin>,
}

impl Store {
    pub fn subscribe(&self) -> Subscription {
        self.feed.subscribe()
    }

    /// The end of the change feed.
    pub async fn feed_position(&self) -> Result<i64> {
        self.read(|connection, _| position(connection)).await
    }

    /// The feed's end, and the items that changed after `since`, unless there are more than `limit` changes.
    pub async fn pins_changed_since(&self, since: i64, limit: i64) -> Result<(i64, Option<Vec<PinChange>>)> {
        self.read(move |connection, _| {
            let end = position(connection)?;
            if end - since > limit {
                return Ok((end, None));
            }
            let sql = "SELECT project, feedback_id FROM changes WHERE seq > ?1 GROUP BY project, feedback_id ORDER BY MIN(seq)";
            let changes = connection.all(sql, params![since], |row| {
                let (project, id) = (row.text()?, row.text()?);
                Ok(PinChange { pin: rows::pin(connection, &id)?, project, id })
            })?;
            Ok((end, Some(changes)))
        })
        .await
    }
}

pub fn position(connection: &dyn Connection) -> Result<i64> {
    connection.number("SELECT MAX(seq) FROM changes", &[])
}

impl Feed {
    pub fn new(readers: Arc<Readers>) -> Self {
        Self { readers, position: watch::Sender::new(0), watcher: OnceLock::new() }
    }

    pub fn announce(&self, position: i64) {
        advance(&self.position, position);
    }

    fn subscribe(&self) -> Subscription {
        let subscription = Subscription(self.position.subscribe());
        let watcher = self.watcher.get_or_init(|| {
            let (readers, position) = (Arc::clone(&self.readers), self.position.clone());
            thread::spawn(move || watch_other_processes(&readers, &position)).thread().clone()
        });
        watcher.unpark();
        subscription
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.readers.close();
        self.watcher.get().inspect(|watcher| watcher.unpark());
    }
}

fn watch_other_processes(readers: &Readers, known: &watch::Sender<i64>) {
    loop {
        match readers.read_here(position) {
            Ok(position) => advance(known, position),
            Err(Error::Closed) => return,
            // Listeners meet the same fault in their own reads, and report it.
            Err(_) => {}
        }
        if known.is_closed() { thread::park() } else { thread::sleep(POLL_INTERVAL) }
    }
}

fn advance(known: &watch::Sender<i64>, position: i64) {
    known.send_if_modified(|known| std::mem::replace(known, position.max(*known)) < position);
}
