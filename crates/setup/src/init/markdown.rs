//! The playbook in `AGENTS.md`, and its import.

use std::ops::Range;

use super::parts::Edited;
use crate::playbook::HEADING;

const BEGIN: &str = "<!-- loopback:queue:begin -->";
const END: &str = "<!-- loopback:queue:end -->";
const WARNING: &str =
    "<!-- `loopback init` rewrites this section. Remove the two markers to keep your own edits. -->";
const IMPORT: &str = "<!-- Added by `loopback init`: -->\n@AGENTS.md";

pub fn section_of(text: &str) -> Option<&str> {
    Some(&text[find_section(text).ok()??])
}

pub(super) fn put_section(text: &str, section: &str) -> Result<Edited, String> {
    let block = format!("{BEGIN}\n{WARNING}\n\n{section}\n{END}");
    Ok(match find_section(text)? {
        Some(place) => format!("{}{block}{}", &text[..place.start], &text[place.end..]).into(),
        None if text.lines().any(|line| line == HEADING)
            || text.contains("Take an item with `loopback_next_feedback`") =>
        {
            Edited::noting(
                text,
                "its playbook has no markers, so it is yours. Delete that section to get ours",
            )
        }
        None => append(text, &block).into(),
    })
}

pub(super) fn remove_section(text: &str) -> Result<String, String> {
    Ok(find_section(text)?.map_or_else(|| text.into(), |place| cut_out(text, place)))
}

pub(super) fn add_import(text: &str) -> String {
    let is_import = |word: &str| ["@AGENTS.md", "@./AGENTS.md"].contains(&word.trim_end_matches(['.', ',']));
    let has_import = prose(text).any(|(_, line)| line.split_whitespace().any(is_import));
    if has_import { text.into() } else { append(text, IMPORT) }
}

pub(super) fn remove_import(text: &str) -> String {
    let found = prose(text).find(|(start, _)| text[*start..].starts_with(IMPORT));
    found.map_or_else(|| text.into(), |(start, _)| cut_out(text, start..start + IMPORT.len()))
}

/// After a blank line. The text goes on ending as it did, so that [`cut_out`] gives it back exactly.
pub(super) fn append(text: &str, block: &str) -> String {
    match text {
        "" => format!("{block}\n"),
        _ if text.ends_with('\n') => format!("{text}\n{block}\n"),
        _ => format!("{text}\n\n{block}"),
    }
}

/// Takes out whole lines, and the blank one before them. The range stops short of its last line's end.
pub(super) fn cut_out(text: &str, place: Range<usize>) -> String {
    let (before, after) = (&text[..place.start], &text[place.end..]);
    match after.strip_prefix('\n') {
        None if after.is_empty() => before.strip_suffix("\n\n").unwrap_or(before).into(),
        None => format!("{before}{after}"),
        Some(after) if before.is_empty() => after.strip_prefix('\n').unwrap_or(after).into(),
        Some(after) => format!(
            "{}{after}",
            before.strip_suffix('\n').filter(|rest| rest.ends_with('\n')).unwrap_or(before)
        ),
    }
}

fn find_section(text: &str) -> Result<Option<Range<usize>>, String> {
    let markers: Vec<(usize, &str)> =
        prose(text).filter(|(_, line)| [BEGIN, END].contains(&line.trim())).collect();
    let line_of = |start: usize| text[..start].matches('\n').count() + 1;
    let mend = "Put the marker back, or delete the section";
    match markers[..] {
        [] => Ok(None),
        [(start, begin), (last, end)] if (begin.trim(), end.trim()) == (BEGIN, END) => {
            Ok(Some(start..last + end.len()))
        }
        [(start, marker)] if marker.trim() == BEGIN => Err(format!(
            "line {} has the begin marker, and no end marker {END} follows. {mend}",
            line_of(start)
        )),
        [(start, _)] => Err(format!(
            "line {} has the end marker, and no begin marker {BEGIN} comes before it. {mend}",
            line_of(start)
        )),
        _ => {
            let lines: Vec<String> =
                markers.iter().take(6).map(|(start, _)| line_of(*start).to_string()).collect();
            Err(format!(
                "its markers, on lines {}, are not one begin and then one end. Leave one pair",
                lines.join(", ")
            ))
        }
    }
}

/// The lines outside code fences, each with its offset. A fence that is never closed hides nothing.
fn prose(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut lines, mut offset, mut open) = (Vec::new(), 0, None);
    for line in text.split('\n') {
        lines.push((offset, line));
        offset += line.len() + 1;
        match (open, fence_of(line)) {
            (None, Some((fence, _))) => open = Some((fence, lines.len() - 1)),
            (Some((opening, start)), Some((fence, ""))) if fence.starts_with(opening) => {
                lines.truncate(start);
                open = None;
            }
            _ => {}
        }
    }
    lines.into_iter()
}

/// The line's run of marks and what follows it, if that makes a fence.
fn fence_of(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let rest = line.trim_start_matches(mark);
    let fence = &line[..line.len() - rest.len()];
    (fence.len() >= 3 && !(mark == '`' && rest.contains(mark))).then_some((fence, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_code_block_quotes_is_the_users_own() {
        for (opening, closing) in
            [("```", "```"), ("````md\n```", "````"), ("~~~\n```", "~~~"), ("```a```\n```", "```")]
        {
            let own = format!("{opening}\n{BEGIN}\n{END}\n{IMPORT}\n{closing}\n");
            assert_eq!(remove_import(&remove_section(&own).unwrap()), own);
            assert_eq!(remove_import(&add_import(&own)), own);
        }
    }
}
