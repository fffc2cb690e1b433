//! Stores of other versions.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::json;

use crate::support::*;

/// The oldest format, with one closed item and one that an agent claimed long ago.
const OLDEST: &str = r#"
    PRAGMA journal_mode = WAL;
    CREATE TABLE feedback (
        id TEXT PRIMARY KEY, project TEXT NOT NULL, created_at TEXT NOT NULL, updated_at TEXT NOT NULL,
        source TEXT NOT NULL DEFAULT 'manual', reporter TEXT NOT NULL DEFAULT 'human', type TEXT NOT NULL,
        severity TEXT NOT NULL DEFAULT 'p2', title TEXT NOT NULL, body TEXT NOT NULL DEFAULT '', route TEXT, url TEXT,
        dom_selector TEXT, screenshot_path TEXT, replay_url TEXT, console_json TEXT NOT NULL DEFAULT '[]',
        network_json TEXT NOT NULL DEFAULT '[]', repro_json TEXT NOT NULL DEFAULT '[]',
        status TEXT NOT NULL DEFAULT 'open', assignee_agent TEXT, resolution TEXT, links_json TEXT NOT NULL DEFAULT '{}');
    CREATE INDEX idx_feedback_project_status ON feedback (project, status);
    CREATE TABLE comments (
        id INTEGER PRIMARY KEY AUTOINCREMENT, feedback_id TEXT NOT NULL REFERENCES feedback (id),
        created_at TEXT NOT NULL, author TEXT NOT NULL, body TEXT NOT NULL);
    INSERT INTO feedback VALUES ('fb_old_1', 'shop', '2025-01-01T00:00:00.000Z', '2025-01-02T00:00:00.000Z', 'widget',
        'agent', 'backend', 'p1', '支払いが失敗', 'Words', '/pay', 'http://localhost/pay', '#pay', '/tmp/a.png',
        'https://replay.example/1', '["cut \ud83d"]', '[{"url":"/api","method":"PUT","status":500,"ms":1.25}]',
        '["Press Pay"]', 'verified', 'codex', 'verified', '{"commit":"abc"}');
    INSERT INTO feedback (id, project, created_at, updated_at, type, title, status, assignee_agent) VALUES
        ('fb_old_2', 'shop', '2025-01-01T00:00:00.000Z', '2025-01-01T00:00:00.000Z', 'ui', 'Stuck', 'in_progress', 'gone');
    INSERT INTO comments VALUES (41, 'fb_old_1', '2025-01-02T00:00:00.000Z', 'codex', 'The ledger was locked');
"#;

/// What 0.9.4 has beyond that.
const ADDED_BY_0_9_4: &str = r#"
    ALTER TABLE feedback ADD COLUMN extra_json TEXT NOT NULL DEFAULT '{}';
    CREATE TABLE attachments (
        id TEXT PRIMARY KEY, feedback_id TEXT NOT NULL REFERENCES feedback (id), created_at TEXT NOT NULL,
        name TEXT NOT NULL, mime TEXT NOT NULL, size INTEGER NOT NULL, intent TEXT NOT NULL DEFAULT 'reference',
        target_path TEXT, file TEXT NOT NULL);
    UPDATE feedback SET extra_json = '{"context":{"run_id":"r1"}}' WHERE id = 'fb_old_1';
    INSERT INTO attachments VALUES ('att_old_1', 'fb_old_1', '2025-01-02T00:00:00.000Z', 'logo.svg', 'image/svg+xml', 6,
        'asset', 'public/logo.svg', 'att_old_1-logo.svg');
"#;

fn store_of_0_9_4() -> Scratch {
    let scratch = Scratch::on_file();
    scratch.sqlite().execute_batch(&[OLDEST, ADDED_BY_0_9_4].concat()).unwrap();
    let blobs = scratch.folder().join("blobs/fb_old_1");
    fs::create_dir_all(&blobs).unwrap();
    fs::write(blobs.join("att_old_1-logo.svg"), "<svg/>").unwrap();
    scratch
}

