//! A store of either engine, on its way into a release's folder and out of it.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};

use super::{
    answers, assert_unbroken, read_json,
    schema::{fields, list},
    seed,
};
use crate::support::*;

pub fn restore_sqlite(release: &Path) -> Scratch {
    let scratch = Scratch::on_file();
    copy_folder(&release.join("sqlite"), scratch.folder());
    scratch
}

pub fn save_sqlite(scratch: &Scratch, release: &Path) {
    scratch.sqlite().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    for name in ["blobs", "asks"] {
        copy_folder(&scratch.folder().join(name), &release.join("sqlite").join(name));
    }
    fs::copy(scratch.db(), release.join("sqlite/loopback.db")).unwrap();
}

pub fn restore_postgres(release: &Path) -> Scratch {
    let scratch = Scratch::on_postgres();
    let dump = release.join("postgres.sql");
    on_database(
        &scratch,
        "psql",
        &["--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file", dump.to_str().unwrap()],
    );
    scratch
}

pub fn save_postgres(scratch: &Scratch, release: &Path) {
    let dump = on_database(scratch, "pg_dump", &["--no-owner", "--no-privileges"]);
    // Only some builds of psql know these two.
    let is_portable = |line: &&str| !line.starts_with("\\restrict ") && !line.starts_with("\\unrestrict ");
    fs::write(
        release.join("postgres.sql"),
        dump.split_inclusive('\n').filter(is_portable).collect::<String>(),
    )
    .unwrap();
}

/// The number of rows in each table, but for those that the store fills for itself.
pub fn rows(scratch: &Scratch) -> Value {
    let names = match scratch.url() {
        Some(url) => {
            cluster::psql(url, "SELECT string_agg(tablename, ' ') FROM pg_tables WHERE schemaname = 'public'")
        }
        None => {
            let sql = "SELECT group_concat(name, ' ') FROM sqlite_schema WHERE type = 'table'";
            scratch.sqlite().query_row(sql, [], |row| row.get(0)).unwrap()
        }
    };
    let derived = ["sqlite_", "search", "changes", "staged", "tallies"];
    let names = names.split(' ').filter(|name| !derived.iter().any(|start| name.starts_with(start)));
    names.map(|name| (name, scratch.number(&format!("SELECT COUNT(*) FROM {name}")))).collect()
}

/// It gives the release's answers, has lost no row, and goes on from where it was.
pub fn assert_whole(release: &Path, engine: &str, scratch: &Scratch) {
    let (frozen, hub) = (read_json(&release.join(format!("{engine}.json"))), scratch.hub());
    assert_unbroken(release, &answers::breaks(scratch, &hub, list(&frozen["answers"]).iter()));
    let kept = rows(scratch);
    for (table, count) in fields(&frozen["rows"]) {
        assert!(kept[table].as_u64() >= count.as_u64(), "{table} had {count} rows, and has {}", kept[table]);
    }

    let (error, item) = (text(&frozen["error"]), text(&frozen["item"]));
    let before = hub.item(error)["occurrences"].as_u64().unwrap();
    seed::send_error(&hub, "ffffffffffffffffffffffffffffffff");
    assert_eq!(hub.item(error)["occurrences"], before + 1, "a repeat no longer finds its item");
    scratch.output(&["comment", item, "Afterwards"]);
    assert_eq!(each(&scratch.json(&["list", "--search", "afterwards ledger"])["items"], "id"), [item]);
    hub.file(json!({}));
}

fn on_database(scratch: &Scratch, program: &str, arguments: &[&str]) -> String {
    let mut command = Command::new(cluster::program(program));
    let ran = Ran::from(command.env_clear().args(arguments).arg(scratch.url().unwrap()).output().unwrap());
    assert!(ran.ok, "{}", ran.stderr);
    ran.stdout
}

fn copy_folder(from: &Path, to: &Path) {
    for file in files_under(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}
