//! Makes, removes and moves entries. A link is removed or moved itself, and what it leads to stays.

use std::{
    ffi::OsStr,
    io::{self, ErrorKind},
    iter,
    path::Path,
    sync::atomic::AtomicBool,
};

use cap_fs_ext::{DirExt, MetadataExt};
use cap_std::fs::{Dir, Metadata};
use serde_json::{Value, json};

use crate::{
    Error, Made, Mkdir, Move, Moved, Operation, Remove, Removed, Root,
    error::{About, check_stop},
    place::{LastLink, Place},
    route::Identity,
    spelling::{fold, shown},
    walk::{DEEPEST, Names},
    write::{check_writable, take_turn, temporary_name},
};

impl Operation for Mkdir {
    type Output = Made;

    fn run(&self, root: &Root, should_stop: &AtomicBool) -> Result<Made, Error> {
        let _turn = take_turn(should_stop)?;
        let place = Place::find(root, &self.path, LastLink::Follow)?;
        let created = !place.metadata.as_ref().is_some_and(Metadata::is_dir);
        if created {
            place.with_parent(|parent| parent.create_dir(place.name()).about(&self.path))?;
        }
        Ok(Made { path: place.shown(), created })
    }

    fn for_log(&self) -> Value {
        json!(self)
    }
}

impl Operation for Remove {
    type Output = Removed;

    fn run(&self, root: &Root, should_stop: &AtomicBool) -> Result<Removed, Error> {
        let turn = take_turn(should_stop)?;
        let place = Place::find(root, &self.path, LastLink::Keep)?;
        let is_folder = place.existing()?.is_dir();
        place.check_replaceable()?;
        // A large tree takes long, and other changes should not wait for it.
        let _turn = (!is_folder).then_some(turn);
        let mut removal = Removal { recursive: self.recursive, should_stop, removed: 0 };
        match removal.remove(place.parent(), place.name(), &place.relative(), 0) {
            Err(Error { code, message }) if removal.removed > 0 => {
                Err(Error::new(code, format!("{message} Entries removed before that: {}.", removal.removed)))
            }
            outcome => outcome.map(|()| Removed { path: place.shown(), removed: removal.removed }),
        }
    }

    fn for_log(&self) -> Value {
        json!(self)
    }
}

/// Unlike `remove_dir_all`, this can be stopped, and names the entry that it failed on.
struct Removal<'a> {
    recursive: bool,
    should_stop: &'a AtomicBool,
    removed: u64,
}

impl Removal<'_> {
    fn remove(&mut self, parent: &Dir, name: &OsStr, path: &Path, level: usize) -> Result<(), Error> {
        let subject = shown(path);
        if parent.symlink_metadata(name).about(&subject)?.is_dir() {
            if self.recursive {
                // Windows removes no folder that is open, so the handle ends with this statement.
                self.empty(&parent.open_dir_nofollow(name).about(&subject)?, path, level)?;
            }
            parent.remove_dir(name).about(&subject)?;
        } else {
            parent.remove_file_or_symlink(name).about(&subject)?;
        }
        self.removed += 1;
        Ok(())
    }

    fn empty(&mut self, folder: &Dir, path: &Path, level: usize) -> Result<(), Error> {
        if level > DEEPEST {
            let message = format!("{} is over {DEEPEST} folders down. Remove it first.", shown(path));
            return Err(Error::new("ELOOP", message));
        }
        for name in Names::new(folder, self.should_stop) {
            let name = name.about(&shown(path))?;
            match self.remove(folder, &name, &path.join(&name), level + 1) {
                Err(error) if error.code == "ENOENT" => {}
                outcome => outcome?,
            }
        }
        check_stop(self.should_stop)
    }
}

impl Operation for Move {
    type Output = Moved;

    fn run(&self, root: &Root, should_stop: &AtomicBool) -> Result<Moved, Error> {
        let _turn = take_turn(should_stop)?;
        let from = Place::find(root, &self.from, LastLink::Keep)?;
        let to = Place::find(root, &self.to, LastLink::Keep)?;
        let moved = from.existing()?;
        from.check_replaceable()?;
        to.check_replaceable()?;
        if let Some(replaced) = &to.metadata {
            // Where letter case is ignored, a change of case finds the file itself at its new name.
            let is_itself =
                Identity::of(moved) == Identity::of(replaced) && (moved.is_dir() || moved.nlink() == 1);
            if is_itself && from.name() != to.name() && fold(from.name()) == fold(to.name()) {
                change_case(from.parent(), from.name(), to.name()).about(&self.from)?;
                return Ok(Moved { from: from.shown(), to: to.shown() });
            }
            self.check_overwrite(&from, &to, replaced)?;
        } else if to.relative().starts_with(from.relative()) {
            let message = format!("{} cannot be moved into itself. Choose a place outside it.", self.from);
            return Err(Error::new("EINVAL", message));
        } else if !moved.is_dir() && self.to.ends_with(std::path::is_separator) {
            return Err(Error::of_kind(ErrorKind::IsADirectory, &self.to));
        }
        let subject = format!("{} (to {})", self.from, self.to);
        to.with_parent(|parent| from.parent().rename(from.name(), parent, to.name()).about(&subject))?;
        Ok(Moved { from: from.shown(), to: to.shown() })
    }

    fn for_log(&self) -> Value {
        json!(self)
    }
}

impl Move {
    fn check_overwrite(&self, from: &Place, to: &Place, replaced: &Metadata) -> Result<(), Error> {
        let refuse = |code, cause: &str| Err(Error::new(code, format!("{} {cause}.", self.to)));
        let moved = from.existing()?;
        if Identity::of(moved) == Identity::of(replaced) {
            return refuse("EINVAL", "is the same file as `from`. Choose another name");
        }
        if replaced.is_dir() {
            return refuse(
                "EEXIST",
                "is a folder, and none is ever replaced. Give the whole new path in `to`",
            );
        }
        if !self.overwrite {
            return refuse("EEXIST", "exists already. Pass `overwrite` to replace it");
        }
        if moved.is_dir() {
            return refuse("ENOTDIR", "is a file, which a folder cannot replace. Remove it first");
        }
        if replaced.is_file() { check_writable(to) } else { Ok(()) }
    }
}

/// Some systems do nothing when both names are one file's, so this goes by a third name.
fn change_case(parent: &Dir, from: &OsStr, to: &OsStr) -> io::Result<()> {
    let between = iter::repeat_with(temporary_name).find(|name| parent.symlink_metadata(name).is_err());
    let between = between.ok_or(ErrorKind::AlreadyExists)?;
    parent.rename(from, parent, &between)?;
    parent.rename(&between, parent, to).inspect_err(|_| {
        let _ = parent.rename(&between, parent, from);
    })
}
