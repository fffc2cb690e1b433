//! Putting a report in the queue.

use loopback_core::{attachment::Upload, conversation, id, item::Item, report::Report, trust::Provenance};

use crate::{
    Result, Store,
    attachments::StoredFile,
    rows::{self, Captured},
    sql::{Connection, params},
};

pub struct Submission {
    pub report: Report,
    pub provenance: Provenance,
    /// A second submission with the same key gets the first item back.
    pub retry_key: Option<String>,
    /// Stored in the same step as the item, so that an agent that is waiting for it gets both.
    pub screenshot: Option<Upload>,
    /// Whether the reporter will keep a secret, with which to follow up.
    pub wants_secret: bool,
}

#[derive(Debug)]
pub struct Filing {
    /// The item as it was sent. Its sender may be anyone, and is shown neither stored files nor later changes.
    pub item: Item,
    pub secret: Option<String>,
    pub is_retry: bool,
}

impl Store {
    pub async fn submit(&self, submission: Submission) -> Result<Filing> {
        let Submission { mut report, provenance, retry_key, screenshot, wants_secret } = submission;
        report.mask_secrets();
        let captured = Captured::of(&report)?;
        let (id, created_at) = id::generate("fb");
        let item = Item::new(id.clone(), created_at, report, provenance);
        let secret = wants_secret.then(conversation::generate_secret);
        let file = move |connection: &dyn Connection, screenshot: Option<StoredFile>| {
            let sql = "SELECT id, created_at, trusted, reporter_secret FROM feedback WHERE retry_key = ?1";
            let first = connection.first(sql, params![retry_key.as_ref()], |row| {
                Ok((row.text()?, row.time()?, row.flag()?, row.optional_text()?))
            })?;
            if let Some((id, created_at, trusted, secret)) = first {
                let item = Item { id, trusted, updated_at: created_at.clone(), created_at, ..item };
                return Ok(Filing { item, secret, is_retry: true });
            }
            rows::insert(connection, &item, &captured, retry_key.as_deref(), secret.as_deref())?;
            screenshot.map(|file| file.insert(connection, None)).transpose()?;
            Ok(Filing { item, secret, is_retry: false })
        };
        match screenshot {
            Some(upload) => {
                self.write_with_file(id, upload, |connection, _, stored| file(connection, Some(stored))).await
            }
            None => self.write(|connection, _| file(connection, None)).await,
        }
    }
}
