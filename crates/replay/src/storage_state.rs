//! A sign-in, as Playwright's `storageState()` saves one: cookies, and local storage by origin.

use std::{
    fs,
    path::{Path, PathBuf},
};

use loopback_core::{json, trust::Origin};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Error, Result};

const MAX_MEGABYTES: u64 = 16;
/// A shorter value is a setting, and could be any word of an answer.
const SECRET_LENGTH: usize = 12;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct StorageState {
    #[serde(default)]
    pub cookies: Vec<Cookie>,
    #[serde(default)]
    pub origins: Vec<OriginStorage>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    name: String,
    value: String,
    domain: String,
    #[serde(default = "root")]
    path: String,
    /// In seconds since the epoch, or -1 for the browser's session.
    #[serde(default = "never")]
    expires: f64,
    #[serde(default)]
    http_only: bool,
    #[serde(default)]
    secure: bool,
    #[serde(default = "lax")]
    same_site: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OriginStorage {
    pub origin: String,
    #[serde(default)]
    pub local_storage: Vec<Entry>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entry {
    name: String,
    value: String,
}

fn root() -> String {
    "/".into()
}

fn never() -> f64 {
    -1.0
}

fn lax() -> String {
    "Lax".into()
}

/// Where `--login` keeps an origin's sign-in, and where a replay looks for one.
pub fn saved_sign_in(store: &loopback_store::Location, origin: &Origin) -> PathBuf {
    let name = origin.as_str().replace("://", "_").replace([':', '[', ']'], "_");
    store.beside("sign-ins").join(format!("{name}.json"))
}

impl StorageState {
    pub fn read(path: &Path) -> Result<Self> {
        let failed = |cause: String| Error::StorageState { path: path.to_owned(), cause };
        let bytes =
            loopback_disk::read_file(path, MAX_MEGABYTES).map_err(|error| failed(error.to_string()))?;
        let value = json::parse(&bytes).map_err(|error| failed(error.to_string()))?;
        let advice = "Make one with `loopback verify --login URL`, or with Playwright's storageState()";
        if value.get("cookies").or(value.get("origins")).is_none() {
            return Err(failed(format!("it has neither \"cookies\" nor \"origins\". {advice}")));
        }
        // The message of a mismatch could quote a cookie's value.
        let cause = |error: serde_json::Error| match error.to_string() {
            missing if missing.starts_with("missing field") => format!("an entry is {missing}. {advice}"),
            _ => format!("an entry has a value of the wrong type. {advice}"),
        };
        serde_json::from_value(value).map_err(|error| failed(cause(error)))
    }

    /// Replaces the file in one step. Only its owner can read it.
    pub fn write(&self, path: &Path) -> Result<()> {
        let write = || {
            path.parent().map(fs::create_dir_all).transpose()?;
            loopback_disk::write_private(path, format!("{:#}\n", json!(self)).as_bytes())
        };
        write().map_err(|error| Error::StorageState { path: path.to_owned(), cause: error.to_string() })
    }

    pub fn is_empty(&self) -> bool {
        self.cookies.is_empty() && self.origins.iter().all(|origin| origin.local_storage.is_empty())
    }

    pub(crate) fn cookies_for_browser(&self) -> Vec<Value> {
        let for_browser = |cookie: &Cookie| {
            let mut value = json!(cookie);
            // Playwright saves `None` for a cookie that named no rule, and the browser takes that only if it is secure.
            let is_unset = |name: &str| match name {
                "expires" => cookie.expires <= 0.0,
                "sameSite" => cookie.same_site == "None" && !cookie.secure,
                _ => false,
            };
            value.as_object_mut().into_iter().for_each(|fields| fields.retain(|name, _| !is_unset(name)));
            value
        };
        self.cookies.iter().map(for_browser).collect()
    }

    pub(crate) fn seeding_script(&self) -> String {
        format!(
            "for (const saved of {}) if (window === top && saved.origin === location.origin) \
             for (const {{ name, value }} of saved.localStorage) localStorage.setItem(name, value);",
            json!(self.origins)
        )
    }

    /// The values that must not turn up in evidence.
    pub(crate) fn secrets(&self) -> impl Iterator<Item = &str> {
        let entries = self.origins.iter().flat_map(|origin| &origin.local_storage).map(|entry| &entry.value);
        let values = self.cookies.iter().map(|cookie| &cookie.value).chain(entries);
        values.map(String::as_str).filter(|value| value.len() >= SECRET_LENGTH)
    }
}
