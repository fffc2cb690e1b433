//! The log of who did what: one JSON object on a line, written before the deed. What cannot be logged is not done.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use loopback_core::{
    sync::lock,
    text::{cut, printable},
    time::Timestamp,
};
use loopback_disk::create_private_folder;
use loopback_files::Operation;
use serde::Serialize;
use serde_json::{Value, json};

use super::Device;
use crate::{Fault, Result, wire::Request};

const MAX_FILE_BYTES: u64 = 10 * 1024 * 1024;
const OLD_FILES: u32 = 5;
const SHOWN_CHARS: usize = 200;

pub struct Audit {
    path: PathBuf,
    writing: Mutex<()>,
    calls: AtomicU64,
}

/// An action that has been logged, and is under way.
pub struct Entry<'a> {
    audit: &'a Audit,
    operator: &'a str,
    action: &'static str,
    call: u64,
}

#[derive(Serialize)]
struct Line<'a> {
    time: Timestamp,
    operator: &'a str,
    call: u64,
    action: &'a str,
    #[serde(flatten)]
    news: News<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum News<'a> {
    Begun { with: &'a Value },
    Refused { with: &'a Value, error: &'a str },
    Failed { error: &'a str },
    Exited { exit_code: &'a Value },
    Detached { pid: &'a Value },
}

impl Audit {
    pub fn new(path: PathBuf) -> Self {
        Self { path, writing: Mutex::default(), calls: AtomicU64::new(1) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The newest first.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let old = (1..=OLD_FILES).map(|age| {
            let mut name = self.path.clone().into_os_string();
            name.push(format!(".{age}"));
            PathBuf::from(name)
        });
        [self.path.clone()].into_iter().chain(old)
    }

    pub fn started(&self, device: &Device) -> Result<()> {
        let (relay, root) = (device.relay.to_string(), device.root().to_string_lossy());
        self.write(&json!({
            "time": Timestamp::now(), "action": "start", "relay": relay, "root": root, "allow": device.allow,
        }))
    }

    pub fn begin<'a>(&'a self, operator: &'a str, request: &Request, is_allowed: bool) -> Result<Entry<'a>> {
        let ((action, details), call) = (describe(request), self.calls.fetch_add(1, Ordering::Relaxed));
        let entry = Entry { audit: self, operator, action, call };
        let refused = if is_allowed { "" } else { " (refused)" };
        tracing::info!(
            "{operator}: {action}{refused} {}",
            printable(&cut(&details.to_string(), SHOWN_CHARS))
        );
        let with = &details;
        let news = if is_allowed { News::Begun { with } } else { News::Refused { with, error: "EACCES" } };
        entry.write(news).map(|()| entry)
    }

    fn write(&self, line: &impl Serialize) -> Result<()> {
        let line = printable(&serde_json::to_string(line)?) + "\n";
        let _alone = lock(&self.writing);
        self.append(line.as_bytes()).map_err(|error| {
            let path = self.path.display();
            Fault::new(
                "EIO",
                format!("the device cannot write its log {path}, and does nothing unlogged: {error}"),
            )
        })
    }

    /// Opened each time, so that a log which is moved or deleted starts anew.
    fn append(&self, line: &[u8]) -> io::Result<()> {
        let mut file = self.open()?;
        if file.metadata()?.len() + line.len() as u64 > MAX_FILE_BYTES {
            drop(file);
            let files: Vec<PathBuf> = self.files().collect();
            for pair in files.windows(2).rev().filter(|pair| pair[0].exists()) {
                fs::rename(&pair[0], &pair[1])?;
            }
            file = self.open()?;
        }
        file.write_all(line)
    }

    fn open(&self) -> io::Result<File> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.append(true).create(true).open(&self.path).or_else(|_| {
            self.path.parent().map(create_private_folder).transpose()?;
            options.open(&self.path)
        })
    }
}

impl Entry<'_> {
    /// A second line follows a failure, and a command. A failure's message may quote output, so only its code is kept.
    pub fn end(self, outcome: &Result<Value>) {
        let news = match outcome {
            Err(Fault { code, .. }) => {
                tracing::info!("{}: {} failed with {code}", self.operator, self.action);
                News::Failed { error: code }
            }
            Ok(ran) if self.action == "run" => match ran.get("exitCode") {
                Some(exit_code) => News::Exited { exit_code },
                None => News::Detached { pid: &ran["pid"] },
            },
            Ok(_) => return,
        };
        if let Err(fault) = self.write(news) {
            tracing::warn!("{}", fault.message);
        }
    }

    fn write(&self, news: News) -> Result<()> {
        let Self { audit, operator, action, call } = *self;
        audit.write(&Line { time: Timestamp::now(), operator, call, action, news })
    }
}

/// Never a file's contents, or typed text.
fn describe(request: &Request) -> (&'static str, Value) {
    match request {
        Request::Info => ("info", json!({})),
        Request::ReadFile(operation) => ("read_file", operation.for_log()),
        Request::WriteFile(operation) => ("write_file", operation.for_log()),
        Request::EditFile(operation) => ("edit_file", operation.for_log()),
        Request::ListDir(operation) => ("list_dir", operation.for_log()),
        Request::Stat(operation) => ("stat", operation.for_log()),
        Request::Mkdir(operation) => ("mkdir", operation.for_log()),
        Request::Remove(operation) => ("remove", operation.for_log()),
        Request::Move(operation) => ("move", operation.for_log()),
        Request::Glob(operation) => ("glob", operation.for_log()),
        Request::Grep(operation) => ("grep", operation.for_log()),
        Request::Download { path } => ("download", json!({ "path": cut(path, 4096) })),
        Request::Run(run) => ("run", json!(run)),
        Request::Screenshot(screenshot) => ("screenshot", json!(screenshot)),
        Request::Click(click) => ("click", json!(click)),
        Request::Type(typed) => ("type", json!({ "characters": typed.text.chars().count() })),
        Request::Key(key) => ("key", json!({ "key": key.for_log() })),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_moves_aside_and_the_oldest_goes() {
        let folder = tempfile::tempdir().unwrap();
        let audit = Audit::new(folder.path().join("new/audit.log"));
        for round in 0..8 {
            audit.write(&json!(round)).unwrap();
            File::options().write(true).open(audit.path()).unwrap().set_len(MAX_FILE_BYTES).unwrap();
        }
        let firsts: Vec<u8> = audit.files().map(|file| fs::read(file).unwrap()[0]).collect();
        assert_eq!(firsts, b"765432");
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 6);
    }
}
