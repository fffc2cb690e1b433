//! The system's store for small secrets. Every way in which it can fail means the same: it is not there to use.

#[cfg(any(target_os = "macos", windows))]
mod native;
mod secret_tool;

use std::path::PathBuf;

use self::secret_tool::SecretTool;

const SERVICE: &str = "loopback";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Keychain {
    /// The macOS Keychain, the Windows Credential Manager, or elsewhere `secret-tool` from the `PATH`.
    System,
    /// A program that takes the arguments of `secret-tool`.
    SecretTool(PathBuf),
    /// The credentials go in a plain file.
    Off,
}

trait Secrets {
    fn get(&self, account: &str) -> Option<String>;
    fn set(&self, account: &str, secret: &str) -> Option<()>;
    fn delete(&self, account: &str) -> Option<()>;
}

impl Keychain {
    pub(crate) fn get(&self, account: &str) -> Option<String> {
        self.secrets()?.get(account)
    }

    pub(crate) fn set(&self, account: &str, secret: &str) -> Option<()> {
        self.secrets()?.set(account, secret)
    }

    pub(crate) fn delete(&self, account: &str) -> Option<()> {
        self.secrets()?.delete(account)
    }

    fn secrets(&self) -> Option<Box<dyn Secrets>> {
        match self {
            #[cfg(any(target_os = "macos", windows))]
            Self::System => Some(Box::new(native::Native)),
            #[cfg(not(any(target_os = "macos", windows)))]
            Self::System => Some(Box::new(SecretTool("secret-tool".into()))),
            Self::SecretTool(program) => Some(Box::new(SecretTool(program.clone()))),
            Self::Off => None,
        }
    }
}
