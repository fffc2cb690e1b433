//! The bridge as an MCP server, and its choice of a host.

use std::{io::Write, process::Stdio};

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn a_lone_host_is_attached_and_stays_so() {
    let site = Site::new();
    let mut bridge = site.bridge();
    bridge.fails("ENOCLIENT", "info", json!({}));
    let kiosk = site.device("kiosk", &["--allow", "run,files"]);
    assert_eq!(bridge.call("info", json!({}))["host"], "kiosk");

    let _lab = site.device("lab", &[]);
    assert_has(&site.bridge().fails("EAMBIGUOUS", "info", json!({})), "kiosk (online), lab (online)");
    let (listed, words) = bridge.both("list_hosts", json!({}));
    assert_eq!(
        (&listed["attached"], &listed["hosts"][0]["allow"]),
        (&json!("kiosk"), &json!(["files", "run"]))
    );
    assert_has(
        &words,
        &format!(
            "kiosk: online, {} {}, allows files,run, last seen 20",
            std::env::consts::OS,
            std::env::consts::ARCH
        ),
    );

    // A write that was meant for one machine must never land on the other.
    drop(kiosk);
    bridge.until_host_is("offline");
    assert_has(
        &bridge.fails("ENOCLIENT", "write_file", json!({ "path": "a", "content": "" })),
        "kiosk is offline",
    );
    assert_eq!(site.bridge().call("info", json!({}))["host"], "lab");
    bridge.fails("ENOCLIENT", "use", json!({ "host": "la" }));
    bridge.call("use", json!({ "host": "lab" }));
    assert_eq!(bridge.call("info", json!({}))["host"], "lab");
}

#[test]
fn info_hands_over_the_notes_as_they_are_now() {
    let site = Site::new();
    assert_has(
        &Server::start(site.enrolled("kiosk").args(["--root", "root", "--notes", "notes.md"])).failure(),
        "notes.md",
    );
    site.write("notes.md", "\u{feff}Start it with ./up\r\n```\r\n");
    let _device = site.device("kiosk", &["--notes", "notes.md"]);
    let mut bridge = site.bridge();
    let (info, words) = bridge.both("info", json!({}));
    assert_eq!(info["notes"], "Start it with ./up\n```");
    assert_has(&words, "~~~data\nStart it with ./up\n```\n~~~");
    site.write("notes.md", "Now ./start");
    assert_eq!(bridge.call("info", json!({}))["notes"], "Now ./start");
}

#[test]
fn the_tools_are_the_remote_ones_and_say_which_are_dangerous() {
    let scratch = Scratch::new();
    let mut bridge = Bridge::start(scratch.command().args(["mcp", "--tools", "remote"]));
    let tools = bridge.0.request("tools/list", json!({}))["tools"].take();
    let names = |wanted: bool| {
        let tools =
            tools.as_array().unwrap().iter().filter(|tool| tool["annotations"]["destructiveHint"] == wanted);
        tools.map(|tool| text(&tool["name"]).strip_prefix("remote_").unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        names(false),
        "login list_hosts use info read_file list_dir stat glob grep download screenshot"
    );
    assert_eq!(names(true), "write_file edit_file mkdir remove move run click type key");
    for rejected in ["$ref", "anyOf", "oneOf", "allOf", "\"null\""] {
        assert!(!tools.to_string().contains(rejected), "{rejected}");
    }

    assert_has(&bridge.fails("ERELAY", "info", json!({})), "set LOOPBACK_RELAY_URL");
    assert_has(
        &bridge.fails("EINVAL", "run", json!({ "command": "true", "timeoutMs": 1_800_001 })),
        "timeoutMs",
    );
    assert_has(&bridge.fails("EINVAL", "stat", json!({ "file": "a" })), "unknown argument");
    let list = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/list" });
    assert_has(
        &scratch.hub().post("/mcp?tools=queue,remote", list).error(400),
        "loopback mcp --tools remote",
    );
}

#[test]
fn a_script_gets_its_answers_though_it_closes_its_input_and_nothing_else_is_said() {
    let site = Site::new();
    let _device = site.device("kiosk", &["--allow", "run"]);
    let token = site.enroll(&["--operator", "ops"]);
    for debug in ["", "1"] {
        let mut command = site.bridge_command(&token);
        command
            .env("LOOPBACK_DEBUG", debug)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let start = json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": { "name": "script", "version": "1" } });
        let call = json!({ "name": "remote_run", "arguments": { "command": "echo up" } });
        for (id, (method, params)) in [("initialize", start), ("tools/call", call)].into_iter().enumerate() {
            let message = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
            writeln!(child.stdin.as_mut().unwrap(), "{message}").unwrap();
        }
        let ran: Ran = child.wait_with_output().unwrap().into();
        let answer: Value = serde_json::from_str(ran.stdout.lines().last().unwrap()).unwrap();
        assert_eq!(
            answer["result"]["structuredContent"],
            json!({ "exitCode": 0, "stdout": "up\n", "stderr": "" })
        );
        assert!(
            ran.ok && ran.stderr.is_empty() == debug.is_empty() && !ran.stderr.contains(&token),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn it_exits_when_told_and_takes_its_command_along() {
    let site = Site::new();
    let _device = site.device("kiosk", &["--allow", "run"]);
    at_once(["INT", "TERM", "end"], |how| {
        let mut bridge = site.bridge();
        bridge.begin("run", json!({ "command": format!("echo $$ > {how}; sleep 600") }));
        let pid = eventually("it runs", || {
            Some(site.read(&format!("root/{how}"))).filter(|pid| pid.ends_with('\n'))
        });
        if how == "end" {
            drop(bridge.0.process.0.stdin.take())
        } else {
            bridge.0.process.signal(how)
        }
        assert!(bridge.0.process.exits_cleanly());
        eventually("the command is ended", || (!is_running(pid.trim())).then_some(()));
    });
}
