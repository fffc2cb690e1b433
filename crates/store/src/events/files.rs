//! The files that SDKs send with an event, after it or before it.

use std::time::Duration;

use base64::{Engine, engine::general_purpose::STANDARD};
use loopback_core::{attachment::Upload, id, time::Timestamp, vocabulary::Intent};

use super::budgets::{self, total};
use crate::{
    Error, Result, Store, feed, rows, sightings,
    sql::{Connection, params},
};

/// Past this, the files of an error's repeats are dropped.
const MAX_FILES_PER_ITEM: i64 = 10;

const EARLY_LIFETIME: Duration = Duration::from_secs(60 * 60);
const MAX_EARLY_FILES: u64 = 200;
const MAX_EARLY_BYTES: u64 = 30 * 1024 * 1024;

impl Store {
    /// Attaches the file to its event's item, or keeps it for an event that is yet to come.
    pub async fn attach_to_event(
        &self,
        project: &str,
        event_key: String,
        upload: Upload,
        is_trusted: bool,
    ) -> Result<()> {
        // The key is made from the project too.
        self.on_project(project).attach_or_keep(event_key, upload, is_trusted).await
    }

    async fn attach_or_keep(&self, event_key: String, upload: Upload, is_trusted: bool) -> Result<()> {
        let key = event_key.clone();
        if let Some(item_id) =
            self.read(move |connection, _| sightings::item_of(connection, &key, is_trusted)).await?
        {
            return self.attach_from_sdk(item_id, upload, is_trusted).await;
        }
        let (key, content) = (event_key.clone(), STANDARD.encode(&upload.bytes));
        let has_event_come = self.write(move |connection, _| {
            keep_early(connection, &key, &upload, &content, is_trusted)?;
            Ok(sightings::item_of(connection, &key, is_trusted)?.is_some())
        });
        if has_event_come.await? { self.attach_early_files(event_key, is_trusted).await } else { Ok(()) }
    }

    pub(super) async fn attach_early_files(&self, event_key: String, is_trusted: bool) -> Result<()> {
        let early = self.read(move |connection, _| {
            let sql = "SELECT id, name, mime, content FROM early_files WHERE event_key = ?1 AND trusted = ?2 ORDER BY id";
            let files = connection.all(sql, params![&event_key, is_trusted], |row| {
                let (id, name, mime) = (row.text()?, row.text()?, row.text()?);
                let bytes = STANDARD.decode(&*row.borrowed_text()?).map_err(|error| Error::Failed(error.to_string()))?;
                Ok((id, Upload { name, mime, intent: Intent::Reference, target: None, bytes }))
            })?;
            Ok(sightings::item_of(connection, &event_key, is_trusted)?.map(|item_id| (item_id, files)))
        });
        let Some((item_id, files)) = early.await? else { return Ok(()) };
        for (id, upload) in files {
            match self.attach_from_sdk(item_id.clone(), upload, is_trusted).await {
                // The event is stored, and must not be refused for its files.
                Ok(()) | Err(Error::OverBudget(_)) => {}
                Err(error) => return Err(error),
            }
            let sql = "DELETE FROM early_files WHERE id = ?1";
            self.write(move |connection, _| connection.execute(sql, params![id])).await?;
        }
        Ok(())
    }

    async fn attach_from_sdk(&self, item_id: String, upload: Upload, is_trusted: bool) -> Result<()> {
        let (id, name, size) = (item_id.clone(), upload.name.clone(), upload.bytes.len() as u64);
        let is_wanted =
            move |connection: &dyn Connection| is_wanted(connection, &id, &name, size, is_trusted);
        // Asked first without the write lock, so that a storm's files never reach the disk.
        let look = is_wanted.clone();
        if !self.read(move |connection, _| look(connection)).await? {
            return Ok(());
        }
        self.write_with_file(item_id.clone(), upload, move |connection, _, file| {
            if !is_wanted(connection)? {
                return Ok(());
            }
            file.insert(connection, None)?;
            connection.execute(
                "UPDATE attachments SET sdk_trusted = ?2 WHERE id = ?1",
                params![&file.id, is_trusted],
            )?;
            feed::note_change(connection, &item_id)
        })
        .await
    }
}

pub fn are_waiting(connection: &dyn Connection, event_key: &str, is_trusted: bool) -> Result<bool> {
    let sql = "SELECT 1 FROM early_files WHERE event_key = ?1 AND trusted = ?2";
    Ok(connection.number(sql, params![event_key, is_trusted])? == 1)
}

fn is_wanted(
    connection: &dyn Connection,
    item_id: &str,
    name: &str,
    size: u64,
    is_trusted: bool,
) -> Result<bool> {
    let twin = "SELECT 1 FROM attachments WHERE feedback_id = ?1 AND name = ?2 AND size = ?3";
    let count = "SELECT COUNT(*) FROM attachments WHERE feedback_id = ?1";
    // Agents read a file as they read words, so an untrusted one stays off a trusted item.
    if (!is_trusted && rows::brief_item(connection, item_id)?.trusted)
        || connection.number(twin, params![item_id, name, size])? == 1
        || connection.number(count, params![item_id])? >= MAX_FILES_PER_ITEM
    {
        return Ok(false);
    }
    budgets::admit_file(connection, size, is_trusted).map(|()| true)
}

fn keep_early(
    connection: &dyn Connection,
    event_key: &str,
    upload: &Upload,
    content: &str,
    is_trusted: bool,
) -> Result<()> {
    let expired = Timestamp::now().minus(EARLY_LIFETIME);
    connection.execute("DELETE FROM early_files WHERE created_at < ?1", params![&expired])?;
    let sql = "SELECT COUNT(*), SUM(size) FROM early_files WHERE trusted = ?1";
    let used = connection.first(sql, params![is_trusted], |row| Ok((total(row)?, total(row)?)))?;
    let ((files, bytes), size) = (used.unwrap_or_default(), upload.bytes.len() as u64);
    if files >= MAX_EARLY_FILES || bytes + size > MAX_EARLY_BYTES {
        return Err(Error::OverBudget(format!(
            "too many attachments wait for their events: the limits are {MAX_EARLY_FILES} files and {} MB",
            MAX_EARLY_BYTES >> 20
        )));
    }
    let (id, created_at) = id::generate("early");
    let sql = "INSERT INTO early_files (id, event_key, trusted, created_at, name, mime, size, content)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
    let values = params![id, event_key, is_trusted, &created_at, &upload.name, &upload.mime, size, content];
    connection.execute(sql, values).map(drop)
}
