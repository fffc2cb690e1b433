//! Finds paths by a pattern.

use std::{path::Path, sync::atomic::AtomicBool};

use globset::{GlobBuilder, GlobSet};
use serde_json::{Value, json};

use crate::{
    Error, Glob, Operation, Paths, Root,
    page::{Page, join_notes},
    place::{LastLink, Place},
    spelling,
    walk::{until, walk},
};

const LONGEST_PATTERN_BYTES: usize = 4096;

impl Operation for Glob {
    type Output = Paths;

    fn run(&self, root: &Root, should_stop: &AtomicBool) -> Result<Paths, Error> {
        let mut page = Page::new(self.offset, self.limit)?;
        let base = self.path.as_deref().unwrap_or(".");
        Place::find(root, base, LastLink::Follow)?.open_folder()?;

        // The root's own name may hold wildcards, so it is taken off before they are looked for.
        let pattern = Path::new(&self.pattern);
        let inside = spelling::is_anchored(pattern).then(|| root.relative(pattern)).flatten();
        let base = if inside.is_some() { "." } else { base };
        let pattern = with_slashes(&inside.as_deref().unwrap_or(pattern).to_string_lossy());
        let wants_folders = self.pattern.ends_with(std::path::is_separator);
        let (start, rest) = split(&pattern);
        let matcher = compile(rest)?;
        let start = Path::new(base).join(start).to_string_lossy().into_owned();
        let place = Place::find(root, &start, LastLink::Follow)?;
        if !place.metadata.as_ref().is_some_and(|metadata| metadata.is_dir()) {
            return Ok(Paths::default());
        }

        let depth = (!rest.contains("**")).then(|| rest.split('/').count());
        let start = place.relative();
        let skipped = walk(&place, depth, should_stop, |found| {
            let is_folder = found.metadata.is_dir();
            if matcher.is_match(found.path) && (is_folder || !wants_folders) {
                page.push(spelling::shown(&start.join(found.path)) + if is_folder { "/" } else { "" });
            }
            until(page.is_full())
        })?;
        let is_shallow_miss = page.items.is_empty() && self.offset.unwrap_or(0) == 0 && depth == Some(1);
        let hint = is_shallow_miss.then(|| "Only one folder was searched. Use **/ to go deeper.".into());
        let note = join_notes([page.note(), hint]);
        Ok(Paths { paths: page.items, skipped, next_offset: page.next_offset, note })
    }

    fn for_log(&self) -> Value {
        json!(self)
    }
}

pub fn with_slashes(pattern: &str) -> String {
    if cfg!(windows) { pattern.replace('\\', "/") } else { pattern.into() }
}

/// Parts the leading folders, which are a path like any other, from what has to be matched.
fn split(pattern: &str) -> (&str, &str) {
    let pattern = pattern.trim_end_matches('/');
    let literal = &pattern[..pattern.find(['*', '?', '[', '{', '\\']).unwrap_or(pattern.len())];
    pattern.split_at(literal.rfind('/').map_or(0, |slash| slash + 1))
}

pub fn compile(pattern: &str) -> Result<GlobSet, Error> {
    if pattern.is_empty() || pattern.len() > LONGEST_PATTERN_BYTES {
        let message = format!("A glob has 1 to {LONGEST_PATTERN_BYTES} bytes, such as **/*.log.");
        return Err(Error::new("EINVAL", message));
    }
    // Unlike a single matcher, a set returns an error for a glob that is too complex.
    let glob = GlobBuilder::new(pattern).literal_separator(true).case_insensitive(cfg!(windows)).build();
    glob.and_then(|glob| GlobSet::builder().add(glob).build()).map_err(|error| {
        Error::new("EINVAL", format!("The glob is not valid: {}. An example is **/*.log.", error.kind()))
    })
}
