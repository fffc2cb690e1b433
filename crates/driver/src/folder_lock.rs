//! One driver to a folder. The system drops the lock however its process ends.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
    thread,
    time::Duration,
};

use crate::{Error, Result, cannot};

pub struct FolderLock {
    _locked: File,
}

impl FolderLock {
    pub fn take(folder: &Path) -> Result<Self> {
        let file = open(folder).map_err(cannot("lock", folder))?;
        // `is_held` has it for an instant.
        let locked = file.try_lock().or_else(|_| {
            thread::sleep(Duration::from_millis(30));
            file.try_lock()
        });
        match locked {
            Ok(()) => Ok(Self { _locked: file }),
            Err(TryLockError::WouldBlock) => Err(Error::Failed(format!(
                "another driver is already running in {}. Wait for it, or stop it: `loopback cancel` ends a run, \
                 and Ctrl-C ends `loopback work`",
                folder.display()
            ))),
            Err(TryLockError::Error(error)) => Err(cannot("lock", folder)(error)),
        }
    }

    pub fn is_held(folder: &Path) -> bool {
        open(folder).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

/// The folder itself, which no agent can delete from under the lock.
#[cfg(unix)]
fn open(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows locks no folders.
#[cfg(windows)]
fn open(folder: &Path) -> io::Result<File> {
    use std::hash::{DefaultHasher, Hash, Hasher};
    let mut name = DefaultHasher::new();
    folder.canonicalize()?.hash(&mut name);
    let path = std::env::temp_dir().join(format!("loopback-driver-{:x}.lock", name.finish()));
    File::options().append(true).read(true).create(true).open(path)
}
