//! Text as it is saved. Lines are found in the bytes, so that an offset or an edit means the same in every encoding.

use std::{
    fs::File,
    io::{self, Read, Seek},
    iter,
    ops::Range,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

#[derive(Clone, Copy)]
pub struct Format {
    pub encoding: &'static Encoding,
    /// The length of the byte order mark.
    pub mark: usize,
}

impl Format {
    pub fn of(head: &[u8]) -> Self {
        let (encoding, mark) = Encoding::for_bom(head).unwrap_or((UTF_8, 0));
        Self { encoding, mark }
    }

    /// Leaves the file at its start.
    pub fn of_file(mut file: &File) -> io::Result<Self> {
        let mut head = vec![];
        file.take(3).read_to_end(&mut head)?;
        file.rewind()?;
        Ok(Self::of(&head))
    }

    /// The bytes in a code unit.
    pub fn unit(self) -> usize {
        if self.encoding == UTF_8 { 1 } else { 2 }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        self.encoding.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// encoding_rs reads UTF-16 but does not write it.
    pub fn encode(self, text: &str) -> Vec<u8> {
        if self.encoding == UTF_8 {
            return text.into();
        }
        let to_bytes = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    fn unit_at(self, bytes: &[u8], index: usize) -> Option<u16> {
        match *bytes.get(index..index + self.unit())? {
            [byte] => Some(byte.into()),
            [high, low] if self.encoding == UTF_16BE => Some(u16::from_be_bytes([high, low])),
            [low, high] => Some(u16::from_le_bytes([low, high])),
            _ => None,
        }
    }

    /// Each LF, CRLF and lone CR.
    pub fn line_ends(self, bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let mut from = 0;
        iter::from_fn(move || {
            loop {
                let found = from + memchr::memchr2(b'\r', b'\n', bytes.get(from..)?)?;
                let start = found - found % self.unit();
                from = start + self.unit();
                match self.unit_at(bytes, start) {
                    Some(0x0D) if self.unit_at(bytes, from) == Some(0x0A) => from += self.unit(),
                    Some(0x0D | 0x0A) => {}
                    _ => continue,
                }
                return Some(start..from);
            }
        })
    }

    /// Whether a cut at `index` leaves every character and CRLF whole.
    pub fn can_cut(self, bytes: &[u8], index: usize) -> bool {
        let previous = index.checked_sub(self.unit()).and_then(|index| self.unit_at(bytes, index));
        let continuations = if self.encoding == UTF_8 { 0x80..0xC0 } else { 0xDC00..0xE000 };
        index.is_multiple_of(self.unit())
            && match self.unit_at(bytes, index) {
                Some(0x0A) => previous != Some(0x0D),
                Some(unit) => !continuations.contains(&unit),
                None => true,
            }
    }

    /// The same bytes, with LF for every line end.
    pub fn with_line_feeds(self, bytes: &[u8]) -> Vec<u8> {
        let line_feed = self.encode("\n");
        let (mut plain, mut from) = (Vec::with_capacity(bytes.len()), 0);
        for end in self.line_ends(bytes) {
            plain.extend_from_slice(&bytes[from..end.start]);
            plain.extend_from_slice(&line_feed);
            from = end.end;
        }
        plain.extend_from_slice(&bytes[from..]);
        plain
    }
}

/// Turns the line ends of a UTF-8 stream into LF.
pub struct LineFeeds<R> {
    source: R,
    is_after_return: bool,
}

impl<R> LineFeeds<R> {
    pub fn new(source: R) -> Self {
        Self { source, is_after_return: false }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.source.read(buffer)?;
            if length == 0 || (!self.is_after_return && memchr::memchr(b'\r', &buffer[..length]).is_none()) {
                return Ok(length);
            }
            let from = usize::from(self.is_after_return && buffer[0] == b'\n');
            self.is_after_return = buffer[length - 1] == b'\r';
            let plain = Format::of(&[]).with_line_feeds(&buffer[from..length]);
            if !plain.is_empty() {
                buffer[..plain.len()].copy_from_slice(&plain);
                return Ok(plain.len());
            }
        }
    }
}
