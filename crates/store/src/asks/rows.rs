//! Questions as rows, and rows as questions.

use std::time::Duration;

use loopback_core::{
    ask::{Ask, Labels, Question},
    time::Timestamp,
    vocabulary::AskState,
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Context, Error, Result,
    sql::{Connection, Row, params},
};

pub fn ask(connection: &dyn Connection, context: &Context, id: &str) -> Result<Ask> {
    let sql = "SELECT state, sealed, question_json, agent, project, folder, waiter_process, waiting_until, asked_again,
        created_at, updated_at, ended_at, collected_at, draft_json, answer_json, files_json, asker_process, seal_key
        FROM asks WHERE id = ?1";
    let found = connection.first(sql, params![id], |row| {
        let (state, sealed) = (row.word()?, row.optional_text()?);
        Ok(Ask {
            id: id.to_owned(),
            state,
            has_default: state == AskState::Pending && sealed.is_some(),
            sealed,
            question: serde_json::from_str(&row.borrowed_text()?)?,
            labels: Labels {
                agent: row.text()?,
                project: row.optional_text()?,
                folder: row.optional_text()?,
            },
            waiting: is_waiting(row, context)?,
            asked_again: row.flag()?,
            created_at: row.time()?,
            updated_at: row.time()?,
            ended_at: row.optional_text()?.map(Timestamp::from_stored),
            collected_at: row.optional_text()?.map(Timestamp::from_stored),
            draft: read_json(row)?,
            answer: read_json(row)?,
            files: read_json(row)?.unwrap_or_default(),
            asker_process: row.optional_text()?,
            seal_key: row.optional_text()?,
        })
    })?;
    let ask = found.ok_or_else(|| Error::NoAsk(id.to_owned()))?;
    // An asker that was given paths may be on another machine than whoever answered.
    for file in ask.files.iter().filter(|_| ask.state == AskState::Answered) {
        crate::files::bring(connection, &super::files::path_of(&context.ask_files, id, file))?;
    }
    Ok(ask)
}

/// Reads `waiter_process` and `waiting_until`.
pub fn is_waiting(row: &mut Row, context: &Context) -> Result<bool> {
    let (process, until) = (row.optional_text()?, row.optional_text()?.map(Timestamp::from_stored));
    Ok(until.is_some_and(|until| until > Timestamp::now()) && context.is_alive(process.as_deref()))
}

fn read_json<T: DeserializeOwned>(row: &mut Row) -> Result<Option<T>> {
    Ok(row.optional_text()?.map(|text| serde_json::from_str(&text)).transpose()?)
}

fn written(value: Option<&impl Serialize>) -> Result<Option<String>> {
    Ok(value.map(serde_json::to_string).transpose()?)
}

pub fn insert(connection: &dyn Connection, question: &Question, labels: &Labels) -> Result<String> {
    let (id, now) = loopback_core::id::generate("ask");
    let sql =
        "INSERT INTO asks (id, kind, state, agent, project, folder, created_at, updated_at, question_json)
        VALUES (?1, ?2, 'pending', ?3, ?4, ?5, ?6, ?6, ?7)";
    let (project, folder) = (labels.project.as_ref(), labels.folder.as_ref());
    connection.execute(
        sql,
        params![&id, question.kind.as_str(), &labels.agent, project, folder, &now, written(Some(question))?],
    )?;
    Ok(id)
}

/// Writes back all that can change, and tells those who listen.
pub fn update(connection: &dyn Connection, ask: &mut Ask) -> Result<()> {
    ask.updated_at = ask.updated_at.plus(Duration::from_millis(1)).max(Timestamp::now());
    let sql = "UPDATE asks SET state = ?2, updated_at = ?3, ended_at = ?4, collected_at = ?5, asked_again = ?6,
        asker_process = ?7, seal_key = ?8, sealed = ?9, files_json = ?10, question_json = ?11, draft_json = ?12,
        answer_json = ?13 WHERE id = ?1";
    let values = params![
        &ask.id,
        ask.state.as_str(),
        &ask.updated_at,
        ask.ended_at.as_ref(),
        ask.collected_at.as_ref(),
        ask.asked_again,
        ask.asker_process.as_ref(),
        ask.seal_key.as_ref(),
        ask.sealed.as_ref(),
        written(Some(&ask.files))?,
        written(Some(&ask.question))?,
        written(ask.draft.as_ref())?,
        written(ask.answer.as_ref())?
    ];
    connection.execute(sql, values)?;
    super::announce(connection)
}
