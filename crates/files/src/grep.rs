//! Searches files line by line. It sees the same text and the same line numbers as a read does.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read},
    path::Path,
    rc::Rc,
    sync::atomic::AtomicBool,
};

use cap_std::fs::OpenOptions;
use encoding_rs_io::DecodeReaderBytesBuilder;
use grep_matcher::Matcher;
use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use grep_searcher::{Searcher, SearcherBuilder, Sink, SinkContext, SinkMatch};
use serde_json::{Value, json};

use crate::{
    Error, Grep, Match, Matches, Operation, Root,
    error::{About, check_stop},
    glob,
    page::{Page, join_notes, json_length},
    place::{LastLink, Place, open_file},
    spelling::shown,
    text::{Format, LineFeeds},
    walk::{Found, until, walk},
};

const MAX_CONTEXT: u64 = 10;
/// The most that one line and its context may take in memory.
const MAX_LINE_MEGABYTES: usize = 16;
/// The bytes of JSON that are shown of one line.
const EXCERPT: usize = 500;
/// A file is binary if it has a NUL this near its start.
const PROBE_BYTES: u64 = 8192;

impl Operation for Grep {
    type Output = Matches;

    fn run(&self, root: &Root, should_stop: &AtomicBool) -> Result<Matches, Error> {
        let mut search = Search::new(self, should_stop)?;
        let filter = self.glob.as_deref().map(|pattern| {
            let pattern = glob::with_slashes(pattern);
            let anywhere = if pattern.contains('/') { "" } else { "**/" };
            glob::compile(&format!("{anywhere}{}", pattern.trim_start_matches("./")))
        });
        let filter = filter.transpose()?;
        let place = Place::find(root, self.path.as_deref().unwrap_or("."), LastLink::Follow)?;
        let (start, mut skipped) = (place.relative(), 0);
        if place.existing()?.is_dir() {
            let unreadable = walk(&place, None, should_stop, |found| {
                let path = start.join(found.path);
                let is_wanted =
                    filter.as_ref().is_none_or(|glob| glob.is_match(found.path) || glob.is_match(&path));
                if is_wanted && !found.metadata.is_dir() && !search.try_file(&place, &found, &path) {
                    skipped += 1;
                }
                until(search.page.is_full())
            })?;
            skipped += unreadable;
        } else {
            let outcome = search.file(&place.open_to_read()?, &start, false);
            check_stop(should_stop)?;
            outcome.about(place.subject)?;
        }
        let Search { page, files_searched, has_cut, .. } = search;
        let note = join_notes([
            page.note(),
            has_cut.then(|| "Long lines are cut at …; read the file at that line for the rest.".into()),
            (skipped > 0)
                .then(|| "Links and binary or unreadable files are skipped, unless `path` names one.".into()),
        ]);
        Ok(Matches { matches: page.items, files_searched, skipped, next_offset: page.next_offset, note })
    }

    fn for_log(&self) -> Value {
        json!({ "path": self.path, "glob": self.glob, "pattern_bytes": self.pattern.len() })
    }
}

struct Search<'a> {
    matcher: Rc<RegexMatcher>,
    context: usize,
    should_stop: &'a AtomicBool,
    page: Page<Match>,
    files_searched: u64,
    has_cut: bool,
    path: String,
    recent: VecDeque<String>,
    /// Matches that wait for the lines after them. Each gets all of its context, so a page stands alone.
    waiting: VecDeque<Match>,
}

impl<'a> Search<'a> {
    fn new(grep: &Grep, should_stop: &'a AtomicBool) -> Result<Self, Error> {
        let mut builder = RegexMatcherBuilder::new();
        builder.case_insensitive(grep.ignore_case).multi_line(true).line_terminator(Some(b'\n'));
        let matcher =
            builder.size_limit(10 << 20).dfa_size_limit(10 << 20).build(&grep.pattern).map_err(|error| {
                // The lines above the last quote the pattern, which must stay out of the log.
                let error = error.to_string();
                let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
                let mend = "It is matched within one line; put a backslash before a literal ( [ { * + or ?";
                Error::new("EINVAL", format!("`pattern` is not a valid regular expression: {cause}. {mend}"))
            })?;
        Ok(Self {
            matcher: Rc::new(matcher),
            context: grep.context.unwrap_or(0).min(MAX_CONTEXT) as usize,
            should_stop,
            page: Page::new(grep.offset, grep.limit)?,
            files_searched: 0,
            has_cut: false,
            path: String::new(),
            recent: VecDeque::new(),
            waiting: VecDeque::new(),
        })
    }

