//! The state of a workspace's files, by which a round is known to have changed some.

use std::{
    collections::BTreeMap,
    fs::{self, Metadata},
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use ignore::WalkBuilder;

use crate::{Result, git::Git};

/// A larger file is judged by its size and time.
const LARGEST_READ: u64 = 8 * 1024 * 1024;
/// The coarsest clock of a file system.
const CLOCK_SLACK: Duration = Duration::from_secs(2);
/// Where git does not say what to ignore.
const UNWATCHED: &[&str] =
    &[".git", "node_modules", "target", ".venv", "__pycache__", ".codex", ".claude", ".gemini"];

pub struct Watcher {
    folder: PathBuf,
    git: Option<Git>,
    /// What was written since is judged by its content, so that saving the same text again changes nothing.
    since: SystemTime,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Snapshot {
    head: Option<String>,
    /// In a repo, only those that differ from the head.
    files: BTreeMap<PathBuf, u64>,
}

impl Watcher {
    pub fn new(folder: &Path, git: Option<Git>) -> Self {
        Self { folder: folder.to_owned(), git, since: SystemTime::now() - CLOCK_SLACK }
    }

    pub fn is_in_repo(&self) -> bool {
        self.git.is_some()
    }

    pub async fn snapshot(&self) -> Result<Snapshot> {
        let Some(git) = &self.git else {
            return Ok(Snapshot { head: None, files: self.walk(&self.folder).collect() });
        };
        let status = git.status().await?;
        let digest = |path: PathBuf| {
            let whole = git.top.join(&path);
            let digest = match fs::symlink_metadata(&whole) {
                Ok(found) if found.is_dir() => hash(self.walk(&whole).collect::<BTreeMap<_, _>>()),
                Ok(found) => self.digest(&whole, &found)?,
                Err(_) => 0,
            };
            Some((path, digest))
        };
        let files = status.changed.into_iter().filter_map(|changed| digest(changed.path));
        Ok(Snapshot { head: status.head, files: files.collect() })
    }

    fn walk(&self, folder: &Path) -> impl Iterator<Item = (PathBuf, u64)> {
        let mut walk = WalkBuilder::new(folder);
        walk.hidden(false).require_git(false).parents(false).same_file_system(true);
        walk.filter_entry(|entry| {
            entry.depth() == 0 || !UNWATCHED.iter().any(|name| entry.file_name() == *name)
        });
        walk.build().flatten().filter_map(|entry| {
            let found = entry.metadata().ok().filter(|found| !found.is_dir())?;
            Some((entry.path().to_owned(), self.digest(entry.path(), &found)?))
        })
    }

    fn digest(&self, path: &Path, found: &Metadata) -> Option<u64> {
        if is_own_output(found) {
            return None;
        }
        let modified = found.modified().ok();
        let is_read = found.is_file() && found.len() <= LARGEST_READ && modified >= Some(self.since);
        let content = is_read.then(|| fs::read(path).ok()).flatten();
        Some(content.map_or_else(|| hash((found.len(), modified)), hash))
    }
}

impl Snapshot {
    pub fn changed_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = &'a PathBuf> {
        self.files
            .keys()
            .chain(before.files.keys())
            .filter(|path| self.files.get(*path) != before.files.get(*path))
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// As `nohup.out` is, which grows in every round.
#[cfg(unix)]
pub fn is_own_output(file: &Metadata) -> bool {
    use std::{os::unix::fs::MetadataExt, sync::LazyLock};
    static OUTPUTS: LazyLock<Vec<Metadata>> =
        LazyLock::new(|| ["/dev/fd/1", "/dev/fd/2"].into_iter().flat_map(fs::metadata).collect());
    OUTPUTS.iter().any(|output| (output.dev(), output.ino()) == (file.dev(), file.ino()))
}

#[cfg(windows)]
pub fn is_own_output(_: &Metadata) -> bool {
    false
}
