//! Questions to an item's reporter, and what the reporter sends back.
//!
//! An untrusted reporter's words are held: they stay off the trail, and so out of every tool's answer and out of
//! the search index, until a person accepts them.

use loopback_core::{
    conversation::{Conversation, HeldMessage, Message, REPORTER},
    item::{Item, Pin},
    time::Timestamp,
    vocabulary::MessageKind,
    workflow::{Actor, Change, Refusal},
};
use subtle::ConstantTimeEq;

use crate::{
    Context, Error, Result, Store, access, grouping, items, proofs, rows,
    sql::{Connection, Params, Row, params},
};

const MAX_HELD_PER_ITEM: i64 = 20;
const MAX_HELD_LISTED: i64 = 200;

const MESSAGE_COLUMNS: &str =
    "messages.id, messages.created_at, kind, author, messages.body, comment_id IS NULL";

/// What comes with a reporter's request, beside its content.
#[derive(Debug, Clone)]
pub struct Sender {
    pub is_trusted: bool,
    /// A second request with the same key changes nothing.
    pub retry_key: Option<String>,
}

/// A question that has been put.
#[derive(Debug, Clone, Copy)]
pub struct Question {
    id: i64,
    /// False if the item was not filed in a way that gave anyone its secret.
    pub can_be_answered: bool,
}

impl Store {
    /// Whether this is the item's secret. An unknown item has none.
    pub async fn is_secret_of(&self, id: String, secret: String) -> Result<bool> {
        self.read(move |connection, _| is_secret_of(connection, &id, &secret)).await
    }

    /// The pins of those items whose secrets these are. A wrong secret gives nothing, as an unknown id does.
    pub async fn own_pins(&self, secrets: Vec<(String, String)>) -> Result<Vec<Pin>> {
        self.narrowing()
            .read(move |connection, context| {
                let mut pins = Vec::new();
                for (id, secret) in secrets {
                    if is_secret_of(connection, &id, &secret)? {
                        pins.extend(
                            rows::pin(connection, &id)?.filter(|pin| context.grant.covers(&pin.project)),
                        );
                    }
                }
                Ok(pins)
            })
            .await
    }

    pub async fn conversation(&self, id: String, is_reader_trusted: bool) -> Result<Conversation> {
        self.on_item(&id)
            .read(move |connection, context| conversation(connection, context, &id, is_reader_trusted))
            .await
    }

    /// Gives whether the message is held, and the conversation with it.
    pub async fn tell(
        &self,
        id: String,
        kind: MessageKind,
        body: String,
        sender: Sender,
    ) -> Result<(bool, Conversation)> {
        self.on_item(&id)
            .write(move |connection, context| {
                let sql = "SELECT comment_id IS NULL FROM messages WHERE feedback_id = ?1 AND retry_key = ?2";
                if let Some(is_held) =
                    connection.first(sql, params![&id, sender.retry_key.as_ref()], |row| row.flag())?
                {
                    return Ok((is_held, conversation(connection, context, &id, sender.is_trusted)?));
                }
                let item = grouping::followed(connection, rows::brief_item(connection, &id)?)?;
                item.admits(kind)?;
                let is_held = !sender.is_trusted && kind != MessageKind::Confirm;
                if is_held && count_held(connection, &id)? >= MAX_HELD_PER_ITEM {
                    let reason =
                        format!("{MAX_HELD_PER_ITEM} messages on this report already await acceptance");
                    return Err(Refusal::NotNow(reason).into());
                }
                let message = add(connection, &id, kind, REPORTER, &body, sender.retry_key.as_deref())?;
                if !is_held {
                    deliver(connection, context, &id, message, &reporter())?;
                }
                Ok((is_held, conversation(connection, context, &id, sender.is_trusted)?))
            })
            .await
    }

    /// Asking the same again goes on with the first question, unless the trail has moved on since its answer.
    pub async fn ask_reporter(&self, id: String, actor: Actor, question: String) -> Result<Question> {
        self.on_item(&id).write(move |connection, context| {
            let item = rows::brief_item(connection, &id)?;
            item.admits(MessageKind::Question)?;
            let can_be_answered = secret_of(connection, &id)?.is_some();
            let sql =
                "SELECT id, body FROM messages WHERE feedback_id = ?1 AND kind = 'question' ORDER BY id DESC";
            if let Some((latest, asked)) =
                connection.first(sql, params![&id], |row| Ok((row.integer()?, row.text()?)))?
            {
                let sql = "SELECT 1 FROM messages WHERE feedback_id = ?1 AND id > ?2
                    AND comment_id = (SELECT MAX(id) FROM comments WHERE feedback_id = ?1)";
                if asked == question
                    && (item.awaits_reply || connection.number(sql, params![&id, latest])? == 1)
                {
                    return Ok(Question { id: latest, can_be_answered });
                }
            }
            let message = add(connection, &id, MessageKind::Question, &actor.name, &question, None)?;
            let question = Question { id: message.id, can_be_answered };
            deliver(connection, context, &id, message, &actor)?;
            Ok(question)
        })
        .await
    }

    /// Whatever the reporter has sent since the question, oldest first. Held messages are not among them.
    pub async fn answers_to(&self, id: String, question: Question) -> Result<Vec<Message>> {
        self.on_item(&id)
            .read(move |connection, _| {
                let is_answer = |message: &Message| {
                    message.id > question.id && message.kind != MessageKind::Question && !message.held
                };
                Ok(messages(connection, &id)?.into_iter().filter(is_answer).collect())
            })
            .await
    }

