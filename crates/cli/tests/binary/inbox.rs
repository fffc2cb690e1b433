//! The inbox's routes, its page, and the terminal.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    process::Stdio,
};

use serde_json::{Value, json};

use crate::support::*;

fn put(hub: &Hub, question: Value) -> Value {
    hub.post("/api/asks", question).expect(201)
}

fn open_tab(url: &str) -> impl Sized + use<> {
    let (mut tab, _) =
        tungstenite::connect(format!("{}/api/asks/live?tab=1", url.replace("http", "ws"))).unwrap();
    assert_has(tab.read().unwrap().to_text().unwrap(), "pending");
    tab
}

#[test]
fn an_answer_is_checked_and_the_first_one_wins() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let value = |value: &str| json!({ "action": "submit", "value": value });
    let chosen = |selections: Value| json!({ "action": "submit", "selections": selections });
    for (mut question, answer, complaint) in [
        (json!({ "input_type": "integer" }), value("1.5"), "a whole number"),
        (json!({ "input_type": "float" }), value("NaN"), "a number"),
        (json!({ "input_type": "float" }), value("1,5"), "such as 1.5"),
        (json!({}), json!({ "action": "submit" }), "value is required"),
        (json!({}), json!({ "action": "confirm" }), "must be submit or cancel"),
        (json!({ "kind": "confirmation" }), value("yes"), "must be confirm or cancel"),
        (json!({ "choices": ["a", "b"] }), chosen(json!(["c"])), "not one of the choices"),
        (json!({ "choices": ["a", "b"] }), chosen(json!(["a", "b"])), "one choice, and has 2"),
        (json!({ "choices": ["a", "b"] }), chosen(json!([])), "one choice, and has 0"),
        (
            json!({ "kind": "multiline" }),
            json!({ "action": "submit", "attachments": [{ "data": "%" }] }),
            "not base64",
        ),
        (
            json!({}),
            json!({ "action": "submit", "attachments": [{ "data": "aGk=" }] }),
            "only with a multiline",
        ),
    ] {
        question["title"] = "Checked".into();
        assert_has(&hub.answer(&put(&hub, question), answer).error(400), complaint);
    }
    assert_eq!(hub.get("/api/asks?state=pending").expect(200)["total"], 11);
    assert_has(
        &hub.post("/api/asks", json!({ "kind": "choice", "title": "Which?" })).error(400),
        "at least one",
    );

    let ask = put(&hub, json!({ "title": "Raced" }));
    let statuses = at_once(0..8, |number| hub.answer(&ask, value(&number.to_string())).status);
    let winner = statuses.iter().position(|status| *status == 200).unwrap();
    assert_eq!(statuses.iter().filter(|status| **status == 409).count(), 7);
    let result = hub.get(&format!("/api/asks/{}/result?wait=5", text(&ask["ticket"])));
    assert_eq!(result.expect(200), value(&winner.to_string()));
}

#[test]
fn a_draft_outlives_its_hub_and_a_cancel() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let ask = put(&hub, json!({ "kind": "multiline", "title": "Describe it" }));
    let path = format!("/api/asks/{}", text(&ask["id"]));
    hub.send("PUT", &format!("{path}/draft"), &[], r#"{"value":"Half a"}"#).expect(200);
    drop(hub);
    let hub = scratch.hub();
    assert_eq!(hub.get(&path).expect(200)["draft"]["value"], "Half a");
    assert_eq!(
        hub.answer(&ask, json!({ "action": "cancel" })).expect(200)["ask"]["draft"]["value"],
        "Half a"
    );
}

#[test]
fn a_browser_opens_once_and_only_while_no_tab_is_connected() {
    let scratch = Scratch::new();
    let (launcher, opened) = (scratch.folder().join("my browser"), scratch.folder().join("opened"));
    fs::write(&launcher, "#!/bin/sh\necho \"$1\" >> \"$HOME/opened\"\n").unwrap();
    fs::set_permissions(&launcher, PermissionsExt::from_mode(0o755)).unwrap();
    let hub = Hub::start(scratch.command().env("BROWSER", launcher).arg("serve"));
    let urls = || fs::read_to_string(&opened).unwrap_or_default();
    let first = put(&hub, json!({ "title": "First" }));
    put(&hub, json!({ "title": "While the browser starts" }));
    let tab = open_tab(&hub.url);
    put(&hub, json!({ "title": "While a tab is open" }));
    drop(tab);
    let has_tab =
        || files_under(scratch.folder()).iter().any(|file| file.to_string_lossy().contains("/tab_"));
    eventually("the tab is gone", || (!has_tab()).then_some(()));
    let last = put(&hub, json!({ "title": "After it closed" }));
    eventually("it opens again", || urls().contains(text(&last["id"])).then_some(()));
    assert_eq!(urls().lines().count(), 2);
    assert_has(&urls(), text(&first["url"]));
}

