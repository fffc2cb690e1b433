//! The checkpoint's switch, the replies queued for it, and what its hook must remember.

use std::{path::Path, time::Duration};

use loopback_core::{
    ask::{Answer, Ask, Checkpoint, Draft, Labels, QueuedReply, is_stop_word},
    id,
    time::Timestamp,
    vocabulary::{Action, AskState},
    workflow::Refusal,
};

use super::{announce, end, rows};
use crate::{
    Result, Store,
    sql::{Connection, params},
};

const MAX_QUEUED: usize = 100;

/// An agent that was told to stop has written its last words by then.
const LAST_WORDS: Duration = Duration::from_secs(10 * 60);

/// A finished turn, as a client's hook tells of it.
#[derive(Debug, Clone)]
pub struct HookTurn {
    pub session: String,
    /// How many characters the client's account of the reply has reached.
    pub offset: u64,
}

impl Store {
    pub async fn checkpoint(&self) -> Result<Checkpoint> {
        let mut checkpoint = self.narrowing().read(|connection, _| read(connection)).await?;
        checkpoint.replies.retain(|_| self.grant().covers_label(None));
        Ok(checkpoint)
    }

    /// Switching it off also lets go the turns that wait at it.
    pub async fn switch_checkpoint(&self, enabled: bool) -> Result<Checkpoint> {
        self.write(move |connection, context| {
            connection.execute("UPDATE inbox SET checkpoint_enabled = ?1", params![enabled])?;
            let held = "SELECT id FROM asks WHERE state = 'pending' AND kind = 'checkpoint' AND ?1 = 0";
            for id in connection.all(held, params![enabled], |row| row.text())? {
                end(connection, rows::ask(connection, context, &id)?, None)?;
            }
            announce(connection).and_then(|()| read(connection))
        })
        .await
    }

    pub async fn queue_reply(&self, body: String, folder: Option<String>) -> Result<Checkpoint> {
        self.write(move |connection, _| {
            if read(connection)?.replies.len() >= MAX_QUEUED {
                return Err(Refusal::NotNow(format!("at most {MAX_QUEUED} replies can be queued")).into());
            }
            let (id, now) = id::generate("reply");
            connection.execute(
                "INSERT INTO queued_replies VALUES (?1, ?2, ?3, ?4)",
                params![id, body, folder, &now],
            )?;
            announce(connection).and_then(|()| read(connection))
        })
        .await
    }

    pub async fn unqueue_reply(&self, id: String) -> Result<Checkpoint> {
        self.write(move |connection, _| {
            if connection.execute("DELETE FROM queued_replies WHERE id = ?1", params![id])? == 0 {
                return Err(Refusal::NotNow(
                    "that reply is no longer queued: a turn may have taken it".into(),
                )
                .into());
            }
            announce(connection).and_then(|()| read(connection))
        })
        .await
    }

    /// How much of this session's reply an earlier checkpoint has shown.
    pub async fn hook_offset(&self, agent: String, session: String) -> Result<u64> {
        let sql =
            "SELECT hook_offset FROM asks WHERE kind = 'checkpoint' AND agent = ?1 AND hook_session = ?2
            ORDER BY id DESC LIMIT 1";
        self.read(move |connection, _| Ok(connection.number(sql, params![agent, session])?.unsigned_abs()))
            .await
    }

    /// Whether the person has just ended this agent's turn through the tool, so that the hook need not ask again.
    /// It is true once.
    pub async fn take_leave(&self, labels: Labels, session: String) -> Result<bool> {
        self.write(move |connection, context| {
            let sql =
                "SELECT id, hook_session FROM asks WHERE kind = 'checkpoint' AND agent = ?1 AND folder = ?2
                ORDER BY id DESC LIMIT 1";
            let latest = connection.first(sql, params![labels.agent, labels.folder], |row| {
                Ok((row.text()?, row.optional_text()?))
            })?;
            let Some((id, None)) = latest else { return Ok(false) };
            let ask = rows::ask(connection, context, &id)?;
            let is_farewell =
                ask.answer.is_some_and(|answer| answer.given.value.is_none_or(|reply| is_stop_word(&reply)));
            if !is_farewell || ask.collected_at.is_none_or(|time| time.plus(LAST_WORDS) < Timestamp::now()) {
                return Ok(false);
            }
            connection
                .execute("UPDATE asks SET hook_session = ?2 WHERE id = ?1", params![id, session])
                .map(|_| true)
        })
        .await
    }
}

fn read(connection: &dyn Connection) -> Result<Checkpoint> {
    let replies = connection.all(
        "SELECT id, body, folder, created_at FROM queued_replies ORDER BY id",
        &[],
        |row| {
            Ok(QueuedReply {
                id: row.text()?,
                body: row.text()?,
                folder: row.optional_text()?,
                created_at: row.time()?,
            })
        },
    )?;
    Ok(Checkpoint { enabled: connection.number("SELECT checkpoint_enabled FROM inbox", &[])? == 1, replies })
}

/// A turn has reached the checkpoint. The oldest reply that was queued for it answers it at once.
pub fn arrive(connection: &dyn Connection, ask: Ask, hook: Option<HookTurn>) -> Result<()> {
    let (session, offset) = hook.map(|turn| (turn.session, turn.offset)).unzip();
    connection.execute(
        "UPDATE asks SET hook_session = ?2, hook_offset = ?3 WHERE id = ?1",
        params![&ask.id, session, offset],
    )?;
    let is_for_it = |reply: &QueuedReply| match (&reply.folder, &ask.labels.folder) {
        (None, _) => true,
        // An editor may have a part of the repo open, or a folder of several.
        (Some(wanted), Some(folder)) => {
            Path::new(folder).starts_with(wanted) || Path::new(wanted).starts_with(folder)
        }
        (Some(_), None) => false,
    };
    let reply =
        read(connection)?.replies.into_iter().find(is_for_it).filter(|_| ask.state == AskState::Pending);
    let Some(QueuedReply { id, body, .. }) = reply else { return Ok(()) };
    connection.execute("DELETE FROM queued_replies WHERE id = ?1", params![id])?;
    let answer = Answer { action: Action::Submit, given: Draft { value: Some(body), ..Draft::default() } };
    end(connection, Ask { files: Vec::new(), ..ask }, Some(answer)).map(drop)
}
