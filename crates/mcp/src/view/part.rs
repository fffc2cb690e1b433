//! One field of an item, uncut, over as many answers as it takes.

use loopback_core::{
    input::Invalid,
    item::Item,
    text::{fence, split_at_char},
};
use serde_json::json;

use super::{
    BUDGET, NOTICE, UNTRUSTED, fields,
    shrink::{greatest, size, text_size},
};
use crate::answer::Answer;

/// The field as JSON (a text as itself), from the character at `offset`.
pub fn part(item: &Item, name: &str, offset: usize) -> Result<Answer, Invalid> {
    let fields = fields(item);
    let Some(value) = fields.get(name) else {
        let names: Vec<&str> = fields.keys().map(String::as_str).collect();
        return Err(Invalid::field(
            "part",
            format!("must be one of this item's fields: {}", names.join(", ")),
        ));
    };
    let whole = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let total = whole.chars().count();
    let (offset, rest) = (offset.min(total), split_at_char(&whole, offset).1);
    let length = greatest((total - offset).min(BUDGET), |length| {
        let piece = split_at_char(rest, length).0;
        size(&piece) <= BUDGET && text_size(&fence(piece)) <= BUDGET
    });
    let (piece, end) = (split_at_char(rest, length).0, offset + length);

    let notice = if item.trusted { NOTICE.to_owned() } else { format!("{UNTRUSTED} {NOTICE}") };
    let mut text =
        format!("{name} of {}, characters {offset} to {end} of {total}. {notice}\n{}", item.id, fence(piece));
    let mut structured = json!({ "id": item.id, "notice": notice, "part": name, "offset": offset, "total": total, "text": piece });
    if end < total {
        text += &format!("\nFor more, call again with offset {end}.");
        structured["next_offset"] = end.into();
    }
    Ok(Answer::new(text, structured))
}
