//! Full-text search over titles, bodies and the trail, with FTS5.
//!
//! The index follows the change feed and only grows: an edited item is still found by its old words, which
//! the trail keeps anyway. It is filled at a commit, because FTS5 flushes at every savepoint, and in a crowd only at some.

use std::{collections::BTreeSet, ops::ControlFlow};

use crate::{
    Result,
    sql::{Connection, Indexing, Params, params},
    words::{is_emoji, is_prefix, spaced},
};

/// Each filling writes a segment that has to be merged later. This many rows are still in the writer's cache.
const BULK: i64 = 256;

/// How many changes the index has not seen.
pub fn backlog(connection: &dyn Connection) -> Result<i64> {
    connection.number("SELECT (SELECT MAX(seq) FROM changes) - indexed_seq FROM store_state", &[])
}

pub fn catch_up(connection: &dyn Connection, indexing: Indexing) -> Result<()> {
    if backlog(connection)? < if indexing == Indexing::Now { 1 } else { BULK } {
        return Ok(());
    }
    let new_texts = "SELECT seq, CASE kind
            WHEN 'text' THEN (SELECT title || char(10) || body FROM feedback WHERE id = changes.feedback_id)
            WHEN 'trail' THEN (SELECT body FROM comments WHERE id = changes.comment_id)
        END FROM changes WHERE seq > (SELECT indexed_seq FROM store_state) ORDER BY seq";
    connection.query(new_texts, &[], &mut |row| {
        if let (seq, Some(text)) = (row.integer()?, row.optional_text()?) {
            connection.execute(
                "INSERT INTO search (rowid, words) VALUES (?1, ?2)",
                params![seq, &*spaced(&text)],
            )?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    connection.execute("UPDATE store_state SET indexed_seq = (SELECT MAX(seq) FROM changes)", &[]).map(drop)
}

/// Each word is looked up by itself, because one may be in the title and another in a comment.
pub fn query(words: &str, params: &mut Params) -> String {
    let phrases: BTreeSet<String> = words.split_whitespace().filter_map(phrase).collect();
    if phrases.is_empty() {
        return "SELECT feedback_id FROM changes WHERE FALSE".into();
    }
    let lookups: Vec<String> = (phrases.into_iter())
        .map(|phrase| {
            let phrase = params.bind(phrase);
            format!("SELECT DISTINCT feedback_id FROM search CROSS JOIN changes WHERE words MATCH {phrase} AND seq = search.rowid")
        })
        .collect();
    lookups.join(" INTERSECT ")
}

/// A typed word as a quoted FTS5 string, in which nothing is syntax. Bare punctuation gives none.
fn phrase(word: &str) -> Option<String> {
    let word = spaced(word).replace(|letter: char| letter == '"' || letter.is_control(), " ");
    if !word.contains(|letter: char| letter.is_alphanumeric() || is_emoji(letter)) {
        return None;
    }
    Some(format!("\"{word}\"{}", if is_prefix(&word) { " *" } else { "" }))
}
