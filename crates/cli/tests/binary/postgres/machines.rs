//! Hubs and agents that share nothing but the database.

use std::{
    collections::BTreeSet,
    fs,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{
    live::Page,
    support::{cluster::program, *},
};

fn two_machines() -> (Scratch, Scratch) {
    let one = Scratch::on_postgres();
    let other = Scratch::at(one.url().unwrap());
    (one, other)
}

/// A transaction that stays open, as a third hub's does in mid-write.
struct OpenWrite(Process);

impl OpenWrite {
    fn begin(scratch: &Scratch, sql: &str) -> Self {
        let mut psql = Command::new(program("psql"));
        psql.env_clear().args(["--no-psqlrc", "-qAt", "--set", "ON_ERROR_STOP=1", scratch.url().unwrap()]);
        let mut psql = Process(psql.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let lock = "SELECT pg_advisory_xact_lock_shared(hashtext(current_schema()), 1)";
        writeln!(psql.0.stdin.as_mut().unwrap(), "BEGIN; {lock}; {sql}; SELECT 'ready';").unwrap();
        assert!(BufReader::new(psql.0.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == "ready"));
        Self(psql)
    }

    fn commit(mut self) {
        writeln!(self.0.0.stdin.take().unwrap(), "SELECT publish(0); COMMIT;").unwrap();
        assert!(self.0.exits_cleanly());
    }
}

#[test]
fn a_pin_filed_on_one_hub_turns_green_through_the_other() {
    let (one, other) = two_machines();
    let (first, second, mut agent) = (one.hub(), other.hub(), other.agent());
    let (mut page, waiting) =
        (Page::open(&first, "?project=shop", "http://localhost:5173"), agent.wait_for_next("codex"));

    let id = first.file(json!({}));
    assert_eq!(agent.answer_to(waiting)["structuredContent"]["item"]["id"], id);
    second.tool("update_status", json!({ "id": id, "status": "verified" }));
    while !page.read().to_string().contains(r#""status":"verified""#) {}
}

#[test]
fn agents_that_race_through_two_hubs_never_share_an_item_or_leave_one() {
    let (one, other) = two_machines();
    let hubs = at_once([&one, &other], Scratch::hub);
    let filed: BTreeSet<String> =
        at_once(0..8, |n| Vec::from_iter((0..20).map(|_| hubs[n % 2].file(json!({})))))
            .concat()
            .into_iter()
            .collect();

    let taken = at_once(0..16, |n| {
        let next =
            || hubs[n % 2].tool("next_feedback", json!({ "project": "shop", "agent": format!("agent-{n}") }));
        Vec::from_iter((0..10).map(|_| text(&next()["structuredContent"]["item"]["id"]).to_owned()))
    });
    assert_eq!(BTreeSet::from_iter(taken.concat()), filed);
    assert_eq!(one.number("SELECT COUNT(*) FROM comments"), 160);
    assert_eq!(hubs[0].get("/stats").expect(200)["projects"][0]["by_status"], json!({ "in_progress": 160 }));
}

#[test]
fn next_passes_over_an_item_that_another_hub_is_handing_out() {
    let scratch = Scratch::on_postgres();
    let mut agent = scratch.agent();
    let (urgent, minor) = (agent.submit(json!({ "severity": "p0" })), agent.submit(json!({})));
    let other_hub =
        OpenWrite::begin(&scratch, &format!("SELECT 1 FROM feedback WHERE id = '{urgent}' FOR UPDATE"));
    assert_eq!((&agent.next("a")["id"], agent.next("b")), (&json!(minor), Value::Null));
    other_hub.commit();
    assert_eq!(agent.next("b")["id"], urgent);
}

#[test]
fn the_feed_misses_nothing_that_commits_late() {
    let scratch = Scratch::on_postgres();
    let hub = scratch.hub();
    let mut page = Page::open(&hub, "?project=shop", "http://localhost:5173");
    let early = "INSERT INTO feedback (id, project, created_at, updated_at, type, title) VALUES ('fb_early', 'shop', '', '', 'ui', 'First')";
    let slow_hub = OpenWrite::begin(&scratch, early);

    let late = hub.file(json!({}));
    assert_has(&page.read().to_string(), &late);
    slow_hub.commit();
    assert_has(&page.read().to_string(), "fb_early");
    assert_eq!(hub.get("/stats").expect(200)["total"], 2);
}

#[test]
fn one_retry_key_at_two_hubs_makes_one_item() {
    let (one, other) = two_machines();
    let (hubs, body) = ([one.hub(), other.hub()], report(json!({})).to_string());
    let ids = at_once(0..12, |n| {
        let reply = hubs[n % 2].send("POST", "/ingest", &[("Idempotency-Key", "once")], &body);
        text(&serde_json::from_slice::<Value>(&reply.bytes).unwrap()["id"]).to_owned()
    });
    assert_eq!((BTreeSet::from_iter(ids).len(), one.number("SELECT COUNT(*) FROM feedback")), (1, 1));
}

#[test]
fn files_are_in_the_database_and_an_agent_gets_a_real_path() {
    let (server, laptop) = two_machines();
    // A hub needs no disk.
    fs::write(server.folder().join(".loopback"), "").unwrap();
    let (hub, mut agent) = (server.hub(), laptop.agent());
    let id = hub.file(json!({}));
    hub.send("POST", &format!("/feedback/{id}/attachments?name=trace.bin"), &[], b"\0\xff\n").expect(201);

    let file = agent.call("get_feedback", json!({ "id": id }))["attachments"][0].take();
    assert!(text(&file["path"]).starts_with(laptop.folder().to_str().unwrap()));
    assert_eq!([fs::read(text(&file["path"])).unwrap(), hub.get(text(&file["url"])).bytes], [b"\0\xff\n"; 2]);
    hub.send("DELETE", &format!("/feedback/{id}/attachments/{}", text(&file["id"])), &[], "").expect(200);
    assert_eq!(server.number("SELECT COUNT(*) FROM files"), 0);
}

#[test]
fn a_holder_on_another_machine_keeps_its_claim_for_as_long_as_it_lives() {
    let (one, other) = two_machines();
    let (mut holder, mut rival) = (one.agent(), other.agent());
    let id = holder.submit(json!({}));
    holder.next("codex");
    one.execute("UPDATE feedback SET lease_expires_at = '2000-01-01T00:00:00.000Z'");
    assert_eq!(rival.next("claude"), Value::Null);
    drop(holder);
    eventually("the claim lapses", || (rival.next("claude")["id"] == id).then_some(()));
}

#[test]
fn the_longest_names_fit_its_indexes_and_long_texts_are_searched_whole() {
    let hub = &Scratch::on_postgres().hub();
    let rare = |count: u32, seed: u32| {
        String::from_iter((0..count).map(|n| char::from_u32(0x20000 + (n * 7919 + seed) % 40_000).unwrap()))
    };
    let (project, route) = (rare(100, 1), rare(500, 2));
    let id = hub.file(json!({ "project": project, "route": route, "body": "的一".repeat(4000) + "支付" }));
    assert_ne!(hub.tool("claim_feedback", json!({ "id": id, "agent": rare(200, 3) }))["isError"], true);
    assert_eq!(hub.get("/feedback/%00").status, 404);
    for query in ["%E4%B8%80%E6%94%AF%E4%BB%98", "button%27%5C"] {
        assert_eq!(hub.get(&format!("/feedback?q={query}")).expect(200)["total"], 1, "{query}");
    }
}

#[test]
fn it_has_every_table_and_column_of_sqlite() {
    let (file, database) = (Scratch::on_file(), Scratch::on_postgres());
    let _made = (file.output(&["list"]), database.output(&["list"]));
    // Each engine has its own feed and search.
    let sql = "SELECT tables.name || '.' || columns.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND tables.name NOT IN ('changes', 'store_state', 'sqlite_sequence') AND tables.name NOT LIKE 'search%'";
    let wanted: Vec<String> = file
        .sqlite()
        .prepare(sql)
        .unwrap()
        .query_map([], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect();
    let found = cluster::psql(
        database.url().unwrap(),
        "SELECT table_name || '.' || column_name FROM information_schema.columns",
    );
    let missing: Vec<&String> =
        wanted.iter().filter(|column| !found.lines().any(|line| line == *column)).collect();
    assert!(wanted.len() > 100 && missing.is_empty(), "{missing:?}");
}
