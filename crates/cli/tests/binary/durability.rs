//! Kills, locks and full disks.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Read, Write, read_to_string},
    net::TcpStream,
    process::Command,
    sync::Mutex,
    thread,
};

use serde_json::json;

use crate::support::*;

/// What must hold after any fault.
fn assert_whole(scratch: &Scratch) {
    if scratch.url().is_none() {
        assert_eq!(scratch.number("SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
    }
    let entries = "(SELECT COUNT(*) FROM comments WHERE feedback_id = feedback.id AND body LIKE 'Status%')";
    assert_eq!(
        scratch.number(&format!(
            "SELECT COUNT(*) FROM feedback WHERE CAST(status = 'fixed' AS INTEGER) <> {entries}"
        )),
        0
    );
    assert_eq!(
        scratch.number("SELECT SUM(items) FROM tallies WHERE scope = ''"),
        scratch.number("SELECT COUNT(*) FROM feedback")
    );
    let files = scratch.kept_files("blobs");
    assert_eq!(files.len() as i64, scratch.number("SELECT COUNT(*) FROM attachments"));
    let bytes: u64 = files.iter().sum();
    assert_eq!(bytes as i64, scratch.number("SELECT COALESCE(SUM(size), 0) FROM attachments"));
}

#[test]
fn killing_the_hub_during_writes_loses_and_doubles_nothing() {
    let scratch = Scratch::new();
    let (acknowledged, titles) = (Mutex::new(Vec::new()), Mutex::new(BTreeSet::new()));
    let file = |url: &str, title: &str| {
        let body = report(json!({ "title": title })).to_string();
        request("POST", &format!("{url}/ingest"), &[("Idempotency-Key", title)], body.as_bytes()).ok()
    };
    let write_until_killed = |url: &str, writer: String| -> Option<()> {
        for number in 0..1_000 {
            let title = format!("{writer}-{number}");
            titles.lock().unwrap().insert(title.clone());
            let id = text(&file(url, &title)?.expect(201)["id"]).to_owned();
            acknowledged.lock().unwrap().push((id.clone(), "title", json!(title)));
            let status =
                request("POST", &format!("{url}/queue/{id}/status"), &[], br#"{"status":"fixed"}"#).ok()?;
            assert_eq!(status.status, 303);
            acknowledged.lock().unwrap().push((id.clone(), "status", json!("fixed")));
            let attached =
                request("POST", &format!("{url}/feedback/{id}/attachments"), &[], &[7; 200_000]).ok()?;
            acknowledged.lock().unwrap().push((
                id,
                "attachments",
                attached.expect(201)["item"]["attachments"].take(),
            ));
        }
        None
    };
    for round in 0..12 {
        let hub = scratch.hub();
        let (url, enough) = (hub.url.clone(), acknowledged.lock().unwrap().len() + 20 + round * 3);
        thread::scope(|scope| {
            scope.spawn(|| at_once(0..6, |writer| write_until_killed(&url, format!("{round}-{writer}"))));
            eventually("writes are under way", || {
                (acknowledged.lock().unwrap().len() >= enough).then_some(())
            });
            drop(hub);
        });
    }

    let (hub, titles) = (scratch.hub(), titles.lock().unwrap());
    for (id, field, value) in acknowledged.lock().unwrap().iter() {
        assert_eq!(hub.item(id)[field], *value);
    }
    // Producers retry, whether or not their first try landed.
    titles.iter().for_each(|title| drop(file(&hub.url, title).unwrap().expect(201)));
    assert_eq!(scratch.number("SELECT COUNT(*) FROM feedback"), titles.len() as i64);
    assert_whole(&scratch);
}

#[test]
fn in_a_crowd_a_report_that_fails_takes_no_other_with_it_and_all_are_found_at_once() {
    let scratch = Scratch::new();
    let (hub, reader) = (scratch.hub(), scratch.output(&["token", "create", "reader", "--role", "read"]));
    scratch.execute("CREATE UNIQUE INDEX fault ON feedback (title)");
    hub.file(json!({ "title": "Taken" }));
    let bearer = format!("Bearer {}", reader.trim());
    for round in 1..=8 {
        at_once(0..24, |number| {
            let is_sound = round > 4 || number % 6 > 0;
            let title = if is_sound { format!("Crowd {round} {number}") } else { "Taken".into() };
            let body = report(json!({ "title": title })).to_string();
            let answer = request("POST", &format!("{}/ingest", hub.url), &[], body.as_bytes()).unwrap();
            assert_eq!(answer.status, if is_sound { 201 } else { 500 });
        });
        let found = hub.send("GET", "/feedback?q=crowd", &[("Authorization", &bearer)], "").expect(200);
        assert_eq!(found["total"], 24 * round - 4 * round.min(4));
    }
    assert_whole(&scratch);
}

#[test]
fn a_file_whose_upload_was_cut_short_by_a_kill_is_cleared_away() {
    let scratch = Scratch::on_file();
    let hub = scratch.hub();
    let url = format!("{}/feedback/{}/attachments", hub.url, hub.file(json!({})));
    let (lock, blobs) = (scratch.sqlite(), scratch.folder().join("blobs"));
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    let upload = thread::spawn(move || request("POST", &url, &[], b"bytes").is_err());
    eventually("the file is on disk", || files_under(&blobs).pop());
    drop((hub, lock));
    assert!(upload.join().unwrap());

    scratch.hub().get("/health").expect(200);
    assert_whole(&scratch);
}

#[test]
fn when_the_disk_fills_each_answer_says_truly_whether_its_write_was_made() {
    let scratch = Scratch::on_file();
    let ids: Vec<String> = {
        let mut hub = scratch.hub();
        let ids = (0..40).map(|_| hub.file(json!({}))).collect();
        hub.process.signal("TERM");
        assert!(hub.process.exits_cleanly());
        ids
    };
    // No file may grow past 512 KB, which needs no privileges to arrange.
    let mut shell = scratch.isolate(Command::new("/bin/sh"));
    let limited = r#"trap '' XFSZ; ulimit -f 1024; exec "$0" "$@""#;
    let hub = Hub::start(shell.args(["-c", limited, env!("CARGO_BIN_EXE_loopback"), "serve"]));

    let upload = hub.send("POST", &format!("/feedback/{}/attachments", ids[0]), &[], vec![1; 3_000_000]);
    assert_has(&upload.error(507), "disk is full, and nothing was changed");
    let mut refused = 0;
    for id in &ids {
        let reply =
            hub.post(&format!("/queue/{id}/status"), json!({ "status": "fixed", "note": "n".repeat(5_000) }));
        if reply.status != 303 {
            assert_has(&reply.text(), "nothing was changed");
            refused += 1;
        }
        assert_eq!(hub.item(id)["status"] == "fixed", reply.status == 303);
    }
    assert!(0 < refused && refused < ids.len(), "{refused}");
    drop(hub);
    assert_whole(&scratch);
}

#[test]
fn while_another_process_holds_the_lock_reads_go_on_and_a_write_gives_up_cleanly() {
    let scratch = Scratch::on_file();
    let hub = scratch.hub();
    let id = hub.file(json!({}));
    let lock = scratch.sqlite();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    thread::scope(|scope| {
        let write = scope.spawn(|| hub.post("/ingest", report(json!({}))));
        hub.get("/health").expect(200);
        assert_eq!(hub.get("/feedback?q=button").expect(200)["total"], 1);
        let mut agent = scratch.agent();
        assert_eq!(agent.call("get_feedback", json!({ "id": id }))["id"], id);
        assert_has(
            &agent.refusal("add_comment", json!({ "id": id, "author": "a", "body": "b" })),
            "Try again",
        );
        let reply = write.join().unwrap();
        assert_has(&reply.error(503), "busy");
        assert_eq!(reply.header("retry-after"), "1");
    });
    drop(lock);
    hub.file(json!({}));
    assert_eq!(hub.get("/stats").expect(200)["total"], 2);
}

#[test]
fn eight_processes_open_a_new_store_at_once() {
    for _ in 0..5 {
        let scratch = Scratch::new();
        at_once(0..8, |_| scratch.agent().submit(json!({})));
        assert_eq!(scratch.number("SELECT COUNT(*) FROM feedback"), 8);
    }
}

#[test]
fn sigterm_finishes_the_write_in_flight() {
    let scratch = Scratch::on_file();
    let mut hub = scratch.hub();
    let body = report(json!({})).to_string();
    let head = format!(
        "POST /ingest HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    let (_idle, mut in_flight) = (hub.raw(""), BufReader::new(hub.raw(&head)));
    assert_has(&in_flight.by_ref().lines().next().unwrap().unwrap(), "100 Continue");

    hub.process.signal("TERM");
    eventually("the hub stops listening", || TcpStream::connect(hub.address()).err());
    in_flight.get_mut().write_all(body.as_bytes()).unwrap();
    assert_has(&read_to_string(in_flight).unwrap(), "201 Created");
    assert!(hub.process.exits_cleanly());
    assert_eq!(files_under(scratch.folder()), [scratch.db()]);
    assert_eq!(scratch.number("SELECT COUNT(*) FROM feedback"), 1);
}
