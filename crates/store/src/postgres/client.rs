//! One connection, used from a thread that may block. Statements whose answer nobody needs travel with the next one.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    sync::Mutex,
    time::{Duration, Instant},
};

use futures_util::future::{join, poll_fn};
use loopback_core::sync::lock;
use tokio::{
    runtime::{Builder, Runtime},
    sync::watch,
};
use tokio_postgres::{AsyncMessage, Config, Row, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{DatabaseUrl, tls, values};
use crate::{Error, Result, sql::Param};

const CONNECT_PATIENCE: Duration = Duration::from_secs(5);
/// A little longer than the server's own limit, so that only a silent server reaches it.
const ANSWER_PATIENCE: Duration = Duration::from_secs(20);
/// After a server was silent, the requests that queued up meanwhile fail at once, and do not each wait their turn.
const RESPITE: Duration = Duration::from_secs(1);
const KEEPALIVE: Duration = Duration::from_secs(30);
const MAX_STATEMENTS: usize = 200;

/// Every query is written for an index. A plan made while a table was small must still hold when it is large.
const SETTINGS: &str = "SET statement_timeout = '15s'; SET enable_seqscan = off; SET enable_hashjoin = off;
    SET enable_mergejoin = off; SET jit = off; SET max_parallel_workers_per_gather = 0;
    SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3";

pub struct Dialler {
    config: Config,
    tls: MakeRustlsConnect,
    silent_at: Mutex<Option<Instant>>,
}

impl Dialler {
    pub fn new(url: &DatabaseUrl) -> Result<Self> {
        let tls = tls::connector(url.checking, url.root_certificates.as_deref());
        let mut config = url.config.clone();
        config.keepalives_idle(KEEPALIVE).keepalives_interval(KEEPALIVE / 3).keepalives_retries(3);
        if config.get_application_name().is_none() {
            config.application_name("loopback");
        }
        Ok(Self {
            config,
            tls: tls.map_err(|error| Error::Failed(error.to_string()))?,
            silent_at: Mutex::default(),
        })
    }

    pub fn connect(&self, settings: &str) -> Result<Client> {
        let silent_at = || lock(&self.silent_at);
        if silent_at().is_some_and(|time| time.elapsed() < RESPITE) {
            return Err(silence());
        }
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let patience = self.config.get_connect_timeout().map_or(CONNECT_PATIENCE, |limit| *limit * 2);
        let connected = runtime
            .block_on(async { tokio::time::timeout(patience, self.config.connect(self.tls.clone())).await });
        let Ok(connected) = connected else {
            *silent_at() = Some(Instant::now());
            runtime.shutdown_background();
            return Err(silence());
        };
        let (inner, mut connection) = connected.map_err(|error| values::unavailable(&error))?;
        let (notify, notices) = watch::channel(());
        runtime.spawn(async move {
            while let Some(Ok(message)) = poll_fn(|context| connection.poll_message(context)).await {
                notify.send_if_modified(|()| matches!(message, AsyncMessage::Notification(_)));
            }
        });
        let client = Client {
            inner,
            notices: notices.into(),
            statements: RefCell::default(),
            deferred: RefCell::default(),
            patience: Cell::new(ANSWER_PATIENCE),
            runtime: Some(runtime),
        };
        client.run(&format!("{SETTINGS}; {settings}")).map(|()| client)
    }
}

pub struct Client {
    inner: tokio_postgres::Client,
    notices: RefCell<watch::Receiver<()>>,
    statements: RefCell<HashMap<String, Statement>>,
    deferred: RefCell<Vec<&'static str>>,
    pub patience: Cell<Duration>,
    /// It runs only during a call, on the caller's thread. None once the client is being dropped.
    runtime: Option<Runtime>,
}

impl Client {
    pub fn defer(&self, sql: &'static str) {
        self.deferred.borrow_mut().push(sql);
    }

    /// Any number of statements, with no parameters.
    pub fn run(&self, script: &str) -> Result<()> {
        self.exchange(self.inner.batch_execute(script))
    }

    pub fn execute(&self, sql: &str, params: &[Param]) -> Result<u64> {
        self.exchange(self.inner.execute_raw(&self.prepare(sql)?, params))
    }

    pub fn query(&self, sql: &str, params: &[Param]) -> Result<Vec<Row>> {
        self.exchange(self.inner.query(&self.prepare(sql)?, &values::borrowed(params)))
    }

    /// In one trip, so that a lock which the query takes is not held across the network.
    pub fn query_and_commit(&self, sql: &str, params: &[Param]) -> Result<Vec<Row>> {
        let (statement, params) = (self.prepare(sql)?, values::borrowed(params));
        let both = self.exchange(async {
            let (rows, committed) =
                join(self.inner.query(&statement, &params), self.inner.batch_execute("COMMIT")).await;
            rows.and_then(|rows| committed.map(|()| rows))
        });
        both.map_err(|error| match error {
            Error::Unavailable(_) => Error::Unavailable(
                "the database went away during the commit, so the change may or may not be stored".into(),
            ),
            other => other,
        })
    }

    /// Returns after a notification, or the time. Fails when the connection ends.
    pub fn await_notice(&self, time: Duration) -> Result<()> {
        let mut notices = self.notices.borrow_mut();
        self.within(time, notices.changed()).unwrap_or(Ok(())).map_err(|_| silence())
    }

    fn prepare(&self, sql: &str) -> Result<Statement> {
        if let Some(known) = self.statements.borrow().get(sql) {
            return Ok(known.clone());
        }
        let statement = self.exchange(self.inner.prepare(&sql.replace('?', "$")))?;
        let mut statements = self.statements.borrow_mut();
        if statements.len() >= MAX_STATEMENTS {
            statements.clear();
        }
        statements.insert(sql.into(), statement.clone());
        Ok(statement)
    }

    fn exchange<T>(&self, request: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Result<T> {
        let deferred = self.deferred.take().join("; ");
        let earlier =
            async { if deferred.is_empty() { Ok(()) } else { self.inner.batch_execute(&deferred).await } };
        let Some((earlier, answer)) = self.within(self.patience.get(), join(earlier, request)) else {
            // The answer may still come, so nothing more can be asked here.
            self.patience.set(Duration::ZERO);
            return Err(silence());
        };
        earlier.and(answer).map_err(|error| values::failure(&error))
    }

    fn within<T>(&self, time: Duration, work: impl Future<Output = T>) -> Option<T> {
        let runtime = self.runtime.as_ref().filter(|_| !time.is_zero())?;
        runtime.block_on(async { tokio::time::timeout(time, work).await.ok() })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // An ordinary drop is not allowed on another runtime's thread.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

fn silence() -> Error {
    Error::Unavailable("the database does not answer".into())
}
