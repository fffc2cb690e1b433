//! Putting a report in the queue.

use std::{convert::identity, mem::take};

use loopback_core::{
    attachment::Upload, conversation, id, item::Item, joining, report::Report, trust::Provenance,
    vocabulary::Role,
};

use crate::{
    Context, Result, Store,
    attachments::StoredFile,
    grouping,
    new_item::{self, NewItem},
    rows, sightings,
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
        self.submit_and(submission, identity).await
    }

    /// Gives what `answer` makes of the filing, once that is durable.
    ///
    /// A plain filing's answer is made before the write. The report's many small parts are then read and freed while
    /// they are in this core's cache.
    pub async fn submit_and<T>(&self, submission: Submission, answer: impl FnOnce(Filing) -> T) -> Result<T> {
        let Submission { mut report, provenance, retry_key, screenshot, wants_secret } = submission;
        // Before a screenshot is stored. A plain filing passes no other guard.
        self.grant().require(Role::Write)?;
        self.grant().require_project(&report.project)?;
        let (store, token) = (self.on_project(&report.project), self.grant().token.clone());
        // A retry is given the item's secret, so one token's key must never match another's.
        let retry_key = retry_key.map(|key| token.iter().fold(key, |key, token| format!("{key} {token}")));
        report.mask_secrets();
        let (id, created_at) = id::generate("fb");
        let item = Item::new(id.clone(), created_at, report, provenance);
        let leads = joining::leads(&item.report, &item.created_at);
        let mut new = NewItem::new(item, leads)?;
        (new.retry_key, new.secret, new.token) =
            (retry_key, wants_secret.then(conversation::generate_secret), token);
        let is_plain = new.retry_key.is_none() && new.item.report.fingerprint.is_none();
        let filed = match screenshot {
            Some(upload) => {
                store
                    .write_with_file(id, upload, |connection, context, stored| {
                        file(connection, context, new, Some(stored))
                    })
                    .await
            }
            None if is_plain => {
                let answer = answer(foresee(&mut new));
                return self.writer.insert(new).await.map(|_| answer);
            }
            None => store.write(|connection, context| file(connection, context, new, None)).await,
        };
        filed.map(answer)
    }
}

/// Takes the captured context, which the new item has written out already.
fn foresee(new: &mut NewItem) -> Filing {
    let Report { console, network, repro_steps, extra, .. } = &mut new.item.report;
    let (console, network, repro_steps, extra) =
        (take(console), take(network), take(repro_steps), take(extra));
    let brief = new.item.clone();
    let item = Item { report: Report { console, network, repro_steps, extra, ..brief.report }, ..brief };
    Filing { item, secret: new.secret.clone(), is_retry: false }
}

impl From<NewItem> for Filing {
    fn from(NewItem { item, secret, .. }: NewItem) -> Self {
        Self { item, secret, is_retry: false }
    }
}

fn file(
    connection: &dyn Connection,
    context: &Context,
    new: NewItem,
    screenshot: Option<StoredFile>,
) -> Result<Filing> {
    let sql = "SELECT id, created_at, trusted, reporter_secret FROM feedback WHERE retry_key = ?1";
    let first = new.retry_key.as_ref().map_or(Ok(None), |key| {
        connection
            .first(sql, params![key], |row| Ok((row.text()?, row.time()?, row.flag()?, row.optional_text()?)))
    })?;
    if let Some((id, created_at, trusted, secret)) = first {
        let item = Item { id, trusted, updated_at: created_at.clone(), created_at, ..new.item };
        return Ok(Filing { item, secret, is_retry: true });
    }
    // Asked before its fingerprint is, because the item that it was counted on may have moved since.
    if let Some(key) = new.retry_key.as_ref().filter(|_| new.item.report.fingerprint.is_some())
        && let Some(id) = sightings::item_of(connection, key, new.item.trusted)?
    {
        return answer_to_repeat(connection, &id, Filing { is_retry: true, ..new.into() });
    }
    if let Some(group) = grouping::find(connection, &new.item)? {
        grouping::count(connection, context, &group, &new.item, None)?;
        if let Some(key) = &new.retry_key {
            let sighting = sightings::bare(key, &group.id);
            sightings::insert(connection, &group.report.project, &sighting, new.item.trusted, None)?;
        }
        return answer_to_repeat(connection, &group.id, new.into());
    }
    new_item::insert(connection, &[&new])?;
    grouping::take_over(connection, context, &new.item)?;
    screenshot.map(|file| file.insert(connection, None)).transpose()?;
    Ok(new.into())
}

/// `fresh` is the answer that a new report would have had.
fn answer_to_repeat(connection: &dyn Connection, group: &str, fresh: Filing) -> Result<Filing> {
    // Anyone can guess a fingerprint, so a stranger is told nothing of the item. That id and secret open nothing.
    if !fresh.item.trusted {
        return Ok(fresh);
    }
    let Item { id, status, created_at, updated_at, occurrences, last_seen_at, report, .. } =
        rows::brief_item(connection, group)?;
    // The sender's token may not reach the project to which it has moved.
    let item = if report.project == fresh.item.report.project {
        Item { id, status, created_at, updated_at, occurrences, last_seen_at, ..fresh.item }
    } else {
        Item { id, ..fresh.item }
    };
    Ok(Filing { item, secret: None, is_retry: fresh.is_retry })
}
