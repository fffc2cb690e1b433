//! Attachments: a row each, and a file in `blobs/<item id>/`.

mod markers;

use std::path::Path;

use loopback_core::{
    attachment::{self, Attachment, TargetPath, Upload},
    id,
    item::Item,
    time::Timestamp,
    vocabulary::Intent,
    workflow::{Actor, Change, Refusal},
};

use crate::{
    Context, Error, Result, Sender, Store, conversations,
    files::{self, NewFile},
    items,
    readers::blocking,
    rows,
    sql::{Connection, params},
};

const MAX_REPORTER_FILES: i64 = 10;

pub struct Blob {
    pub attachment: Attachment,
    pub bytes: Vec<u8>,
}

/// A file that has no row yet.
pub struct StoredFile {
    pub id: String,
    item_id: String,
    created_at: Timestamp,
    file: String,
    size: u64,
    content: NewFile,
    /// Its bytes have been taken out.
    upload: Upload,
}

impl StoredFile {
    pub fn insert(&self, connection: &dyn Connection, retry_key: Option<&str>) -> Result<()> {
        let Self {
            id,
            item_id,
            created_at,
            file,
            size,
            upload: Upload { name, mime, intent, target, .. },
            content,
        } = self;
        let sql = "INSERT INTO attachments (id, feedback_id, created_at, name, mime, size, intent, target_path, file, retry_key)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)";
        let target = target.as_ref().map(TargetPath::as_str);
        let values =
            params![id, item_id, created_at, name, mime, *size, intent.as_str(), target, file, retry_key];
        connection.execute(sql, values).and_then(|_| content.keep(connection))
    }

    fn trail_entry(&self) -> Change {
        let Upload { name, intent, target, .. } = &self.upload;
        Change::Comment(match (intent, target) {
            (Intent::Asset, Some(target)) => format!("Attached {name}, an asset for {}.", target.as_str()),
            (Intent::Asset, None) => format!("Attached {name}, an asset."),
            (Intent::Reference, _) => format!("Attached {name}, for reference."),
        })
    }
}

impl Store {
    /// Gives the new attachment's id, and the whole item.
    pub async fn attach(&self, item_id: String, actor: Actor, upload: Upload) -> Result<(String, Item)> {
        self.brief(item_id.clone()).await?;
        self.on_item(&item_id)
            .write_with_file(item_id, upload, move |connection, context, file| {
                file.insert(connection, None)?;
                items::apply(connection, context, &file.item_id, &actor, file.trail_entry())?;
                Ok((file.id, rows::whole_item(connection, context, &file.item_id)?))
            })
            .await
    }

    /// Gives the attachment's id.
    pub async fn attach_for_reporter(
        &self,
        item_id: String,
        upload: Upload,
        sender: Sender,
    ) -> Result<String> {
        self.on_item(&item_id).write_with_file(item_id, upload, move |connection, context, file| {
            let (item_id, retry_key) = (&file.item_id, sender.retry_key.as_deref());
            let sql = "SELECT id FROM attachments WHERE feedback_id = ?1 AND retry_key = ?2";
            if let Some(first) = connection.first(sql, params![item_id, retry_key], |row| row.text())? {
                return Ok(first);
            }
            // A file is read by agents as words are, and the person who accepted the item never saw this one.
            if rows::brief_item(connection, item_id)?.trusted && !sender.is_trusted {
                let reason = "this report has been accepted, and its page is not trusted, so no more files can be added from it";
                return Err(Refusal::NotAllowed(reason.into()).into());
            }
            let sql = "SELECT COUNT(*) FROM attachments WHERE feedback_id = ?1
                AND NOT EXISTS (SELECT 1 FROM proofs WHERE feedback_id = ?1 AND screenshot = attachments.id)";
            if connection.number(sql, params![item_id])? > MAX_REPORTER_FILES {
                let reason = format!("a report takes at most {MAX_REPORTER_FILES} files beside its screenshot");
                return Err(Refusal::NotNow(reason).into());
            }
            file.insert(connection, retry_key)?;
            items::apply(connection, context, item_id, &conversations::reporter(), file.trail_entry())?;
            Ok(file.id)
        })
        .await
    }

