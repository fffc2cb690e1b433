//! Scratch stores, and the processes that run on them.

mod agent;
pub mod cluster;
mod hub;
mod site;
mod stand_in;
mod wire_tap;

use std::{
    path::{Path, PathBuf},
    process::{Child, Command, Output},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

pub use self::{
    agent::Agent,
    cluster::Cluster,
    hub::{Hub, Reply, request},
    site::{Bridge, SECRET, Server, Site},
    stand_in::{Ended, Workshop, is_running},
    wire_tap::WireTap,
};

/// Bounds a hang. No test measures time.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub const FOREIGN: (&str, &str) = ("Origin", "https://foreign.example");

/// A folder, and the URL of a database if the store is not a file in it.
pub struct Scratch(tempfile::TempDir, Option<String>);

impl Scratch {
    /// On SQLite, or on PostgreSQL if `LOOPBACK_TEST_ENGINE` says `postgres`.
    pub fn new() -> Self {
        match std::env::var("LOOPBACK_TEST_ENGINE").as_deref() {
            Ok("postgres") => Self::on_postgres(),
            Ok(other) => panic!("LOOPBACK_TEST_ENGINE is {other}"),
            Err(_) => Self::on_file(),
        }
    }

    /// For a test of SQLite's own file.
    pub fn on_file() -> Self {
        Self(tempfile::tempdir().unwrap(), None)
    }

    pub fn on_postgres() -> Self {
        static SHARED: std::sync::LazyLock<Cluster> =
            std::sync::LazyLock::new(|| Cluster::start("fsync = off"));
        Self::at(&SHARED.new_database())
    }

    /// Another machine, on a database that may be in use.
    pub fn at(url: &str) -> Self {
        Self(tempfile::tempdir().unwrap(), Some(url.into()))
    }

    pub fn url(&self) -> Option<&str> {
        self.1.as_deref()
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn db(&self) -> PathBuf {
        self.folder().join("loopback.db")
    }

    /// The binary on this store, with nothing of the developer's environment.
    pub fn command(&self) -> Command {
        self.isolate(Command::new(env!("CARGO_BIN_EXE_loopback")))
    }

    pub fn isolate(&self, mut command: Command) -> Command {
        command
            .env_clear()
            .env("HOME", self.folder())
            .env("LOOPBACK_DB", self.url().map_or_else(|| self.db(), PathBuf::from))
            .current_dir(self.folder());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.command().args(arguments).output().unwrap().into()
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn output(&self, arguments: &[&str]) -> String {
        let ran = self.run(arguments);
        assert!(ran.ok, "{}", ran.stderr);
        ran.stdout
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.output(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// The message of a command that must fail.
    #[track_caller]
    pub fn failure(&self, arguments: &[&str]) -> String {
        let ran = self.run(arguments);
        assert!(!ran.ok && ran.stdout.is_empty(), "{}", ran.stdout);
        ran.stderr
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &[u8]) -> Ran {
        let path = self.folder().join("standard-input");
        std::fs::write(&path, input).unwrap();
        self.command().args(arguments).stdin(std::fs::File::open(path).unwrap()).output().unwrap().into()
    }

    /// The pending question with this title, once there is one.
    pub fn question(&self, title: &str) -> Value {
        eventually("the question is in the inbox", || {
            let pending = self.json(&["ask", "list"])["items"].take();
            pending.as_array()?.iter().find(|ask| ask["title"] == title).cloned()
        })
    }

    pub fn hub(&self) -> Hub {
        Hub::start(self.command().arg("serve"))
    }

    pub fn agent(&self) -> Agent {
        Agent::start(&mut self.command())
    }

    pub fn sqlite(&self) -> rusqlite::Connection {
        assert!(self.url().is_none(), "this test needs Scratch::on_file");
        rusqlite::Connection::open(self.db()).unwrap()
    }

    pub fn number(&self, sql: &str) -> i64 {
        match self.url() {
            Some(url) => cluster::psql(url, sql).parse().unwrap(),
            None => self.sqlite().query_row(sql, [], |row| row.get(0)).unwrap(),
        }
    }

    /// The size of each file that is kept, for items (`blobs`) or for questions (`asks`).
    pub fn kept_files(&self, kind: &str) -> Vec<u64> {
        let Some(url) = self.url() else {
            return files_under(&self.folder().join(kind))
                .iter()
                .map(|file| file.metadata().unwrap().len())
                .collect();
        };
        let sql = format!("SELECT length(bytes) FROM files WHERE owner LIKE 'ask%' = {}", kind == "asks");
        cluster::psql(url, &sql).lines().map(|size| size.parse().unwrap()).collect()
    }

    /// Changes the store as an administrator would, by hand.
    pub fn execute(&self, sql: &str) {
        match self.url() {
            Some(url) => drop(cluster::psql(url, &format!("{sql}; SELECT publish(0)"))),
            None => self.sqlite().execute_batch(sql).unwrap(),
        }
    }
}

pub struct Ran {
    pub ok: bool,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { ok: output.status.success(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

/// A child that is killed when the test ends.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    pub fn exits_cleanly(&mut self) -> bool {
        self.exit_code() == Some(0)
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the process exits", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A number by which a run can be varied.
pub fn setting(variable: &str, default: usize) -> usize {
    let Ok(text) = std::env::var(variable) else { return default };
    text.parse().unwrap_or_else(|_| panic!("{variable} must be a whole number, not {text:?}"))
}

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Runs the work on each input, on threads that start together.
pub fn at_once<I: Send, T: Send>(
    inputs: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let inputs: Vec<I> = inputs.into_iter().collect();
    let (start, work) = (&std::sync::Barrier::new(inputs.len()), &work);
    thread::scope(|scope| {
        let spawn = |input| {
            scope.spawn(move || {
                start.wait();
                work(input)
            })
        };
        let threads: Vec<_> = inputs.into_iter().map(spawn).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// A sound report, with these fields added or replaced.
pub fn report(fields: Value) -> Value {
    let mut report = json!({ "project": "shop", "type": "ui", "title": "The button is broken" });
    report.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    report
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

/// One field of each entry in a list.
pub fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array()
        .unwrap_or_else(|| panic!("{list} is not a list"))
        .iter()
        .map(|entry| text(&entry[field]))
        .collect()
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
