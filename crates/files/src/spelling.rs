//! What can be told of a path without asking the disk.

use std::{
    ffi::OsStr,
    path::{Component, Path, PathBuf},
};

use unicode_normalization::UnicodeNormalization;

/// Unlike `is_absolute`, this holds for Windows' `\name` and `C:name` too.
pub fn is_anchored(path: &Path) -> bool {
    matches!(path.components().next(), Some(Component::Prefix(_) | Component::RootDir))
}

/// Drops the `\\?\` that Windows puts before a resolved path.
pub fn plain(path: &Path) -> PathBuf {
    match path.to_str().filter(|_| cfg!(windows)).and_then(|text| text.strip_prefix(r"\\?\")) {
        Some(rest) if rest.starts_with(r"UNC\") => format!(r"\{}", &rest["UNC".len()..]).into(),
        Some(rest) if rest.get(1..2) == Some(":") => rest.into(),
        _ => path.to_owned(),
    }
}

/// The rest of `path` after `folder`.
pub fn beneath(path: &Path, folder: &Path) -> Option<PathBuf> {
    let mut rest = path.components();
    for expected in folder.components() {
        let found = rest.next()?;
        if found != expected && !(cfg!(windows) && fold(found.as_os_str()) == fold(expected.as_os_str())) {
            return None;
        }
    }
    Some(rest.as_path().to_owned())
}

/// The same for all names that some file system takes for one.
pub fn fold(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase().to_uppercase().nfd().collect()
}

/// A relative path as results show it.
pub fn shown(path: &Path) -> String {
    let names: Vec<_> = path.iter().map(OsStr::to_string_lossy).collect();
    if names.is_empty() { ".".into() } else { names.join("/") }
}

/// Whether Windows would take the name for a device, for an alternate stream, or for another name.
pub fn is_special_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    name.contains(':')
        || name.ends_with(['.', ' '])
        || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_devices_streams_and_aliases_are_told_from_plain_names() {
        for name in ["nul", "NUL.txt", "con .log", "COM1", "lpt².x", "conin$", "a.txt:s", "token.", "token "]
        {
            assert!(is_special_on_windows(name), "{name}");
        }
        for name in ["null", "console.log", "com", "com10", ".nul", "a b.txt"] {
            assert!(!is_special_on_windows(name), "{name}");
        }
    }
}
