use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{self, Path, PathBuf},
};

use crate::{
    Error,
    error::About,
    place::{LastLink, Place},
    route::{Identity, Scout},
    spelling,
};

/// The folder that operations are confined to.
///
/// It holds no handle. Each call opens the folder anew, so it may be deleted and made again.
#[derive(Debug)]
pub struct Root {
    typed: PathBuf,
    /// Links are resolved once, so that nothing an operator moves can point the root elsewhere.
    real: PathBuf,
    pub(crate) protected: Vec<PathBuf>,
}

impl Root {
    /// No operation reaches the files and folders in `protected`, which need not exist yet.
    pub fn open(folder: &Path, protected: Vec<PathBuf>) -> Result<Root, Error> {
        let subject = format!("The root {}", folder.display());
        let real = spelling::plain(&fs::canonicalize(folder).about(&subject)?);
        if !real.is_dir() {
            return Err(Error::of_kind(ErrorKind::NotADirectory, &subject));
        }
        let typed = spelling::plain(&path::absolute(folder).about(&subject)?);
        let protected = protected.iter().map(|path| path::absolute(path).about(&path.to_string_lossy()));
        Ok(Root { typed, real, protected: protected.collect::<Result<_, _>>()? })
    }

    /// Absolute, with links resolved, and fit for showing.
    pub fn path(&self) -> &Path {
        &self.real
    }

    /// Whether a path of this machine, which may not exist yet, lies inside once its links are resolved.
    pub fn contains(&self, path: &Path) -> bool {
        let Ok(path) = path::absolute(path) else { return false };
        let end = Scout::default().route(&path).end();
        let is_root = |root| end.ancestors().any(|folder| Identity::at(folder) == Some(root));
        end.starts_with(&self.real) || Identity::at(&self.real).is_some_and(is_root)
    }

    /// Opens a regular file.
    pub fn open_to_read(&self, path: &str) -> Result<File, Error> {
        Place::find(self, path, LastLink::Follow)?.open_to_read()
    }

    /// The path from the root, judged by spelling alone, so that the answer tells nothing of what exists outside.
    pub(crate) fn relative(&self, path: &Path) -> Option<PathBuf> {
        if !spelling::is_anchored(path) {
            return Some(path.to_owned());
        }
        let path = spelling::plain(path);
        spelling::beneath(&path, &self.typed).or_else(|| spelling::beneath(&path, &self.real))
    }

    /// The same for a link's target, which its maker may have spelled through any other link to the root.
    pub(crate) fn relative_target(&self, target: &Path) -> Option<PathBuf> {
        self.relative(target).or_else(|| {
            let starts: Vec<_> = target.ancestors().filter(|start| start.is_absolute()).collect();
            let mut scout = Scout::default();
            starts.into_iter().rev().find_map(|start| {
                let inside = spelling::beneath(&scout.route(start).end(), &self.real)?;
                Some(inside.join(target.strip_prefix(start).ok()?))
            })
        })
    }
}
