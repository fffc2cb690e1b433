//! Files that are locked for as long as their process lives.
//!
//! The system drops the lock however the process ends. Unlike a process id, it is never reused and it
//! means the same inside a container or a sandbox.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::private;

/// Holds the lock, and removes the file when dropped.
pub struct LockFile {
    path: PathBuf,
    _locked: File,
}

impl LockFile {
    pub fn create(folder: &Path, name: &str) -> io::Result<Self> {
        let path = folder.join(name);
        loop {
            let file = private::create(&path)?;
            file.lock()?;
            // Another process may have cleared it away in the instant before it was locked.
            if path.try_exists()? {
                return Ok(Self { path, _locked: file });
            }
        }
    }

    /// Kept beside the lock, because on Windows a locked file cannot be read.
    pub fn write_note(&self, note: &str) -> io::Result<()> {
        private::create(&note_of(&self.path))?.write_all(note.as_bytes())
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        // One that stays is found by `abandoned`.
        let _ = fs::remove_file(note_of(&self.path));
        let _ = fs::remove_file(&self.path);
    }
}

pub fn is_held(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

pub fn note_of(lock: &Path) -> PathBuf {
    lock.with_file_name(format!("note-{}", lock.file_name().unwrap_or_default().display()))
}

/// The files with this prefix whose processes live.
pub fn held(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    named(folder, prefix).filter(|path| is_held(path)).collect()
}

fn named(folder: &Path, prefix: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .map(|entry| entry.path())
}

/// Takes over the files with this prefix whose processes have gone. Dropping one removes it.
pub fn abandoned(folder: &Path, prefix: &str) -> Vec<LockFile> {
    let take_over = |path| {
        let file = File::open(&path).ok()?;
        file.try_lock_shared().ok()?;
        Some(LockFile { path, _locked: file })
    };
    named(folder, prefix).filter_map(take_over).collect()
}
