//! The macOS Keychain and the Windows Credential Manager.

use keyring::Entry;

use super::{SERVICE, Secrets};

pub(super) struct Native;

impl Secrets for Native {
    fn get(&self, account: &str) -> Option<String> {
        Entry::new(SERVICE, account).ok()?.get_password().ok()
    }

    fn set(&self, account: &str, secret: &str) -> Option<()> {
        Entry::new(SERVICE, account).ok()?.set_password(secret).ok()
    }

    fn delete(&self, account: &str) -> Option<()> {
        Entry::new(SERVICE, account).ok()?.delete_credential().ok()
    }
}
