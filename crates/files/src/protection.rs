//! Knows the agent's own files by identity and by place, as they are at the time of one call.

use std::{
    cell::OnceCell,
    collections::HashSet,
    ffi::{OsStr, OsString},
    fs,
    path::{Path, PathBuf},
};

use cap_fs_ext::MetadataExt;
use cap_std::fs::Metadata;

use crate::{
    route::{Identity, Route, Scout},
    spelling::fold,
};

#[derive(Default)]
pub struct Protection {
    targets: Vec<Identity>,
    /// The folders and links on the way to a target.
    ways: Vec<Identity>,
    slots: Vec<Slot>,
    existing: Vec<PathBuf>,
    /// What the protected folders hold. It is listed only once a file with several names turns up.
    held: OnceCell<HashSet<Identity>>,
    /// The `task` folders of protected processes. Linux shows a process again under each thread's number.
    threads: Vec<(Identity, PathBuf)>,
}

/// Where a target is or will be. This holds when the file is missing, or is replaced during the call.
struct Slot {
    folder: Identity,
    folded_names: Vec<String>,
}

impl Protection {
    pub fn survey(paths: &[PathBuf], scout: &mut Scout) -> Self {
        let mut protection = Self::default();
        for path in paths {
            protection.add(scout.route(path), scout);
        }
        protection
    }

    fn add(&mut self, route: Route, scout: &mut Scout) {
        let Route { existing: mut folder, missing: mut names, passed, .. } = route;
        self.ways.extend(passed);
        if names.is_empty() {
            self.targets.extend(scout.identity(&folder));
            if folder.parent() == Some(Path::new("/proc")) {
                self.threads
                    .extend(scout.identity(Path::new("/proc")).map(|proc| (proc, folder.join("task"))));
            } else {
                self.existing.push(folder.clone());
            }
            names.extend(folder.file_name().map(OsStr::to_owned));
            folder.pop();
        }
        if let Some(folder) = scout.identity(&folder) {
            self.slots.push(Slot { folder, folded_names: names.iter().map(|name| fold(name)).collect() });
        }
    }

    /// Whether a path leads into a protected folder.
    pub fn encloses(&self, path: &Path, scout: &mut Scout) -> bool {
        let end = scout.route(path).end();
        end.ancestors()
            .filter_map(|folder| scout.identity(folder))
            .any(|folder| self.targets.contains(&folder))
    }

    /// Whether this is a protected file or folder, or a hard link to a file in such a folder.
    pub fn covers(&self, metadata: &Metadata) -> bool {
        let identity = Identity::of(metadata);
        let has_other_names = !metadata.is_dir() && metadata.nlink() > 1;
        self.targets.contains(&identity) || (has_other_names && self.held().contains(&identity))
    }

    /// Whether `names`, taken from `folder`, spell a protected place or one within it.
    pub fn reserves(&self, folder: Identity, names: &[OsString]) -> bool {
        let is_thread =
            |(proc, tasks): &(Identity, PathBuf)| *proc == folder && tasks.join(&names[0]).exists();
        self.slots_along(folder, names).any(|slot| slot.folded_names.len() <= names.len())
            || self.threads.iter().any(is_thread)
    }

    /// Whether a protected file is to appear below `names`, taken from `folder`.
    pub fn awaits(&self, folder: Identity, names: &[OsString]) -> bool {
        self.slots_along(folder, names).next().is_some()
    }

    pub fn is_on_the_way(&self, metadata: &Metadata) -> bool {
        self.ways.contains(&Identity::of(metadata))
    }

    fn slots_along(&self, folder: Identity, names: &[OsString]) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(move |slot| {
            slot.folder == folder
                && slot.folded_names.iter().zip(names).all(|(kept, name)| *kept == fold(name))
        })
    }

    fn held(&self) -> &HashSet<Identity> {
        self.held.get_or_init(|| {
            let mut held = HashSet::new();
            let mut folders = self.existing.clone();
            while let Some(folder) = folders.pop() {
                for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                    held.extend(Identity::at(&entry.path()));
                    if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                        folders.push(entry.path());
                    }
                }
            }
            held
        })
    }
}
