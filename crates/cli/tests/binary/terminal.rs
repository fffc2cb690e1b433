//! `list`, `show`, `add`, `comment` and `status`.

use serde_json::{Value, json};

use crate::support::*;

fn add(scratch: &Scratch, title: &str, flags: &[&str]) -> String {
    scratch.output(&[&["add", title, "--project", "shop"], flags].concat()).trim().to_owned()
}

#[test]
fn an_item_is_filed_worked_and_read_with_no_hub() {
    let scratch = Scratch::new();
    assert_has(&scratch.run(&["list"]).stderr, "There are no items");
    let id = add(
        &scratch,
        "Checkout fails",
        &["--type", "Backend", "--severity", "P0", "--body", "- on every card"],
    );
    let other = add(&scratch, "ボタンが小さい", &["--route", "/cart"]);
    assert!(scratch.run_with_input(&["comment", &id, "-"], b"\xef\xbb\xbfSeen on\r\nstaging too\r\n").ok);
    assert_has(&scratch.output(&["status", &id, "in-progress", "--note", "Looking"]), "open → in_progress");

    let table = scratch.output(&["list"]);
    let lines: Vec<&str> = table.lines().collect();
    assert!(lines[0].starts_with("SEV  STATUS       TITLE           PROJECT"), "{table}");
    assert!(
        lines[1].starts_with("p0   in_progress  Checkout fails  shop") && lines[1].ends_with(&id),
        "{table}"
    );
    assert!(lines[2].starts_with("p2   open         ボタンが小さい  shop"), "{table}");
    let story = scratch.output(&["show", &id]);
    for part in [
        "Checkout fails\nin_progress · p0 · backend · shop",
        "  - on every card",
        "    Seen on\n    staging too",
    ] {
        assert_has(&story, part);
    }
    let found = |flags: &[&str]| each(&scratch.json(&[&["list"], flags].concat())["items"], "id").join(" ");
    assert_eq!(found(&["--search", "staging"]), id);
    assert_eq!(found(&["--status", "open,fixed"]), other);
    assert_eq!(found(&["--route", "/cart", "--type", "backend"]), "");
    assert_has(&scratch.run(&["list", "--limit", "1"]).stderr, "1 to 1 of 2. For more, add --offset 1");
    assert_has(&scratch.run(&["list", "--project", "shpo"]).stderr, "2 items, in \"shop\"");
}

#[test]
fn json_has_the_shapes_of_the_api() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = hub.file(json!({ "console": ["[error] Boom"], "extra": { "context": { "run": 7 } } }));
    let commented = scratch.json(&["comment", &id, "Same here", "--author", "ci"]);
    assert_eq!(commented, json!({ "ok": true, "item": hub.item(&id) }));
    assert_eq!(scratch.json(&["show", &id]), hub.item(&id));
    assert_eq!(scratch.json(&["list"]), hub.get("/feedback").expect(200));
    assert_eq!(
        scratch.output(&["show", &id, "--markdown"]).trim_end(),
        hub.get(&format!("/feedback/{id}/markdown")).text()
    );
    assert_eq!(scratch.json(&["status", &id, "verified"])["item"]["verified_by"], "claim");

    let sent = report(json!({ "severity": "p3", "route": "/a" })).to_string();
    let filed =
        scratch.run_with_input(&["add", "--file", "-", "--severity", "p1", "--json"], sent.as_bytes());
    let filed: Value = serde_json::from_str(&filed.stdout).unwrap();
    assert_eq!((&filed["item"], &filed["item"]["severity"]), (&hub.item(text(&filed["id"])), &json!("p1")));
}

