//! Describes files and folders.

use std::{ffi::OsStr, sync::atomic::AtomicBool, time::UNIX_EPOCH};

use cap_std::fs::{Dir, Metadata};
use chrono::{DateTime, SecondsFormat};
use serde_json::{Value, json};

use crate::{
    Entry, Error, Kind, ListDir, Listing, Operation, Root, Stat, Status,
    page::{Page, join_notes},
    place::{LastLink, Place},
    spelling,
    walk::{Found, until, walk},
};

impl Operation for ListDir {
    type Output = Listing;

    fn run(&self, root: &Root, should_stop: &AtomicBool) -> Result<Listing, Error> {
        let place = Place::find(root, self.path.as_deref().unwrap_or("."), LastLink::Follow)?;
        let mut page = Page::new(self.offset, self.limit)?;
        let skipped = walk(&place, Some(1), should_stop, |Found { folder, name, metadata, .. }| {
            page.push(Entry {
                name: name.to_string_lossy().into(),
                kind: kind(metadata),
                size: metadata.is_file().then(|| metadata.len()),
                modified: modified(metadata),
                link_target: link_target(folder, name, metadata),
            });
            until(page.is_full())
        })?;
        let skipped = (skipped > 0).then(|| format!("Entries left out as unreadable: {skipped}."));
        let note = join_notes([page.note(), skipped]);
        Ok(Listing { path: place.shown(), entries: page.items, next_offset: page.next_offset, note })
    }

    fn for_log(&self) -> Value {
        json!(self)
    }
}

impl Operation for Stat {
    type Output = Status;

    fn run(&self, root: &Root, _: &AtomicBool) -> Result<Status, Error> {
        let named = Place::find(root, &self.path, LastLink::Keep)?;
        let link_target = link_target(named.parent(), named.name(), named.existing()?);
        let target =
            link_target.as_ref().map(|_| Place::find(root, &self.path, LastLink::Follow)).transpose()?;
        let metadata =
            target.as_ref().and_then(|target| target.metadata.as_ref()).unwrap_or(named.existing()?);
        Ok(Status {
            path: named.shown(),
            kind: kind(metadata),
            size: metadata.len(),
            modified: modified(metadata),
            read_only: metadata.permissions().readonly(),
            #[cfg(unix)]
            mode: Some(format!("{:04o}", cap_std::fs::MetadataExt::mode(metadata) & 0o7777)),
            #[cfg(not(unix))]
            mode: None,
            link_target,
        })
    }

    fn for_log(&self) -> Value {
        json!(self)
    }
}

fn kind(metadata: &Metadata) -> Kind {
    match metadata.file_type() {
        kind if kind.is_symlink() => Kind::Symlink,
        kind if kind.is_dir() => Kind::Directory,
        kind if kind.is_file() => Kind::File,
        _ => Kind::Other,
    }
}

fn modified(metadata: &Metadata) -> Option<String> {
    let seconds = metadata.modified().ok()?.into_std().duration_since(UNIX_EPOCH).ok()?.as_secs();
    Some(DateTime::from_timestamp(seconds.try_into().ok()?, 0)?.to_rfc3339_opts(SecondsFormat::Secs, true))
}

fn link_target(folder: &Dir, name: &OsStr, metadata: &Metadata) -> Option<String> {
    let target = metadata.is_symlink().then(|| folder.read_link_contents(name))?.ok()?;
    Some(spelling::plain(&target).to_string_lossy().into())
}
