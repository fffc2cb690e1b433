//! Edits Codex's `[mcp_servers.loopback]`, however it is spelled, and leaves all else as it is.

use std::{collections::HashSet, ops::Range};

use serde_json::Value;
use toml_edit::{Document, DocumentMut, InlineTable, Item, TableLike};

use super::markdown::{append, cut_out};
use crate::registration::SERVER;

const SERVERS: &str = "mcp_servers";

pub fn entry(text: &str) -> Result<Option<Value>, String> {
    let document = parse(text)?;
    let Some(servers) = document.get(SERVERS) else { return Ok(None) };
    Ok(servers
        .as_table_like()
        .ok_or_else(|| format!("its {SERVERS} is not a table"))?
        .get(SERVER)
        .map(to_json))
}

pub(super) fn set(text: &str, keys: &[(&str, Value)]) -> Result<String, String> {
    let mut document = parse(text)?.into_mut();
    if let Some(entry) = entry_in(&mut document) {
        for (key, value) in keys {
            let (mut value, old) = (from_json(value), entry.get_mut(key).and_then(Item::as_value_mut));
            match old {
                // In place, which keeps the comments around it.
                Some(old) => {
                    *value.decor_mut() = old.decor().clone();
                    *old = value;
                }
                None => drop(entry.insert(key, value.into())),
            }
        }
        return Ok(if keys.is_empty() { text.into() } else { ending_as(text, &document) });
    }
    // No table can be added to an inline one from outside.
    if let Some(servers) = document.get_mut(SERVERS).and_then(Item::as_inline_table_mut) {
        let entry: InlineTable = keys.iter().map(|(key, value)| (*key, from_json(value))).collect();
        servers.insert(SERVER, entry.into());
        return Ok(ending_as(text, &document));
    }
    let lines = keys.iter().map(|(key, value)| format!("\n{key} = {}", from_json(value)));
    Ok(append(text, &lines.fold(format!("[{SERVERS}.{SERVER}]"), |table, line| table + &line)))
}

pub(super) fn remove_entry(text: &str) -> Result<String, String> {
    let document = parse(text)?;
    // By its place in the text, since the editor would take the comments above the header with it.
    let table = document[SERVERS][SERVER].as_table().filter(|table| !table.is_dotted());
    if let Some((table, header)) = table.and_then(|table| Some((table, table.span()?))) {
        let end = table
            .iter()
            .filter_map(|(_, value)| value.span())
            .map(|span| span.end)
            .max()
            .unwrap_or(header.end);
        let line_end = text[end..].find('\n').map_or(text.len(), |length| end + length);
        let place: Range<usize> = text[..header.start].rfind('\n').map_or(0, |end| end + 1)..line_end;
        // None of our values holds a #.
        let comments = text[place.clone()].lines().filter_map(|line| Some(&line[line.find('#')?..]));
        let comments: String = comments.map(|comment| format!("{comment}\n")).collect();
        let kept = format!("{}{comments}{}", &text[..place.start], &text[place.start..]);
        return Ok(cut_out(&kept, place.start + comments.len()..place.end + comments.len()));
    }
    let mut document = document.into_mut();
    document[SERVERS].as_table_like_mut().map(|servers| servers.remove(SERVER));
    Ok(with_comments_of(text, ending_as(text, &document)))
}

pub(super) fn remove_keys(text: &str, keys: &[&str]) -> Result<String, String> {
    let mut document = parse(text)?.into_mut();
    let Some(entry) = entry_in(&mut document).filter(|_| !keys.is_empty()) else { return Ok(text.into()) };
    keys.iter().for_each(|key| drop(entry.remove(key)));
    Ok(with_comments_of(text, ending_as(text, &document)))
}

/// The editor takes a key's comments out with it, and they are the user's. They go to the end.
fn with_comments_of(text: &str, edited: String) -> String {
    let kept: HashSet<&str> = edited.lines().filter_map(comment_of).collect();
    let comments: Vec<&str> =
        text.lines().filter_map(comment_of).filter(|comment| !kept.contains(comment)).collect();
    if comments.is_empty() { edited } else { append(&edited, &comments.join("\n")) }
}

/// From the line's first # that is in no string.
fn comment_of(line: &str) -> Option<&str> {
    let mut quote = None;
    let start = line.find(|letter| {
        if matches!(letter, '"' | '\'') && quote.is_none_or(|open| open == letter) {
            quote = quote.xor(Some(letter));
        }
        letter == '#' && quote.is_none()
    });
    Some(&line[start?..])
}

fn parse(text: &str) -> Result<Document<&str>, String> {
    Document::parse(text).map_err(|error| {
        let line = error
            .span()
            .map_or(0, |span| text.as_bytes()[..span.start].iter().filter(|byte| **byte == b'\n').count())
            + 1;
        format!("it does not parse as TOML: {} on line {line}", error.message().trim())
    })
}

fn entry_in(document: &mut DocumentMut) -> Option<&mut dyn TableLike> {
    document.get_mut(SERVERS)?.as_table_like_mut()?.get_mut(SERVER)?.as_table_like_mut()
}

/// The editor ends every line, also a last one that had no end.
fn ending_as(text: &str, document: &DocumentMut) -> String {
    let edited = document.to_string();
    if text.ends_with('\n') { edited } else { edited.strip_suffix('\n').unwrap_or(&edited).into() }
}

fn to_json(item: &Item) -> Value {
    if let Some(table) = item.as_table_like() {
        return table.iter().map(|(key, value)| (key, to_json(value))).collect();
    }
    match item.as_value() {
        Some(toml_edit::Value::String(text)) => text.value().as_str().into(),
        Some(toml_edit::Value::Integer(number)) => (*number.value()).into(),
        Some(toml_edit::Value::Boolean(flag)) => (*flag.value()).into(),
        Some(toml_edit::Value::Array(values)) => {
            values.iter().map(|value| to_json(&value.clone().into())).collect()
        }
        _ => item.to_string().into(),
    }
}

fn from_json(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_i64().unwrap_or_default().into(),
        Value::Array(values) => values.iter().map(from_json).collect(),
        other => other.as_str().unwrap_or_default().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_removal_keeps_each_comment_and_makes_none_up() {
        let text = "# slow hub\n[mcp_servers.loopback]\nrequired = true # slow\n";
        assert_eq!(
            remove_keys(text, &["required"]).unwrap(),
            "# slow hub\n[mcp_servers.loopback]\n\n# slow\n"
        );
        let text = "mcp_servers.loopback = { url = 'http://a/#b', required = true }\n";
        assert_eq!(remove_keys(text, &["required"]).unwrap().lines().count(), 1);
    }
}
