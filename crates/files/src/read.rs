//! Reads one window of a file, so that time and memory do not depend on the file's size.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    sync::atomic::AtomicBool,
};

use base64::prelude::*;
use serde_json::{Value, json};

use crate::{
    Content, Encoding, Error, Operation, ReadFile, Root,
    error::{About, check_stop},
    page::{BUDGET, at_least_one, json_length},
    place::{LastLink, Place},
    text::Format,
};

/// More than a result holds in any encoding, so the line that a window cuts short is never taken for a whole one.
const WINDOW: usize = 2 * BUDGET + 16;
const CHUNK: usize = 256 * 1024;
/// How far a tail reads past the stated size. A log grows, and the files of /proc state a size of 0.
const OVERRUN: usize = 4 * 1024 * 1024;

impl Operation for ReadFile {
    type Output = Content;

    fn run(&self, root: &Root, should_stop: &AtomicBool) -> Result<Content, Error> {
        let starts = [self.offset, self.tail, self.byte_offset];
        if starts.iter().flatten().count() > 1 {
            return Err(Error::new("EINVAL", "Give only one of `offset`, `tail` and `byte_offset`."));
        }
        let limit = at_least_one("limit", self.limit)?.min(at_least_one("tail", self.tail)?);
        let place = Place::find(root, &self.path, LastLink::Follow)?;
        let file = place.open_to_read()?;
        let size = file.metadata().about(&self.path)?.len();
        let format = Format::of_file(&file).about(&self.path)?;
        let source = Source { file, size, format, subject: &self.path };
        let encoding = format.encoding.name().to_lowercase();
        let content = match (self.encoding, self.tail, self.byte_offset) {
            (Some(Encoding::Base64), Some(_), _) => {
                return Err(Error::new(
                    "EINVAL",
                    "`tail` counts lines. With base64, give `offset` in bytes.",
                ));
            }
            (Some(Encoding::Base64), ..) => {
                source.bytes(self.byte_offset.or(self.offset).unwrap_or(0), limit)?
            }
            (_, Some(_), _) => Content { encoding, ..source.tail(limit)? },
            (_, _, Some(start)) => Content { encoding, ..source.lines(source.align(start), None, limit)? },
            _ => {
                let line = self.offset.unwrap_or(1).max(1);
                Content { encoding, ..source.lines_from(line, limit, should_stop)? }
            }
        };
        if self.encoding.is_none() && starts == [None; 3] && content.content.contains('\0') {
            let mend = "Pass `encoding` as \"base64\", or as \"text\" to read it anyway, or download it";
            return Err(Error::new("EINVAL", format!("{} looks binary. {mend}.", self.path)));
        }
        Ok(Content { path: place.shown(), size, ..content })
    }

    fn for_log(&self) -> Value {
        json!(self)
    }
}

struct Source<'a> {
    file: File,
    size: u64,
    format: Format,
    subject: &'a str,
}

