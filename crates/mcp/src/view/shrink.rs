//! Measures JSON, and makes it smaller.

use std::io;

use loopback_core::text::CUT_MARK;
use serde::Serialize;
use serde_json::{Map, Value};

/// A value is dropped rather than cut to less than this.
const LEAST_USEFUL: usize = 40;

/// Length in UTF-16 units, as the clients count it. It is never less than the length in characters.
pub fn text_size(text: &str) -> usize {
    utf16_units(text.as_bytes())
}

/// The [`text_size`] of the value as compact JSON.
pub fn size(value: &impl Serialize) -> usize {
    struct Counter(usize);
    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += utf16_units(bytes);
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, value).map_or(usize::MAX, |()| counter.0)
}

/// Whether the value's [`size`] is at most this. Most are far smaller, which shows without writing them out.
pub fn is_within(value: &Value, room: usize) -> bool {
    most_size(value) <= room || size(value) <= room
}

fn most_size(value: &Value) -> usize {
    // An escape takes at most six characters.
    let of_text = |text: &str| {
        let has_escapes =
            text.bytes().fold(false, |found, byte| found | (byte < b' ' || matches!(byte, b'"' | b'\\')));
        text.len() * if has_escapes { 6 } else { 1 } + 2
    };
    match value {
        Value::String(text) => of_text(text),
        Value::Array(entries) => 2 + entries.iter().map(|entry| most_size(entry) + 1).sum::<usize>(),
        Value::Object(fields) => {
            2 + fields.iter().map(|(name, value)| of_text(name) + most_size(value) + 2).sum::<usize>()
        }
        // No number is longer.
        _ => 24,
    }
}

fn utf16_units(utf8: &[u8]) -> usize {
    if utf8.is_ascii() {
        return utf8.len();
    }
    utf8.iter().map(|byte| usize::from(byte & 0xC0 != 0x80) + usize::from(*byte >= 0xF0)).sum()
}

/// The greatest number up to `most` that passes, or zero. Numbers below one that passes should pass too.
pub fn greatest(most: usize, passes: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, most);
    while low < high {
        let middle = (low + high).div_ceil(2);
        if passes(middle) { low = middle } else { high = middle - 1 }
    }
    low
}

/// The value in about this much room: texts lose their ends, lists their oldest entries, objects their bulk.
pub fn shrink(value: &Value, room: usize) -> Value {
    match value {
        _ if is_within(value, room) => value.clone(),
        Value::String(text) => {
            let mut used = size(&CUT_MARK);
            let kept = text.chars().take_while(|letter| {
                used += if letter.is_ascii_alphanumeric() { 1 } else { size(letter) - "\"\"".len() };
                used <= room
            });
            (kept.collect::<String>() + CUT_MARK).into()
        }
        Value::Array(entries) => match (newest(entries, room), entries.last()) {
            ([], Some(last)) if room >= LEAST_USEFUL => vec![shrink(last, room - 2)].into(),
            (kept, _) => kept.into(),
        },
        Value::Object(fields) => shrink_fields(fields, room).into(),
        scalar => scalar.clone(),
    }
}

/// The last entries that fit, each whole.
pub fn newest(entries: &[Value], room: usize) -> &[Value] {
    &entries[entries.len() - count_fitting(entries.iter().rev(), room)..]
}

pub fn count_fitting<T: Serialize>(entries: impl Iterator<Item = T>, room: usize) -> usize {
    let mut used = 1;
    entries
        .take_while(|entry| {
            used += size(entry) + 1;
            used <= room
        })
        .count()
}

/// Small fields stay whole, and the large ones share what is left.
fn shrink_fields(fields: &Map<String, Value>, room: usize) -> Map<String, Value> {
    let mut by_size: Vec<_> =
        fields.iter().enumerate().map(|(place, field)| (size(&field), place, field)).collect();
    by_size.sort_unstable_by_key(|(size, place, _)| (*size, *place));
    let (mut left, mut kept) = (room.saturating_sub(2), Vec::new());
    for (index, (_, place, (name, value))) in by_size.into_iter().enumerate() {
        let share = (left / (fields.len() - index)).saturating_sub(size(name) + 2);
        let value = shrink(value, share.max(LEAST_USEFUL));
        if let Some(rest) = left.checked_sub(size(name) + size(&value) + 2) {
            left = rest;
            kept.push((place, name.clone(), value));
        }
    }
    kept.sort_unstable_by_key(|(place, ..)| *place);
    kept.into_iter().map(|(_, name, value)| (name, value)).collect()
}
