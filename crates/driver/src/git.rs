//! Running git.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use loopback_core::text::last_chars;
use loopback_process::{Leftovers, Stream, Tail, Tree, describe};
use tokio::process::Command;

use crate::{Error, Result};

const COMPLAINT_BYTES: usize = 6_000;

/// A working tree, by its top folder.
#[derive(Debug, Clone)]
pub struct Git {
    pub top: PathBuf,
}

/// What differs from the last commit.
pub struct Status {
    /// None before the first commit.
    pub head: Option<String>,
    pub branch: Option<String>,
    pub changed: Vec<Changed>,
}

pub struct Changed {
    /// From the top.
    pub path: PathBuf,
    pub is_tracked: bool,
}

impl Git {
    pub async fn around(folder: &Path) -> Option<Self> {
        let top = Self { top: folder.to_owned() }.feed(["rev-parse", "--show-toplevel"], b"").await.ok()?;
        Some(Self { top: path_of(top.trim_ascii_end()) })
    }

    /// Gives its output, trimmed.
    pub async fn run<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.feed(arguments, b"").await?).trim().to_owned())
    }

    pub async fn feed<S: AsRef<OsStr>>(
        &self,
        arguments: impl IntoIterator<Item = S>,
        input: &[u8],
    ) -> Result<Vec<u8>> {
        let mut command = Command::new("git");
        command.current_dir(&self.top).env("GIT_OPTIONAL_LOCKS", "0").args(arguments);
        let mut words = command.as_std().get_args().map(OsStr::to_string_lossy);
        let verb =
            words.find(|word| !word.starts_with('-') && !word.contains('=')).unwrap_or_default().into_owned();
        let (mut output, mut all) = (Vec::new(), Tail::new(COMPLAINT_BYTES));
        let ran = async {
            let on_output = |stream, chunk: &[u8]| {
                all.push(chunk);
                output.extend(if stream == Stream::Out { chunk } else { &[] });
                Ok(())
            };
            Tree::spawn(command)?.finish(input, Leftovers::Keep, on_output).await
        };
        match ran.await {
            Ok(status) if status.success() => Ok(output),
            Ok(status) => Err(Error::Failed(format!(
                "`git {verb}` failed ({}): {}",
                describe(status),
                last_chars(all.text().trim(), COMPLAINT_BYTES)
            ))),
            Err(error) => Err(Error::Failed(format!("cannot run git in {}: {error}", self.top.display()))),
        }
    }

    pub async fn status(&self) -> Result<Status> {
        let flags =
            ["status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "-uall"];
        let mut status = Status { head: None, branch: None, changed: Vec::new() };
        for entry in self.feed(flags, b"").await?.split(|byte| *byte == 0) {
            let header = |name: &[u8], none: &[u8]| {
                let value = entry.strip_prefix(name).filter(|value| *value != none)?;
                Some(String::from_utf8_lossy(value).into_owned())
            };
            status.head = status.head.or_else(|| header(b"# branch.oid ", b"(initial)"));
            status.branch = status.branch.or_else(|| header(b"# branch.head ", b"(detached)"));
            let (fields, is_tracked) = match entry.first() {
                Some(b'?') => (2, false),
                Some(b'1') => (9, true),
                Some(b'u') => (11, true),
                _ => continue,
            };
            let path = entry.splitn(fields, |byte| *byte == b' ').last();
            status.changed.extend(path.map(|path| Changed { path: path_of(path), is_tracked }));
        }
        Ok(status)
    }
}

#[cfg(unix)]
fn path_of(bytes: &[u8]) -> PathBuf {
    <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(windows)]
fn path_of(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
