//! Signing in, staying signed in and signing out.

use std::path::PathBuf;

use crate::{
    Access, Error, Issuer, Keychain, Pending,
    session::Session,
    token,
    vault::{Kept, Vault},
};

/// How soon to ask again while the issuer is down.
const RETRY_SECONDS: u64 = 10;

/// The one sign-in of this user, which all their processes share.
#[derive(Debug, Clone)]
pub struct Credentials {
    vault: Vault,
}

impl Credentials {
    /// Touches neither the folder nor the keychain yet.
    pub fn new(folder: PathBuf) -> Self {
        Self::with_keychain(folder, Keychain::System)
    }

    pub fn with_keychain(folder: PathBuf, keychain: Keychain) -> Self {
        Self { vault: Vault::new(folder, keychain) }
    }

    /// Asks the issuer for a code to show to the person.
    pub fn begin(&self, issuer: &Issuer) -> Result<Pending, Error> {
        Pending::begin(self.clone(), issuer.clone())
    }

    /// A token that is good now, refreshed if little of its life was left. `None` if nobody is signed in, or not
    /// with the given issuer's address, client id and audience.
    pub fn access(&self, issuer: Option<&Issuer>) -> Result<Option<Access>, Error> {
        let load = || -> Result<Option<Kept>, Error> {
            Ok(self.vault.load()?.filter(|kept| issuer.is_none_or(|wanted| *wanted == kept.session.issuer)))
        };
        let is_fresh = |kept: &Kept| token::now() < kept.session.refresh_at;
        match load()? {
            Some(kept) if !is_fresh(&kept) => {}
            other => return Ok(other.map(|kept| self.access_of(&kept))),
        }
        // An issuer ends the whole sign-in if a rotated refresh token is used twice, so look again under the lock.
        let _lock = self.vault.lock()?;
        match load()? {
            Some(kept) if !is_fresh(&kept) => self.refresh(kept).map(Some),
            other => Ok(other.map(|kept| self.access_of(&kept))),
        }
    }

    /// Revokes the refresh token if the issuer can, and forgets it in any case. False if nobody was signed in.
    pub fn logout(&self) -> Result<bool, Error> {
        if !self.vault.exists()? {
            return Ok(false);
        }
        let _lock = self.vault.lock()?;
        let kept = self.vault.load();
        let has_forgotten = self.vault.forget();
        if let Ok(Some(kept)) = kept {
            kept.session.revoke_if_possible();
        }
        has_forgotten
    }

    pub(crate) fn keep(&self, session: &Session) -> Result<Access, Error> {
        let _lock = self.vault.lock()?;
        let key = self.vault.key_for_new_session();
        self.vault.save(session, key.as_ref())?;
        Ok(session.access(self.vault.place(key.as_ref())))
    }

    fn refresh(&self, mut kept: Kept) -> Result<Access, Error> {
        // Writing first finds a full disk while the refresh token is still unspent.
        self.vault.save(&kept.session, kept.key.as_ref())?;
        let outcome = kept.session.refresh();
        self.vault.save(&kept.session, kept.key.as_ref())?;
        let now = token::now();
        match outcome {
            Ok(()) => {}
            Err(error) if error.code == "EISSUER" && now < kept.session.expires_at => {
                kept.session.refresh_at = kept.session.expires_at.min(now + RETRY_SECONDS);
            }
            Err(error) => return Err(error),
        }
        Ok(self.access_of(&kept))
    }

    fn access_of(&self, kept: &Kept) -> Access {
        kept.session.access(self.vault.place(kept.key.as_ref()))
    }
}
