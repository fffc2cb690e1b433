//! Replaces text in the file's own bytes. The file is never decoded, so all that is not replaced stays as it was.

use std::{io::Read, iter, ops::Range, sync::atomic::AtomicBool};

use memchr::memmem::Finder;
use serde_json::{Value, json};

use crate::{
    EditFile, Edited, Error, Operation, Root,
    error::{About, check_stop},
    place::{LastLink, Place},
    text::Format,
    write::{check_writable, replace, take_turn},
};

const MAX_MEGABYTES: usize = 32;
const MAX_BYTES: usize = MAX_MEGABYTES << 20;

impl Operation for EditFile {
    type Output = Edited;

    fn run(&self, root: &Root, should_stop: &AtomicBool) -> Result<Edited, Error> {
        let _turn = take_turn(should_stop)?;
        let place = Place::find(root, &self.path, LastLink::Follow)?;
        let saved = self.load(&place)?;
        let format = Format::of(&saved);
        let change = Change::new(format, &self.old_string, &self.new_string)?;
        let (mark, body) = saved.split_at(format.mark);
        let plain = format.with_line_feeds(body);

        let first = change.find(&plain, 0).ok_or_else(|| self.no_match(format, body))?;
        let line_at = |start: usize| 1 + format.line_ends(&plain[..start]).count() as u64;
        if !self.replace_all
            && let Some(second) = change.find(&plain, first + format.unit())
        {
            let (path, first, second) = (&self.path, line_at(first), line_at(second));
            let cause =
                format!("`old_string` occurs more than once in {path}, first on lines {first} and {second}");
            let mend = "Include more of the text around it, or pass `replace_all`";
            return Err(Error::new("EAMBIGUOUS", format!("{cause}. {mend}.")));
        }

        let mut splicer = Splicer::new(format, mark, body, format.line_ends(body));
        let mut replacements = 0;
        for start in iter::successors(Some(first), |start| change.find(&plain, start + change.old_length)) {
            check_stop(should_stop)?;
            splicer.replace(start + change.differing.start..start + change.differing.end, &change.new_lines);
            self.check_size(splicer.edited.len() as u64)?;
            replacements += 1;
        }
        replace(&place, place.parent(), &splicer.finish())?;
        let note =
            (!self.new_string.is_ascii() && format.unit() == 1 && str::from_utf8(body).is_err()).then(|| {
                "The file has bytes that are not UTF-8. They are kept, and the new text is UTF-8.".into()
            });
        Ok(Edited { path: place.shown(), replacements, line: line_at(first), note })
    }

    fn for_log(&self) -> Value {
        json!({
            "path": self.path,
            "old_bytes": self.old_string.len(),
            "new_bytes": self.new_string.len(),
            "replace_all": self.replace_all,
        })
    }
}

impl EditFile {
    fn load(&self, place: &Place) -> Result<Vec<u8>, Error> {
        let file = place.open_to_read()?;
        check_writable(place)?;
        self.check_size(place.existing()?.len())?;
        let mut saved = vec![];
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut saved).about(&self.path)?;
        self.check_size(saved.len() as u64).map(|()| saved)
    }

    fn check_size(&self, size: u64) -> Result<(), Error> {
        if size <= MAX_BYTES as u64 {
            return Ok(());
        }
        let cause = format!("An edit takes and makes files of at most {MAX_MEGABYTES} MB");
        Err(Error::new("EFBIG", format!("{cause}. Change {} with a command instead.", self.path)))
    }

    fn no_match(&self, format: Format, body: &[u8]) -> Error {
        let mend = if self.old_string.contains(char::REPLACEMENT_CHARACTER) {
            "U+FFFD stands for bytes that are not valid text, so match the text on one side of it"
        } else if format.unit() == 1 && body.contains(&0) {
            "The file is binary, or UTF-16 without a byte order mark. Read and write it as base64"
        } else {
            "Read the file again, and copy the text with its exact spaces and tabs"
        };
        Error::new("ENOMATCH", format!("`old_string` is not in {}. {mend}.", self.path))
    }
}

