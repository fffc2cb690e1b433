//! Writes a file whole or not at all, or adds to its end.

use std::{
    fs::File,
    io::{self, ErrorKind, Write},
    path, process,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
};

use base64::prelude::*;
use cap_std::fs::{Dir, Metadata, OpenOptions};
use serde_json::{Value, json};

use crate::{
    Encoding, Error, Operation, Root, WriteFile, Written,
    error::{About, check_stop},
    place::{LastLink, Place, check_regular, open_file},
    text::Format,
};

impl Operation for WriteFile {
    type Output = Written;

    fn run(&self, root: &Root, should_stop: &AtomicBool) -> Result<Written, Error> {
        let _turn = take_turn(should_stop)?;
        let place = Place::find(root, &self.path, LastLink::Follow)?;
        if self.path.ends_with(path::is_separator) {
            return Err(Error::of_kind(ErrorKind::IsADirectory, &self.path));
        }
        check_writable(&place)?;
        let created = place.metadata.is_none();
        let bytes = self.bytes(&place)?;
        place.with_parent(|parent| {
            if !self.append {
                return replace(&place, parent, &bytes);
            }
            let mut options = OpenOptions::new();
            options.append(true).create(true);
            let mut file = open_file(parent, place.name(), &mut options, &place.protection, &self.path)?;
            file.write_all(&bytes).and_then(|()| file.sync_data()).about(&self.path)
        })?;
        Ok(Written { path: place.shown(), bytes_written: bytes.len() as u64, created })
    }

    fn for_log(&self) -> Value {
        json!({ "path": self.path, "content_bytes": self.content.len(), "append": self.append })
    }
}

impl WriteFile {
    fn bytes(&self, place: &Place) -> Result<Vec<u8>, Error> {
        if self.encoding == Some(Encoding::Base64) {
            let unwrapped: String = self.content.split_ascii_whitespace().collect();
            return BASE64_STANDARD.decode(unwrapped).map_err(|_| {
                let mend = "Use the standard alphabet with padding, or leave out `encoding`";
                Error::new("EINVAL", format!("The content for {} is not base64. {mend}.", self.path))
            });
        }
        // UTF-8 at the end of a UTF-16 log would be unreadable.
        if self.append
            && let Ok(file) = place.open_to_read()
        {
            return Ok(Format::of_file(&file).about(&self.path)?.encode(&self.content));
        }
        Ok(self.content.clone().into_bytes())
    }
}

/// Changes take turns, so that none is lost between another's reading and its renaming. One lock serves all files,
/// since a file has many spellings and a new identity after each write.
pub fn take_turn(should_stop: &AtomicBool) -> Result<MutexGuard<'static, ()>, Error> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    check_stop(should_stop).map(|()| turn)
}

/// A rename asks only for the folder's permission, so the file's own is checked here.
pub fn check_writable(place: &Place) -> Result<(), Error> {
    let Some(metadata) = &place.metadata else { return place.check_replaceable() };
    check_regular(metadata, place.subject)?;
    place.check_replaceable()?;
    if metadata.permissions().readonly() {
        return Err(Error::new("EACCES", format!("{} is read-only. Make it writable first.", place.subject)));
    }
    #[cfg(unix)]
    {
        use rustix::fs::{Access, AtFlags, accessat};

        let access = accessat(place.parent(), place.name(), Access::WRITE_OK, AtFlags::empty());
        access.map_err(io::Error::from).about(place.subject)?;
    }
    Ok(())
}

pub fn replace(place: &Place, parent: &Dir, bytes: &[u8]) -> Result<(), Error> {
    let (name, file) = create_temporary(parent, place.metadata.as_ref()).about(place.subject)?;
    let outcome =
        fill(file, bytes, place.metadata.as_ref()).and_then(|()| parent.rename(&name, parent, place.name()));
    if outcome.is_err() {
        let _ = parent.remove_file(&name);
    }
    outcome.about(place.subject)?;
    // This makes the rename last through a power cut, where a folder can be synced at all.
    let _ = parent.open(".").and_then(|folder| folder.sync_all());
    Ok(())
}

pub fn temporary_name() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    format!(".loopback-{}-{}.tmp", process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn create_temporary(parent: &Dir, old: Option<&Metadata>) -> io::Result<(String, File)> {
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    // The old file may be a secret, so nobody else may open the new one before it has the same permissions.
    #[cfg(unix)]
    cap_std::fs::OpenOptionsExt::mode(&mut options, if old.is_some() { 0o600 } else { 0o666 });
    loop {
        let name = temporary_name();
        match parent.open_with(&name, &options) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            opened => return Ok((name, opened?.into_std())),
        }
    }
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn fill(mut file: File, bytes: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    file.write_all(bytes)?;
    #[cfg(unix)]
    if let Some(old) = old {
        inherit(&file, old)?;
    }
    file.sync_all()
}

#[cfg(unix)]
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    use std::{
        fs::Permissions,
        os::unix::fs::{PermissionsExt, fchown},
    };

    use cap_std::fs::MetadataExt;

    let keeps_group = fchown(file, None, Some(old.gid())).is_ok();
    let keeps_owner = fchown(file, Some(old.uid()), None).is_ok();
    // The set-user and set-group bits must not pass to another account.
    let kept_bits = if keeps_owner && keeps_group { 0o7777 } else { 0o777 };
    match file.set_permissions(Permissions::from_mode(old.mode() & kept_bits)) {
        // FAT and some network disks have no permissions to set.
        Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::Unsupported) => Ok(()),
        outcome => outcome,
    }
}
