//! `interactive_feedback`, and the hook that enforces it.

use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::*;

const TITLE: &str = "Turn finished";

fn reviewed_agent(scratch: &Scratch) -> Agent {
    let mut agent = Agent::start_without_handshake(scratch.command().args(["mcp", "--tools", "checkpoint"]));
    let client = json!({ "name": "claude-code", "version": "1" });
    agent.request(
        "initialize",
        json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client }),
    );
    agent
}

fn hook(scratch: &Scratch, event: Value) -> String {
    let ran = scratch.run_with_input(&["hook", "stop"], event.to_string().as_bytes());
    assert!(ran.ok, "{}", ran.stderr);
    ran.stdout
}

/// Gives what the inbox showed, and what the hook printed after this reply.
fn hook_answered(scratch: &Scratch, event: Value, reply: &str) -> (Value, String) {
    thread::scope(|scope| {
        let running = scope.spawn(|| hook(scratch, event));
        let ask = scratch.question(TITLE);
        scratch.output(&["ask", "answer", text(&ask["id"]), reply]);
        (ask, running.join().unwrap())
    })
}

#[test]
fn the_tool_gives_text_then_pictures_then_paths() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), reviewed_agent(&scratch));
    let tools = agent.request("tools/list", json!({}));
    assert_eq!(each(&tools["tools"], "name"), ["interactive_feedback", "loopback_wait_for_answer"]);
    let mut turn = |answer: Value| {
        let id = agent.begin("interactive_feedback", json!({ "summary": "# Did it" }));
        hub.answer(&scratch.question(TITLE), answer).expect(200);
        agent.answer_to(id)
    };
    let picture = json!([{ "name": "paste.png", "data": "data:image/png;base64,iVBORw0KGgo=" }]);
    let result = turn(json!({ "action": "submit", "value": "Like this", "attachments": picture }));
    assert_eq!(
        (each(&result["content"], "type"), result.get("structuredContent")),
        (vec!["text", "image", "text"], None)
    );
    assert_eq!(result["content"][0]["text"], "Like this");
    assert!(
        fs::read(text(&result["content"][2]["text"]).lines().last().unwrap())
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    assert_eq!(each(&turn(json!({ "action": "cancel" }))["content"], "text"), ["[user cancelled]"]);
}

#[test]
fn queued_replies_answer_in_order_and_the_switch_lets_turns_go() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), reviewed_agent(&scratch));
    for (body, folder) in
        [("Not here", json!("/elsewhere")), ("First", json!(scratch.folder())), ("Second", Value::Null)]
    {
        hub.post("/api/checkpoint/replies", json!({ "body": body, "folder": folder })).expect(200);
    }
    let mut turn = |meanwhile: &dyn Fn()| {
        let id = agent.begin("interactive_feedback", json!({ "summary": "Did it" }));
        meanwhile();
        text(&agent.answer_to(id)["content"][0]["text"]).to_owned()
    };
    assert_eq!([turn(&|| ()), turn(&|| ())], ["First", "Second"]);
    let switch_off = || {
        scratch.question(TITLE);
        scratch.output(&["ask", "checkpoint", "off"]);
    };
    assert_has(&turn(&switch_off), "switched off");
    assert_has(&turn(&|| ()), "switched off");
    assert_eq!(hook(&scratch, json!({ "last_assistant_message": "Unseen" })), "");
    assert_eq!(scratch.number("SELECT COUNT(*) FROM asks"), 3);
}

#[test]
fn the_hook_sends_a_reply_back_and_a_stop_word_ends_the_turn() {
    let scratch = Scratch::new();
    let gemini = |response: &str, is_active| json!({ "session_id": "s", "prompt_response": response, "stop_hook_active": is_active });
    let (ask, printed) = hook_answered(&scratch, gemini("第一 turn", false), "done with that, now the tests");
    let printed: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!([&ask["agent"], &ask["prompt"], &printed["decision"]], ["gemini-cli", "第一 turn", "block"]);
    assert!(text(&printed["reason"]).ends_with("\n\ndone with that, now the tests"));
    for (index, word) in [" Done. ", "END", "结束。", "停止", "拜拜"].into_iter().enumerate() {
        let (ask, printed) = hook_answered(&scratch, gemini("第一 turn\nSecond turn", index == 0), word);
        assert_eq!((text(&ask["prompt"]).starts_with("Second"), printed.as_str()), (index == 0, ""));
    }
    let broken = scratch
        .command()
        .args(["hook", "stop"])
        .stdin(fs::File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")).unwrap())
        .output()
        .unwrap();
    assert_eq!((broken.status.code(), broken.stdout.len()), (Some(1), 0));
}

#[test]
fn the_hook_does_not_ask_again_after_the_tool_was_told_done() {
    let scratch = Scratch::new();
    let mut agent = reviewed_agent(&scratch);
    let id = agent.begin("interactive_feedback", json!({ "summary": "Did it" }));
    scratch.output(&["ask", "answer", text(&scratch.question(TITLE)["id"]), "done"]);
    agent.answer_to(id);
    let event = json!({ "session_id": "s", "cwd": scratch.folder(), "last_assistant_message": "Bye" });
    assert_eq!(hook(&scratch, event.clone()), "");
    assert_eq!(hook_answered(&scratch, event, "done").0["prompt"], "Bye");
}

#[test]
fn init_adds_the_hooks_beside_the_users_own_and_takes_them_out() {
    let scratch = Scratch::new();
    let own = "{\n  // Mine\n  \"hooks\": {\n    \"Stop\": [\n      { \"hooks\": [{ \"type\": \"command\", \"command\": \"say hi\" }] }\n    ]\n  }\n}\n";
    let read = |name: &str| fs::read_to_string(scratch.folder().join(name)).unwrap_or_default();
    fs::create_dir(scratch.folder().join(".claude")).unwrap();
    fs::write(scratch.folder().join(".claude/settings.json"), own).unwrap();
    let init = |flags: &[&str]| scratch.output(&[&["init", "--project", "shop", "--write"], flags].concat());
    let files = [".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json"];
    init(&[]);
    let plain = files.map(read);
    for flags in [&["--checkpoint"][..], &["--checkpoint"], &[]] {
        init(flags);
        assert_eq!(files.map(|name| read(name).matches("\"loopback hook stop\"").count()), [1; 3]);
    }
    assert_has(&read(".gemini/settings.json"), "AfterAgent");
    init(&["--checkpoint", "--remove"]);
    assert_eq!(files.map(read), plain);
    init(&["--checkpoint"]);
    init(&["--remove"]);
    assert_eq!(files.map(read), [own, "", ""]);
}