/// An edit in the file's encoding, with LF for every line end.
struct Change {
    finder: Finder<'static>,
    unit: usize,
    old_length: usize,
    /// The part of the old text that changes. What surrounds it keeps its own line ends, however mixed.
    differing: Range<usize>,
    new_lines: Vec<Vec<u8>>,
}

impl Change {
    fn new(format: Format, old: &str, new: &str) -> Result<Self, Error> {
        let [old, new] = [old, new].map(|text| text.replace("\r\n", "\n").replace('\r', "\n"));
        if old.is_empty() {
            return Err(Error::new(
                "EINVAL",
                "`old_string` is empty. Give the text to replace, or write the file.",
            ));
        }
        if old == new {
            let cause = "`old_string` and `new_string` are the same, line ends aside";
            return Err(Error::new("EINVAL", format!("{cause}. To change line ends, write the file.")));
        }
        let head = shared_length(old.chars(), new.chars());
        let tail = shared_length(old[head..].chars().rev(), new[head..].chars().rev());
        let encoded_length = |end: usize| format.encode(&old[..end]).len();
        Ok(Self {
            finder: Finder::new(&format.encode(&old)).into_owned(),
            unit: format.unit(),
            old_length: encoded_length(old.len()),
            differing: encoded_length(head)..encoded_length(old.len() - tail),
            new_lines: new[head..new.len() - tail].split('\n').map(|line| format.encode(line)).collect(),
        })
    }

    fn find(&self, plain: &[u8], mut from: usize) -> Option<usize> {
        loop {
            let start = from + self.finder.find(plain.get(from..)?)?;
            if start.is_multiple_of(self.unit) {
                return Some(start);
            }
            from = start + 1;
        }
    }
}

fn shared_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(shared, _)| shared.len_utf8()).sum()
}

/// Copies the saved bytes, and replaces ranges that are counted as if every line end were an LF.
struct Splicer<'a, Ends: Iterator> {
    format: Format,
    body: &'a [u8],
    ends: iter::Peekable<Ends>,
    last_end: Option<Range<usize>>,
    /// By how much the line ends that were passed are longer than LFs.
    surplus: usize,
    copied: usize,
    edited: Vec<u8>,
}

impl<'a, Ends: Iterator<Item = Range<usize>>> Splicer<'a, Ends> {
    fn new(format: Format, mark: &[u8], body: &'a [u8], ends: Ends) -> Self {
        Self {
            format,
            body,
            ends: ends.peekable(),
            last_end: None,
            surplus: 0,
            copied: 0,
            edited: mark.into(),
        }
    }

    fn replace(&mut self, range: Range<usize>, lines: &[Vec<u8>]) {
        while self.pass_end_before(range.start).is_some() {}
        self.edited.extend_from_slice(&self.body[self.copied..range.start + self.surplus]);
        self.edited.extend_from_slice(&lines[0]);
        for line in &lines[1..] {
            // New lines end as the replaced ones did, and any further ones as their neighbour does.
            let end = self.pass_end_before(range.end);
            match end.or_else(|| self.ends.peek().or(self.last_end.as_ref()).cloned()) {
                Some(end) => self.edited.extend_from_slice(&self.body[end]),
                None => self.edited.extend(self.format.encode("\n")),
            }
            self.edited.extend_from_slice(line);
        }
        while self.pass_end_before(range.end).is_some() {}
        self.copied = range.end + self.surplus;
    }

    fn pass_end_before(&mut self, position: usize) -> Option<Range<usize>> {
        let end = self.ends.next_if(|end| end.start < position + self.surplus)?;
        self.surplus += end.len() - self.format.unit();
        self.last_end = Some(end.clone());
        Some(end)
    }

    fn finish(mut self) -> Vec<u8> {
        self.edited.extend_from_slice(&self.body[self.copied..]);
        self.edited
    }
}
