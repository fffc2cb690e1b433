//! A few connections for reading, opened as they are needed. Reads never wait for a writer.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Semaphore;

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
        if self.turns.is_closed() {
            return Err(Error::Closed);
        }
        let idle = self.idle().pop();
        let connection = idle.map_or_else(|| self.engine.connect_to_read(), Ok)?;
        connection.execute("BEGIN", &[])?;
        let result = job(&*connection);
        if connection.execute("ROLLBACK", &[]).is_ok() && !self.turns.is_closed() {
            self.idle().push(connection);
        }
        result
    }

    pub fn close(&self) {
        self.turns.close();
        self.idle().clear();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<dyn Connection>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs work that waits for the disk away from the threads that serve requests.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::Failed(error.to_string()))?
}
