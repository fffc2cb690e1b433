//! Follows a path anywhere on the machine. This is for the owner's paths, never for an operator's.

use std::{
    collections::HashMap,
    ffi::{OsStr, OsString},
    fs, io,
    path::{Component, Path, PathBuf},
};

use cap_fs_ext::MetadataExt;
use cap_std::fs::Metadata;

use crate::spelling;

/// As many links as Linux follows in one path.
pub const MAX_LINKS: usize = 40;

/// Tells one file from another, whatever their names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity(u64, u64);

impl Identity {
    /// On Windows the metadata must come from a handle, which that of a `DirEntry` does not.
    pub fn of(metadata: &Metadata) -> Self {
        Self(metadata.dev(), metadata.ino())
    }

    /// That of the link itself, if the path names one.
    pub fn at(path: &Path) -> Option<Self> {
        link_metadata(path).ok().map(|metadata| Self::of(&metadata))
    }
}

#[cfg(not(windows))]
fn link_metadata(path: &Path) -> io::Result<Metadata> {
    fs::symlink_metadata(path).map(Metadata::from_just_metadata)
}

#[cfg(windows)]
fn link_metadata(path: &Path) -> io::Result<Metadata> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
    const FILE_FLAG_OPEN_REPARSE_POINT: u32 = 0x0020_0000;
    let flags = FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT;
    Metadata::from_file(&fs::OpenOptions::new().access_mode(0).custom_flags(flags).open(path)?)
}

/// Looks at each name once, however many paths share it. It is made for one call: what it saw goes stale.
#[derive(Default)]
pub struct Scout {
    seen: HashMap<OsString, Option<Sighting>>,
}

#[derive(Clone, Copy)]
struct Sighting {
    identity: Identity,
    is_link: bool,
}

impl Scout {
    pub fn route(&mut self, path: &Path) -> Route {
        let mut route = Route::default();
        route.follow(path, self);
        route
    }

    /// That of the link itself, if the path names one.
    pub fn identity(&mut self, path: &Path) -> Option<Identity> {
        self.look(path).map(|sighting| sighting.identity)
    }

    fn look(&mut self, path: &Path) -> Option<Sighting> {
        if let Some(earlier) = self.seen.get(path.as_os_str()) {
            return *earlier;
        }
        let sighting = link_metadata(path)
            .map(|metadata| Sighting { identity: Identity::of(&metadata), is_link: metadata.is_symlink() })
            .ok();
        self.seen.insert(path.into(), sighting);
        sighting
    }
}

/// Where an absolute path leads, and by which way.
#[derive(Default)]
pub struct Route {
    /// The part that exists, free of links.
    pub existing: PathBuf,
    pub missing: Vec<OsString>,
    /// Every folder, link and file that was met.
    pub passed: Vec<Identity>,
    links: usize,
}

impl Route {
    pub fn end(self) -> PathBuf {
        let mut end = self.existing;
        end.extend(self.missing);
        end
    }

    fn follow(&mut self, path: &Path, scout: &mut Scout) {
        for component in spelling::plain(path).components() {
            match component {
                Component::Prefix(_) | Component::RootDir => self.existing.push(component),
                Component::CurDir => {}
                Component::ParentDir => {
                    if self.missing.pop().is_none() {
                        self.existing.pop();
                    }
                }
                Component::Normal(name) => self.enter(name, scout),
            }
        }
    }

    fn enter(&mut self, name: &OsStr, scout: &mut Scout) {
        let next = self.existing.join(name);
        let Some(sighting) = self.missing.is_empty().then(|| scout.look(&next)).flatten() else {
            return self.missing.push(name.to_owned());
        };
        self.passed.push(sighting.identity);
        if sighting.is_link
            && self.links < MAX_LINKS
            && let Ok(target) = fs::read_link(&next)
        {
            self.links += 1;
            return self.follow(&target, scout);
        }
        self.existing = next;
    }
}
