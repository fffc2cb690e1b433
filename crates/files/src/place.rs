//! Turns an operator's path into a place inside the root. Every operation starts here.
//!
//! Links are followed here rather than by cap-std, which refuses absolute ones and does not tell what it passed.
//! Each step opens one name in an open folder without following it, so a link swapped in later leads nowhere.

use std::{
    ffi::{OsStr, OsString},
    fs::File,
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
};

use cap_fs_ext::{DirExt, FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::{
    ambient_authority,
    fs::{Dir, Metadata, OpenOptions},
};

use crate::{
    Error, Root,
    error::About,
    protection::Protection,
    route::{Identity, MAX_LINKS, Scout},
    spelling,
};

const LONGEST_PATH_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum LastLink {
    Follow,
    Keep,
}

/// A place that is inside the root and is not protected. Nothing need be there.
pub struct Place<'a> {
    root: &'a Root,
    /// The path as it was given, for messages.
    pub subject: &'a str,
    pub protection: Protection,
    /// What is there now.
    pub metadata: Option<Metadata>,
    names: Vec<OsString>,
    /// The root and the folders below it, as far as they exist. Each holds the name with the same index.
    folders: Vec<(Dir, Identity)>,
    links: usize,
}

impl<'a> Place<'a> {
    pub fn find(root: &'a Root, path: &'a str, last_link: LastLink) -> Result<Self, Error> {
        if path.len() > LONGEST_PATH_BYTES || path.contains('\0') {
            let message = format!("A path must have at most {LONGEST_PATH_BYTES} bytes, and no NUL.");
            return Err(Error::new("EINVAL", message));
        }
        if Path::new(path).starts_with("~") {
            let message =
                "~ is not expanded to a home folder. Give a path from the root, or an absolute one.";
            return Err(Error::new("EINVAL", message));
        }
        let subject = if path.is_empty() { "." } else { path };
        let root_subject = format!("The root {}", root.path().display());
        let top = Dir::open_ambient_dir(root.path(), ambient_authority()).about(&root_subject)?;
        let identity = Identity::of(&top.dir_metadata().about(&root_subject)?);
        let mut scout = Scout::default();
        let protection = Protection::survey(&root.protected, &mut scout);
        if protection.encloses(root.path(), &mut scout) {
            return Err(Error::protected(&root_subject));
        }
        let folders = vec![(top, identity)];
        let mut place = Self { root, subject, protection, metadata: None, names: vec![], folders, links: 0 };
        place.follow(&root.relative(Path::new(path)).ok_or_else(|| place.outside())?, last_link)?;
        place.folders.truncate(place.names.len().max(1));
        place.metadata = place.look()?;
        Ok(place)
    }

    fn follow(&mut self, path: &Path, last_link: LastLink) -> Result<(), Error> {
        let mut components = path.components().peekable();
        while let Some(component) = components.next() {
            match component {
                Component::CurDir => {}
                Component::Normal(name) => {
                    self.enter(name, if components.peek().is_some() { LastLink::Follow } else { last_link })?;
                }
                Component::ParentDir if !self.is_root() || self.root.path().parent().is_none() => {
                    self.names.pop();
                    self.folders.truncate(self.names.len() + 1);
                }
                _ => return Err(self.outside()),
            }
        }
        Ok(())
    }

    fn enter(&mut self, name: &OsStr, link: LastLink) -> Result<(), Error> {
        if cfg!(windows) && spelling::is_special_on_windows(&name.to_string_lossy()) {
            let cause = "names a device or a stream, or ends in a dot or a space. Name a plain file";
            return Err(Error::new("EACCES", format!("{} {cause}.", self.subject)));
        }
        if self.folders.len() == self.names.len() && self.look()?.is_some() {
            self.folders.push(self.open_folder()?);
        }
        self.names.push(name.to_owned());
        if self.starts().any(|(folder, names)| self.protection.reserves(folder, names)) {
            return Err(Error::protected(self.subject));
        }
        if !self.look()?.is_some_and(|metadata| metadata.is_symlink()) || link == LastLink::Keep {
            return Ok(());
        }
        self.links += 1;
        if self.links > MAX_LINKS {
            let message = format!("{} leads through a loop of links. Remove one of them.", self.subject);
            return Err(Error::new("ELOOP", message));
        }
        let target = self.parent().read_link_contents(name).about(self.subject)?;
        self.names.pop();
        if spelling::is_anchored(&target) {
            self.names.clear();
            self.folders.truncate(1);
        }
        self.follow(&self.root.relative_target(&target).ok_or_else(|| self.outside())?, LastLink::Follow)
    }

