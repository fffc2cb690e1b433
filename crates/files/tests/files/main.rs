//! The operations on real files, called as the agent calls them: with arguments that arrive as JSON.

mod changes;
mod confinement;
mod editing;
#[cfg(unix)]
mod links;
mod protection;
mod reading;
mod searching;

use std::{
    fmt::Debug,
    fs,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use loopback_files::*;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder `root`, with a folder `outside` beside it.
struct Device {
    root: Root,
    folder: TempDir,
}

impl Device {
    fn new() -> Self {
        Self::protecting(&[])
    }

    fn protecting(paths: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let top = folder.path().join("root");
        fs::create_dir(&top).unwrap();
        let root = Root::open(&top, paths.iter().map(|path| top.join(path)).collect()).unwrap();
        let device = Self { root, folder };
        device.put("../outside/secret", "secret\n");
        device
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join("root").join(path)
    }

    fn put(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    fn text(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn names(&self, path: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(path)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[cfg(unix)]
    fn link(&self, path: &str, target: impl AsRef<Path>) {
        std::os::unix::fs::symlink(target, self.path(path)).unwrap();
    }

    fn call<O: Operation>(&self, arguments: Value) -> Result<O::Output, Error> {
        let output =
            serde_json::from_value::<O>(arguments).unwrap().run(&self.root, &AtomicBool::new(false))?;
        let json = serde_json::to_string(&output).unwrap();
        assert!(json.len() < 24_000, "a result of {} bytes", json.len());
        Ok(serde_json::from_str(&json).unwrap())
    }

    #[track_caller]
    fn ok<O: Operation>(&self, arguments: Value) -> O::Output {
        self.call::<O>(arguments).unwrap()
    }

    #[track_caller]
    fn code<O: Operation<Output: Debug>>(&self, arguments: Value) -> &'static str {
        self.call::<O>(arguments).unwrap_err().code
    }

    #[track_caller]
    fn read(&self, path: impl AsRef<Path>) -> String {
        self.ok::<ReadFile>(json!({ "path": path.as_ref() })).content
    }

    /// The failures of all operations that go through the path's last link.
    #[track_caller]
    fn refusals_to_use(&self, path: &str) -> Vec<Error> {
        vec![
            self.root.open_to_read(path).unwrap_err(),
            self.call::<ReadFile>(json!({ "path": path })).unwrap_err(),
            self.call::<WriteFile>(json!({ "path": path, "content": "x" })).unwrap_err(),
            self.call::<WriteFile>(json!({ "path": path, "content": "x", "append": true })).unwrap_err(),
            self.call::<EditFile>(json!({ "path": path, "old_string": "s", "new_string": "x" })).unwrap_err(),
            self.call::<ListDir>(json!({ "path": path })).unwrap_err(),
            self.call::<Stat>(json!({ "path": path })).unwrap_err(),
            self.call::<Mkdir>(json!({ "path": path })).unwrap_err(),
            self.call::<Glob>(json!({ "path": path, "pattern": "*" })).unwrap_err(),
            self.call::<Glob>(json!({ "pattern": format!("{path}/*") })).unwrap_err(),
            self.call::<Grep>(json!({ "path": path, "pattern": "s" })).unwrap_err(),
        ]
    }

    #[track_caller]
    fn refusals_to_displace(&self, path: &str) -> Vec<Error> {
        self.put("spare", "x");
        vec![
            self.call::<Remove>(json!({ "path": path, "recursive": true })).unwrap_err(),
            self.call::<Move>(json!({ "from": path, "to": "moved" })).unwrap_err(),
            self.call::<Move>(json!({ "from": "spare", "to": path, "overwrite": true })).unwrap_err(),
        ]
    }
}

#[track_caller]
fn assert_denied(errors: Vec<Error>, words: &str) {
    for error in errors {
        assert!(error.code == "EACCES" && error.message.contains(words), "{error}");
    }
}

/// The text in UTF-8, in UTF-8 with a byte order mark, and in both kinds of UTF-16.
fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    let wide = |to_bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(to_bytes).collect();
    [text.into(), marked.clone().into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
}