#[test]
fn with_no_hub_the_asker_serves_the_page_and_hands_it_on() {
    let scratch = Scratch::new();
    let mut agent = Agent::start(
        scratch.command().env("DISPLAY", ":0").env("SSH_TTY", "/dev/pts/0").stderr(Stdio::piped()),
    );
    agent.begin("get_user_input", json!({ "title": "Name?", "prompt": "" }));
    let said = BufReader::new(agent.process.0.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let (base, id) = said.split_once("Answer at ").unwrap().1.split_once("/inbox/").unwrap();
    let answer = |headers: &[(&str, &str)]| {
        request(
            "POST",
            &format!("{base}/api/asks/{id}/answer"),
            headers,
            br#"{"action":"submit","value":"Ada"}"#,
        )
    };
    answer(&[FOREIGN]).unwrap().error(403);

    let _tab = open_tab(base);
    drop(agent.process.0.stdin.take());
    assert!(agent.process.exits_cleanly());
    let answered = eventually("a successor serves the page", || answer(&[]).ok());
    assert_eq!(answered.expect(200)["ask"]["waiting"], false);
    assert_eq!(scratch.agent().call("wait_for_answer", json!({ "ticket": id }))["value"], "Ada");
}

#[test]
fn the_page_of_a_killed_asker_comes_back_on_its_port() {
    let scratch = Scratch::new();
    let base_url = || {
        let mut agent = scratch.agent();
        let id = agent.begin("health_check", json!({}));
        agent.answer_to(id)["structuredContent"]["base_url"].take()
    };
    assert_eq!(text(&base_url()), text(&base_url()));
}

#[test]
fn confirm_gives_a_script_its_answer_as_an_exit_status() {
    let scratch = Scratch::new();
    let confirm = |flags: &[&str]| {
        Process(
            scratch
                .command()
                .args(["ask", "confirm", "Deploy?"])
                .args(flags)
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    };
    for (answer, code) in [("yes", 0), ("--no", 1), ("INT", 130)] {
        let mut script = confirm(&[]);
        let ask = scratch.question("Deploy?");
        if code == 130 {
            script.signal(answer);
        } else {
            scratch.output(&["ask", "answer", text(&ask["id"]), answer]);
        }
        assert_eq!(script.0.wait().unwrap().code(), Some(code));
    }
    assert_eq!(confirm(&["--timeout", "1"]).0.wait().unwrap().code(), Some(3));
    assert_eq!(confirm(&["--timeout", "1s"]).0.wait().unwrap().code(), Some(3));
    assert_eq!(confirm(&["--db", "."]).0.wait().unwrap().code(), Some(2));
    let states = ["withdrawn", "withdrawn", "withdrawn", "cancelled", "answered"];
    assert_eq!(each(&scratch.json(&["ask", "list", "--all"])["items"], "state"), states);
}

#[test]
fn the_terminal_takes_choices_by_words_or_numbers() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let choices = json!(["Blue \u{1b}[2Jgreen", "Red wine", "1"]);
    for (typed, chosen) in
        [(&["red", "wine"][..], json!(["Red wine"])), (&["2", "1"], json!(["Red wine", "1"]))]
    {
        put(&hub, json!({ "title": "Which?", "choices": choices, "allow_multiple": true }));
        assert_has(&scratch.output(&["ask", "list"]), "\n  1. Blue  [2Jgreen\n  2. Red wine");
        assert_has(&scratch.failure(&["ask", "answer", "9"]), "not one of the choices");
        let answered = scratch.json(&[&["ask", "answer", "--note", "Why not"], typed].concat());
        assert_eq!(
            answered["ask"]["answer"],
            json!({ "action": "submit", "selections": chosen, "note": "Why not" })
        );
        assert_has(
            &scratch.failure(&["ask", "answer", text(&answered["ask"]["id"]), "2"]),
            "already answered",
        );
    }
}

#[test]
fn completions_come_from_the_questions_folder() {
    let scratch = Scratch::new();
    let repo = scratch.folder().join("repo");
    for (name, content) in [
        ("src/cart.ts", ""),
        ("cart/readme.md", ""),
        ("dist/cart.js", ""),
        (".gitignore", "dist"),
        (".claude/commands/git/ship.md", "---\ndescription: Ship it\n---"),
    ] {
        fs::create_dir_all(repo.join(name).parent().unwrap()).unwrap();
        fs::write(repo.join(name), content).unwrap();
    }
    let hub = Hub::start(scratch.command().env("PATH", &repo).arg("serve"));
    let ask = put(&hub, json!({ "kind": "multiline", "title": "Where?", "folder": repo }));
    let complete =
        |query: &str| hub.get(&format!("/api/asks/{}/completions?{query}", text(&ask["id"]))).expect(200);
    assert_eq!(each(&complete("kind=files&q=Cart.")["items"], "text"), ["@src/cart.ts", "@cart/readme.md"]);
    assert_eq!(complete("kind=commands")["items"], json!([{ "text": "/git:ship", "detail": "Ship it" }]));
    assert_has(text(&complete("kind=issues")["hint"]), "gh on the PATH");
}