    /// The oldest held messages, of one project or item if named.
    pub async fn held_messages(
        &self,
        project: Option<String>,
        item: Option<String>,
    ) -> Result<Vec<HeldMessage>> {
        self.narrowing().read(move |connection, context| {
            let mut params = Params(vec![project.into(), item.into(), MAX_HELD_LISTED.into()]);
            let within = access::among(context.grant.projects.as_deref(), &mut params);
            let sql = format!(
                "SELECT feedback_id, title, {MESSAGE_COLUMNS} FROM messages JOIN feedback ON feedback.id = feedback_id
                 WHERE comment_id IS NULL AND project = COALESCE(?1, project) AND feedback_id = COALESCE(?2, feedback_id)
                 {within} ORDER BY messages.id LIMIT ?3"
            );
            connection.all(&sql, &params.0, |row| {
                Ok(HeldMessage { item_id: row.text()?, title: row.text()?, message: read_message(row)? })
            })
        })
        .await
    }

    pub async fn dismiss_message(&self, id: String, message: i64, actor: Actor) -> Result<Item> {
        self.on_item(&id)
            .write(move |connection, context| {
                let sql = "DELETE FROM messages WHERE feedback_id = ?1 AND id = ?2 AND comment_id IS NULL";
                if connection.execute(sql, params![&id, message])? == 0 {
                    return Err(Error::NoHeldMessage(message));
                }
                let entry = Change::Comment("Dismissed a message from the reporter.".into());
                items::apply(connection, context, &id, &actor, entry)?;
                rows::whole_item(connection, context, &id)
            })
            .await
    }
}

/// Puts the item's held messages on its trail: all of them, or those named.
pub fn accept_held(
    connection: &dyn Connection,
    context: &Context,
    id: &str,
    only: Option<&[i64]>,
) -> Result<()> {
    let is_chosen = |message: &Message| message.held && only.is_none_or(|only| only.contains(&message.id));
    let mut chosen = messages(connection, id)?.into_iter().filter(is_chosen);
    chosen.try_for_each(|message| deliver(connection, context, id, message, &reporter()))
}

pub fn count_held(connection: &dyn Connection, id: &str) -> Result<i64> {
    connection
        .number("SELECT COUNT(*) FROM messages WHERE feedback_id = ?1 AND comment_id IS NULL", params![id])
}

pub fn reporter() -> Actor {
    Actor { name: REPORTER.into(), process: None }
}

fn is_secret_of(connection: &dyn Connection, id: &str, secret: &str) -> Result<bool> {
    Ok(secret_of(connection, id)?.is_some_and(|known| known.as_bytes().ct_eq(secret.as_bytes()).into()))
}

fn secret_of(connection: &dyn Connection, id: &str) -> Result<Option<String>> {
    connection
        .find("SELECT reporter_secret FROM feedback WHERE id = ?1", params![id], |row| row.optional_text())
}

fn conversation(
    connection: &dyn Connection,
    context: &Context,
    id: &str,
    is_reader_trusted: bool,
) -> Result<Conversation> {
    let item = rows::brief_item(connection, id)?;
    if !item.trusted {
        return Ok(Conversation::default());
    }
    let proof =
        proofs::for_reporter(connection, context, &item, is_reader_trusted)?.map(|shown| shown.summary);
    Ok(Conversation { messages: messages(connection, id)?, awaits_reply: item.awaits_reply, proof })
}

fn messages(connection: &dyn Connection, id: &str) -> Result<Vec<Message>> {
    connection.all(
        &format!("SELECT {MESSAGE_COLUMNS} FROM messages WHERE feedback_id = ?1 ORDER BY id"),
        params![id],
        read_message,
    )
}

fn read_message(row: &mut Row) -> Result<Message> {
    Ok(Message {
        id: row.integer()?,
        created_at: row.time()?,
        kind: row.word()?,
        author: row.text()?,
        body: row.text()?,
        held: row.flag()?,
    })
}

pub fn add(
    connection: &dyn Connection,
    id: &str,
    kind: MessageKind,
    author: &str,
    body: &str,
    retry_key: Option<&str>,
) -> Result<Message> {
    let created_at = Timestamp::now();
    let sql = "INSERT INTO messages (feedback_id, created_at, kind, author, body, retry_key)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6) RETURNING id";
    let id = connection.number(sql, params![id, &created_at, kind.as_str(), author, body, retry_key])?;
    Ok(Message { id, created_at, kind, author: author.into(), body: body.into(), held: true })
}

fn deliver(
    connection: &dyn Connection,
    context: &Context,
    id: &str,
    message: Message,
    actor: &Actor,
) -> Result<()> {
    // What a duplicate's reporter says goes where the work is.
    let mut item = rows::brief_item(connection, id)?;
    if message.kind != MessageKind::Question {
        if item.merged_into.is_some() {
            connection.execute("UPDATE feedback SET awaits_reply = 0 WHERE id = ?1", params![id])?;
        }
        item = grouping::followed(connection, item)?;
    }
    let id = &item.id;
    items::apply(connection, context, id, actor, Change::Say { kind: message.kind, body: message.body })?;
    let sql = "UPDATE messages SET comment_id = (SELECT MAX(id) FROM comments WHERE feedback_id = ?1) WHERE id = ?2";
    connection.execute(sql, params![id, message.id]).map(drop)
}