#[test]
fn a_reports_control_characters_never_reach_the_terminal() {
    const HOSTILE: &str = "a\u{1b}[2J\u{1b}]0;x\u{7}\u{9b}1m\r\u{8}\u{7f}\u{202e}b";
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let failure = json!([{ "url": HOSTILE, "status": 500, "body": HOSTILE }, null]);
    let extra = json!({ "failed_responses": failure, "context": { HOSTILE: HOSTILE }, "source": [{ "file": HOSTILE }] });
    let mut fields =
        json!({ "console": [format!("[error] {HOSTILE}")], "repro_steps": [HOSTILE], "extra": extra });
    for name in ["project", "title", "body", "route", "url", "dom_selector"] {
        fields[name] = HOSTILE.into();
    }
    let id = text(&hub.file_with(&[FOREIGN], fields)["id"]).to_owned();
    hub.tool("claim_feedback", json!({ "id": id, "agent": HOSTILE }));
    hub.tool("link_change", json!({ "id": id, "branch": HOSTILE }));
    for command in [
        &["list"][..],
        &["list", "--json"],
        &["list", "--project", "none"],
        &["show", &id],
        &["show", &id, "--json"],
        &["show", &id, "--markdown"],
        &["show", HOSTILE],
        &["comment", &id, HOSTILE],
        &["status", &id, "fixed", "--json"],
        &["accept", &id],
        &["accept", &id, "--json"],
    ] {
        let Ran { stdout, stderr, .. } = scratch.run(command);
        let shown = stdout + &stderr;
        let is_obeyed = |letter: char| (letter.is_control() && letter != '\n') || letter == '\u{202e}';
        assert!(shown.contains("[2J") && !shown.contains(is_obeyed), "{command:?}: {shown:?}");
    }
    assert_eq!(scratch.json(&["show", &id])["body"], HOSTILE);
}

#[test]
fn a_slip_is_named_and_changes_nothing() {
    let scratch = Scratch::new();
    assert_has(&scratch.failure(&["add", "No project"]), "--project");
    assert_has(&scratch.failure(&["add", "x", "--project", "shop"]), "title must have at least 3");
    assert_has(&scratch.failure(&["list", "--status", "done"]), "must be one of open, triaged");
    assert_has(
        &scratch.failure(&["list", "--db", "typo.db"]),
        &format!("there is no store at {}", scratch.folder().join("typo.db").display()),
    );
    assert_eq!(files_under(scratch.folder()).len(), 0);
    let id = add(&scratch, "Broken", &[]);
    assert_has(&scratch.failure(&["status", &id, "closed"]), "status must be one of");
    assert_has(&scratch.failure(&["comment", &id, ""]), "must not be empty");
    assert_has(&scratch.failure(&["show", "fb_none"]), "there is no item \"fb_none\"");
    assert_has(&scratch.failure(&["add", "--file", "/dev/zero"]), "the limit is 2 MB");
    assert_has(&scratch.failure(&["comment", &id, "--jsno"]), "no such flag");
    assert_has(&scratch.output(&["status", &id, "open"]), "Already open");
    assert_eq!(scratch.number("SELECT COUNT(*) FROM comments"), 0);
    assert_eq!(scratch.json(&["comment", &id, "- a bullet"])["item"]["comments"][0]["body"], "- a bullet");
    assert_has(
        &scratch.run(&["add", "Another", "--project", "Shop"]).stderr,
        "a new project. The store has \"shop\"",
    );
}

#[test]
fn add_takes_the_project_of_the_repo() {
    let scratch = Scratch::new();
    scratch.output(&["init", "--project", "kiosk", "--agents", "claude", "--write"]);
    assert_eq!(scratch.json(&["add", "The screen is blank"])["item"]["project"], "kiosk");
}

#[test]
fn the_start_of_an_id_will_do_if_no_other_has_it() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let first = hub.file(json!({}));
    assert_has(&scratch.failure(&["show", "fb_"]), "no item");
    let second = hub.file(json!({}));
    let shared = first.bytes().zip(second.bytes()).take_while(|(one, other)| one == other).count();
    for id in [&first, &second] {
        assert_has(&scratch.output(&["show", &id[..=shared]]), id);
    }
    assert_has(&scratch.failure(&["status", &first[..shared], "wontfix"]), "several ids start with");
}
