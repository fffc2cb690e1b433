//! Visits a tree in the order of its names, through open folders, and never through a link.

use std::{
    collections::BinaryHeap,
    ffi::OsString,
    io,
    ops::ControlFlow,
    path::Path,
    slice,
    sync::atomic::{AtomicBool, Ordering},
};

use cap_fs_ext::DirExt;
use cap_std::fs::{Dir, Metadata};

use crate::{
    Error,
    error::{About, check_stop},
    place::Place,
    protection::Protection,
    route::Identity,
};

/// Each level holds a handle, and macOS gives a process 256 of them.
pub const DEEPEST: usize = 100;
/// The most names of one folder that are held at once. A larger folder is read once for each batch.
const BATCH: usize = 50_000;

pub struct Found<'a> {
    pub folder: &'a Dir,
    pub name: &'a OsString,
    /// From the folder where the walk began.
    pub path: &'a Path,
    pub metadata: &'a Metadata,
}

/// Visits all that is not protected, down to `depth` levels. Returns how much could not be read.
pub fn walk(
    place: &Place,
    depth: Option<usize>,
    should_stop: &AtomicBool,
    mut visit: impl FnMut(Found) -> ControlFlow<()>,
) -> Result<u64, Error> {
    let mut walk = Walk { protection: &place.protection, should_stop, visit: &mut visit, depth, skipped: 0 };
    let _ = walk.folder(&place.open_folder()?.0, Path::new(""), 1).about(place.subject)?;
    check_stop(should_stop).map(|()| walk.skipped)
}

struct Walk<'a> {
    protection: &'a Protection,
    should_stop: &'a AtomicBool,
    visit: &'a mut dyn FnMut(Found) -> ControlFlow<()>,
    depth: Option<usize>,
    skipped: u64,
}

impl Walk<'_> {
    fn folder(&mut self, folder: &Dir, path: &Path, level: usize) -> io::Result<ControlFlow<()>> {
        let metadata = folder.dir_metadata()?;
        if self.protection.covers(&metadata) {
            return Ok(ControlFlow::Continue(()));
        }
        for name in Names::new(folder, self.should_stop) {
            let name = name?;
            if !self.protection.reserves(Identity::of(&metadata), slice::from_ref(&name))
                && self.entry(folder, &name, &path.join(&name), level).is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn entry(&mut self, folder: &Dir, name: &OsString, path: &Path, level: usize) -> ControlFlow<()> {
        let Ok(metadata) = folder.symlink_metadata(name) else { return self.skip() };
        if self.protection.covers(&metadata) {
            return ControlFlow::Continue(());
        }
        (self.visit)(Found { folder, name, path, metadata: &metadata })?;
        if !metadata.is_dir() || self.depth == Some(level) {
            return ControlFlow::Continue(());
        }
        if level == DEEPEST {
            return self.skip();
        }
        let inner = folder.open_dir_nofollow(name).and_then(|inner| self.folder(&inner, path, level + 1));
        inner.unwrap_or_else(|_| self.skip())
    }

    fn skip(&mut self) -> ControlFlow<()> {
        self.skipped += 1;
        ControlFlow::Continue(())
    }
}

/// A folder's names in order. They end early once `should_stop` is set.
pub struct Names<'a> {
    folder: &'a Dir,
    should_stop: &'a AtomicBool,
    batch: std::vec::IntoIter<OsString>,
    last: Option<OsString>,
    has_more: bool,
}

impl<'a> Names<'a> {
    pub fn new(folder: &'a Dir, should_stop: &'a AtomicBool) -> Self {
        Self { folder, should_stop, batch: vec![].into_iter(), last: None, has_more: true }
    }

    fn read_batch(&mut self) -> io::Result<()> {
        self.has_more = false;
        let mut smallest = BinaryHeap::new();
        for entry in self.folder.entries()?.take_while(|_| !self.should_stop.load(Ordering::Relaxed)) {
            let name = entry?.file_name();
            if self.last.as_ref().is_none_or(|last| name > *last) {
                smallest.push(name);
            }
            if smallest.len() > BATCH {
                smallest.pop();
                self.has_more = true;
            }
        }
        self.last = smallest.peek().cloned();
        self.batch = smallest.into_sorted_vec().into_iter();
        Ok(())
    }
}

impl Iterator for Names<'_> {
    type Item = io::Result<OsString>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.len() == 0
            && self.has_more
            && let Err(error) = self.read_batch()
        {
            return Some(Err(error));
        }
        self.batch.next().filter(|_| !self.should_stop.load(Ordering::Relaxed)).map(Ok)
    }
}

pub fn until(is_done: bool) -> ControlFlow<()> {
    if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