    fn look(&self) -> Result<Option<Metadata>, Error> {
        if !self.missing_folders().is_empty() {
            return Ok(None);
        }
        match self.parent().symlink_metadata(self.name()) {
            Ok(metadata) if self.protection.covers(&metadata) => Err(Error::protected(self.subject)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            other => other.map(Some).about(self.subject),
        }
    }

    /// Each open folder, with the names that lead from it to this place.
    fn starts(&self) -> impl Iterator<Item = (Identity, &[OsString])> {
        let folders = self.folders.iter().take(self.names.len()).enumerate();
        folders.map(|(index, (_, identity))| (*identity, &self.names[index..]))
    }

    fn outside(&self) -> Error {
        let (subject, root) = (self.subject, self.root.path().display());
        Error::new("EACCES", format!("{subject} leads outside the root, {root}. Use a path inside it."))
    }

    fn absent(&self) -> Error {
        if self.links == 0 {
            return Error::of_kind(ErrorKind::NotFound, self.subject);
        }
        let (subject, end) = (self.subject, self.shown());
        Error::new(
            "ENOENT",
            format!("{subject} leads by a link to {end}, which does not exist. List its folder."),
        )
    }

    pub fn is_root(&self) -> bool {
        self.names.is_empty()
    }

    pub fn relative(&self) -> PathBuf {
        self.names.iter().collect()
    }

    pub fn shown(&self) -> String {
        spelling::shown(&self.relative())
    }

    pub fn name(&self) -> &OsStr {
        self.names.last().map_or(OsStr::new("."), |name| name)
    }

    /// The deepest folder above this place that exists.
    pub fn parent(&self) -> &Dir {
        &self.folders[self.folders.len() - 1].0
    }

    fn missing_folders(&self) -> &[OsString] {
        self.names.get(self.folders.len() - 1..self.names.len().saturating_sub(1)).unwrap_or_default()
    }

    pub fn existing(&self) -> Result<&Metadata, Error> {
        self.metadata.as_ref().ok_or_else(|| self.absent())
    }

    /// Refuses a place whose change would cut the agent off from its files, or put others in their stead.
    pub fn check_replaceable(&self) -> Result<(), Error> {
        if self.is_root() {
            return Err(Error::new("EACCES", "The root itself has to stay. Name something inside it."));
        }
        if self.metadata.as_ref().is_some_and(|metadata| self.protection.is_on_the_way(metadata))
            || self.starts().any(|(folder, names)| self.protection.awaits(folder, names))
        {
            return Err(Error::protected(self.subject));
        }
        Ok(())
    }

    pub fn open_folder(&self) -> Result<(Dir, Identity), Error> {
        if !self.look()?.ok_or_else(|| self.absent())?.is_dir() {
            return Err(Error::of_kind(ErrorKind::NotADirectory, self.subject));
        }
        let folder = self.parent().open_dir_nofollow(self.name()).about(self.subject)?;
        let metadata = folder.dir_metadata().about(self.subject)?;
        if self.protection.covers(&metadata) {
            return Err(Error::protected(self.subject));
        }
        Ok((folder, Identity::of(&metadata)))
    }

    pub fn open_to_read(&self) -> Result<File, Error> {
        check_regular(self.existing()?, self.subject)?;
        open_file(self.parent(), self.name(), OpenOptions::new().read(true), &self.protection, self.subject)
    }

    /// Makes the missing folders above this place for `action`, and takes them away again if it fails.
    pub fn with_parent<T>(&self, action: impl FnOnce(&Dir) -> Result<T, Error>) -> Result<T, Error> {
        let mut made = vec![];
        let outcome = self.make_parents(&mut made).about(self.subject).and_then(|parent| action(&parent));
        if outcome.is_err() {
            for folder in made.iter().rev() {
                let _ = self.parent().remove_dir(folder);
            }
        }
        outcome
    }

    fn make_parents(&self, made: &mut Vec<PathBuf>) -> io::Result<Dir> {
        let (mut parent, mut path) = (self.parent().try_clone()?, PathBuf::new());
        for name in self.missing_folders() {
            path.push(name);
            match parent.create_dir(name) {
                Ok(()) => made.push(path.clone()),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
            parent = parent.open_dir_nofollow(name)?;
        }
        Ok(parent)
    }
}

/// Opens a regular file. The checks are made on the handle, since the name may have changed hands.
pub fn open_file(
    folder: &Dir,
    name: &OsStr,
    options: &mut OpenOptions,
    protection: &Protection,
    subject: &str,
) -> Result<File, Error> {
    let file = folder.open_with(name, options.follow(FollowSymlinks::No).nonblock(true)).about(subject)?;
    let metadata = file.metadata().about(subject)?;
    if protection.covers(&metadata) {
        return Err(Error::protected(subject));
    }
    check_regular(&metadata, subject)?;
    Ok(file.into_std())
}

pub fn check_regular(metadata: &Metadata, subject: &str) -> Result<(), Error> {
    if metadata.is_dir() {
        return Err(Error::of_kind(ErrorKind::IsADirectory, subject));
    }
    if !metadata.is_file() {
        return Err(Error::new(
            "EINVAL",
            format!("{subject} is a pipe, socket or device. Name a regular file."),
        ));
    }
    Ok(())
}