impl Source<'_> {
    fn read(&self, start: u64, length: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![];
        (&self.file).seek(SeekFrom::Start(start)).about(self.subject)?;
        (&self.file).take(length as u64).read_to_end(&mut bytes).about(self.subject)?;
        Ok(bytes)
    }

    fn align(&self, position: u64) -> u64 {
        (position - position % self.format.unit() as u64).max(self.format.mark as u64)
    }

    fn bytes(&self, start: u64, limit: u64) -> Result<Content, Error> {
        let length = limit.min(BUDGET as u64 / 4 * 3) as usize;
        let bytes = self.read(start, length + 1)?;
        let next = (bytes.len() > length).then(|| start + length as u64);
        Ok(Content {
            content: BASE64_STANDARD.encode(&bytes[..length.min(bytes.len())]),
            encoding: "base64".into(),
            byte_offset: start,
            next_offset: next,
            note: next.map(|next| format!("There is more: call again with offset {next}, or download it.")),
            ..Content::default()
        })
    }

    fn lines_from(&self, first_line: u64, limit: u64, should_stop: &AtomicBool) -> Result<Content, Error> {
        let (mut start, mut line) = (self.align(0), 1);
        while line < first_line {
            check_stop(should_stop)?;
            // The extra unit shows whether a CR at the chunk's end has an LF after it.
            let chunk = self.read(start, CHUNK + self.format.unit())?;
            if chunk.is_empty() {
                let note = format!("The file ends before line {first_line}. Use `tail` to read its end.");
                return Ok(Content { byte_offset: start, note: Some(note), ..Content::default() });
            }
            let mut passed = chunk.len().min(CHUNK);
            for end in self.format.line_ends(&chunk).take_while(|end| end.start < CHUNK) {
                line += 1;
                if line == first_line {
                    passed = end.end;
                    break;
                }
                passed = passed.max(end.end);
            }
            start += passed as u64;
        }
        self.lines(start, Some(first_line), limit)
    }

    fn lines(&self, start: u64, first_line: Option<u64>, limit: u64) -> Result<Content, Error> {
        let window = self.read(start, WINDOW)?;
        let (mut length, count) = self.fitting(self.split(&window).into_iter(), limit);
        let is_cut = count == 0 && !window.is_empty();
        if is_cut {
            let line = self.split(&window)[0];
            length = self.longest(line.len(), |length| &line[..length]);
            length = (1..=length).rev().take(4).find(|&at| self.format.can_cut(line, at)).unwrap_or(length);
        }
        let next = (length < window.len()).then(|| start + length as u64);
        let next_offset = first_line.filter(|_| next.is_some()).map(|line| line + count.max(1));
        let note = next.map(|next| match next_offset {
            _ if is_cut => format!("The line is cut: call again with byte_offset {next} for the rest of it."),
            Some(line) => format!("There is more: call again with offset {line}."),
            None => format!("There is more: call again with byte_offset {next}."),
        });
        Ok(Content {
            content: self.format.decode(&window[..length]),
            first_line,
            byte_offset: start,
            next_offset,
            next_byte_offset: next,
            note,
            ..Content::default()
        })
    }

    fn tail(&self, limit: u64) -> Result<Content, Error> {
        let from = self.align(self.size.saturating_sub(WINDOW as u64));
        let bytes = self.read(from, WINDOW + OVERRUN)?;
        let start = self.align(from + bytes.len().saturating_sub(WINDOW) as u64);
        let window = &bytes[(start - from) as usize..];
        let (length, count) = self.fitting(self.split(window).into_iter().rev(), limit);
        let mut skipped = window.len() - length;
        if count == 0 {
            skipped -= self.longest(window.len(), |length| self.last(window, length));
            skipped = (skipped..=window.len())
                .take(4)
                .find(|&at| self.format.can_cut(window, at))
                .unwrap_or(skipped);
        }
        let byte_offset = start + skipped as u64;
        let note = (count < limit && skipped > 0).then(|| {
            let earlier = byte_offset.saturating_sub(BUDGET as u64 / 2);
            format!(
                "Only the end of that fits. For what comes before, call again with byte_offset {earlier}."
            )
        });
        let first_line =
            (start == self.align(0)).then(|| 1 + self.format.line_ends(&window[..skipped]).count() as u64);
        let content = self.format.decode(&window[skipped..]);
        Ok(Content { content, first_line, byte_offset, note, ..Content::default() })
    }

    /// The last `length` bytes or so, starting at a whole code unit.
    fn last<'b>(&self, bytes: &'b [u8], length: usize) -> &'b [u8] {
        &bytes[(bytes.len() - length).next_multiple_of(self.format.unit()).min(bytes.len())..]
    }

    /// The lines, each with its end.
    fn split<'b>(&self, bytes: &'b [u8]) -> Vec<&'b [u8]> {
        let mut start = 0;
        let ends = self.format.line_ends(bytes).map(|end| end.end).chain([bytes.len()]);
        ends.map(|end| &bytes[std::mem::replace(&mut start, end)..end])
            .filter(|line| !line.is_empty())
            .collect()
    }

    /// The bytes and the number of the first lines that fit in a result.
    fn fitting<'b>(&self, lines: impl Iterator<Item = &'b [u8]>, limit: u64) -> (usize, u64) {
        let (mut length, mut count, mut cost) = (0, 0, 0);
        for line in lines {
            cost += self.cost(line);
            if count == limit || cost > BUDGET {
                break;
            }
            length += line.len();
            count += 1;
        }
        (length, count)
    }

    /// The length of a large part of a line that fits in a result.
    fn longest<'b>(&self, mut length: usize, part: impl Fn(usize) -> &'b [u8]) -> usize {
        while self.cost(part(length)) > BUDGET {
            length -= length / 10;
        }
        part(length - length % self.format.unit()).len()
    }

    fn cost(&self, bytes: &[u8]) -> usize {
        json_length(&self.format.decode(bytes)) - "\"\"".len()
    }
}
