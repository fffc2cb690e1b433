//! Where a sign-in is kept.
//!
//! With a keychain, `credentials.json` is encrypted and the keychain holds its key. The tokens themselves would not
//! fit in a secret on Windows, and this way a refresh is one atomic write. With none, the file is plain.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use ring::{
    aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey},
    rand::{SecureRandom, SystemRandom},
};
use serde::{Deserialize, Serialize};

use crate::{
    Keychain,
    error::{Error, LOGIN},
    session::Session,
};

const MAX_MEGABYTES: u64 = 4;
/// Longer than the holder's calls to the keychain and the issuer can take.
const LOCK_PATIENCE: Duration = Duration::from_secs(120);
const LOCK_RETRY: Duration = Duration::from_millis(20);

#[derive(Debug, Clone)]
pub(crate) struct Vault {
    folder: PathBuf,
    keychain: Keychain,
}

pub(crate) struct Kept {
    pub session: Session,
    pub key: Option<LessSafeKey>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Contents<S> {
    Plain(S),
    Encrypted(String),
}

impl Vault {
    pub fn new(folder: PathBuf, keychain: Keychain) -> Self {
        Self { folder, keychain }
    }

    pub fn exists(&self) -> Result<bool, Error> {
        self.file().try_exists().map_err(|error| self.failed("read", &error))
    }

    pub fn load(&self) -> Result<Option<Kept>, Error> {
        let file = self.file();
        let damaged = || Error::auth(format!("{} is damaged. Run {LOGIN} to replace it.", file.display()));
        let bytes = match loopback_disk::read_file(&file, MAX_MEGABYTES) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return Err(damaged()),
            Err(error) => return Err(self.failed("read", &error)),
        };
        let encrypted = match serde_json::from_slice(&bytes).map_err(|_| damaged())? {
            Contents::Plain(session) => return Ok(Some(Kept { session, key: None })),
            Contents::Encrypted(text) => text,
        };
        let key = self.key().ok_or_else(|| {
            Error::auth(format!(
                "The keychain did not give the key to {}. Unlock the keychain, or run {LOGIN}.",
                file.display()
            ))
        })?;
        Ok(Some(Kept { session: decrypt(&encrypted, &key).ok_or_else(damaged)?, key: Some(key) }))
    }

    /// `None` where no keychain works. An earlier key is used again, so that a failed write loses nothing.
    pub fn key_for_new_session(&self) -> Option<LessSafeKey> {
        self.key().or_else(|| {
            self.keychain.set(&self.account(), &STANDARD.encode(random::<32>().ok()?))?;
            self.key()
        })
    }

    pub fn save(&self, session: &Session, key: Option<&LessSafeKey>) -> Result<(), Error> {
        let write = || -> io::Result<()> {
            let contents = match key {
                Some(key) => Contents::Encrypted(encrypt(session, key)?),
                None => Contents::Plain(session),
            };
            loopback_disk::write_private(&self.file(), &serde_json::to_vec_pretty(&contents)?)
        };
        write().map_err(|error| self.failed("write", &error))
    }

    /// False if there was nothing to forget.
    pub fn forget(&self) -> Result<bool, Error> {
        match fs::remove_file(self.file()) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            Err(error) => return Err(self.failed("remove", &error)),
        }
        // A key that stays behind in a locked keychain has nothing left to open.
        self.keychain.delete(&self.account());
        Ok(true)
    }

    /// Keeps other threads and processes from changing the sign-in, until the result is dropped.
    pub fn lock(&self) -> Result<File, Error> {
        let path = self.folder.join("credentials.lock");
        let file = loopback_disk::create_private_folder(&self.folder)
            .and_then(|()| File::options().write(true).create(true).truncate(false).open(&path))
            .map_err(|error| self.failed("write", &error))?;
        let deadline = Instant::now() + LOCK_PATIENCE;
        while Instant::now() < deadline {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_RETRY),
                Err(TryLockError::Error(error)) => return Err(self.failed("lock", &error)),
            }
        }
        let message =
            format!("Another Loopback process keeps {} locked. End it, and try again.", path.display());
        Err(Error::new("ETIMEDOUT", message))
    }

    pub fn place(&self, key: Option<&LessSafeKey>) -> String {
        if key.is_some() { "the keychain".to_owned() } else { self.file().display().to_string() }
    }

    fn file(&self) -> PathBuf {
        self.folder.join("credentials.json")
    }

    /// Each folder has a key of its own, so that signing out of one leaves the others alone.
    fn account(&self) -> String {
        let folder = fs::canonicalize(&self.folder);
        folder.as_ref().unwrap_or(&self.folder).display().to_string()
    }

    fn key(&self) -> Option<LessSafeKey> {
        let bytes = STANDARD.decode(self.keychain.get(&self.account())?.trim()).ok()?;
        UnboundKey::new(&CHACHA20_POLY1305, &bytes).ok().map(LessSafeKey::new)
    }

    fn failed(&self, verb: &str, error: &io::Error) -> Error {
        let file = self.file();
        Error::new(
            "EIO",
            format!("Cannot {verb} {} ({error}). Check its folder's rights and free space.", file.display()),
        )
    }
}

fn encrypt(session: &Session, key: &LessSafeKey) -> io::Result<String> {
    let nonce = random::<NONCE_LEN>()?;
    let mut bytes = serde_json::to_vec(session)?;
    key.seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut bytes)
        .map_err(|_| io::Error::other("encryption failed"))?;
    Ok(STANDARD.encode([&nonce[..], &bytes].concat()))
}

fn decrypt(text: &str, key: &LessSafeKey) -> Option<Session> {
    let mut bytes = STANDARD.decode(text).ok()?;
    let (nonce, rest) = bytes.split_first_chunk_mut::<NONCE_LEN>()?;
    serde_json::from_slice(key.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), rest).ok()?)
        .ok()
}

fn random<const LENGTH: usize>() -> io::Result<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    SystemRandom::new()
        .fill(&mut bytes)
        .map_err(|_| io::Error::other("the system gives no random numbers"))?;
    Ok(bytes)
}
