//! Keeps the files on disk in step with their rows.
//!
//! A file and a row cannot change in one transaction. So a marker names the file for as long as the two may
//! disagree, and settling the marker removes the file unless its row exists. A crash leaves the marker behind,
//! for the next hub to settle.

use std::{fs, path::PathBuf};

use loopback_core::id;

use crate::{
    Context, Error, Result, Store,
    lock_files::{self, LockFile},
    readers::blocking,
    sql::{Connection, Dialect, params},
};

/// A marker's name is this, a random part, the item's id and the attachment's id, joined by dots.
const MARKER_PREFIX: &str = "blob";

impl Store {
    /// Removes the files of uploads and removals that a crash cut short.
    pub async fn settle_interrupted_files(&self) -> Result<()> {
        self.read(|connection, context| {
            let markers = lock_files::abandoned(&context.locks, MARKER_PREFIX);
            markers.into_iter().try_for_each(|marker| settle(connection, context, &marker.name()))
        })
        .await
    }

    pub(super) async fn under_marker<T: Send + 'static>(
        &self,
        item_id: &str,
        attachment_id: &str,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        if !id::is_well_formed(item_id) || !id::is_well_formed(attachment_id) {
            return Err(Error::NoItem(item_id.to_owned()));
        }
        if self.context.dialect == Dialect::Postgres {
            // There a file and its row do change together, and only this machine's cached copy can be left.
            let (outcome, marker) = (work.await, format!(".{item_id}.{attachment_id}"));
            let _ = self.read(move |connection, context| settle(connection, context, &marker)).await;
            return outcome;
        }
        let (store, name) =
            (self.clone(), format!("{}.{item_id}.{attachment_id}", id::generate(MARKER_PREFIX).0));
        // A task of its own, so that a client that hangs up cannot stop the work half done.
        let task = tokio::spawn(async move {
            let locks = store.context.locks.clone();
            let marker = blocking(move || Ok(LockFile::create(&locks, &name)?)).await?;
            let outcome = work.await;
            if let Err(error) =
                store.read(move |connection, context| settle(connection, context, &marker.name())).await
            {
                tracing::warn!("an attachment's file may have been left behind: {error}");
            }
            outcome
        });
        task.await.map_err(|error| Error::Failed(error.to_string()))?
    }
}

fn settle(connection: &dyn Connection, context: &Context, name: &str) -> Result<()> {
    let [_, item_id, attachment_id] = name.split('.').collect::<Vec<_>>()[..] else { return Ok(()) };
    if connection.number("SELECT 1 FROM attachments WHERE id = ?1", params![attachment_id])? == 1 {
        return Ok(());
    }
    let prefix = format!("{attachment_id}-");
    let mut files = (fs::read_dir(context.blobs.join(item_id)).into_iter().flatten().flatten())
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix))
        .map(|entry| entry.path());
    files.try_for_each(|file: PathBuf| fs::remove_file(file))?;
    // A retried report leaves a folder for an item that was never made.
    if connection.number("SELECT 1 FROM feedback WHERE id = ?1", params![item_id])? == 0 {
        let _ = fs::remove_dir(context.blobs.join(item_id));
    }
    Ok(())
}