#[test]
fn a_store_of_0_9_4_opens_whole_and_becomes_private() {
    let scratch = store_of_0_9_4();
    let hub = at_once(0..4, |_| scratch.hub()).remove(0);
    let expected = json!({
        "id": "fb_old_1", "project": "shop", "created_at": "2025-01-01T00:00:00.000Z", "updated_at": "2025-01-02T00:00:00.000Z",
        "source": "widget", "reporter": "agent", "type": "backend", "severity": "p1", "title": "支払いが失敗", "body": "Words",
        "route": "/pay", "url": "http://localhost/pay", "dom_selector": "#pay", "screenshot_path": "/tmp/a.png",
        "replay_url": "https://replay.example/1", "console": ["cut \u{fffd}"], "repro_steps": ["Press Pay"],
        "network": [{ "url": "/api", "method": "PUT", "status": 500, "ms": 1.25 }], "status": "verified",
        "assignee_agent": "codex", "resolution": "verified", "verified_by": "claim", "links": { "commit": "abc" }, "trusted": true,
        "verified_at": "2025-01-02T00:00:00.000Z", "extra": { "context": { "run_id": "r1" } },
        "comments": [{ "id": 41, "created_at": "2025-01-02T00:00:00.000Z", "author": "codex", "body": "The ledger was locked" }],
        "attachments": [{
            "id": "att_old_1", "created_at": "2025-01-02T00:00:00.000Z", "name": "logo.svg", "mime": "image/svg+xml", "size": 6,
            "intent": "asset", "target_path": "public/logo.svg", "url": "/blob/fb_old_1/att_old_1",
            "path": scratch.folder().join("blobs/fb_old_1/att_old_1-logo.svg"),
        }],
    });
    assert_eq!(hub.item("fb_old_1"), expected);
    assert_eq!(hub.get("/blob/fb_old_1/att_old_1").text(), "<svg/>");
    let mut agent = scratch.agent();
    assert_eq!(
        each(&agent.call("list_feedback", json!({ "q": "失敗 ledger" }))["items"], "id"),
        ["fb_old_1"]
    );
    assert_eq!(
        agent.call("get_stats", json!({}))["projects"][0]["by_status"],
        json!({ "in_progress": 1, "verified": 1 })
    );
    assert_eq!(agent.next("codex")["id"], "fb_old_2");
    for name in ["loopback.db", "loopback.db-wal", "loopback.db-shm", "blobs"] {
        assert_eq!(
            fs::metadata(scratch.folder().join(name)).unwrap().permissions().mode() & 0o077,
            0,
            "{name}"
        );
    }
}

#[test]
fn an_older_store_gains_extra_and_attachments() {
    let scratch = Scratch::on_file();
    scratch.sqlite().execute_batch(OLDEST).unwrap();
    let item =
        scratch.hub().send("POST", "/feedback/fb_old_1/attachments", &[], "x").expect(201)["item"].take();
    assert_eq!((&item["extra"], &item["comments"][1]["id"]), (&json!({}), &json!(42)));
}

#[test]
fn an_old_extra_that_is_too_deep_to_read_is_handed_over_as_text() {
    let scratch = store_of_0_9_4();
    let deep = format!(r#"{{"a":{}{}}}"#, "[".repeat(500), "]".repeat(500));
    scratch.sqlite().execute("UPDATE feedback SET extra_json = ?1", [&deep]).unwrap();
    assert_eq!(scratch.hub().item("fb_old_1")["extra"], json!({ "raw_extra": deep }));
}

#[test]
fn what_0_9_4_writes_after_the_upgrade_is_counted_found_and_held() {
    let scratch = store_of_0_9_4();
    let mut agent = scratch.agent();
    let old_server = "DELETE FROM feedback WHERE id = 'fb_old_2';
        INSERT INTO feedback (id, project, created_at, updated_at, type, title) VALUES ('fb_old_3', 'shop', '', '', 'ui', 'Latecomer');
        UPDATE feedback SET status = 'in_progress', assignee_agent = 'old', updated_at = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE id = 'fb_old_3'";
    scratch.sqlite().execute_batch(old_server).unwrap();
    assert_eq!(each(&agent.call("list_feedback", json!({ "q": "latecomer" }))["items"], "id"), ["fb_old_3"]);
    assert_eq!(agent.call("list_feedback", json!({ "status": "in_progress" }))["total"], 1);
    assert!(agent.next("codex").is_null());
}

#[test]
fn a_newer_store_is_refused_by_name_and_left_untouched() {
    let scratch = Scratch::on_file();
    let mut running = scratch.agent();
    scratch
        .sqlite()
        .execute_batch("UPDATE store_state SET written_by = '9.1.0'; PRAGMA user_version = 99")
        .unwrap();
    assert_has(&running.refusal("submit_feedback", report(json!({}))), "newer Loopback (9.1.0");
    // Killed, it leaves a log that an ordinary close would fold into the file.
    drop(running);

    let contents =
        || ["loopback.db", "loopback.db-wal"].map(|name| fs::read(scratch.folder().join(name)).unwrap());
    let before = contents();
    for arguments in [&[][..], &["serve", "--port", "0"], &["allow", "origin"]] {
        let ran = scratch.run(arguments);
        assert!(!ran.ok && contents() == before);
        assert_has(
            &ran.stderr,
            &format!("{}: it was written by a newer Loopback (9.1.0", scratch.db().display()),
        );
    }
}

#[test]
fn a_file_that_is_not_a_store_is_left_untouched() {
    let (words, database) = (Scratch::on_file(), Scratch::on_file());
    fs::write(words.db(), "My notes. ".repeat(100)).unwrap();
    database.sqlite().execute_batch("CREATE TABLE users (name TEXT)").unwrap();
    let versioned = Scratch::on_file();
    versioned.sqlite().execute_batch("CREATE TABLE users (name TEXT); PRAGMA user_version = 1").unwrap();
    for scratch in [words, database, versioned] {
        let before = fs::read(scratch.db()).unwrap();
        assert_has(&scratch.run(&[]).stderr, "not a Loopback store");
        assert_eq!(fs::read(scratch.db()).unwrap(), before);
    }
}
