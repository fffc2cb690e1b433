//! The inbox as an asker sees it: putting a question, waiting, and collecting the answer.

use std::time::Duration;

use loopback_core::{
    ask::{Ask, Labels, MAX_TEXT, Question},
    id,
    text::last_chars,
    time::Timestamp,
    vocabulary::{AskKind, AskState},
    workflow::Refusal,
};

use super::{HookTurn, announce, checkpoint, rows};
use crate::{
    Context, Result, Store,
    sql::{Connection, params},
};

/// For so long an answer that nobody collected goes to whoever asks the same again. Yesterday's yes must not
/// approve today's deploy.
const REUSE_WINDOW: Duration = Duration::from_secs(15 * 60);

/// Keeps a program that asks in a loop from burying the inbox.
const MAX_PENDING: i64 = 1_000;

pub struct NewAsk {
    pub question: Question,
    pub labels: Labels,
    /// For a password: the public key, and the default sealed to it.
    pub seal: Option<(String, Option<String>)>,
    pub hook: Option<HookTurn>,
    /// Whether it may be a retry, by an asker that lost its ticket.
    pub may_be_retry: bool,
}

/// One call that waits.
#[derive(Debug, Clone)]
pub struct Waiter {
    name: String,
    process: Option<String>,
    until: Timestamp,
}

impl Store {
    pub async fn waiter(&self, patience: Duration) -> Result<Waiter> {
        self.enlist_process().await?;
        Ok(Waiter {
            name: id::generate("wait").0,
            process: self.process(),
            until: Timestamp::now().plus(patience),
        })
    }

    pub async fn put_ask(&self, mut new: NewAsk, waiter: Waiter) -> Result<Ask> {
        new.labels.project = self.grant().label(new.labels.project)?;
        let store = self.narrowing();
        let put = store.write(move |connection, context| {
            let mut ask = match find_forsaken(connection, context, &new, &waiter)? {
                Some(ask) => ask,
                None if connection.number("SELECT COUNT(*) FROM asks WHERE state = 'pending'", &[])?
                    >= MAX_PENDING =>
                {
                    let reason = format!("the inbox is full: {MAX_PENDING} questions await an answer");
                    return Err(Refusal::NotNow(reason).into());
                }
                None => {
                    rows::ask(connection, context, &rows::insert(connection, &new.question, &new.labels)?)?
                }
            };
            if ask.state == AskState::Pending && ask.question.prompt != new.question.prompt {
                let both = format!("{}\n\n---\n\n{}", ask.question.prompt, new.question.prompt);
                ask.question.prompt = last_chars(&both, MAX_TEXT).into();
            }
            ask.asker_process.clone_from(&waiter.process);
            (ask.seal_key, ask.sealed) = new.seal.map_or((None, None), |(key, default)| (Some(key), default));
            rows::update(connection, &mut ask)?;
            begin_wait(connection, &ask.id, &waiter)?;
            // A queued reply belongs to no project.
            if ask.question.kind == AskKind::Checkpoint && context.grant.projects.is_none() {
                checkpoint::arrive(connection, ask.clone(), new.hook)?;
            }
            rows::ask(connection, context, &ask.id)
        });
        let ask = put.await?;
        self.remove_old_ask_files().await;
        Ok(ask)
    }

    pub async fn begin_wait(&self, id: String, waiter: Waiter) -> Result<()> {
        self.on_ask(&id).write(move |connection, _| begin_wait(connection, &id, &waiter)).await
    }

    pub async fn end_wait(&self, id: String, waiter: Waiter, has_collected: bool) -> Result<()> {
        self.on_ask(&id).write(move |connection, _| {
            let sql = "UPDATE asks SET waiter = NULL, waiter_process = NULL, waiting_until = NULL WHERE id = ?1 AND waiter = ?2";
            connection.execute(sql, params![&id, waiter.name])?;
            let sql = "UPDATE asks SET collected_at = ?2 WHERE id = ?1 AND collected_at IS NULL";
            connection.execute(sql, params![&id, has_collected.then_some(&Timestamp::now())])?;
            announce(connection)
        })
        .await
    }

    /// Makes this process the asker of a password whose asker has gone. One that was given is asked for again.
    pub async fn take_over_password(&self, id: String, seal_key: String, waiter: Waiter) -> Result<()> {
        self.on_ask(&id).write(move |connection, context| {
            let mut ask = rows::ask(connection, context, &id)?;
            if context.is_alive(ask.asker_process.as_deref()) {
                let reason = "only the asker can read this password, with the whole ticket that it was given. Ask for it anew";
                return Err(Refusal::NotAllowed(reason.into()).into());
            }
            ask.asked_again |= ask.state == AskState::Answered;
            (ask.state, ask.answer, ask.ended_at, ask.collected_at) = (AskState::Pending, None, None, None);
            (ask.seal_key, ask.sealed, ask.asker_process) = (Some(seal_key), None, waiter.process);
            rows::update(connection, &mut ask)
        })
        .await
    }
}

fn begin_wait(connection: &dyn Connection, id: &str, waiter: &Waiter) -> Result<()> {
    let sql = "UPDATE asks SET waiter = ?2, waiter_process = ?3, waiting_until = ?4 WHERE id = ?1";
    connection.execute(sql, params![id, &waiter.name, waiter.process.as_ref(), &waiter.until])?;
    announce(connection)
}

/// The same question, put by the same agent in the same folder, that nobody waits for or has collected. A client
/// that timed out or was restarted never saw a ticket, and asking again is all that it can do.
fn find_forsaken(
    connection: &dyn Connection,
    context: &Context,
    new: &NewAsk,
    waiter: &Waiter,
) -> Result<Option<Ask>> {
    if !new.may_be_retry {
        return Ok(None);
    }
    let sql = "SELECT id FROM asks WHERE collected_at IS NULL AND agent = ?1 AND kind = ?2 AND COALESCE(folder, '') = ?3
        AND (state = 'pending' OR (state = 'answered' AND seal_key IS NULL AND ended_at > ?4))
        AND (kind = 'checkpoint' OR question_json = ?5) ORDER BY id DESC";
    let (Labels { agent, folder, .. }, oldest) = (&new.labels, Timestamp::now().minus(REUSE_WINDOW));
    let question = serde_json::to_string(&new.question)?;
    let values =
        params![agent, new.question.kind.as_str(), folder.as_deref().unwrap_or_default(), &oldest, question];
    connection.find(sql, values, |row| {
        let ask = rows::ask(connection, context, &row.text()?)?;
        // A living process may be between two waits, unless its agent's turn has ended, as a hook knows.
        let is_asker_done = ask.asker_process == waiter.process
            || new.hook.is_some()
            || !context.is_alive(ask.asker_process.as_deref());
        let is_covered = context.grant.covers_label(ask.labels.project.as_deref());
        Ok((is_covered && is_asker_done && !ask.waiting).then_some(ask))
    })
}
