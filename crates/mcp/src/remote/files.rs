//! The tools for the files under a device's root.

use loopback_core::text::{counted, fence, one_line, quoted};
use loopback_files::{
    Content, EditFile, Edited, Entry, Glob, Grep, Kind, ListDir, Listing, Made, Match, Matches, Mkdir, Move,
    Moved, Paths, ReadFile, Remove, Removed, Stat, Status, WriteFile, Written,
};
use loopback_remote::wire::Request;

use super::{answer, ask};
use crate::{
    answer::Outcome,
    tool::{Call, Operation, Reach},
};

/// Each of these tools is one request, and the wording of its result.
macro_rules! file_tool {
    ($arguments:ident, $name:literal, read_only: $is_read_only:literal, $wording:ident, $description:literal) => {
        impl Operation for $arguments {
            const NAME: &str = $name;
            const DESCRIPTION: &str = $description;
            const IS_READ_ONLY: bool = $is_read_only;
            const REACH: Reach = Reach::Machine;

            async fn run(self, call: Call) -> Outcome {
                let (host, result) = ask(&call, Request::$arguments(self)).await?;
                answer(format!("{host}: {}", $wording(&result)), result)
            }
        }
    };
}

file_tool!(ReadFile, "remote_read_file", read_only: true, content,
    "Read a file on the remote machine: all of it, a range of lines, or its tail. A long result is paged.");
file_tool!(WriteFile, "remote_write_file", read_only: false, written,
    "Write a file on the remote machine in one step, or append to it. Missing folders are made.");
file_tool!(EditFile, "remote_edit_file", read_only: false, edited,
    "Replace text in a file on the remote machine. Its encoding, line ends and other bytes are kept.");
file_tool!(ListDir, "remote_list_dir", read_only: true, listing, "List a folder on the remote machine.");
file_tool!(Stat, "remote_stat", read_only: true, status, "The kind, size and time of a path on the remote machine.");
file_tool!(Mkdir, "remote_mkdir", read_only: false, made, "Make a folder on the remote machine, and those above it.");
file_tool!(Remove, "remote_remove", read_only: false, removed, "Delete a file or folder on the remote machine, for good.");
file_tool!(Move, "remote_move", read_only: false, moved, "Move or rename a file or folder on the remote machine.");
file_tool!(Glob, "remote_glob", read_only: true, paths, "Find files by name on the remote machine.");
file_tool!(Grep, "remote_grep", read_only: true, matches, "Search the text of files on the remote machine.");

fn content(read: &Content) -> String {
    let start = match (read.first_line, read.byte_offset) {
        (Some(1), _) | (None, 0) => String::new(),
        (Some(line), _) => format!(", from line {line}"),
        (None, byte) => format!(", from byte {byte}"),
    };
    let head = format!(
        "{}, {}, {}{start}",
        quoted(&read.path),
        counted(read.size, "byte"),
        one_line(&read.encoding)
    );
    let body = read.content.strip_suffix('\n').unwrap_or(&read.content);
    format!("{head}\n{}{}", fence(body), noted(read.note.as_deref()))
}

fn written(written: &Written) -> String {
    let file = if written.created { "the new file " } else { "" };
    format!("wrote {} to {file}{}.", counted(written.bytes_written, "byte"), quoted(&written.path))
}

fn edited(Edited { path, replacements, line, note }: &Edited) -> String {
    format!(
        "made {} in {}, from line {line}.{}",
        counted(*replacements, "replacement"),
        quoted(path),
        noted(note.as_deref())
    )
}

fn listing(listing: &Listing) -> String {
    let line = |entry: &Entry| {
        let name = match (&entry.link_target, entry.kind) {
            (Some(target), _) => format!("{} -> {target}", entry.name),
            (None, Kind::Directory) => format!("{}/", entry.name),
            (None, _) => entry.name.clone(),
        };
        let facts = entry.size.map(|size| counted(size, "byte")).into_iter().chain(entry.modified.clone());
        [name].into_iter().chain(facts).collect::<Vec<_>>().join("  ")
    };
    let head = format!("{} in {}", counted(listing.entries.len() as u64, "name"), quoted(&listing.path));
    list(&head, listing.entries.iter().map(line), listing.note.as_deref())
}

fn status(status: &Status) -> String {
    let kind = match status.kind {
        Kind::File => format!("a file of {}", counted(status.size, "byte")),
        Kind::Directory => "a folder".into(),
        Kind::Symlink => "a broken link".into(),
        Kind::Other => "a special file".into(),
    };
    let way = if status.kind == Kind::Symlink { "to" } else { "by a link to" };
    let facts = [
        Some(kind),
        status.link_target.as_ref().map(|target| format!("{way} {}", quoted(target))),
        status.modified.as_ref().map(|time| format!("changed at {time}")),
        status.mode.as_ref().map(|mode| format!("mode {mode}")),
        status.read_only.then(|| "read-only".into()),
    ];
    format!(
        "{} is {}.",
        quoted(&status.path),
        one_line(&facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    )
}

fn made(Made { path, created }: &Made) -> String {
    if *created {
        format!("made the folder {}.", quoted(path))
    } else {
        format!("{} was there already.", quoted(path))
    }
}

fn removed(Removed { path, removed }: &Removed) -> String {
    let within =
        if *removed > 1 { format!(", and {} under it", counted(removed - 1, "name")) } else { String::new() };
    format!("removed {}{within}.", quoted(path))
}

fn moved(Moved { from, to }: &Moved) -> String {
    format!("moved {} to {}.", quoted(from), quoted(to))
}

fn paths(found: &Paths) -> String {
    list(&counted(found.paths.len() as u64, "path"), found.paths.iter().cloned(), found.note.as_deref())
}

/// As grep prints them.
fn matches(found: &Matches) -> String {
    let lines = found.matches.iter().flat_map(|Match { path, line, text, before, after }| {
        let first = line.saturating_sub(before.len() as u64);
        (first..=u64::MAX).zip(before.iter().chain([text]).chain(after)).map(move |(number, text)| {
            let mark = if number == *line { ':' } else { '-' };
            format!("{path}{mark}{number}{mark}{text}")
        })
    });
    let count = counted(found.matches.len() as u64, "matching line");
    list(
        &format!("{count}, with {} searched", counted(found.files_searched, "file")),
        lines,
        found.note.as_deref(),
    )
}

fn list(head: &str, lines: impl Iterator<Item = String>, note: Option<&str>) -> String {
    let lines: Vec<String> = lines.map(|line| line.replace('\n', "\\n").replace('\r', "\\r")).collect();
    let body = if lines.is_empty() { ".".into() } else { format!(":\n{}", fence(&lines.join("\n"))) };
    format!("{head}{body}{}", noted(note))
}

fn noted(note: Option<&str>) -> String {
    note.map(|note| format!("\n{}", one_line(note))).unwrap_or_default()
}
