//! Serves the binaries in a folder, with their checksums, so that a device needs nothing but the relay.

use std::{
    collections::HashMap,
    fs::{self, File},
    io,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::SystemTime,
};

use axum::{
    body::Body,
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Response},
};
use loopback_core::sync::lock;
use sha2::{Digest, Sha256};
use tokio_util::io::ReaderStream;

use super::Relay;
use crate::{Fault, Result, blocking};

const CHECKSUMS: &str = "SHA256SUMS";

/// A file's name, size and time of change.
type Version = (String, u64, SystemTime);

#[derive(Clone)]
pub struct Downloads {
    folder: PathBuf,
    /// Anyone may ask, so a file is hashed once.
    hashes: Arc<Mutex<HashMap<Version, String>>>,
}

impl Downloads {
    pub fn open(folder: PathBuf) -> Result<Self> {
        fs::read_dir(&folder).map_err(|error| Fault::io(&error, &folder.to_string_lossy()))?;
        Ok(Self { folder, hashes: Arc::default() })
    }

    /// The plain files directly in the folder. Links and hidden files are left out.
    fn offered(&self) -> io::Result<Vec<Version>> {
        let is_plain =
            |name: &String| !name.contains(char::is_control) && !name.starts_with('.') && name != CHECKSUMS;
        let versions = fs::read_dir(&self.folder)?.flatten().filter_map(|entry| {
            let found = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some((
                entry.file_name().into_string().ok().filter(is_plain)?,
                found.len(),
                found.modified().ok()?,
            ))
        });
        let mut versions: Vec<Version> = versions.collect();
        versions.sort();
        Ok(versions)
    }

    /// As `sha256sum --check` reads them.
    fn checksums(&self) -> io::Result<String> {
        let offered = self.offered()?;
        let mut hashes = lock(&self.hashes);
        hashes.retain(|version, _| offered.contains(version));
        let mut lines = String::new();
        for version in offered {
            if !hashes.contains_key(&version) {
                let mut hash = Sha256::new();
                io::copy(&mut File::open(self.folder.join(&version.0))?, &mut hash)?;
                hashes.insert(version.clone(), hex::encode(hash.finalize()));
            }
            lines += &format!("{}  {}\n", hashes[&version], version.0);
        }
        Ok(lines)
    }
}

pub async fn index(State(relay): State<Arc<Relay>>) -> Result<String> {
    with_folder(&relay, |downloads| downloads.checksums()).await
}

pub async fn file(State(relay): State<Arc<Relay>>, Path(name): Path<String>) -> Result<Response> {
    if name == CHECKSUMS {
        return Ok(index(State(relay)).await?.into_response());
    }
    let opened = with_folder(&relay, move |downloads| {
        let found = downloads.offered()?.into_iter().find(|version| version.0 == name);
        found.map(|(name, size, _)| Ok((File::open(downloads.folder.join(name))?, size))).transpose()
    });
    let (file, size) =
        opened.await?.ok_or_else(|| Fault::new("ENOENT", "no such file. /download lists them"))?;
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
        (header::CONTENT_DISPOSITION, "attachment".to_owned()),
        (header::CONTENT_LENGTH, size.to_string()),
    ];
    let stream = ReaderStream::with_capacity(tokio::fs::File::from_std(file), 64 * 1024);
    Ok((headers, Body::from_stream(stream)).into_response())
}

async fn with_folder<T: Send + 'static>(
    relay: &Relay,
    work: impl FnOnce(&Downloads) -> io::Result<T> + Send + 'static,
) -> Result<T> {
    let none = || {
        Fault::new("ENOENT", "this relay serves no binaries. Its owner can name a folder with --downloads")
    };
    let downloads = relay.downloads.clone().ok_or_else(none)?;
    blocking(move || {
        work(&downloads).map_err(|error| Fault::new("EIO", format!("cannot read the downloads: {error}")))
    })
    .await
}
