//! Writes this version's folder in `tests/releases/`. It touches no other version's.

use std::{fs, io::Read, path::Path, process::Command};

use serde_json::Value;

use super::{
    DEFAULT_SET, VERSION, folder_of_releases, help, openapi, schema::fields, seed, stores, tools_of,
};
use crate::support::*;

#[test]
#[ignore = "it writes fixtures, as a step of docs/releasing.md"]
fn this_version() {
    let (releases, tag) = (folder_of_releases(), format!("v{VERSION}"));
    fs::create_dir_all(&releases).unwrap();
    let tags = Command::new("git").args(["tag", "--list", &tag]).current_dir(&releases).output().unwrap();
    assert!(
        tags.stdout.is_empty(),
        "{tag} is released, so its folder stays as it is. Set the next version first"
    );

    let draft = tempfile::tempdir_in(releases.parent().unwrap()).unwrap();
    let folder = draft.path();
    let tools: Value = tool_sets().iter().map(|set| (set.as_str(), tools_of(set))).collect();
    write_json(&folder.join("tools.json"), &tools);
    write_json(&folder.join("openapi.json"), &openapi());
    fs::write(folder.join("help.txt"), help::of_every_command()).unwrap();

    let (sqlite, postgres) = (Scratch::on_file(), Scratch::on_postgres());
    for (engine, scratch) in [("sqlite", &sqlite), ("postgres", &postgres)] {
        let mut frozen = seed::fill(scratch);
        frozen["rows"] = stores::rows(scratch);
        for (table, count) in fields(&frozen["rows"]) {
            assert_ne!(count, 0, "the table {table} is empty. Fill it in seed.rs");
        }
        write_json(&folder.join(format!("{engine}.json")), &frozen);
    }
    sqlite.output(&["export", folder.join("archive.zip").to_str().unwrap()]);
    stores::save_sqlite(&sqlite, folder);
    stores::save_postgres(&postgres, folder);
    assert_portable(folder, &[sqlite.folder(), postgres.folder(), releases.ancestors().nth(2).unwrap()]);

    let place = releases.join(VERSION);
    if place.exists() {
        fs::remove_dir_all(&place).unwrap();
    }
    fs::rename(folder, place).unwrap();
}

/// As the binary lists them in a refusal, so that a new one cannot be forgotten.
fn tool_sets() -> Vec<String> {
    let refusal = Scratch::on_file().failure(&["mcp", "--tools", "?"]);
    let listed = refusal.split_once("give ").unwrap().1.lines().next().unwrap().replace(" or ", ", ");
    [DEFAULT_SET].into_iter().chain(listed.split(", ")).map(String::from).collect()
}

fn write_json(path: &Path, value: &Value) {
    fs::write(path, format!("{value:#}\n")).unwrap();
}

fn assert_portable(folder: &Path, local: &[&Path]) {
    let mut contents: Vec<Vec<u8>> = files_under(folder).iter().map(|file| fs::read(file).unwrap()).collect();
    let mut archive = zip::ZipArchive::new(fs::File::open(folder.join("archive.zip")).unwrap()).unwrap();
    for index in 0..archive.len() {
        let mut bytes = Vec::new();
        archive.by_index(index).unwrap().read_to_end(&mut bytes).unwrap();
        contents.push(bytes);
    }
    for path in local.iter().map(|path| path.to_str().unwrap()) {
        assert!(
            !contents.iter().any(|bytes| String::from_utf8_lossy(bytes).contains(path)),
            "a fixture names {path}"
        );
    }
}
