//! Where the bytes of attachments and answers are. Each file has a path on this machine, `<folder>/<owner>/<name>`.
//!
//! Beside SQLite, that is where it is kept. With PostgreSQL it is kept in the table `files`, from which triggers remove
//! it with the row that names it, and the path is a cache's.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::NamedTempFile;

use crate::{
    Context, Result, private,
    sql::{Connection, Dialect, Param, params},
};

/// A cached file is fetched again when it is next asked for.
const CACHE_LIFETIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// A file that no row names yet.
pub struct NewFile {
    path: PathBuf,
    /// None once they are on the disk.
    bytes: Option<Vec<u8>>,
}

impl NewFile {
    /// Blocks while it is written, if its place is the disk.
    pub fn prepare(context: &Context, path: PathBuf, bytes: Vec<u8>) -> Result<Self> {
        if context.dialect == Dialect::Postgres {
            return Ok(Self { path, bytes: Some(bytes) });
        }
        let mut file = private::create(&path)?;
        file.write_all(&bytes)?;
        file.sync_all()?;
        // The owner's folder and the one above may be as new as the file.
        path.ancestors().skip(1).take(3).try_for_each(private::sync_folder)?;
        Ok(Self { path, bytes: None })
    }

    /// In the transaction that makes a row name it.
    pub fn keep(&self, connection: &dyn Connection) -> Result<()> {
        let Some(bytes) = &self.bytes else { return Ok(()) };
        let sql = "INSERT INTO files VALUES (?1, ?2, ?3) ON CONFLICT (owner, name) DO UPDATE SET bytes = excluded.bytes";
        let (owner, name) = key_of(&self.path);
        connection.execute(sql, params![owner, name, Param::Bytes(bytes)]).map(drop)
    }
}

pub fn read(connection: &dyn Connection, path: &Path) -> Result<Option<Vec<u8>>> {
    if connection.dialect() == Dialect::Postgres {
        let (owner, name) = key_of(path);
        let sql = "SELECT bytes FROM files WHERE owner = ?1 AND name = ?2";
        return connection.first(sql, params![owner, name], |row| row.bytes());
    }
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => Ok(Some(read?)),
    }
}

/// Sees that the file is at its path, where an agent on this machine will look for it.
pub fn bring(connection: &dyn Connection, path: &Path) -> Result<()> {
    if connection.dialect() == Dialect::Sqlite || path.exists() {
        return Ok(());
    }
    let (Some(bytes), Some(folder)) = (read(connection, path)?, path.parent()) else { return Ok(()) };
    let cache = || {
        folder.parent().map(prune);
        private::create_folders(folder)?;
        let mut draft = NamedTempFile::new_in(folder)?;
        draft.write_all(&bytes)?;
        draft.persist(path).map_err(io::Error::from)
    };
    // A hub needs no disk: it serves the file from the database.
    if let Err(error) = cache() {
        tracing::warn!("cannot cache {}: {error}", path.display());
    }
    Ok(())
}

/// At most once a day, which the time of a mark in the cache tells.
fn prune(cache: &Path) {
    let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
    let mark = cache.join(".pruned");
    if age(&mark).is_some_and(|age| age < CACHE_LIFETIME / 7) || fs::write(&mark, "").is_err() {
        return;
    }
    for folder in fs::read_dir(cache).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if age(&folder).is_some_and(|age| age > CACHE_LIFETIME) {
            // What stays is tried again tomorrow.
            let _ = fs::remove_dir_all(folder);
        }
    }
}

fn key_of(path: &Path) -> (String, String) {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    (path.parent().map(name).unwrap_or_default(), name(path))
}
