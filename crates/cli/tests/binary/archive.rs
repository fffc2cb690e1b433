//! `export` and `import`.

use std::{
    fs,
    io::{Cursor, Read, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use serde_json::{Value, json};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{errors, support::*};

const FILE: &[u8] = b"\x00\x01 the bytes of a file \xff";

/// A store with something in every table, and its archive.
fn exported(scratch: Scratch) -> (Scratch, Hub, String) {
    let hub = scratch.hub();
    let id = hub.file(json!({ "body": "Findable words", "extra": { "anchor": { "path": "a" } } }));
    hub.send("POST", &format!("/feedback/{id}/attachments?name=r%C3%A9sum%C3%A9.bin"), &[], FILE).expect(201);
    hub.tool("claim_feedback", json!({ "id": id, "agent": "codex" }));
    hub.tool(
        "ask_reporter",
        json!({ "id": id, "agent": "codex", "question": "Which card?", "wait_seconds": 0 }),
    );
    let stranger = hub.send("POST", "/ingest", &[FOREIGN], report(json!({})).to_string()).expect(201);
    scratch.output(&["accept", text(&stranger["id"])]);
    let headers = [FOREIGN, ("Loopback-Secret", text(&stranger["secret"]))];
    let path = format!("/reporter/{}/messages", text(&stranger["id"]));
    hub.send("POST", &path, &headers, r#"{"kind":"note","body":"Held"}"#).expect(200);
    let check = json!({ "check": "visible" }).to_string();
    scratch.execute(&format!("INSERT INTO checks VALUES ('{id}', '{check}', 1)"));
    scratch.run(&["verify", text(&stranger["id"])]);
    let pin = errors::pin(&hub, json!({}));
    errors::send(&hub, &[], &errors::event("no card", json!({})));
    scratch.output(&["merge", &pin, &id]);
    let asked = hub.post("/api/asks", json!({ "kind": "multiline", "title": "Logs?" })).expect(201);
    let answer =
        json!({ "action": "submit", "value": "Here", "attachments": [{ "name": "a.log", "data": "aGk=" }] });
    hub.post(&format!("/api/asks/{}/answer", text(&asked["id"])), answer).expect(200);
    let bearer = format!("Bearer {}", scratch.output(&["token", "create", "ci", "--role", "write"]).trim());
    hub.send("POST", &format!("/queue/{id}/comment"), &[("Authorization", &bearer)], "body=Signed");
    scratch.output(&["allow", "origin", "https://staging.example.com"]);
    scratch.output(&["allow", "replay", "https://staging.example.com"]);
    assert_has(
        &scratch.output(&["export", "all.zip"]),
        "Exported 4 items, 1 question and 2 files to all.zip",
    );
    let archive = scratch.folder().join("all.zip").to_string_lossy().into_owned();
    (scratch, hub, archive)
}

/// Every row of every table that is not derived, so a column that a later format adds cannot be forgotten.
fn dump(scratch: &Scratch) -> Vec<String> {
    let sqlite = scratch.sqlite();
    let texts = |sql: &str| -> Vec<String> {
        sqlite.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    let tables = texts(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'search%'
        AND name NOT IN ('changes', 'store_state', 'sqlite_sequence', 'undo_steps', 'inbox', 'queued_replies')
        AND name NOT IN ('sightings', 'early_files', 'tokens') ORDER BY name",
    );
    let rows_of = |table: &String| {
        let local = "name IN ('asker_process', 'waiter', 'waiter_process', 'waiting_until')";
        let columns =
            texts(&format!("SELECT name FROM pragma_table_info('{table}') WHERE NOT {local}")).join(", ");
        let columns = if table.ends_with("_origins") { "origin" } else { &columns };
        let rows = texts(&format!("SELECT '{table}' || json_array({columns}) FROM {table} ORDER BY 1"));
        assert!(!rows.is_empty(), "{table} is empty");
        rows
    };
    tables.iter().flat_map(rows_of).collect()
}

/// A database is compared by what it exports in its turn.
fn dump_of_a_copy(scratch: &Scratch) -> Vec<String> {
    if scratch.url().is_none() {
        return dump(scratch);
    }
    let (copy, archive) = (Scratch::on_file(), scratch.folder().join("copy.zip").display().to_string());
    scratch.output(&["export", &archive]);
    copy.output(&["import", &archive]);
    dump(&copy)
}

fn repacked(archive: &str, change: impl Fn(&str, Vec<u8>) -> Option<(String, Vec<u8>)>) -> Vec<u8> {
    let mut old = ZipArchive::new(fs::File::open(archive).unwrap()).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let (mut entry, mut bytes) = (old.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        if let Some((name, bytes)) = change(&entry.name().unwrap(), bytes) {
            new.start_file(name, SimpleFileOptions::default()).unwrap();
            new.write_all(&bytes).unwrap();
        }
    }
    new.finish().unwrap().into_inner()
}

#[test]
fn a_whole_store_moves_and_a_second_import_changes_nothing() {
    let (source, _hub, archive) = exported(Scratch::on_file());
    let target = Scratch::new();
    let said = target.output(&["import", &archive]);
    assert_has(&said, "Imported 4 items, 1 question and 2 files");
    assert_has(&said, "Reports from https://staging.example.com are now trusted.");
    assert_eq!(dump_of_a_copy(&target), dump(&source));
    // An archive must neither bring a revoked token back nor add an admin.
    assert_eq!(target.json(&["token", "list"])["tokens"], json!([]));
    let id = target.json(&["list", "--search", "findable"])["items"][0]["id"].take();
    assert_eq!(fs::read(text(&target.json(&["show", text(&id)])["attachments"][0]["path"])).unwrap(), FILE);

    assert_eq!(target.kept_files("asks").len(), 1);

    let feed = target.number("SELECT MAX(seq) FROM changes");
    let again = target.json(&["import", &archive]);
    assert_eq!([&again["items"], &again["files"], &again["already_here"]], [0, 0, 5]);
    assert_eq!(
        (dump_of_a_copy(&target), target.number("SELECT MAX(seq) FROM changes")),
        (dump(&source), feed)
    );

    source.output(&["comment", text(&id), "Later"]);
    source.output(&["export", &archive]);
    assert_has(&target.output(&["import", &archive]), &format!("which were not taken: {}", text(&id)));
}

#[test]
fn an_import_joins_a_store_that_has_a_trail_of_its_own() {
    let ((source, _hub, archive), (target, hub, _)) = (exported(Scratch::new()), exported(Scratch::new()));
    let in_a_folder = repacked(&archive, |name, bytes| Some((format!("backup/{name}"), bytes)));
    fs::write(target.folder().join("repacked.zip"), in_a_folder).unwrap();
    assert_eq!(target.json(&["import", "repacked.zip"])["items"], 4);
    for id in each(&source.json(&["list"])["items"], "id") {
        let (here, there) = (hub.item(id), source.json(&["show", id]));
        assert_eq!(each(&here["comments"], "body"), each(&there["comments"], "body"));
        assert_eq!(here["held_messages"], there["held_messages"]);
    }
    let astray = "SELECT COUNT(*) FROM messages JOIN comments ON comments.id = comment_id
        WHERE comments.feedback_id <> messages.feedback_id";
    assert_eq!((target.number(astray), &hub.get("/stats").expect(200)["total"]), (0, &json!(8)));
}

#[test]
fn a_damaged_archive_changes_nothing_and_says_where() {
    let (source, _hub, archive) = exported(Scratch::on_file());
    let whole = fs::read(&archive).unwrap();
    let flipped_after = |mark: &[u8], distance: usize| {
        let mut bytes = whole.clone();
        bytes[whole.windows(mark.len()).position(|part| part == mark).unwrap() + distance] ^= 0x10;
        bytes
    };
    let edited = |old: &str, new: &str| {
        repacked(&archive, |name, bytes| {
            let edited = String::from_utf8(bytes.clone()).map(|text| text.replace(old, new).into_bytes());
            Some((name.into(), edited.unwrap_or(bytes)))
        })
    };
    source.sqlite().execute("VACUUM INTO ?1", [format!("{archive}.db")]).unwrap();
    for (bytes, complaint) in [
        (whole[..whole.len() - 30].to_vec(), "cut short"),
        (flipped_after(FILE, 5), "damaged at blobs/fb_"),
        (flipped_after(b"items/00001.jsonl", 200), "damaged at items/00001.jsonl"),
        (
            repacked(&archive, |name, bytes| (!name.starts_with("blobs")).then(|| (name.into(), bytes))),
            "it is missing",
        ),
        (
            edited(r#""status":"open""#, r#""status":"done""#),
            "00001.jsonl, line 2: feedback.status cannot be \"done\"",
        ),
        (edited(r#""file":"att_"#, r#""file":"../../att_"#), "line 1: attachments.file cannot be"),
        (edited(r#""format": 1"#, r#""format": 2"#), "a newer Loopback"),
        (fs::read(format!("{archive}.db")).unwrap(), "it is a store, not an archive"),
        (b"{}".to_vec(), "not an archive"),
        (Vec::new(), "it is empty"),
    ] {
        let target = Scratch::new();
        fs::write(target.folder().join("in.zip"), bytes).unwrap();
        assert_has(&target.failure(&["import", "in.zip"]), complaint);
        assert_eq!(files_under(target.folder()).len(), 1);
    }
}

#[test]
fn an_export_replaces_nothing_but_an_export_and_names_a_lost_file() {
    let (scratch, _hub, archive) = exported(Scratch::on_file());
    assert_has(&scratch.failure(&["export", "loopback.db"]), "is not an earlier export");
    assert_has(&scratch.failure(&["export", "no/such.zip"]), "its folder does not exist");
    fs::remove_dir_all(scratch.folder().join("blobs")).unwrap();
    assert_has(&scratch.run(&["export", &archive]).stderr, "résumé.bin is no longer on disk");
    assert_has(&Scratch::new().output(&["import", &archive]), "4 items, 1 question and 1 file");
}

#[test]
fn a_store_that_is_being_written_is_exported_at_one_moment() {
    let (source, hub, archive) = exported(Scratch::new());
    let (is_done, target) = (AtomicBool::new(false), Scratch::new());
    let imported: Value = std::thread::scope(|scope| {
        scope.spawn(|| {
            for _ in (0..2_000).take_while(|_| !is_done.load(Ordering::Relaxed)) {
                let id = hub.file(json!({ "screenshot": "data:image/png;base64,iVBORw0KGgo=" }));
                hub.tool("update_status", json!({ "id": id, "status": "triaged" }));
            }
        });
        eventually("writes are under way", || {
            (source.number("SELECT COUNT(*) FROM feedback") > 10).then_some(())
        });
        let ran = source.run(&["export", &archive]);
        is_done.store(true, Ordering::Relaxed);
        assert!(ran.ok && ran.stderr.is_empty(), "{}", ran.stderr);
        target.json(&["import", &archive])
    });
    // The exception and its pin have no files.
    assert_eq!(imported["files"].as_u64().unwrap() + 2, imported["items"]);
    let untold = "SELECT COUNT(*) FROM feedback WHERE status = 'triaged' AND id NOT IN (SELECT feedback_id FROM comments)";
    assert_eq!(target.number(untold), 0);
}
