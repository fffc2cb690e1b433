//! The dialog tools: their results, their waits, and passwords.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

const PNG: &str = "iVBORw0KGgo=";

fn impatient(scratch: &Scratch) -> Agent {
    Agent::start(scratch.command().env("LOOPBACK_WAIT_SECONDS", "0"))
}

fn call(agent: &mut Agent, tool: &str, arguments: Value) -> Value {
    let id = agent.begin(tool, arguments);
    agent.answer_to(id)["structuredContent"].take()
}

fn go_on(agent: &mut Agent, pending: &Value) -> Value {
    agent.call("wait_for_answer", json!({ "ticket": pending["ticket"] }))
}

#[test]
fn each_dialog_gives_the_result_of_its_contract() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let (cancel, choices) =
        (json!({ "action": "cancel" }), json!({ "choices": ["a", "b", "a"], "allow_multiple": true }));
    let submit = |value: Value| json!({ "action": "submit", "value": value });
    let chosen =
        |selections: Value| json!({ "action": "submit", "selections": selections, "note": "b first" });
    for (tool, mut arguments, answer, result) in [
        ("get_user_input", json!({ "unknown": 1 }), submit(json!(" é ")), submit(json!(" é "))),
        (
            "get_user_input",
            json!({ "input_type": "integer", "default_value": 3 }),
            submit(json!(-7)),
            submit(json!("-7")),
        ),
        ("get_user_input", json!({}), cancel.clone(), json!({ "action": "cancel", "value": null })),
        ("get_user_choice", choices.clone(), chosen(json!(["b", "a"])), chosen(json!(["a", "b"]))),
        ("get_user_choice", choices, cancel.clone(), json!({ "action": "cancel", "selections": [] })),
        ("get_multiline_input", json!({}), submit(json!("a\nb")), submit(json!("a\nb"))),
        ("show_confirmation_dialog", json!({}), json!({ "action": "confirm" }), json!({ "confirmed": true })),
        ("show_confirmation_dialog", json!({}), cancel.clone(), json!({ "confirmed": false })),
        ("show_info_message", json!({}), json!({ "action": "acknowledge" }), json!({ "acknowledged": true })),
        ("show_info_message", json!({}), cancel, json!({ "acknowledged": false })),
    ] {
        arguments["title"] = tool.into();
        arguments[if tool.starts_with("show") { "message" } else { "prompt" }] = "**Why**".into();
        let id = agent.begin(tool, arguments);
        let ask = scratch.question(tool);
        assert_eq!(
            [&ask["prompt"], &ask["agent"], &ask["waiting"]],
            [&json!("**Why**"), &json!("test"), &json!(true)]
        );
        assert_eq!(agent.call("get_stats", json!({}))["total"], 0);
        hub.answer(&ask, answer).expect(200);
        let answered = agent.answer_to(id);
        assert_eq!(
            (&answered["structuredContent"], text(&answered["content"][0]["text"])),
            (&result, &*result.to_string())
        );
    }
    let health = call(&mut agent, "health_check", json!({}));
    assert_eq!((&health["base_url"], &health["gui_available"]), (&json!(hub.url), &json!(false)));
    assert_has(text(&call(&mut agent, "get_human_loop_prompt", json!({}))["guidance"]), "Do not ask");
}

#[test]
fn a_ticket_is_taken_up_by_any_process_and_never_reads_as_a_yes() {
    let scratch = Scratch::new();
    let pending = call(
        &mut impatient(&scratch),
        "show_confirmation_dialog",
        json!({ "title": "Deploy?", "message": "" }),
    );
    assert_eq!((&pending["action"], pending.get("confirmed")), (&json!("pending"), None));
    let mut later = impatient(&scratch);
    assert_eq!(go_on(&mut later, &pending)["ticket"], pending["ticket"]);
    assert_has(&scratch.output(&["ask", "answer", "yes"]), "kept for the asker");
    for _ in 0..2 {
        assert_eq!(go_on(&mut later, &pending), json!({ "confirmed": true }));
    }
    // That yes has been used.
    assert_eq!(
        call(&mut later, "show_confirmation_dialog", json!({ "title": "Deploy?", "message": "" }))["action"],
        "pending"
    );
    assert_has(&later.refusal("wait_for_answer", json!({ "ticket": "ask_none" })), "there is no question");
}

#[test]
fn an_answer_that_a_dead_or_cancelled_call_missed_goes_to_the_same_question() {
    let scratch = Scratch::new();
    let question = json!({ "title": "Name?", "prompt": "" });
    let nobody_waits =
        || eventually("nobody waits", || (scratch.question("Name?")["waiting"] == false).then_some(()));
    let mut first = scratch.agent();
    let id = first.begin("get_user_input", question.clone());
    scratch.question("Name?");
    first.write(
        json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": id } }),
    );
    nobody_waits();
    first.begin("get_user_input", question.clone());
    eventually("it waits again", || (scratch.question("Name?")["waiting"] == true).then_some(()));
    drop(first);
    nobody_waits();
    scratch.output(&["ask", "answer", "Ada"]);
    assert_eq!(call(&mut scratch.agent(), "get_user_input", question.clone())["value"], "Ada");
    assert_eq!(scratch.number("SELECT COUNT(*) FROM asks"), 1);

    call(&mut impatient(&scratch), "get_user_input", question.clone());
    scratch.output(&["ask", "answer", "Stale"]);
    scratch.execute("UPDATE asks SET ended_at = '2020-01-01T00:00:00.000Z'");
    assert_eq!(call(&mut impatient(&scratch), "get_user_input", question)["action"], "pending");
}

