//! The writer of a process, with group commit.
//!
//! Whatever queued up during the last commit goes into the next transaction, so a lone write waits for no
//! timer and a crowd shares one sync. Each job has a savepoint: its failure undoes only itself. Plain filings
//! come in crowds, and share their statements too.

use std::{
    sync::{Arc, OnceLock},
    thread,
};

use tokio::sync::{mpsc, oneshot};

use crate::{
    Error, Result,
    feed::{self, Feed},
    new_item::{self, NewItem},
    sql::{Company, Connection, Dialect, Engine, Indexing},
};

/// Callers wait once this many writes are queued.
const QUEUE_LENGTH: usize = 1024;

/// A transaction takes this many writes however small the crowd is.
const LEAST_SHARE: usize = 16;

pub struct Writer {
    engine: Arc<dyn Engine>,
    feed: Arc<Feed>,
    /// The thread starts with the first write: many processes never make one.
    queue: OnceLock<Queue>,
    /// Where the engine lets filings run side by side, a crowd gets a second thread, which works while the first waits.
    overflow: Option<OnceLock<Queue>>,
}

type Queue = mpsc::Sender<Message>;

enum Message {
    Write(Box<dyn Job>),
    Close,
}

impl Writer {
    pub fn new(engine: Arc<dyn Engine>, feed: Arc<Feed>, dialect: Dialect) -> Self {
        Self {
            engine,
            feed,
            queue: OnceLock::new(),
            overflow: (dialect == Dialect::Postgres).then(OnceLock::new),
        }
    }

    pub async fn write<T: Send + 'static>(
        &self,
        company: Company,
        work: impl FnOnce(&dyn Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.enqueue(
            &self.queue,
            Box::new(Pending { company, work: Some(work), outcome: Err(Error::Closed), reply }),
        )
        .await?;
        answer.await.map_err(|_| Error::Closed)?
    }

    /// For an item that cannot be a repeat or a retry. Gives it back once it is durable, for the caller's thread to free.
    pub async fn insert(&self, new: NewItem) -> Result<NewItem> {
        let (reply, answer) = oneshot::channel();
        let room = |queue: &OnceLock<Queue>| queue.get().map_or(QUEUE_LENGTH, Queue::capacity);
        let shorter = self.overflow.as_ref().filter(|overflow| room(overflow) > room(&self.queue));
        self.enqueue(shorter.unwrap_or(&self.queue), Box::new(Insertion { new, outcome: Ok(()), reply }))
            .await?;
        answer.await.map_err(|_| Error::Closed)?
    }

    async fn enqueue(&self, queue: &OnceLock<Queue>, job: Box<dyn Job>) -> Result<()> {
        let queue = queue.get_or_init(|| {
            let (sender, receiver) = mpsc::channel(QUEUE_LENGTH);
            let (engine, feed) = (Arc::clone(&self.engine), Arc::clone(&self.feed));
            thread::spawn(move || drain(receiver, &*engine, &feed));
            sender
        });
        queue.send(Message::Write(job)).await.map_err(|_| Error::Closed)
    }

    pub async fn close(&self) {
        for queue in self.overflow.iter().chain([&self.queue]).filter_map(OnceLock::get) {
            if queue.send(Message::Close).await.is_ok() {
                queue.closed().await;
            }
        }
    }
}

