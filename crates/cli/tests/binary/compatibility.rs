//! The two promises, held against every release that is frozen in `tests/releases/`.

mod answers;
mod api;
mod freeze;
mod help;
mod schema;
mod seed;
mod stores;

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use crate::support::*;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The tools that a server offers when no set is named.
const DEFAULT_SET: &str = "default";

fn folder_of_releases() -> PathBuf {
    // Read at run time, because a target folder can be shared between checkouts.
    let package = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).join("tests/releases")
}

fn releases() -> Vec<PathBuf> {
    let folder = folder_of_releases();
    assert!(folder.join(VERSION).is_dir(), "{VERSION} is not frozen. docs/releasing.md has the command");
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect()
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn tools_of(set: &str) -> Value {
    let scratch = Scratch::on_file();
    let flags = if set == DEFAULT_SET { &[][..] } else { &["--tools", set] };
    Agent::start(scratch.command().arg("mcp").args(flags)).request("tools/list", json!({}))["tools"].take()
}

fn openapi() -> Value {
    let scratch = Scratch::on_file();
    scratch.hub().get("/openapi.json").expect(200)
}

#[track_caller]
fn assert_unbroken(release: &Path, breaks: &[String]) {
    assert!(breaks.is_empty(), "this breaks a promise of {}:\n{}", release.display(), breaks.join("\n"));
}

#[test]
fn every_released_tool_takes_what_it_took() {
    for release in releases() {
        for (set, tools) in read_json(&release.join("tools.json")).as_object().unwrap() {
            assert_unbroken(&release, &api::tool_breaks(tools, &tools_of(set)));
        }
    }
}

#[test]
fn every_released_route_takes_and_gives_what_it_did() {
    let current = openapi();
    for release in releases() {
        assert_unbroken(&release, &api::route_breaks(&read_json(&release.join("openapi.json")), &current));
    }
}

#[test]
fn every_released_command_takes_what_it_took() {
    let current = help::of_every_command();
    for release in releases() {
        assert_unbroken(
            &release,
            &help::breaks(&fs::read_to_string(release.join("help.txt")).unwrap(), &current),
        );
    }
}

#[test]
fn every_released_sqlite_store_opens_whole() {
    for release in releases() {
        stores::assert_whole(&release, "sqlite", &stores::restore_sqlite(&release));
    }
}

#[test]
fn every_released_postgres_store_opens_whole() {
    for release in releases() {
        stores::assert_whole(&release, "postgres", &stores::restore_postgres(&release));
    }
}

#[test]
fn every_released_archive_imports_whole() {
    for release in releases() {
        let scratch = Scratch::new();
        scratch.output(&["import", release.join("archive.zip").to_str().unwrap()]);
        let frozen = read_json(&release.join("sqlite.json"));
        let carried =
            frozen["answers"].as_array().unwrap().iter().filter(|entry| entry["in_archive"] == true);
        assert_unbroken(&release, &answers::breaks(&scratch, &scratch.hub(), carried));
    }
}
