//! Cutting and quoting text. Lengths count characters, never bytes.

use std::borrow::Cow;

/// Ends any text that was shortened.
pub const CUT_MARK: &str = "… [cut]";

/// The text, shortened if need be so that it fits `limit` together with [`CUT_MARK`].
pub fn cut(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit || split_at_char(text, limit).1.is_empty() {
        return text.into();
    }
    let kept = split_at_char(text, limit.saturating_sub(CUT_MARK.chars().count())).0;
    format!("{kept}{CUT_MARK}").into()
}

/// The first `count` characters, and the rest.
pub fn split_at_char(text: &str, count: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(count).map_or(text.len(), |(index, _)| index))
}

pub fn last_chars(text: &str, count: usize) -> &str {
    split_at_char(text, text.chars().count().saturating_sub(count)).1
}

/// Somebody's text on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    if !has_byte(text, |byte| byte < b' ' || matches!(byte, 0x7f | 0xc2 | 0x80 | 0x81)) {
        return text.into();
    }
    text.replace(|letter: char| letter.is_control() || is_unprintable(letter), " ")
}

/// Somebody's text with its lines and tabs, and all else that a terminal would obey spelled out as JSON spells it.
/// JSON therefore keeps its meaning through this.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.replace("\r\n", "\n").chars() {
        if is_unprintable(letter) {
            shown += &format!("\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Beside the control characters: line separators, and the marks that turn the rest of a line around.
fn is_unprintable(letter: char) -> bool {
    (letter.is_control() && !matches!(letter, '\n' | '\t'))
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Somebody's text, short and in quotes, for use inside a message.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(&cut(text, 210)))
}

/// Spares most texts a pass over their characters. With no early exit, it compiles to vector instructions.
fn has_byte(text: &str, is_wanted: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |found, byte| found | is_wanted(byte))
}

/// "1 report", "2 reports".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The text in a code fence that nothing in it can close, and without characters that a terminal would obey.
pub fn fence(text: &str) -> String {
    let is_control =
        |byte| (byte < b' ' && !matches!(byte, b'\n' | b'\r' | b'\t')) || matches!(byte, 0x7f | 0xc2);
    if !has_byte(text, |byte| byte == b'`' || is_control(byte)) {
        return ["```data\n", text, "\n```"].concat();
    }
    let longest_run = |mark: char| text.split(|letter| letter != mark).map(str::len).max().unwrap_or(0);
    let (run, mark) = (longest_run('`').max(2), "`").min((longest_run('~').max(2), "~"));
    let fence = mark.repeat(run + 1);
    let text =
        text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\r' | '\t'), "\u{fffd}");
    format!("{fence}data\n{text}\n{fence}")
}

/// The text with LF for each CRLF and lone CR.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
