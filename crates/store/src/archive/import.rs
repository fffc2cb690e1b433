//! Adding an archive's items to a store that may be in use.
//!
//! Items go in by small batches, each whole with its files, so other writers never wait long. An import that is
//! interrupted is finished by running it again.

use std::{fs, io, path::Path, sync::Arc, time::Instant};

use serde::Serialize;
use tempfile::NamedTempFile;

use super::{
    ArchiveError, CheckedArchive,
    reader::Entries,
    record::Record,
    tables::{number, text},
};
use crate::{
    Error, OriginList, Store,
    files::NewFile,
    origins, private,
    sql::{Company, Connection, Dialect},
};

const BATCH: usize = 200;
/// Each row is a trip over the network.
const BATCH_FOR_POSTGRES: usize = 20;

#[derive(Debug, Default, Serialize)]
pub struct Imported {
    pub items: u64,
    pub questions: u64,
    pub files: u64,
    /// Items and questions that the store already had. It keeps its own copy of each.
    pub already_here: u64,
    /// Those of them that were changed later in the archive than here.
    pub newer_in_archive: Vec<String>,
    /// Origins that were not allowed here before.
    pub allowed_origins: Vec<String>,
    pub replay_origins: Vec<String>,
}

impl Store {
    /// Reads the archive on the calling thread, so it is for a process that serves nobody meanwhile.
    pub async fn import(&self, archive: CheckedArchive) -> Result<Imported, ArchiveError> {
        let (CheckedArchive { mut entries, manifest }, mut done) = (archive, Imported::default());
        let batch = if self.context.dialect == Dialect::Postgres { BATCH_FOR_POSTGRES } else { BATCH };
        for (part, _) in &manifest.parts {
            let mut records = entries.records(part)?.into_iter().peekable();
            while records.peek().is_some() {
                self.import_batch(records.by_ref().take(batch).collect(), &mut entries, &mut done).await?;
            }
        }
        let allow_all = move |connection: &dyn Connection, list, all: Vec<String>| {
            let mut added = Vec::new();
            for origin in all.iter().filter_map(|origin| origin.parse().ok()) {
                added.extend(origins::allow(connection, list, &origin)?.then(|| origin.to_string()));
            }
            Ok::<_, Error>(added)
        };
        (done.allowed_origins, done.replay_origins) = self
            .write(move |connection, _| {
                Ok((
                    allow_all(connection, OriginList::Reports, manifest.allowed_origins)?,
                    allow_all(connection, OriginList::Replay, manifest.replay_origins)?,
                ))
            })
            .await?;
        Ok(done)
    }

    async fn import_batch(
        &self,
        records: Vec<Record>,
        entries: &mut Entries,
        done: &mut Imported,
    ) -> Result<(), ArchiveError> {
        let compared = self.read(|connection, _| {
            records.into_iter().map(|record| Ok((record.updated_in(connection)?, record))).collect()
        });
        let compared: Vec<(Option<String>, Record)> = compared.await?;
        let mut fresh = Vec::new();
        for (here, record) in compared {
            let Some(here) = here else {
                fresh.push(record);
                continue;
            };
            done.already_here += 1;
            done.newer_in_archive
                .extend((record.updated_at() > here.as_str()).then(|| record.id().to_owned()));
        }
        if fresh.is_empty() {
            return Ok(());
        }
        let records = Arc::<[Record]>::from(fresh);
        let stored = self.store_records(Arc::clone(&records), entries, done).await;
        if stored.is_err() {
            self.remove_files_without_rows(records).await;
        }
        stored
    }

    async fn store_records(
        &self,
        records: Arc<[Record]>,
        entries: &mut Entries,
        done: &mut Imported,
    ) -> Result<(), ArchiveError> {
        for record in records.iter() {
            match self.context.dialect {
                Dialect::Sqlite => unpack_files(record, entries, &record.folder(&self.context))?,
                Dialect::Postgres => self.upload_files(record, entries).await?,
            }
        }
        let started = Instant::now();
        let added = self.write(move |connection, _| {
            let mut added = Vec::new();
            for record in records.iter() {
                // Another import may have got there first.
                if record.updated_in(connection)?.is_none() {
                    record.clone().insert(connection)?;
                    added.push((record.is_question(), record.attachments.len() as u64));
                }
            }
            if connection.dialect() == Dialect::Postgres {
                // The rows brought their own ids.
                for table in ["comments", "messages"] {
                    let sequence = format!("pg_get_serial_sequence('{table}', 'id')");
                    let sql = format!(
                        "SELECT setval({sequence}, GREATEST(MAX(id), nextval({sequence}))) FROM {table}"
                    );
                    connection.execute(&sql, &[])?;
                }
            }
            Ok(added)
        });
        for (is_question, files) in added.await? {
            *if is_question { &mut done.questions } else { &mut done.items } += 1;
            done.files += files;
        }
        // SQLite's lock has no queue: other processes get it only while it is left free.
        tokio::time::sleep(started.elapsed() / 5).await;
        Ok(())
    }

    /// Ahead of their rows, and beside other writers, since a slow line would keep them all waiting.
    async fn upload_files(&self, record: &Record, entries: &mut Entries) -> Result<(), ArchiveError> {
        for attachment in &record.attachments {
            let (name, size) = (text(attachment, "file"), number(attachment, "size").unwrap_or_default());
            let mut bytes = Vec::new();
            entries.copy(&record.entry(name), size.unsigned_abs(), &mut bytes)?;
            let file = NewFile::prepare(&self.context, record.folder(&self.context).join(name), bytes)?;
            self.write_in(Company::BesideOthers, move |connection, _| file.keep(connection)).await?;
        }
        Ok(())
    }

    /// Best effort: whatever stays is overwritten by the next import.
    async fn remove_files_without_rows(&self, records: Arc<[Record]>) {
        let removal = self.read(move |connection, context| {
            for record in records.iter() {
                if record.updated_in(connection)?.is_none() {
                    let _ = fs::remove_dir_all(record.folder(context));
                }
            }
            Ok(())
        });
        let _ = removal.await;
    }
}

fn unpack_files(record: &Record, entries: &mut Entries, folder: &Path) -> Result<(), ArchiveError> {
    if record.attachments.is_empty() {
        return Ok(());
    }
    private::create_folders(folder)?;
    for attachment in &record.attachments {
        let (name, size) = (text(attachment, "file"), number(attachment, "size").unwrap_or_default());
        let mut draft = NamedTempFile::new_in(folder)?;
        entries.copy(&record.entry(name), size.unsigned_abs(), &mut draft)?;
        draft.as_file().sync_all()?;
        draft.persist(folder.join(name)).map_err(io::Error::from)?;
    }
    Ok(folder.ancestors().take(3).try_for_each(private::sync_folder)?)
}
