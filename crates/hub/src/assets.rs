//! The web build, embedded. `cargo xtask codegen` makes the files in `assets/`.

use std::{io::Read, sync::OnceLock};

use axum::{
    body::Bytes,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use flate2::{Compression, read::GzEncoder};
use sha2::{Digest, Sha256};

use crate::body::header_text;

const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! embed {
    ($name:literal, $content_type:expr) => {
        Asset {
            name: $name,
            content_type: $content_type,
            bytes: include_bytes!(concat!("../assets/", $name)),
            prepared: OnceLock::new(),
        }
    };
}

pub static WIDGET_FILES: [Asset; 5] = [
    embed!("widget.js", JAVASCRIPT),
    embed!("widget.full.js", JAVASCRIPT),
    embed!("widget.ui.js", JAVASCRIPT),
    embed!("widget.source.js", JAVASCRIPT),
    embed!("widget.screenshot.js", JAVASCRIPT),
];
pub static DASHBOARD_PAGE: Asset = embed!("dashboard.html", "text/html; charset=utf-8");
pub static DASHBOARD_FILES: [Asset; 4] = [
    embed!("dashboard.js", JAVASCRIPT),
    embed!("dashboard.css", "text/css; charset=utf-8"),
    embed!("icon.svg", "image/svg+xml"),
    embed!("LICENSES.txt", "text/plain; charset=utf-8"),
];

pub struct Asset {
    pub name: &'static str,
    content_type: &'static str,
    bytes: &'static [u8],
    /// Made on first use, which keeps it out of start-up.
    prepared: OnceLock<Prepared>,
}

#[derive(Clone)]
struct Prepared {
    plain: Bytes,
    gzipped: Option<Bytes>,
    hash: String,
}

impl Asset {
    /// Names are stable, so a browser asks each time and is told when its copy is still good.
    pub fn respond(&'static self, request: &HeaderMap) -> Response {
        let Prepared { plain, gzipped, hash } = self.prepare();
        let headers = [
            (header::ETAG, format!("W/\"{hash}\"")),
            (header::CACHE_CONTROL, "no-cache".into()),
            (header::VARY, "Accept-Encoding".into()),
        ];
        if header_text(request, header::IF_NONE_MATCH)
            .is_some_and(|tags| tags.contains(&format!("\"{hash}\"")))
        {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        let content_type = [(header::CONTENT_TYPE, self.content_type)];
        match gzipped.filter(|_| accepts_gzip(request)) {
            Some(gzipped) => {
                (headers, content_type, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response()
            }
            None => (headers, content_type, plain).into_response(),
        }
    }

    fn prepare(&'static self) -> Prepared {
        // Lets work on the web code be seen without building the binary again.
        #[cfg(debug_assertions)]
        if let Some(folder) = std::env::var_os("LOOPBACK_DEV_ASSETS")
            && let Ok(bytes) = std::fs::read(std::path::Path::new(&folder).join(self.name))
        {
            return Prepared::new(bytes.into());
        }
        self.prepared.get_or_init(|| Prepared::new(Bytes::from_static(self.bytes))).clone()
    }
}

impl Prepared {
    fn new(plain: Bytes) -> Self {
        let mut gzipped = Vec::new();
        let packed = GzEncoder::new(&plain[..], Compression::best()).read_to_end(&mut gzipped);
        Self {
            hash: hex::encode(&Sha256::digest(&plain)[..12]),
            gzipped: packed.ok().map(|_| gzipped.into()),
            plain,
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
