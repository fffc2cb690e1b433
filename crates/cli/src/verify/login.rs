//! `loopback verify --login`.

use std::{env, path::PathBuf};

use anyhow::{Result, ensure};
use loopback_core::trust::Origin;
use loopback_replay::{Settings, record_sign_in, saved_sign_in};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, BufReader, stdin};
use url::Url;

use crate::{
    args::VerifyOptions,
    output::{print_json, print_result},
    settings,
};

pub async fn run(db: Option<PathBuf>, settings: &Settings, url: &Url, options: &VerifyOptions) -> Result<()> {
    let origin: Origin = url.as_str().parse()?;
    let default = saved_sign_in(&settings::store_location(db)?, &origin);
    let path = options.storage_state.as_ref().unwrap_or(&default);
    let has_display = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some());
    ensure!(
        has_display,
        "there is no display for a window. Run this where there is one, with --storage-state FILE, and name that file here"
    );
    eprintln!("Sign in, in the window that opens. Then press Enter here, or close that window.");
    let state = record_sign_in(settings, url, enter_pressed()).await?;
    ensure!(
        !state.is_empty(),
        "the browser holds no cookie and no local storage, so there is no sign-in to save"
    );
    state.write(path)?;

    if options.json {
        return print_json(&json!({ "ok": true, "origin": origin.as_str(), "path": path.to_string_lossy() }));
    }
    let usage = if *path == default {
        format!("Replays on {origin} now use it, also those that agents start. Delete the file to end that.")
    } else {
        "Name it with --storage-state. It holds your session, so keep it out of the repo.".into()
    };
    print_result(&format!("Saved the sign-in to {}\n{usage}", path.display()))
}

/// Never, where there is no input.
async fn enter_pressed() {
    if !matches!(BufReader::new(stdin()).read_line(&mut String::new()).await, Ok(1..)) {
        std::future::pending().await
    }
}
