//! The inbox: questions to a person, as the places that answer them see it.

mod asking;
mod checkpoint;
mod files;
mod presence;
mod rows;

use loopback_core::{
    ask::{Answer, Ask, Draft},
    attachment::Upload,
    input::Invalid,
    listing::{Page, Window},
    time::Timestamp,
    vocabulary::{Action, AskState},
    workflow::Refusal,
};

pub use self::{
    asking::{NewAsk, Waiter},
    checkpoint::HookTurn,
    presence::Presence,
};
use crate::{
    Context, Result, Store, access,
    sql::{Connection, Params, params},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    /// Oldest first.
    Pending,
    /// Newest first, as is `All`.
    Ended,
    All,
}

/// An answer on its way in.
pub struct Answering {
    pub answer: Answer,
    /// The ids of the draft's files that go with it.
    pub kept_files: Vec<String>,
    pub new_files: Vec<Upload>,
    /// Seals a password, which is its second argument, to a public key.
    pub seal: fn(&str, &str) -> Option<String>,
}

impl Store {
    pub async fn ask(&self, id: String) -> Result<Ask> {
        self.on_ask(&id).read(move |connection, context| rows::ask(connection, context, &id)).await
    }

    pub async fn asks(&self, shelf: Shelf, window: Window) -> Result<Page<Ask>> {
        let (condition, order) = match shelf {
            Shelf::Pending => ("state = 'pending'", "id"),
            Shelf::Ended => ("state <> 'pending'", "id DESC"),
            Shelf::All => ("TRUE", "id DESC"),
        };
        self.narrowing()
            .read(move |connection, context| {
                let mut params = Params::default();
                let condition =
                    format!("{condition}{}", access::among(context.grant.projects.as_deref(), &mut params));
                let total =
                    connection.number(&format!("SELECT COUNT(*) FROM asks WHERE {condition}"), &params.0)?;
                let (limit, offset) = (params.bind(window.limit), params.bind(window.offset));
                let sql = format!(
                    "SELECT id FROM asks WHERE {condition} ORDER BY {order} LIMIT {limit} OFFSET {offset}"
                );
                let asks =
                    connection.all(&sql, &params.0, |row| rows::ask(connection, context, &row.text()?))?;
                Ok(Page::new(asks, window.offset, total.unsigned_abs()))
            })
            .await
    }

    pub async fn has_ask_ended(&self, id: String) -> Result<bool> {
        let sql = "SELECT 1 FROM asks WHERE id = ?1 AND state = 'pending'";
        self.on_ask(&id).read(move |connection, _| Ok(connection.number(sql, params![id])? == 0)).await
    }

    /// Each pending question's id, and whether an asker waits for it.
    pub async fn pending_asks(&self) -> Result<Vec<(String, bool)>> {
        self.narrowing().read(move |connection, context| {
            let mut params = Params::default();
            let within = access::among(context.grant.projects.as_deref(), &mut params);
            let sql = format!("SELECT id, waiter_process, waiting_until FROM asks WHERE state = 'pending'{within} ORDER BY id");
            connection.all(&sql, &params.0, |row| Ok((row.text()?, rows::is_waiting(row, context)?)))
        })
        .await
    }

    /// Wakes nobody: a draft is read only when a page opens its question.
    pub async fn save_draft(&self, id: String, draft: Draft) -> Result<()> {
        self.on_ask(&id)
            .write(move |connection, context| {
                if pending(connection, context, &id)?.question.is_password() {
                    return Err(Refusal::from(Invalid::field(
                        "value",
                        "of a password is never kept as a draft",
                    ))
                    .into());
                }
                let sql = "UPDATE asks SET draft_json = ?2 WHERE id = ?1";
                connection.execute(sql, params![&id, serde_json::to_string(&draft)?]).map(drop)
            })
            .await
    }

    /// The first answer wins.
    pub async fn answer_ask(&self, id: String, answering: Answering) -> Result<Ask> {
        let Answering { answer, kept_files, new_files, seal } = answering;
        let has_files = !(kept_files.is_empty() && new_files.is_empty());
        let new_files = self.write_ask_files(&id, new_files).await?;
        let (store, ask_id) = (self.on_ask(&id), id.clone());
        let answered = store.write(move |connection, context| {
            let mut ask = pending(connection, context, &ask_id)?;
            let mut answer = ask.question.admit(answer, has_files).map_err(Refusal::from)?;
            if answer.action != Action::Cancel {
                ask.files = files::chosen(&ask.files, &kept_files)?;
                for (file, content) in new_files {
                    content.keep(connection)?;
                    ask.files.push(file);
                }
                ask.draft = None;
            }
            if let Some(key) = &ask.seal_key
                && let Some(password) =
                    answer.given.value.take().filter(|typed| !typed.is_empty() || !ask.has_default)
            {
                ask.sealed = seal(key, &password);
            }
            end(connection, ask, Some(answer))
        });
        let answered = answered.await;
        self.tidy_ask_files(id).await;
        answered
    }

    /// Takes a question back. One that has ended stays as it is.
    pub async fn withdraw_ask(&self, id: String) -> Result<()> {
        self.on_ask(&id)
            .write(move |connection, context| match rows::ask(connection, context, &id)? {
                ask if ask.state == AskState::Pending => end(connection, ask, None).map(drop),
                _ => Ok(()),
            })
            .await
    }
}

fn pending(connection: &dyn Connection, context: &Context, id: &str) -> Result<Ask> {
    match rows::ask(connection, context, id)? {
        ask if ask.state == AskState::Pending => Ok(ask),
        ask => Err(Refusal::NotNow(format!(
            "this question was already {}, and the first answer stands",
            ask.state
        ))
        .into()),
    }
}

/// With no answer, the question is withdrawn.
fn end(connection: &dyn Connection, mut ask: Ask, answer: Option<Answer>) -> Result<Ask> {
    ask.state = match &answer {
        None => AskState::Withdrawn,
        Some(Answer { action: Action::Cancel, .. }) => AskState::Cancelled,
        Some(_) => AskState::Answered,
    };
    (ask.answer, ask.ended_at, ask.has_default) = (answer, Some(Timestamp::now()), false);
    rows::update(connection, &mut ask)?;
    presence::forget_launch(connection)?;
    Ok(ask)
}

pub fn announce(connection: &dyn Connection) -> Result<()> {
    connection.execute("UPDATE inbox SET version = version + 1", &[]).map(drop)
}
