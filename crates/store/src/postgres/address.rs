//! A database's URL. It holds a password, so it is shown only without it, and no error repeats it.

use std::{env, fmt, path::PathBuf, str::FromStr};

use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha256};
use tokio_postgres::config::{Config, Host, SslMode};

use super::tls::Checking;

const SCHEMES: [&str; 2] = ["postgres", "postgresql"];
const DEFAULT_PORT: u16 = 5432;

#[derive(Clone)]
pub struct DatabaseUrl {
    typed: String,
    pub(super) config: Config,
    pub(super) checking: Checking,
    pub(super) root_certificates: Option<PathBuf>,
}

impl DatabaseUrl {
    /// Also a mistyped one, which must not be taken for the name of a file, and shown.
    pub fn is_meant(typed: &str) -> bool {
        typed
            .trim()
            .split_once(':')
            .is_some_and(|(scheme, _)| SCHEMES.contains(&scheme.to_lowercase().as_str()))
    }

    /// For a child process's environment.
    pub fn with_password(&self) -> &str {
        &self.typed
    }

    /// Names this machine's folder for the database.
    pub(crate) fn folder_name(&self) -> String {
        hex::encode(&Sha256::digest(self.to_string())[..8])
    }
}

impl FromStr for DatabaseUrl {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let unreadable = |cause: &str| {
            format!(
                "the database's URL {cause}. Write it as postgres://USER:PASSWORD@HOST:5432/NAME?sslmode=verify-full, with \
                 any @ / ? or % in the password percent-encoded, or leave the password to PGPASSWORD"
            )
        };
        let (_, rest) = typed.trim().split_once("://").ok_or_else(|| unreadable("lacks its //"))?;
        // Otherwise a part of the password would be taken for the host, or the database.
        let (user, place) = rest.split_once('@').unwrap_or(("", rest));
        if place.contains('@') || user.contains(['/', '?']) {
            return Err(unreadable("is ambiguous"));
        }

        // The driver knows fewer of TLS's settings than `psql` does.
        let (base, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (mut mode, mut root_certificates, mut others) = (env::var("PGSSLMODE").ok(), None, Vec::new());
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match pair
                .split_once('=')
                .map(|(name, value)| (name, percent_decode_str(value).decode_utf8_lossy()))
            {
                Some(("sslmode", value)) => mode = Some(value.into()),
                Some(("sslrootcert", value)) => root_certificates = Some(PathBuf::from(&*value)),
                _ => others.push(pair),
            }
        }
        let mut config: Config =
            format!("postgres://{base}?{}", others.join("&")).parse().map_err(|error| {
                // It names the option, and never a value.
                let cause = std::error::Error::source(&error).map(|cause| format!(": {cause}"));
                unreadable(&format!("cannot be read{}", cause.unwrap_or_default()))
            })?;
        if config.get_hosts().is_empty() {
            return Err(unreadable("names no host"));
        }

        let (ssl_mode, checking) = match (mode.as_deref(), &root_certificates) {
            (Some("disable"), _) => (SslMode::Disable, Checking::Nothing),
            (Some("verify-full"), _) => (SslMode::Require, Checking::SignerAndName),
            (None, Some(roots)) if roots == "system" => (SslMode::Require, Checking::SignerAndName),
            (Some("verify-ca"), _) | (None | Some("require"), Some(_)) => {
                (SslMode::Require, Checking::Signer)
            }
            (Some("require"), None) => (SslMode::Require, Checking::Nothing),
            (None | Some("" | "allow" | "prefer"), _) => (SslMode::Prefer, Checking::Nothing),
            _ => {
                return Err(unreadable(
                    "has an sslmode other than disable, prefer, require, verify-ca or verify-full",
                ));
            }
        };
        config.ssl_mode(ssl_mode);
        if let (None, Ok(password)) = (config.get_password(), env::var("PGPASSWORD")) {
            config.password(password);
        }
        root_certificates.take_if(|roots| *roots == *"system");
        Ok(Self { typed: typed.trim().into(), config, checking, root_certificates })
    }
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let config = &self.config;
        let host = match config.get_hosts().first() {
            Some(Host::Tcp(host)) if host.contains(':') => format!("[{host}]"),
            Some(Host::Tcp(host)) => host.clone(),
            _ => "(socket)".into(),
        };
        let user = config.get_user().map(|user| format!("{user}@")).unwrap_or_default();
        let port = config.get_ports().first().unwrap_or(&DEFAULT_PORT);
        write!(formatter, "postgres://{user}{host}:{port}/{}", config.get_dbname().unwrap_or_default())
    }
}

impl fmt::Debug for DatabaseUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
