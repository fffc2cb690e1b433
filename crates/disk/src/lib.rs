//! Reads a file up to a limit, and replaces a private one in one step.
//!
//! Only its owner can read what is private. On Windows it has the rights of the folder above it.

use std::{
    fs::{self, DirBuilder, File},
    io::{self, Read, Write},
    path::{self, Path},
};

pub fn read_file(path: &Path, max_megabytes: u64) -> io::Result<Vec<u8>> {
    read(File::open(path)?, max_megabytes)
}

/// The limit is kept by reading, because a pipe or a device states no size.
pub fn read(source: impl Read, max_megabytes: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), max_megabytes << 20);
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let cause = format!("it is too large: the limit is {max_megabytes} MB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// The folder must exist. Until the file is whole, it has its own name with a random ending.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path::absolute(path)?;
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
    let mut draft = tempfile::Builder::new().prefix(name).tempfile_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    // Unlike `persist`, this replaces a file that another process is reading on Windows too.
    fs::rename(draft.into_temp_path(), path)
}

/// With the missing folders above it.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut folders = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_takes_all_of_its_limit_and_stops_an_endless_source() {
        assert_eq!(read(io::repeat(0).take(1 << 20), 1).unwrap().len(), 1 << 20);
        assert_eq!(read(io::repeat(0), 1).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }

    #[test]
    fn a_write_leaves_no_draft_whether_or_not_it_fails() {
        let folder = tempfile::tempdir().unwrap();
        let [file, obstacle] = ["file", "obstacle"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        create_private_folder(&obstacle.join("inner")).unwrap();

        write_private(&file, b"new").unwrap();
        assert!(write_private(&obstacle, b"new").is_err());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        #[cfg(unix)]
        for private in [file, obstacle] {
            assert_eq!(std::os::unix::fs::MetadataExt::mode(&private.metadata().unwrap()) & 0o077, 0);
        }
    }
}
