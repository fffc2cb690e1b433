//! Where a run's state and logs are kept, out of git's sight.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use loopback_core::json;
use loopback_setup::Client;

use super::State;
use crate::{Error, Result, cannot, git::Git};

const NAME: &str = "loopback.local.md";
const LOGS: &str = "loopback.outputs";
/// The first also covers the file while it is being written.
const IGNORED: [&str; 2] = ["loopback.local.md*", "loopback.outputs/"];
const MAX_MEGABYTES: u64 = 8;
/// An editor that saves by renaming leaves the file missing for a moment.
const SECOND_LOOK: Duration = Duration::from_millis(50);

pub struct StateFile {
    pub path: PathBuf,
}

impl StateFile {
    /// An agent that is no known client has Codex's folder.
    pub fn of(workspace: &Path, client: Option<Client>) -> Self {
        Self { path: client.unwrap_or(Client::Codex).folder_in(workspace).join(NAME) }
    }

    pub fn latest(workspace: &Path) -> Option<Self> {
        let files = Client::ALL.map(|client| Self::of(workspace, Some(client)));
        let dated =
            files.into_iter().filter_map(|file| Some((file.path.metadata().ok()?.modified().ok()?, file)));
        dated.max_by_key(|(modified, _)| *modified).map(|(_, file)| file)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn workspace(&self) -> &Path {
        self.folder().parent().unwrap_or(&self.path)
    }

    pub fn logs(&self) -> PathBuf {
        self.path.with_file_name(LOGS)
    }

    pub async fn create(&self, state: &State, git: Option<&Git>) -> Result<()> {
        fs::create_dir_all(self.folder()).map_err(cannot("make", self.folder()))?;
        let own_list = self.path.with_file_name(".gitignore");
        let excluded = match git {
            Some(git) => add_lines(
                &git.top.join(git.run(["rev-parse", "--git-path", "info/exclude"]).await?),
                &IGNORED,
            )
            .is_ok(),
            None => false,
        };
        // A sandbox keeps `.git` read-only, and a folder may become a repo later.
        if !excluded {
            add_lines(&own_list, &[IGNORED[0], IGNORED[1], "/.gitignore"])
                .map_err(cannot("write", &own_list))?;
        }
        if state.rounds_done() == 0 && state.spent.seconds == 0.0 {
            self.clear_logs().map_err(cannot("clear", &self.logs()))?;
        }
        self.write(state)
    }

    fn clear_logs(&self) -> io::Result<()> {
        let is_log = |name: &str| name.starts_with("iteration-") && name.ends_with(".log");
        let entries = fs::read_dir(self.logs()).into_iter().flatten().flatten();
        entries
            .filter(|entry| is_log(&entry.file_name().to_string_lossy()))
            .try_for_each(|entry| fs::remove_file(entry.path()))
    }

    pub fn read(&self) -> Result<State> {
        let unreadable =
            |reason: String| Error::Failed(format!("cannot read {}: {reason}", self.path.display()));
        let bytes =
            loopback_disk::read_file(&self.path, MAX_MEGABYTES).map_err(cannot("read", &self.path))?;
        let mut state = State::parse(&json::decode(&bytes).map_err(|error| unreadable(error.to_string()))?)
            .map_err(unreadable)?;
        if state.agent.is_none() && state.command.is_none() {
            state.agent = self.folder().file_name().map(|name| name.to_string_lossy().replace('.', ""));
        }
        Ok(state)
    }

    pub fn write(&self, state: &State) -> Result<()> {
        let text = state.render().map_err(Error::Failed)?;
        loopback_disk::write_private(&self.path, text.as_bytes()).map_err(cannot("write", &self.path))
    }

    /// Whether it has been deleted, or says that the run is over. One that cannot be read says nothing.
    pub async fn is_cancelled(&self) -> bool {
        if !self.path.exists() {
            tokio::time::sleep(SECOND_LOOK).await;
        }
        !self.path.exists() || self.read().is_ok_and(|state| !state.active)
    }

    pub async fn cancelled(&self, interval: Duration) {
        let mut seen = None;
        loop {
            tokio::time::sleep(interval).await;
            let stamp = self.path.metadata().ok().map(|found| (found.len(), found.modified().ok()));
            if (stamp.is_none() || std::mem::replace(&mut seen, stamp) != stamp) && self.is_cancelled().await
            {
                return;
            }
        }
    }
}

fn add_lines(path: &Path, lines: &[&str]) -> io::Result<()> {
    let present = String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
    let missing: Vec<&str> =
        lines.iter().copied().filter(|line| !present.lines().any(|had| had == *line)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let gap = if present.is_empty() || present.ends_with('\n') { "" } else { "\n" };
    path.parent().map(fs::create_dir_all).transpose()?;
    writeln!(fs::File::options().create(true).append(true).open(path)?, "{gap}{}", missing.join("\n"))
}
