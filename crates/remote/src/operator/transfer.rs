//! Brings a file or a picture from a device into the downloads folder.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use axum::body::Bytes;
use loopback_core::time::Timestamp;
use loopback_desktop::Screenshot;
use serde::de::DeserializeOwned;
use sha2::{Digest as _, Sha256};
use tempfile::NamedTempFile;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::{Operator, exchange::Chunks};
use crate::{
    Fault, Fingerprint, Result, blocking,
    wire::{Digest, Dimensions, Request},
};

const QUEUED_CHUNKS: usize = 4;
const MAX_NAME_CHARS: usize = 60;

#[derive(Debug, Clone)]
pub struct Saved {
    pub path: PathBuf,
    pub digest: Digest,
}

impl Operator {
    pub async fn download(
        &self,
        host: &Fingerprint,
        path: &str,
        cancel: &CancellationToken,
    ) -> Result<Saved> {
        let (folder, request) = (self.downloads.join(host.as_str()), Request::Download { path: path.into() });
        let (sent, file, digest): (Digest, _, _) = self.receive(host, &request, &folder, cancel).await?;
        if sent != digest {
            return Err(Fault::new(
                "EIO",
                "the file's hash differs from the one that the device took, so it was not kept",
            ));
        }
        Ok(Saved { path: keep(file, &folder, &harmless_name(path))?, digest })
    }

    pub async fn screenshot(
        &self,
        host: &Fingerprint,
        screenshot: Screenshot,
        cancel: &CancellationToken,
    ) -> Result<(Saved, Dimensions)> {
        let folder = self.downloads.join(host.as_str());
        let time = Timestamp::now().to_string().replace([':', '.'], "-");
        let name = format!("screenshot-{time}.{}", screenshot.format.extension());
        let (dimensions, file, digest) =
            self.receive(host, &Request::Screenshot(screenshot), &folder, cancel).await?;
        Ok((Saved { path: keep(file, &folder, &name)?, digest }, dimensions))
    }

    /// The file is a temporary one, which goes if anything fails.
    async fn receive<T: DeserializeOwned>(
        &self,
        host: &Fingerprint,
        request: &Request,
        folder: &Path,
        cancel: &CancellationToken,
    ) -> Result<(T, NamedTempFile, Digest)> {
        let (sink, source) = mpsc::channel(QUEUED_CHUNKS);
        let folder = folder.to_owned();
        let writing = blocking(move || {
            write(source, &folder).map_err(|error| {
                let Fault { code, .. } = Fault::io(&error, "");
                Fault {
                    code,
                    message: format!("cannot save in {} on this machine: {error}", folder.display()),
                }
            })
        });
        let chunks = Chunks { sink: Some(sink), have_begun: false };
        let (answer, written) = tokio::join!(self.call_with_chunks(host, request, chunks, cancel), writing);
        let (file, digest) = written?;
        Ok((answer?, file, digest))
    }
}

fn write(mut source: mpsc::Receiver<Bytes>, folder: &Path) -> io::Result<(NamedTempFile, Digest)> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().prefix(".").suffix(".part").tempfile_in(folder)?;
    let (mut hash, mut size) = (Sha256::new(), 0);
    while let Some(bytes) = source.blocking_recv() {
        hash.update(&bytes);
        size += bytes.len() as u64;
        file.write_all(&bytes)?;
    }
    Ok((file, Digest { size, sha256: hex::encode(hash.finalize()) }))
}

/// Under this name, or a numbered one: an earlier download may be what the new one is compared with.
fn keep(mut file: NamedTempFile, folder: &Path, name: &str) -> Result<PathBuf> {
    let (stem, extensions) = name.split_at(name.find('.').unwrap_or(name.len()));
    let (mut path, mut number) = (folder.join(name), 1);
    loop {
        match file.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => file = taken.file,
            Err(failed) => return Err(Fault::io(&failed.error, &path.to_string_lossy())),
        }
        number += 1;
        path = folder.join(format!("{stem}-{number}{extensions}"));
    }
}

/// The last part of a path from any system, as a plain and visible name on this one.
fn harmless_name(path: &str) -> String {
    let last = path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default();
    let plain = last.replace(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '.' | '-'), "_");
    let name = loopback_core::text::last_chars(&plain, MAX_NAME_CHARS).trim_end_matches('.');
    if name.starts_with(char::is_alphanumeric) { name.into() } else { format!("_{name}") }
}
