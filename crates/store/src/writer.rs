//! The one writer of a process, with group commit.
//!
//! Whatever queued up during the last commit goes into the next transaction, so a lone write waits for no
//! timer and a crowd shares one sync. Each job has a savepoint: its failure undoes only itself.

use std::{
    sync::{Arc, OnceLock},
    thread,
};

use tokio::sync::{mpsc, oneshot};

use crate::{
    Error, Result,
    feed::{self, Feed},
    sql::{Connection, Engine},
};

/// Callers wait once this many writes are queued.
const QUEUE_LENGTH: usize = 1024;

pub struct Writer {
    engine: Arc<dyn Engine>,
    feed: Arc<Feed>,
    /// The thread starts with the first write: many processes never make one.
    queue: OnceLock<mpsc::Sender<Message>>,
}

enum Message {
    Write(Box<dyn Job>),
    Close,
}

impl Writer {
    pub fn new(engine: Arc<dyn Engine>, feed: Arc<Feed>) -> Self {
        Self { engine, feed, queue: OnceLock::new() }
    }

    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let queue = self.queue.get_or_init(|| {
            let (sender, receiver) = mpsc::channel(QUEUE_LENGTH);
            let (engine, feed) = (Arc::clone(&self.engine), Arc::clone(&self.feed));
            thread::spawn(move || drain(receiver, &*engine, &feed));
            sender
        });
        let (reply, answer) = oneshot::channel();
        let job = Box::new(Pending { work: Some(work), outcome: Err(Error::Closed), reply });
        queue.send(Message::Write(job)).await.map_err(|_| Error::Closed)?;
        answer.await.map_err(|_| Error::Closed)?
    }

    pub async fn close(&self) {
        if let Some(queue) = self.queue.get()
            && queue.send(Message::Close).await.is_ok()
        {
            queue.closed().await;
        }
    }
}

fn drain(mut queue: mpsc::Receiver<Message>, engine: &dyn Engine, feed: &Feed) {
    let mut connection = None;
    let mut messages = Vec::new();
    while queue.blocking_recv_many(&mut messages, QUEUE_LENGTH) > 0 {
        let is_closing = messages.iter().any(|message| matches!(message, Message::Close));
        let mut jobs: Vec<_> = (messages.drain(..))
            .filter_map(|message| if let Message::Write(job) = message { Some(job) } else { None })
            .collect();
        if !jobs.is_empty() {
            // A failed batch drops its connection, which rolls back whatever state the failure left.
            let committed =
                connection.take().map_or_else(|| engine.connect_to_write(), Ok).and_then(|writing| {
                    feed.announce(commit_together(&*writing, &mut jobs)?);
                    connection = Some(writing);
                    Ok(())
                });
            jobs.into_iter().for_each(|job| job.answer(committed.clone()));
        }
        if is_closing {
            break;
        }
    }
}

/// Gives the position of the change feed after the commit.
fn commit_together(connection: &dyn Connection, jobs: &mut [Box<dyn Job>]) -> Result<i64> {
    connection.begin_write()?;
    for job in jobs {
        connection.execute("SAVEPOINT job", &[])?;
        if let Err(cause) = job.run(connection) {
            // A full disk can end the whole transaction, and the savepoint with it.
            connection.execute("ROLLBACK TO job", &[]).map_err(|_| cause)?;
        }
        connection.execute("RELEASE job", &[])?;
    }
    let position = feed::position(connection)?;
    connection.commit_write()?;
    Ok(position)
}

trait Job: Send {
    fn run(&mut self, connection: &dyn Connection) -> Result<()>;
    fn answer(self: Box<Self>, committed: Result<()>);
}

struct Pending<Work, T> {
    work: Option<Work>,
    outcome: Result<T>,
    reply: oneshot::Sender<Result<T>>,
}

impl<Work: FnOnce(&dyn Connection) -> Result<T> + Send, T: Send> Job for Pending<Work, T> {
    fn run(&mut self, connection: &dyn Connection) -> Result<()> {
        if let Some(work) = self.work.take() {
            self.outcome = work(connection);
        }
        self.outcome.as_ref().map(drop).map_err(Error::clone)
    }

    fn answer(self: Box<Self>, committed: Result<()>) {
        // The caller may have gone. Its write stands.
        let _ = self.reply.send(committed.and(self.outcome));
    }
}
