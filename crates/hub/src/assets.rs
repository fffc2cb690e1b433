//! The web build, embedded. `cargo xtask codegen` makes the files in `assets/`.

use std::{
    io::Read,
    sync::{Arc, LazyLock, OnceLock},
};

use axum::{
    body::Bytes,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use flate2::{Compression, read::GzEncoder};
use sha2::{Digest, Sha256};

use crate::body::header_text;

/// Each file's name and bytes, as `build.rs` listed them.
static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Each is compressed on first use, which keeps that out of start-up.
static PREPARED: LazyLock<Vec<OnceLock<Arc<Asset>>>> =
    LazyLock::new(|| vec![OnceLock::new(); EMBEDDED.len()]);

pub struct Asset {
    content_type: String,
    plain: Bytes,
    gzipped: Option<Bytes>,
    hash: String,
}

pub fn find(name: &str) -> Option<Arc<Asset>> {
    // Lets work on the web code be seen without building the binary again.
    #[cfg(debug_assertions)]
    if let Some(folder) = std::env::var_os("LOOPBACK_DEV_ASSETS")
        && !name.contains(['/', '\\'])
        && let Ok(bytes) = std::fs::read(std::path::Path::new(&folder).join(name))
    {
        return Some(Asset::new(name, bytes.into()));
    }
    let ((_, bytes), prepared) = EMBEDDED.iter().zip(&*PREPARED).find(|((known, _), _)| *known == name)?;
    Some(Arc::clone(prepared.get_or_init(|| Asset::new(name, Bytes::from_static(bytes)))))
}

impl Asset {
    fn new(name: &str, plain: Bytes) -> Arc<Self> {
        let mut gzipped = Vec::new();
        let packed = GzEncoder::new(&plain[..], Compression::best()).read_to_end(&mut gzipped);
        let mime = mime_guess::from_path(name).first_or_octet_stream();
        Arc::new(Self {
            content_type: if mime.type_() == "text" {
                format!("{mime}; charset=utf-8")
            } else {
                mime.to_string()
            },
            hash: hex::encode(&Sha256::digest(&plain)[..12]),
            gzipped: packed.ok().map(|_| gzipped.into()),
            plain,
        })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.plain
    }

    /// Names are stable, so a browser asks each time and is told when its copy is still good.
    pub fn respond(&self, request: &HeaderMap) -> Response {
        let headers = [
            (header::ETAG, format!("W/\"{}\"", self.hash)),
            (header::CACHE_CONTROL, "no-cache".into()),
            (header::VARY, "Accept-Encoding".into()),
        ];
        if header_text(request, header::IF_NONE_MATCH)
            .is_some_and(|tags| tags.contains(&format!("\"{}\"", self.hash)))
        {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        let content_type = [(header::CONTENT_TYPE, self.content_type.clone())];
        match self.gzipped.clone().filter(|_| accepts_gzip(request)) {
            Some(gzipped) => {
                (headers, content_type, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response()
            }
            None => (headers, content_type, self.plain.clone()).into_response(),
        }
    }
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    header_text(request, header::ACCEPT_ENCODING).unwrap_or_default().split(',').any(|offer| {
        let (coding, weight) = offer.split_once(';').unwrap_or((offer, ""));
        coding.trim().eq_ignore_ascii_case("gzip")
            && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}
