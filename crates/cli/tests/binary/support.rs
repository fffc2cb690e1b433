//! Scratch stores, and the processes that run on them.

mod agent;
mod hub;

use std::{
    path::{Path, PathBuf},
    process::{Child, Command, Output},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

pub use self::{
    agent::Agent,
    hub::{Hub, Reply, request},
};

/// Bounds a hang. No test measures time.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub const FOREIGN: (&str, &str) = ("Origin", "https://foreign.example");

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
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
            .env("LOOPBACK_DB", self.db())
            .current_dir(self.folder());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.command().args(arguments).output().unwrap().into()
    }

    pub fn hub(&self) -> Hub {
        Hub::start(self.command().arg("serve"))
    }

    pub fn agent(&self) -> Agent {
        Agent::start(&mut self.command())
    }

    pub fn sqlite(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.db()).unwrap()
    }

    pub fn number(&self, sql: &str) -> i64 {
        self.sqlite().query_row(sql, [], |row| row.get(0)).unwrap()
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
        eventually("the process exits", || self.0.try_wait().unwrap()).success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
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
