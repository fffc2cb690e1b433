//! Full-text search over titles, bodies and the trail, with FTS5.
//!
//! The index follows the change feed and only grows: an edited item is still found by its old words, which
//! the trail keeps anyway. It is filled once for each commit, because FTS5 flushes at every savepoint.

use std::{borrow::Cow, collections::BTreeSet, ops::ControlFlow};

use unicode_normalization::UnicodeNormalization;

use crate::{
    Result,
    sql::{Connection, Params, params},
};

pub fn is_behind(connection: &dyn Connection) -> Result<bool> {
    Ok(connection.number("SELECT indexed_seq < (SELECT MAX(seq) FROM changes) FROM store_state", &[])? == 1)
}

pub fn catch_up(connection: &dyn Connection) -> Result<()> {
    if !is_behind(connection)? {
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
    // "pay" finds "payment", but "41" does not find "410", nor "a" half of the store.
    let is_prefix = word.chars().rev().take_while(|letter| letter.is_alphabetic()).count() >= 3;
    Some(format!("\"{word}\"{}", if is_prefix { " *" } else { "" }))
}

/// Sets apart each character of a script that is written without spaces, so that any run of them, however
/// short, is found as a phrase. Full-width and half-width forms become the ordinary ones.
fn spaced(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut spaced = String::with_capacity(text.len() * 2);
    for letter in text.nfkc() {
        if is_unspaced_script(letter) || is_emoji(letter) {
            spaced.extend([' ', letter, ' ']);
        } else {
            spaced.push(letter);
        }
    }
    spaced.into()
}

fn is_unspaced_script(letter: char) -> bool {
    matches!(letter,
        '\u{0E00}'..='\u{0EFF}' // Thai, Lao
        | '\u{3005}'..='\u{3007}' | '\u{3040}'..='\u{30FF}' | '\u{31F0}'..='\u{31FF}' // kana
        | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}' // Han
        | '\u{AC00}'..='\u{D7AF}' // Hangul, whose particles attach to the word
    )
}

/// Symbols are indexed, so each must be kept from joining the word beside it.
fn is_emoji(letter: char) -> bool {
    matches!(letter, '©' | '®' | '°' | '\u{2300}'..='\u{27BF}' | '\u{2B00}'..='\u{2BFF}' | '\u{FFFD}' | '\u{1F000}'..='\u{1FAFF}')
}