    /// Whether a file of the tree was searched to its end.
    fn try_file(&mut self, place: &Place, found: &Found, path: &Path) -> bool {
        if !found.metadata.is_file() {
            return false;
        }
        // This also keeps a search out of the files of /proc, some of which never end or are used up by reading.
        if found.metadata.len() == 0 {
            return true;
        }
        open_file(found.folder, found.name, OpenOptions::new().read(true), &place.protection, place.subject)
            .is_ok_and(|file| self.file(&file, path, true).is_ok())
    }

    fn file(&mut self, file: &File, path: &Path, refuses_binary: bool) -> io::Result<()> {
        let encoding = Format::of_file(file)?.encoding;
        let source = Stoppable(file, self.should_stop);
        let mut text = LineFeeds::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source));
        let mut head = vec![];
        text.by_ref().take(PROBE_BYTES).read_to_end(&mut head)?;
        if refuses_binary && head.contains(&0) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.path = shown(path);
        self.files_searched += 1;
        let mut builder = SearcherBuilder::new();
        builder.before_context(self.context).after_context(self.context);
        let mut searcher = builder.bom_sniffing(false).heap_limit(Some(MAX_LINE_MEGABYTES << 20)).build();
        let outcome = searcher.search_reader(&*Rc::clone(&self.matcher), head.chain(text), &mut *self);
        self.recent.clear();
        self.waiting.drain(..).for_each(|found| self.page.push(found));
        outcome.map_err(|error| match error.kind() {
            // The searcher's own failure is that of its heap limit.
            io::ErrorKind::Other => io::Error::new(
                io::ErrorKind::InvalidInput,
                format!("a line is over {MAX_LINE_MEGABYTES} MB, too long to search. Download the file"),
            ),
            _ => error,
        })
    }

    /// Takes a line that the searcher reports, with its number if it matches. Returns whether to go on.
    fn line(&mut self, bytes: &[u8], number: Option<u64>) -> bool {
        let text = self.excerpt(bytes.strip_suffix(b"\n").unwrap_or(bytes));
        for earlier in &mut self.waiting {
            earlier.after.push(text.clone());
        }
        if let Some(line) = number {
            let (path, before) = (self.path.clone(), self.recent.iter().cloned().collect());
            self.waiting.push_back(Match { path, line, text: text.clone(), before, after: vec![] });
        }
        if self.waiting.front().is_some_and(|first| first.after.len() == self.context) {
            self.waiting.drain(..1).for_each(|found| self.page.push(found));
        }
        self.recent.push_back(text);
        if self.recent.len() > self.context {
            self.recent.pop_front();
        }
        !self.page.is_full()
    }

    /// The line or, if it is long, the part around its first match.
    fn excerpt(&mut self, line: &[u8]) -> String {
        let line = String::from_utf8_lossy(line);
        if line.len() <= EXCERPT && json_length(&line) <= EXCERPT {
            return line.into();
        }
        self.has_cut = true;
        let found = self.matcher.find(line.as_bytes()).ok().flatten().map_or(0, |found| found.start());
        let start =
            (0..=found.saturating_sub(EXCERPT / 10)).rfind(|&at| line.is_char_boundary(at)).unwrap_or(0);
        let mut cost = 0;
        let fits = |character: &char| {
            cost += json_length(character) - "\"\"".len();
            cost <= EXCERPT
        };
        let part: String = line[start..].chars().take_while(fits).collect();
        let mark = |is_cut| if is_cut { "…" } else { "" };
        format!("{}{part}{}", mark(start > 0), mark(start + part.len() < line.len()))
    }
}

impl Sink for Search<'_> {
    type Error = io::Error;

    fn matched(&mut self, _: &Searcher, found: &SinkMatch) -> io::Result<bool> {
        Ok(self.line(found.bytes(), found.line_number()))
    }

    fn context(&mut self, _: &Searcher, context: &SinkContext) -> io::Result<bool> {
        Ok(self.line(context.bytes(), None))
    }
}

/// Lets a search be stopped in the middle of a large file.
struct Stoppable<'a>(&'a File, &'a AtomicBool);

impl Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        check_stop(self.1).map_err(io::Error::other)?;
        self.0.read(buffer)
    }
}
