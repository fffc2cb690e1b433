//! A few connections for reading, opened as they are needed. Reads never wait for a writer.

use std::sync::{Arc, Mutex, MutexGuard};

use loopback_core::sync::lock;
use tokio::sync::{Semaphore, oneshot};

use crate::{
    Error, Result,
    sql::{Connection, Engine},
};

/// Each has its own page cache, so this bounds memory too.
const MAX_READERS: usize = 4;

pub struct Readers {
    engine: Arc<dyn Engine>,
    idle: Mutex<Vec<Box<dyn Connection>>>,
    turns: Arc<Semaphore>,
}

impl Readers {
    pub fn new(engine: Arc<dyn Engine>, first: Box<dyn Connection>) -> Self {
        Self { engine, idle: Mutex::new(vec![first]), turns: Arc::new(Semaphore::new(MAX_READERS)) }
    }

    pub async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&dyn Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = Arc::clone(&self.turns).acquire_owned().await.map_err(|_| Error::Closed)?;
        let readers = Arc::clone(self);
        blocking(move || {
            let _turn = turn;
            readers.read_here(job)
        })
        .await
    }

    /// Runs the job on this thread, which it blocks.
    pub fn read_here<T>(&self, job: impl FnOnce(&dyn Connection) -> Result<T>) -> Result<T> {
        let connection = self.begin()?;
        let result = job(&*connection);
        self.finish(connection);
        result
    }

    fn begin(&self) -> Result<Box<dyn Connection>> {
        if self.turns.is_closed() {
            return Err(Error::Closed);
        }
        let begin = |connection: Box<dyn Connection>| connection.execute("BEGIN", &[]).map(|_| connection);
        // An idle connection may have ended meanwhile.
        let idle = self.idle().pop().and_then(|idle| begin(idle).ok());
        idle.map_or_else(|| begin(self.engine.connect_to_read()?), Ok)
    }

    fn finish(&self, connection: Box<dyn Connection>) {
        if connection.execute("ROLLBACK", &[]).is_ok() && !self.turns.is_closed() {
            let mut idle = self.idle();
            // Brief reads take no turn, so for a moment there can be one more for each of the runtime's threads.
            if idle.len() < 2 * MAX_READERS {
                idle.push(connection);
            }
        }
    }

    pub fn close(&self) {
        self.turns.close();
        self.idle().clear();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<dyn Connection>>> {
        lock(&self.idle)
    }
}

/// Runs work that waits for the disk away from the threads that serve requests.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let (reply, answer) = oneshot::channel();
    // Boxed, or the binary would hold a copy of the runtime's task code for each caller.
    let task: Box<dyn FnOnce() + Send> = Box::new(move || drop(reply.send(work())));
    tokio::task::spawn_blocking(task);
    answer.await.map_err(|_| Error::Failed("the store's work was cut short".into()))?
}
