//! Carries a request out, on a thread that may block: checks that it is allowed, logs it, and does it.

use std::{
    io::Read,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use loopback_core::{
    json,
    sync::lock,
    text::{cut, with_line_feeds},
    time::Timestamp,
};
use loopback_files::Operation;
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::{Device, run};
use crate::{
    Fault, Result,
    channel::Chunk,
    wire::{Capability, Digest, Dimensions, Info, Request},
};

const MAX_NOTES_MEGABYTES: u64 = 1;
/// Clients cut a longer answer.
const SHOWN_NOTES_CHARS: usize = 20_000;

/// A request to stop, in both the forms that actions watch.
pub struct Stop {
    flag: AtomicBool,
    token: CancellationToken,
}

impl Stop {
    pub fn within(stopping: &CancellationToken) -> Self {
        Self { flag: AtomicBool::new(false), token: stopping.child_token() }
    }

    pub fn request(&self) {
        self.flag.store(true, Ordering::Relaxed);
        self.token.cancel();
    }
}

pub struct Action {
    pub device: Arc<Device>,
    pub operator: Arc<str>,
    pub stop: Arc<Stop>,
    pub chunks: mpsc::Sender<Chunk>,
}

impl Action {
    pub fn perform(self, request: Request) -> Result<Value> {
        let permission = self.permit(&request);
        let entry = self.device.audit.begin(&self.operator, &request, permission.is_ok())?;
        permission?;
        let outcome = self.dispatch(request);
        entry.end(&outcome);
        outcome
    }

    fn permit(&self, request: &Request) -> Result<()> {
        let Device { name, allow, .. } = &*self.device;
        let Some(missing) = request.needs().filter(|needed| !allow.contains(needed)) else { return Ok(()) };
        let (word, flag) = (missing.as_str(), Capability::list(&[allow.as_slice(), &[missing]].concat()));
        let message =
            format!("{name} does not allow {word}. Its owner can start the agent with --allow {flag}");
        Err(Fault::new("EACCES", message))
    }

    fn dispatch(&self, request: Request) -> Result<Value> {
        let (root, stop) = (self.device.root.path(), &self.stop.token);
        match request {
            Request::Info => answer(self.info()),
            Request::ReadFile(operation) => self.on_files(&operation),
            Request::WriteFile(operation) => self.on_files(&operation),
            Request::EditFile(operation) => self.on_files(&operation),
            Request::ListDir(operation) => self.on_files(&operation),
            Request::Stat(operation) => self.on_files(&operation),
            Request::Mkdir(operation) => self.on_files(&operation),
            Request::Remove(operation) => self.on_files(&operation),
            Request::Move(operation) => self.on_files(&operation),
            Request::Glob(operation) => self.on_files(&operation),
            Request::Grep(operation) => self.on_files(&operation),
            Request::Download { path } => answer(self.download(&path)?),
            Request::Run(command) if command.background => answer(run::detach(&command, root)?),
            Request::Run(command) => answer(run::to_end(&command, root, stop)?),
            Request::Screenshot(screenshot) => {
                let picture = self.on_desktop(|| screenshot.take())?;
                self.stream(picture.bytes.as_slice(), "the picture")?;
                answer(Dimensions { width: picture.width, height: picture.height })
            }
            Request::Click(click) => self.on_desktop(|| click.perform()).map(|()| json!({})),
            Request::Type(text) => self.on_desktop(|| text.perform()).map(|()| json!({})),
            Request::Key(key) => self.on_desktop(|| key.perform()).map(|()| json!({})),
        }
    }

    fn on_files(&self, operation: &impl Operation) -> Result<Value> {
        answer(operation.run(&self.device.root, &self.stop.flag)?)
    }

    fn on_desktop<T>(&self, act: impl FnOnce() -> Result<T, loopback_desktop::Error>) -> Result<T> {
        let _alone = lock(&self.device.desktop);
        if self.stop.token.is_cancelled() {
            return Err(cancelled());
        }
        Ok(act()?)
    }

    fn info(&self) -> Info {
        let device = &self.device;
        let may_run = device.allow.contains(&Capability::Run);
        let shown = |notes: Result<String>| match notes {
            Ok(notes) => cut(&notes, SHOWN_NOTES_CHARS).into_owned(),
            Err(fault) => format!("({})", fault.message),
        };
        Info {
            host: device.name.clone(),
            machine: device.machine(),
            root: device.root.path().to_string_lossy().into_owned(),
            user: device.user.clone(),
            shells: if may_run {
                run::installed_shells().map(|shell| shell.to_string()).collect()
            } else {
                Vec::new()
            },
            time: Timestamp::now(),
            notes: device.notes.as_deref().map(read_notes).map(shown),
        }
    }

    fn download(&self, path: &str) -> Result<Digest> {
        let file = self.device.root.open_to_read(path)?;
        // A log may grow as fast as it is sent. The kernel's own files claim to be empty.
        let size = file.metadata().map_err(|error| Fault::io(&error, path))?.len();
        self.stream(file.take(if size == 0 { u64::MAX } else { size }), path)
    }

    fn stream(&self, mut source: impl Read, subject: &str) -> Result<Digest> {
        let (mut hash, mut size) = (Sha256::new(), 0);
        loop {
            let chunk = Chunk::read(&mut source).map_err(|error| Fault::io(&error, subject))?;
            if chunk.bytes().is_empty() {
                return Ok(Digest { size, sha256: hex::encode(hash.finalize()) });
            }
            hash.update(chunk.bytes());
            size += chunk.bytes().len() as u64;
            if self.stop.token.is_cancelled() || self.chunks.blocking_send(chunk).is_err() {
                return Err(cancelled());
            }
        }
    }
}

/// Read at each call, so that the owner can edit them while the agent runs.
pub fn read_notes(path: &Path) -> Result<String> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Fault::new("EINVAL", format!("cannot read the notes in {}: {cause}", path.display()))
    };
    let bytes = loopback_disk::read_file(path, MAX_NOTES_MEGABYTES).map_err(|error| unreadable(&error))?;
    Ok(with_line_feeds(json::decode(&bytes).map_err(|error| unreadable(&error))?.trim()))
}

fn answer(value: impl Serialize) -> Result<Value> {
    Ok(serde_json::to_value(value)?)
}

fn cancelled() -> Fault {
    Fault::new("ECANCELED", "the call was stopped")
}
