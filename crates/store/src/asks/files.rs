//! The files of drafts and answers, in `asks/<id>/` beside the store.
//!
//! A file is written before the row names it. Whatever the row does not name goes when the question ends, and the
//! whole folder some time after.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use loopback_core::{
    ask::{AskFile, MAX_FILES},
    attachment::{self, Upload},
    id,
    input::Invalid,
    text::quoted,
    time::Timestamp,
    workflow::Refusal,
};

use super::{pending, rows};
use crate::{
    Error, Result, Store,
    files::{self, NewFile},
    readers::blocking,
    sql::{Dialect, params},
};

/// An agent that was given a path may come back to it for this long.
const FILE_LIFETIME: Duration = Duration::from_secs(14 * 24 * 60 * 60);

impl Store {
    pub fn ask_file_path(&self, ask_id: &str, file: &AskFile) -> PathBuf {
        path_of(&self.context.ask_files, ask_id, file)
    }

    pub async fn read_ask_file(&self, ask_id: &str, file: &AskFile) -> Result<Vec<u8>> {
        let path = self.ask_file_path(ask_id, file);
        let bytes = self.on_ask(ask_id).read(move |connection, _| files::read(connection, &path)).await?;
        bytes.ok_or_else(|| Error::NoAskFile(file.name.clone()))
    }

    pub async fn add_draft_file(&self, id: String, upload: Upload) -> Result<AskFile> {
        let mut written = self.write_ask_files(&id, vec![upload]).await?;
        let (file, content) = written.remove(0);
        let (path, added) = (self.ask_file_path(&id, &file), file.clone());
        let store = self.on_ask(&id);
        let stored = store.write(move |connection, context| {
            let mut ask = pending(connection, context, &id)?;
            if !ask.question.takes_files() {
                return Err(Refusal::NotNow("this kind of question takes no files".into()).into());
            }
            if ask.files.len() >= MAX_FILES {
                return Err(Refusal::NotNow(format!("an answer takes at most {MAX_FILES} files")).into());
            }
            ask.files.push(added);
            content.keep(connection)?;
            rows::update(connection, &mut ask)
        });
        stored.await.map(|()| file).inspect_err(|_| drop(fs::remove_file(path)))
    }

    pub async fn remove_draft_file(&self, id: String, file_id: String) -> Result<()> {
        let store = self.on_ask(&id);
        let removal = store.write(move |connection, context| {
            let mut ask = pending(connection, context, &id)?;
            let place =
                ask.files.iter().position(|file| file.id == file_id).ok_or(Error::NoAskFile(file_id))?;
            let file = ask.files.remove(place);
            rows::update(connection, &mut ask).map(|()| path_of(&context.ask_files, &id, &file))
        });
        // One that stays goes with its folder.
        let _ = tokio::fs::remove_file(removal.await?).await;
        Ok(())
    }

    pub(super) async fn write_ask_files(
        &self,
        id: &str,
        uploads: Vec<Upload>,
    ) -> Result<Vec<(AskFile, NewFile)>> {
        if uploads.is_empty() {
            return Ok(Vec::new());
        }
        let (id, context) = (self.ask(id.to_owned()).await?.id, Arc::clone(&self.context));
        let write = move |Upload { name, mime, bytes, .. }| {
            let file_id = id::generate("file").0;
            let url = format!("/api/asks/{id}/files/{file_id}");
            let file = AskFile { id: file_id, name, mime, size: bytes.len() as u64, url };
            NewFile::prepare(&context, path_of(&context.ask_files, &id, &file), bytes)
                .map(|content| (file, content))
        };
        blocking(move || uploads.into_iter().map(write).collect()).await
    }

    /// Removes the files that an ended question does not name.
    pub(super) async fn tidy_ask_files(&self, id: String) {
        let store = self.on_ask(&id);
        let tidied = store.read(move |connection, context| {
            let ask = rows::ask(connection, context, &id)?;
            let named: Vec<PathBuf> =
                ask.files.iter().map(|file| path_of(&context.ask_files, &id, file)).collect();
            let present = fs::read_dir(context.ask_files.join(&id)).into_iter().flatten().flatten();
            let mut unnamed = present
                .map(|entry| entry.path())
                .filter(|path| ask.ended_at.is_some() && !named.contains(path));
            Ok(unnamed.try_for_each(fs::remove_file)?)
        });
        // What stays goes with its folder.
        let _ = tidied.await;
    }

    /// The history keeps their names.
    pub async fn remove_old_ask_files(&self) {
        let store = self.narrowing();
        let removal = store.read(|connection, context| {
            let is_old = "SELECT 1 FROM asks WHERE id = ?1 AND COALESCE(collected_at, ended_at) < ?2";
            let oldest = Timestamp::now().minus(FILE_LIFETIME);
            for folder in fs::read_dir(&context.ask_files).into_iter().flatten().flatten() {
                if connection.number(
                    is_old,
                    &[folder.file_name().to_string_lossy().into_owned().into(), (&oldest).into()],
                )? == 1
                {
                    fs::remove_dir_all(folder.path())?;
                }
            }
            Ok(())
        });
        let from_database = async {
            if self.context.dialect == Dialect::Sqlite {
                return Ok(0);
            }
            let sql = "DELETE FROM files WHERE owner LIKE 'ask%'
                AND (SELECT COALESCE(collected_at, ended_at) FROM asks WHERE id = owner) < ?1";
            self.write(|connection, _| {
                connection.execute(sql, params![&Timestamp::now().minus(FILE_LIFETIME)])
            })
            .await
        };
        if let Err(error) = removal.await.and(from_database.await) {
            tracing::warn!("could not remove the files of old answers: {error}");
        }
    }
}

pub fn path_of(folder: &Path, ask_id: &str, file: &AskFile) -> PathBuf {
    folder.join(ask_id).join(attachment::file_name(&file.id, &file.name))
}

pub fn chosen(draft: &[AskFile], ids: &[String]) -> Result<Vec<AskFile>> {
    match ids.iter().find(|id| draft.iter().all(|file| file.id != **id)) {
        Some(id) => Err(Refusal::from(Invalid::field(
            "attachments",
            format!("has {}, which the draft does not", quoted(id)),
        ))
        .into()),
        None => Ok(draft.iter().filter(|file| ids.contains(&file.id)).cloned().collect()),
    }
}
