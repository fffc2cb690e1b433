//! Full-text search. Words are split and folded here, as SQLite's index does it, so that both engines find the same.

use std::{collections::BTreeSet, fmt::Write};

use loopback_core::text::split_at_char;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use crate::{
    Result,
    sql::{Connection, Params, params},
    words::{is_emoji, is_prefix, spaced},
};

/// A `tsvector` keeps at most 256 places of one word, so a long text becomes several, which overlap.
const WORDS_IN_A_ROW: usize = 250;
const OVERLAP: usize = 50;
const MAX_WORD_CHARS: usize = 100;

/// Indexes the texts that were staged after this change, and gives the last staged one.
pub fn index_staged(connection: &dyn Connection, after: i64) -> Result<i64> {
    let sql = "SELECT id, feedback_id, words FROM staged WHERE id > ?1 ORDER BY id";
    let (mut last, mut rows) = (after, Vec::new());
    connection.each(sql, params![after], |row| {
        last = row.integer()?;
        let (id, text) = (row.text()?, fold(&row.optional_text()?.unwrap_or_default()));
        let words: Vec<&str> = split(&text).collect();
        for start in (0..words.len()).step_by(WORDS_IN_A_ROW - OVERLAP) {
            rows.push(json!([id, vector(&words[start..])]));
        }
        Ok(())
    })?;
    if !rows.is_empty() {
        let sql = "INSERT INTO search SELECT row ->> 0, (row ->> 1)::tsvector FROM jsonb_array_elements(?1::text::jsonb) AS row";
        connection.execute(sql, params![json!(rows).to_string()])?;
    }
    Ok(last)
}

/// A `tsvector` of the first words, each named once with its places.
fn vector(words: &[&str]) -> String {
    let mut placed: Vec<(&str, usize)> = words.iter().copied().zip(1..=WORDS_IN_A_ROW).collect();
    placed.sort_unstable();
    let (mut vector, mut last) = (String::new(), "");
    for (word, place) in placed {
        let _ = if word == last { write!(vector, ",{place}") } else { write!(vector, " '{word}':{place}") };
        last = word;
    }
    vector
}

/// Each word is looked up by itself, because one may be in the title and another in a comment.
pub fn query(words: &str, params: &mut Params) -> String {
    let phrases: BTreeSet<String> = words.split_whitespace().filter_map(phrase).collect();
    if phrases.is_empty() {
        return "SELECT feedback_id FROM search WHERE FALSE".into();
    }
    let lookup = |phrase| {
        format!("SELECT feedback_id FROM search WHERE words @@ {}::text::tsquery", params.bind(phrase))
    };
    phrases.into_iter().map(lookup).collect::<Vec<_>>().join(" INTERSECT ")
}

fn phrase(typed: &str) -> Option<String> {
    let parts: Vec<String> = split(&fold(typed)).map(|part| format!("'{part}'")).collect();
    (!parts.is_empty()).then(|| parts.join(" <-> ") + if is_prefix(&spaced(typed)) { ":*" } else { "" })
}

fn fold(text: &str) -> String {
    let is_accent = |letter: &char| matches!(letter, '\u{300}'..='\u{36f}');
    match spaced(text).to_lowercase() {
        plain if plain.is_ascii() => plain,
        lower => lower.nfd().filter(|letter| !is_accent(letter)).nfc().collect(),
    }
}

/// No word holds a quote or a backslash, so none can be taken for syntax.
fn split(folded: &str) -> impl Iterator<Item = &str> {
    let words = folded.split(|letter: char| !letter.is_alphanumeric() && !is_emoji(letter));
    words.filter(|word| !word.is_empty()).map(|word| split_at_char(word, MAX_WORD_CHARS).0)
}
