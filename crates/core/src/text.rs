//! Cutting and quoting text. Lengths count characters, never bytes.

use std::borrow::Cow;

/// Ends any text that was shortened.
pub const CUT_MARK: &str = "… [cut]";

/// The text, shortened if need be so that it fits `limit` together with [`CUT_MARK`].
pub fn cut(text: &str, limit: usize) -> Cow<'_, str> {
    if split_at_char(text, limit).1.is_empty() {
        return text.into();
    }
    let kept = split_at_char(text, limit.saturating_sub(CUT_MARK.chars().count())).0;
    format!("{kept}{CUT_MARK}").into()
}

/// The first `count` characters, and the rest.
pub fn split_at_char(text: &str, count: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(count).map_or(text.len(), |(index, _)| index))
}

/// Somebody's text on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}'), " ")
}

/// Somebody's text, short and in quotes, for use inside a message.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(&cut(text, 210)))
}

/// "1 report", "2 reports".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
