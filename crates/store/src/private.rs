//! Files and folders that only their owner can read. On Windows they inherit the profile's rights.

#[cfg(unix)]
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::{
    fs::{File, OpenOptions},
    io,
    path::{Path, PathBuf},
};

/// Makes a new file, and the folders above it.
pub fn create(path: &Path) -> io::Result<File> {
    path.parent().map(create_folders).transpose()?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    options.mode(0o600);
    options.write(true).create_new(true).open(path)
}

pub fn create_folders(folder: &Path) -> io::Result<()> {
    loopback_disk::create_private_folder(folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => io::ErrorKind::NotADirectory.into(),
        _ => error,
    })
}

/// SQLite gives its log the rights of the main file, so that file must be private before SQLite opens it.
pub fn create_if_missing(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(found) if found.is_dir() => {
            Err(io::Error::other("it is a folder. Name a file, such as loopback.db in it"))
        }
        Ok(_) => Ok(()),
        Err(_) => match create(path) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
            _ => Ok(()),
        },
    }
}

/// Takes others' rights away from what an older version made. Some file systems have none to take.
pub fn restrict(path: &Path) {
    #[cfg(unix)]
    if let Ok(found) = path.metadata()
        && let Err(error) =
            std::fs::set_permissions(path, PermissionsExt::from_mode(found.permissions().mode() & 0o700))
    {
        tracing::warn!("{} stays readable by others: {error}", path.display());
    }
    #[cfg(not(unix))]
    let _ = path;
}

/// Makes a folder's entries durable. Windows has no call for it.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