    /// Stores the file, and then runs the job. The file stays only if the job inserts its row.
    pub(crate) async fn write_with_file<T: Send + 'static>(
        &self,
        item_id: String,
        mut upload: Upload,
        job: impl FnOnce(&dyn Connection, &Context, StoredFile) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ((id, created_at), bytes) = (id::generate("att"), std::mem::take(&mut upload.bytes));
        let file = attachment::file_name(&id, &upload.name);
        let (store, path) = (self.clone(), self.context.blobs.join(&item_id).join(&file));
        let (owner, own_id) = (item_id.clone(), id.clone());
        let work = async move {
            let (context, size) = (std::sync::Arc::clone(&store.context), bytes.len() as u64);
            let content = blocking(move || NewFile::prepare(&context, path, bytes)).await?;
            let stored = StoredFile { id: own_id, item_id: owner, created_at, file, size, content, upload };
            store.write(|connection, context| job(connection, context, stored)).await
        };
        self.under_marker(&item_id, &id, work).await
    }

    pub async fn detach(&self, item_id: String, attachment_id: String, actor: Actor) -> Result<()> {
        let Attachment { id, name, .. } = self.attachment(item_id.clone(), attachment_id.clone()).await?;
        let (store, owner) = (self.on_item(&item_id).into_owned(), item_id.clone());
        let work = async move {
            store
                .write(move |connection, context| {
                    if connection.execute("DELETE FROM attachments WHERE id = ?1", params![&id])? == 0 {
                        return Err(Error::NoAttachment(id));
                    }
                    items::apply(
                        connection,
                        context,
                        &owner,
                        &actor,
                        Change::Comment(format!("Removed {name}.")),
                    )
                })
                .await
        };
        self.on_item(&item_id).under_marker(&item_id, &attachment_id, work).await
    }

    /// Removes a file that nobody needs, with no word on the trail.
    pub(crate) async fn discard(&self, item_id: &str, attachment_id: &str) -> Result<()> {
        let (store, id) = (self.on_item(item_id).into_owned(), attachment_id.to_owned());
        let sql = "DELETE FROM attachments WHERE id = ?1";
        let work = async move {
            store.write(move |connection, _| connection.execute(sql, params![id]).map(drop)).await
        };
        self.on_item(item_id).under_marker(item_id, attachment_id, work).await
    }

    pub async fn blob(&self, item_id: String, attachment_id: String) -> Result<Blob> {
        let store = self.on_item(&item_id);
        let attachment = self.attachment(item_id, attachment_id).await?;
        store
            .read(move |connection, _| match files::read(connection, Path::new(&attachment.path))? {
                Some(bytes) => Ok(Blob { attachment, bytes }),
                None => Err(Error::NoAttachment(attachment.id)),
            })
            .await
    }

    async fn attachment(&self, item_id: String, attachment_id: String) -> Result<Attachment> {
        self.on_item(&item_id)
            .read(move |connection, context| {
                rows::brief_item(connection, &item_id)?;
                let found =
                    of_item(connection, context, &item_id)?.into_iter().find(|one| one.id == attachment_id);
                found.ok_or(Error::NoAttachment(attachment_id))
            })
            .await
    }
}

pub fn of_item(connection: &dyn Connection, context: &Context, item_id: &str) -> Result<Vec<Attachment>> {
    let sql = "SELECT id, created_at, name, mime, size, intent, target_path, file FROM attachments
        WHERE feedback_id = ?1 ORDER BY created_at, id";
    connection.all(sql, params![item_id], |row| {
        let id = row.text()?;
        Ok(Attachment {
            url: format!("/blob/{item_id}/{id}"),
            id,
            created_at: row.time()?,
            name: row.text()?,
            mime: row.text()?,
            size: row.count()?,
            intent: row.word()?,
            target_path: row.optional_text()?,
            path: context.blobs.join(item_id).join(row.text()?).to_string_lossy().into_owned(),
        })
    })
}