fn drain(mut queue: mpsc::Receiver<Message>, engine: &dyn Engine, feed: &Feed) {
    let mut connection = None;
    let (mut messages, mut last_batch) = (Vec::new(), 0);
    loop {
        // Those just answered are on their way back. If one transaction took a whole crowd, this thread and those that
        // read requests would work in turns, so it takes half.
        let share = ((last_batch + queue.len()) / 2).max(LEAST_SHARE);
        if queue.blocking_recv_many(&mut messages, share) == 0 {
            break;
        }
        let is_closing = messages.iter().any(|message| matches!(message, Message::Close));
        let mut jobs: Vec<_> = (messages.drain(..))
            .filter_map(|message| if let Message::Write(job) = message { Some(job) } else { None })
            .collect();
        if !jobs.is_empty() {
            // In a crowd, the first to come back after a commit is often alone in the next.
            let indexing = if jobs.len().max(last_batch) == 1 { Indexing::Now } else { Indexing::InBulk };
            last_batch = jobs.len();
            // A failed batch drops its connection, which rolls back whatever state the failure left.
            let company = jobs.iter().map(|job| job.company()).fold(Company::BesideOthers, Ord::max);
            let committed = begin(connection.take(), engine, company).and_then(|writing| {
                feed.announce(commit_together(&*writing, &mut jobs, indexing)?);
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

fn begin(
    kept: Option<Box<dyn Connection>>,
    engine: &dyn Engine,
    company: Company,
) -> Result<Box<dyn Connection>> {
    let begin = |connection: Box<dyn Connection>| connection.begin_write(company).map(|()| connection);
    match kept.map(begin) {
        // A kept connection may have ended meanwhile.
        None | Some(Err(Error::Unavailable(_))) => begin(engine.connect_to_write()?),
        Some(begun) => begun,
    }
}

/// Gives the ends of the change feeds after the commit.
fn commit_together(
    connection: &dyn Connection,
    jobs: &mut [Box<dyn Job>],
    indexing: Indexing,
) -> Result<feed::Ends> {
    for alike in jobs.chunk_by_mut(|one, next| one.new_item().is_some() && next.new_item().is_some()) {
        let items: Vec<&NewItem> = alike.iter().filter_map(|job| job.new_item()).collect();
        // If they fail together, each is tried alone, so that only the one at fault fails.
        if items.len() < 2 || !attempt(connection, || new_item::insert(connection, &items))? {
            for job in alike {
                attempt(connection, || job.run(connection))?;
            }
        }
    }
    connection.commit_write(indexing)
}

/// Tells whether the work succeeded. If not, it is undone.
fn attempt(connection: &dyn Connection, work: impl FnOnce() -> Result<()>) -> Result<bool> {
    connection.execute_with_next("SAVEPOINT job")?;
    let outcome = work();
    if let Err(cause) = &outcome {
        // A full disk can end the whole transaction, and the savepoint with it.
        connection.execute("ROLLBACK TO job", &[]).map_err(|_| cause.clone())?;
    }
    connection.execute_with_next("RELEASE job").map(|()| outcome.is_ok())
}

trait Job: Send {
    fn new_item(&self) -> Option<&NewItem> {
        None
    }
    fn company(&self) -> Company;
    fn run(&mut self, connection: &dyn Connection) -> Result<()>;
    fn answer(self: Box<Self>, committed: Result<()>);
}

struct Insertion {
    new: NewItem,
    outcome: Result<()>,
    reply: oneshot::Sender<Result<NewItem>>,
}

impl Job for Insertion {
    fn new_item(&self) -> Option<&NewItem> {
        Some(&self.new)
    }

    /// The exceptions that it looks back for are written only by a job that is alone.
    fn company(&self) -> Company {
        Company::BesideOthers
    }

    fn run(&mut self, connection: &dyn Connection) -> Result<()> {
        self.outcome = new_item::insert(connection, &[&self.new]);
        self.outcome.clone()
    }

    fn answer(self: Box<Self>, committed: Result<()>) {
        let Self { new, outcome, reply } = *self;
        let _ = reply.send(committed.and(outcome).map(|()| new));
    }
}

struct Pending<Work, T> {
    company: Company,
    work: Option<Work>,
    outcome: Result<T>,
    reply: oneshot::Sender<Result<T>>,
}

impl<Work: FnOnce(&dyn Connection) -> Result<T> + Send, T: Send> Job for Pending<Work, T> {
    fn company(&self) -> Company {
        self.company
    }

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