#[test]
fn two_living_agents_that_ask_the_same_each_get_their_own() {
    let scratch = Scratch::new();
    let mut agents = [impatient(&scratch), impatient(&scratch)];
    let tickets = agents
        .each_mut()
        .map(|agent| call(agent, "get_user_input", json!({ "title": "Port?", "prompt": "" })));
    for index in [1, 0] {
        scratch.output(&["ask", "answer", text(&tickets[index]["ticket"]), &index.to_string()]);
    }
    assert_eq!([0, 1].map(|index| go_on(&mut agents[index], &tickets[index])["value"].take()), ["0", "1"]);
}

#[test]
fn a_password_reaches_its_asker_and_nothing_else() {
    const SECRET: &str = "correct-horse-battery";
    let scratch = Scratch::new();
    let (hub, mut asker, mut other) = (scratch.hub(), impatient(&scratch), impatient(&scratch));
    let question = |title| json!({ "title": title, "prompt": "", "input_type": "password", "default_value": "suggested-secret" });
    let pending = call(&mut asker, "get_user_input", question("Key"));
    let ask = scratch.question("Key");
    let path = format!("/api/asks/{}", text(&ask["id"]));
    hub.send("PUT", &format!("{path}/draft"), &[], json!({ "value": SECRET }).to_string()).error(400);
    let answered = hub.answer(&ask, json!({ "action": "submit", "value": SECRET }));
    assert_has(&other.refusal("wait_for_answer", json!({ "ticket": pending["ticket"] })), "only the asker");
    hub.get(&format!("{path}/result")).error(403);
    assert_eq!(go_on(&mut asker, &pending)["value"], SECRET);

    let second = call(&mut asker, "get_user_input", question("Default"));
    hub.answer(&scratch.question("Default"), json!({ "action": "submit", "value": "" })).expect(200);
    assert_eq!(go_on(&mut asker, &second)["value"], "suggested-secret");

    scratch.output(&["export", "all.zip"]);
    let on_disk = files_under(scratch.folder())
        .into_iter()
        .map(|file| String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned());
    let log: String = hub.log.lock().unwrap().try_iter().collect();
    for seen in on_disk.chain([
        answered.text(),
        hub.get("/api/asks").text(),
        scratch.output(&["ask", "list", "--all"]),
        log,
    ]) {
        assert!(!seen.contains(SECRET) && !seen.contains("suggested-secret"));
    }
}

#[test]
fn a_password_is_asked_again_when_its_asker_has_gone() {
    let scratch = Scratch::new();
    let question = json!({ "title": "Key", "prompt": "", "input_type": "password" });
    let pending = call(&mut impatient(&scratch), "get_user_input", question);
    assert!(scratch.run_with_input(&["ask", "answer", "-"], b"first\n").ok);
    let mut heir = impatient(&scratch);
    assert_eq!(go_on(&mut heir, &pending)["action"], "pending");
    assert_eq!(scratch.question("Key")["asked_again"], true);
    assert!(scratch.run_with_input(&["ask", "answer", "-"], b"second \n").ok);
    assert_eq!(go_on(&mut heir, &pending)["value"], "second ");
}

#[test]
fn files_come_whole_to_a_program_and_by_path_to_a_model() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let pending =
        call(&mut impatient(&scratch), "get_multiline_input", json!({ "title": "Logs", "prompt": "" }));
    let (ask, large) = (scratch.question("Logs"), "QUJD".repeat(1_700_000));
    let upload = |name| {
        hub.send("POST", &format!("/api/asks/{}/files?name={name}", text(&ask["id"])), &[], "draft")
            .expect(201)
    };
    let (kept, _dropped) = (upload("kept.txt"), upload("dropped.txt"));
    let too_large = json!({ "action": "submit", "attachments": [{ "name": "x", "data": large.repeat(2) }] });
    assert_has(&hub.answer(&ask, too_large).error(400), "over the limit of 5 MB");
    let attachments = json!([{ "id": kept["file"]["id"] }, { "name": "../big.bin", "data": large }, { "name": "a.png", "data": PNG }]);
    hub.answer(&ask, json!({ "action": "submit", "value": "The words", "attachments": attachments }))
        .expect(200);
    assert_eq!(scratch.kept_files("asks").len(), 3);

    let for_program = scratch.agent().result("wait_for_answer", json!({ "ticket": pending["ticket"] }));
    assert!(for_program.to_string().len() < 10_000_000);
    let files = &for_program["structuredContent"]["attachments"];
    assert_eq!(
        (each(files, "name"), each(files, "data")),
        (vec!["kept.txt", "big.bin", "a.png"], vec!["ZHJhZnQ=", &large, PNG])
    );
    assert_eq!(for_program["content"][1], json!({ "type": "image", "data": PNG, "mimeType": "image/png" }));

    let params = json!({ "name": "loopback_wait_for_answer", "arguments": { "ticket": pending["ticket"] } });
    let message = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }).to_string();
    let for_model = hub.send("POST", "/mcp", &[("User-Agent", "codex-mcp-client/1.0")], message);
    let big = &for_model.expect(200)["result"]["structuredContent"]["attachments"][1];
    assert!(for_model.bytes.len() < 5_000 && fs::read(text(&big["path"])).unwrap().len() == 5_100_000);

    scratch.execute("UPDATE asks SET collected_at = '2020-01-01T00:00:00.000Z'");
    hub.post("/api/asks", json!({ "title": "Any later question" })).expect(201);
    assert_eq!(scratch.kept_files("asks").len(), 0);
    assert_eq!(go_on(&mut scratch.agent(), &pending)["value"], "The words");
}
