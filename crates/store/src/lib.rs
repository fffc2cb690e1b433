//! The queue on disk. Every operation is one transaction, and all SQL is here.
//!
//! The store is the only meeting place: any number of processes open it as peers, and each learns of the
//! others' writes from the change feed.

mod access;
mod archive;
mod asks;
mod attachments;
mod bulk;
mod claims;
mod conversations;
mod error;
mod events;
mod feed;
mod files;
mod filing;
mod grouping;
mod insights;
mod items;
mod joins;
mod listing;
mod location;
mod lock_files;
mod new_item;
mod origins;
mod postgres;
mod private;
mod proofs;
mod readers;
mod rows;
mod sightings;
mod sql;
mod sqlite;
mod tokens;
mod words;
mod writer;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use loopback_core::{
    access::Grant,
    time::Timestamp,
    vocabulary::Role,
    workflow::{Moment, Rules},
};

use crate::{
    access::Subject,
    feed::Feed,
    postgres::Postgres,
    readers::Readers,
    sql::{Company, Connection, Dialect, Engine, Enlistment},
    sqlite::Sqlite,
    writer::Writer,
};
pub use crate::{
    archive::{ArchiveError, CheckedArchive, Exported, Imported},
    asks::{Answering, HookTurn, NewAsk, Presence, Shelf, Waiter},
    attachments::Blob,
    conversations::{Question, Sender},
    error::{Error, OpenError, Result},
    feed::{PinChange, Subscription},
    filing::{Filing, Submission},
    listing::Detail,
    location::Location,
    origins::{Acceptance, OriginList},
    postgres::DatabaseUrl,
    proofs::KnownChecks,
    tokens::{NamedToken, TOKEN_PREFIX, TokenKey},
};

/// A handle on a store. Clones share its connections.
#[derive(Clone)]
pub struct Store {
    context: Arc<Context>,
    readers: Arc<Readers>,
    writer: Arc<Writer>,
    feed: Arc<Feed>,
    /// Tells other processes that this one lives, once it has claimed something.
    presence: Arc<tokio::sync::OnceCell<(String, Enlistment)>>,
    subject: Subject,
}

/// What an operation needs beside its connection.
#[derive(Clone)]
struct Context {
    location: Location,
    dialect: Dialect,
    engine: Arc<dyn Engine>,
    blobs: PathBuf,
    ask_files: PathBuf,
    locks: PathBuf,
    rules: Rules,
    grant: Grant,
}

impl Store {
    /// Opens the store at this path, creating or upgrading it if need be.
    pub fn open(path: &Path, rules: Rules) -> Result<Self, OpenError> {
        Self::open_at(Location::File(path.into()), rules)
    }

    pub fn open_at(location: Location, rules: Rules) -> Result<Self, OpenError> {
        let shown = location.to_string();
        let failed = |cause| OpenError { location: shown.clone(), cause };
        let location = match location {
            Location::File(path) => {
                Location::File(std::path::absolute(path).map_err(|error| failed(error.into()))?)
            }
            database => database,
        };
        let blobs = location.beside("blobs");
        let locks = location
            .file()
            .map_or_else(|| location.beside("locks"), |path| private::with_suffix(path, "-locks"));
        let (engine, first) = open_engine(&location, &blobs, &locks).map_err(failed)?;
        let (dialect, ask_files) = (first.dialect(), location.beside("asks"));
        let readers = Arc::new(Readers::new(Arc::clone(&engine), first));
        let feed = Arc::new(Feed::new(Arc::clone(&engine), Arc::clone(&readers)));
        Ok(Self {
            context: Arc::new(Context {
                location,
                dialect,
                engine: Arc::clone(&engine),
                ask_files,
                blobs,
                locks,
                rules,
                grant: Grant::OWNER,
            }),
            writer: Arc::new(Writer::new(engine, Arc::clone(&feed), dialect)),
            readers,
            feed,
            presence: Arc::default(),
            subject: Subject::WholeStore,
        })
    }

    pub fn location(&self) -> &Location {
        &self.context.location
    }

    /// Takes the right to write, and changes nothing.
    pub async fn try_writing(&self) -> Result<()> {
        self.narrowing().write(|_, _| Ok(())).await
    }

    /// Asks the database for something, and shows nothing of it.
    pub async fn try_reading(&self) -> Result<()> {
        self.narrowing()
            .read(|connection, _| connection.number("SELECT version FROM inbox", &[]).map(drop))
            .await
    }

    /// Finishes the writes in flight and closes the connections, which folds the log into the store's file.
    pub async fn close(&self) {
        self.readers.close();
        self.writer.close().await;
    }

    /// Runs the job on one snapshot of the store.
    async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&dyn Connection, &Context) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.readers.read(self.guarded(Role::Read, job)?).await
    }

    /// For a job that reads a few rows. From a file they come sooner than another thread would wake.
    async fn read_briefly<T: Send + 'static>(
        &self,
        job: impl FnOnce(&dyn Connection, &Context) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        match self.context.dialect {
            Dialect::Sqlite => self.readers.read_here(self.guarded(Role::Read, job)?),
            Dialect::Postgres => self.read(job).await,
        }
    }

    /// Runs the job whole or not at all, and answers once it is durable.
    async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&dyn Connection, &Context) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.write_in(Company::Alone, job).await
    }

    async fn write_in<T: Send + 'static>(
        &self,
        company: Company,
        job: impl FnOnce(&dyn Connection, &Context) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.writer.write(company, self.guarded(Role::Write, job)?).await
    }
}

fn open_engine(
    location: &Location,
    blobs: &Path,
    locks: &Path,
) -> Result<(Arc<dyn Engine>, Box<dyn Connection>)> {
    match location {
        Location::File(path) => {
            Sqlite::open(path, blobs, locks).map(|(engine, first)| (Arc::new(engine) as _, first))
        }
        // Its client has a runtime of its own, which cannot start on the thread of another.
        Location::Postgres { url, .. } => {
            std::thread::scope(|scope| scope.spawn(|| Postgres::open(url)).join())
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                .map(|(engine, first)| (Arc::new(engine) as _, first))
        }
    }
}

impl Context {
    fn is_alive(&self, process: Option<&str>) -> bool {
        process.is_some_and(|process| self.engine.is_alive(process))
    }

    fn at_this_moment<T>(&self, decide: impl FnOnce(&Moment) -> T) -> T {
        let is_alive = |process: &str| self.is_alive(Some(process));
        let Rules { lease, requires_proof } = self.rules;
        decide(&Moment { now: Timestamp::now(), lease, requires_proof, is_alive: &is_alive })
    }
}
