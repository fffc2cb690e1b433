//! Hubs that are killed, and a database that crashes.

use std::{sync::Mutex, thread};

use serde_json::{Value, json};

use crate::{live::Page, support::*};

#[test]
fn no_acknowledged_write_is_lost_and_the_hubs_recover_unaided() {
    // A hub must ask for durable commits by itself.
    let cluster = Cluster::start("synchronous_commit = off\nwal_writer_delay = 10s");
    let scratch = Scratch::at(&cluster.new_database());
    let (steady, doomed, mut agent) = (scratch.hub(), scratch.hub(), scratch.agent());
    let (held, mut page) = (
        agent.submit(json!({ "project": "other" })),
        Page::open(&steady, "?project=late", "http://localhost"),
    );
    agent.call("claim_feedback", json!({ "id": held, "agent": "codex" }));

    let (acknowledged, is_over) = (Mutex::new(Vec::new()), Mutex::new(false));
    let file_more = || {
        let wanted = acknowledged.lock().unwrap().len() + 60;
        eventually("more reports are filed", || (acknowledged.lock().unwrap().len() >= wanted).then_some(()));
    };
    thread::scope(|scope| {
        for hub in [&steady, &doomed].repeat(3) {
            scope.spawn(|| {
                while !*is_over.lock().unwrap() {
                    match request(
                        "POST",
                        &format!("{}/ingest", hub.url),
                        &[],
                        report(json!({})).to_string().as_bytes(),
                    ) {
                        Ok(reply) if reply.status == 201 => {
                            acknowledged.lock().unwrap().push(reply.expect(201)["id"].take())
                        }
                        other => {
                            other.map(|reply| reply.error(503)).ok();
                            thread::sleep(std::time::Duration::from_millis(20));
                        }
                    }
                }
            });
        }
        let faults = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            file_more();
            cluster.crash();
            assert_has(&steady.get("/stats").error(503), "the database is not available");
            assert_has(&agent.refusal("list_feedback", json!({})), "Try again");
            cluster.resume();
            file_more();
            doomed.process.signal("KILL");
            file_more();
        }));
        *is_over.lock().unwrap() = true;
        faults.unwrap();
    });

    let stored = cluster::psql(scratch.url().unwrap(), "SELECT id FROM feedback");
    assert!(acknowledged.into_inner().unwrap().iter().all(|id| stored.contains(text(id))));
    assert_eq!(steady.get("/stats").expect(200)["total"], stored.lines().count());
    assert!(steady.log.lock().unwrap().try_iter().all(|line| !line.contains("hunter2")));

    // Listening and being alive have both been taken up again.
    let late = agent.submit(json!({ "project": "late" }));
    while !page.read().to_string().contains(&late) {}
    let locks = "SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1";
    eventually("the holder shows that it lives", || (scratch.number(locks) == 1).then_some(()));
    scratch
        .execute("UPDATE feedback SET lease_expires_at = '2000-01-01T00:00:00.000Z' WHERE project = 'other'");
    assert_eq!(
        steady.tool("next_feedback", json!({ "project": "other" }))["structuredContent"]["item"],
        Value::Null
    );
}

#[test]
fn connections_that_ended_while_idle_fail_no_request() {
    let scratch = Scratch::on_postgres();
    let hub = scratch.hub();
    hub.item(&hub.file(json!({})));
    let others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
    assert!(scratch.number(&format!("SELECT COUNT(pg_terminate_backend(pid, 30000)) {others}")) >= 2);
    hub.item(&hub.file(json!({})));
}

#[test]
fn a_dump_restores_to_a_working_store() {
    let (old, new) = (Scratch::on_postgres(), Scratch::on_postgres());
    let hub = old.hub();
    let id = hub.file(json!({}));
    hub.send("POST", &format!("/feedback/{id}/attachments?name=a.txt"), &[], "kept").expect(201);
    let dump = old.folder().join("backup.dump");
    for (name, flags) in [
        ("pg_dump", ["--format=custom", old.url().unwrap(), "--file"]),
        ("pg_restore", ["--no-owner", &format!("--dbname={}", new.url().unwrap()), "--exit-on-error"]),
    ] {
        assert!(
            std::process::Command::new(cluster::program(name))
                .args(flags)
                .arg(&dump)
                .status()
                .unwrap()
                .success()
        );
    }
    let restored = new.hub();
    assert_eq!(restored.get(text(&restored.item(&id)["attachments"][0]["url"])).text(), "kept");
    new.output(&["comment", &id, "afterwards"]);
    assert_eq!(restored.get("/feedback?q=button+afterwards").expect(200)["total"], 1);
}
