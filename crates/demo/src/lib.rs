//! A small shop with real bugs, served from a folder so that they can really be fixed.
//!
//! Its backend is written in SQL files, which the binary can run with nothing else installed.

mod backend;

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use axum::{
    Router,
    extract::State,
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};

use crate::backend::Backend;

/// The project that the shop's widget files to.
pub const PROJECT: &str = "demo-shop";

macro_rules! shop_files {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("../shop/", $path)))),*] };
}

const FILES: &[(&str, &str)] = shop_files![
    "README.md",
    "schema.sql",
    "api/assistant.sql",
    "api/checkout.sql",
    "api/products.sql",
    "public/index.html",
    "public/shop.css",
    "public/shop.js",
];

struct Shop {
    folder: PathBuf,
    hub_url: String,
    backend: Backend,
}

/// Writes the shop into the folder. A file that is already there is kept.
pub fn write_files(folder: &Path) -> io::Result<()> {
    FILES.iter().try_for_each(|(path, content)| write_if_missing(&folder.join(path), content))
}

pub fn write_if_missing(path: &Path, content: &str) -> io::Result<()> {
    if path.try_exists()? {
        return Ok(());
    }
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(path, content)
}

pub fn router(folder: PathBuf, hub_url: String) -> Router {
    Router::new()
        .route("/api/{name}", get(backend::call).post(backend::call))
        .fallback(get(public_file))
        .with_state(Arc::new(Shop { folder, hub_url, backend: Backend::default() }))
}

async fn public_file(State(shop): State<Arc<Shop>>, uri: Uri) -> Response {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let is_inside = name.split('/').all(is_plain_name);
    let content =
        if is_inside { tokio::fs::read(shop.folder.join("public").join(name)).await.ok() } else { None };
    let Some(mut content) = content else { return (StatusCode::NOT_FOUND, "No such file.").into_response() };
    let mime = mime_guess::from_path(name).first_or_octet_stream();
    if mime == "text/html" {
        content = String::from_utf8_lossy(&content).replace("{{LOOPBACK_URL}}", &shop.hub_url).into_bytes();
    }
    ([(header::CONTENT_TYPE, mime.as_ref()), (header::CACHE_CONTROL, "no-store")], content).into_response()
}

/// Whether the name can only mean a visible file in its own folder.
fn is_plain_name(name: &str) -> bool {
    !name.starts_with('.')
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '.' | '-' | '_'))
}
