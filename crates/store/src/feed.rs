//! The change feed: how a process learns that any process has written.

use std::{
    sync::{Arc, OnceLock},
    thread::{self, Thread},
};

use loopback_core::item::Pin;
use tokio::sync::watch;

use crate::{
    Error, Result, Store,
    readers::Readers,
    rows,
    sql::{Connection, Dialect, Engine, params},
};

pub struct Feed {
    engine: Arc<dyn Engine>,
    readers: Arc<Readers>,
    known: Known,
    /// Reads the ends when another process may have written, and only while someone listens.
    watcher: OnceLock<Thread>,
}

/// How far the queue's feed and the inbox's have come.
#[derive(Clone, Copy, Default)]
pub struct Ends {
    pub queue: i64,
    pub inbox: i64,
}

#[derive(Clone, Default)]
struct Known {
    queue: watch::Sender<i64>,
    inbox: watch::Sender<i64>,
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
        self.feed.subscribe(&self.feed.known.queue)
    }

    pub fn subscribe_to_inbox(&self) -> Subscription {
        self.feed.subscribe(&self.feed.known.inbox)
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

/// Tells pages and waiters of a change that no trigger sees.
pub fn note_change(connection: &dyn Connection, id: &str) -> Result<()> {
    let sql = match connection.dialect() {
        Dialect::Sqlite => {
            "INSERT INTO changes (feedback_id, project, kind) SELECT id, project, 'state' FROM feedback WHERE id = ?1"
        }
        Dialect::Postgres => {
            "INSERT INTO staged (feedback_id, project) SELECT id, project FROM feedback WHERE id = ?1"
        }
    };
    connection.execute(sql, params![id]).map(drop)
}

fn position(connection: &dyn Connection) -> Result<i64> {
    connection.number("SELECT MAX(seq) FROM changes", &[])
}

pub fn ends(connection: &dyn Connection) -> Result<Ends> {
    Ok(Ends { queue: position(connection)?, inbox: connection.number("SELECT version FROM inbox", &[])? })
}

impl Feed {
    pub fn new(engine: Arc<dyn Engine>, readers: Arc<Readers>) -> Self {
        Self { engine, readers, known: Known::default(), watcher: OnceLock::new() }
    }

    pub fn announce(&self, ends: Ends) {
        self.known.advance(ends);
    }

    fn subscribe(&self, to: &watch::Sender<i64>) -> Subscription {
        let subscription = Subscription(to.subscribe());
        let watcher = self.watcher.get_or_init(|| {
            let (engine, readers, known) =
                (Arc::clone(&self.engine), Arc::clone(&self.readers), self.known.clone());
            thread::spawn(move || watch_other_processes(&*engine, &readers, &known)).thread().clone()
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

fn watch_other_processes(engine: &dyn Engine, readers: &Readers, known: &Known) {
    let mut activity = engine.watch_activity();
    loop {
        match readers.read_here(ends) {
            Ok(ends) => known.advance(ends),
            Err(Error::Closed) => return,
            // Listeners meet the same fault in their own reads, and report it.
            Err(_) => {}
        }
        if known.queue.is_closed() && known.inbox.is_closed() {
            activity.rest();
            thread::park()
        } else {
            activity.wait()
        }
    }
}

impl Known {
    fn advance(&self, ends: Ends) {
        for (known, end) in [(&self.queue, ends.queue), (&self.inbox, ends.inbox)] {
            // Also backwards, as when a database has been restored.
            known.send_if_modified(|known| std::mem::replace(known, end) != end);
        }
    }
}
