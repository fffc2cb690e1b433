//! MCP's two generations, on both transports.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn a_client_of_the_newest_revision_needs_no_initialize() {
    let scratch = Scratch::new();
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientInfo": { "name": "test", "version": "1" },
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let mut agent = Agent::start_without_handshake(&mut scratch.command());
    let discovered = agent.request("server/discover", json!({ "_meta": meta }));
    assert_has(text(&discovered["instructions"]), "loopback_next_feedback");
    let params = json!({ "name": "loopback_get_stats", "_meta": meta });
    assert_eq!(agent.request("tools/call", params.clone())["structuredContent"]["total"], 0);

    let headers = [
        ("MCP-Protocol-Version", "2026-07-28"),
        ("Mcp-Method", "tools/call"),
        ("Mcp-Name", "loopback_get_stats"),
    ];
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
    assert_eq!(
        scratch.hub().send("POST", "/mcp", &headers, call.to_string()).expect(200)["result"]["resultType"],
        "complete"
    );
}

#[test]
fn the_tool_list_is_small_and_plain() {
    fn assert_plain(schema: &Value) {
        assert!(schema["type"].is_string(), "{schema}");
        for keyword in ["$ref", "$schema", "anyOf", "oneOf", "allOf", "format", "x-trim"] {
            assert!(schema.get(keyword).is_none(), "{schema}");
        }
        let properties = schema["properties"].as_object().into_iter().flat_map(|all| all.values());
        properties.chain(schema.get("items")).for_each(assert_plain);
    }
    let list = Scratch::new().agent().request("tools/list", json!({}));
    let mut names = each(&list["tools"], "name");
    names.sort_unstable();
    let expected = "add_comment ask_reporter claim_feedback get_feedback get_stats link_change list_feedback next_feedback \
        release_feedback resolve_feedback submit_feedback update_feedback update_status verify_feedback wait_for_answer";
    let dialogs = "get_human_loop_prompt get_multiline_input get_user_choice get_user_input health_check \
        show_confirmation_dialog show_info_message";
    let mut expected: Vec<_> = expected
        .split(' ')
        .map(|name| format!("loopback_{name}"))
        .chain(dialogs.split(' ').map(Into::into))
        .collect();
    expected.sort_unstable();
    assert_eq!(names, expected);
    for tool in list["tools"].as_array().unwrap() {
        assert_eq!(tool["inputSchema"]["type"], "object");
        assert_plain(&tool["inputSchema"]);
    }
    // Every conversation pays for it. The budget is 20,000 characters.
    assert!(list.to_string().len() <= 15_000);
}

#[test]
fn a_stdio_server_answers_what_is_in_flight_and_exits_when_its_input_closes() {
    let scratch = Scratch::new();
    assert!(scratch.run(&[]).ok);

    let mut agent = scratch.agent();
    agent.wait_for_next("codex");
    let submit = agent.send(
        "tools/call",
        json!({ "name": "loopback_submit_feedback", "arguments": report(json!({ "project": "other" })) }),
    );
    drop(agent.process.0.stdin.take());
    assert_eq!(agent.answer_to(submit)["isError"], false);
    assert!(agent.process.exits_cleanly());
}

#[test]
fn a_waiting_stdio_server_stops_on_either_signal() {
    let scratch = Scratch::on_file();
    for signal in ["INT", "TERM"] {
        let mut agent = scratch.agent();
        agent.wait_for_next("codex");
        agent.process.signal(signal);
        assert!(agent.process.exits_cleanly());
    }
    assert_eq!(files_under(scratch.folder()), [scratch.db()]);
}

#[test]
fn awkward_lines_are_answered_and_the_server_goes_on() {
    let scratch = Scratch::new();
    let (mut agent, hub) = (scratch.agent(), scratch.hub());
    let submit = |fields: &str| {
        let arguments = format!(r#"{{"project":"shop","type":"ui",{fields}}}"#);
        format!(
            r#"{{"jsonrpc":"2.0","id":77,"method":"tools/call","params":{{"name":"loopback_submit_feedback","arguments":{arguments}}}}}"#
        )
    };
    let deep = format!(r#""title":"deep","extra":{}1{}"#, r#"{"a":"#.repeat(4000), "}".repeat(4000));
    for (fields, wanted) in [
        (r#""title":"half \ud83d""#, "half \u{fffd}"),
        (&deep, "extra is nested too deeply: the limit is 100"),
    ] {
        agent.write(submit(fields) + "\r");
        assert_has(&agent.answer_to(77).to_string(), wanted);
        assert_has(&hub.send("POST", "/mcp", &[], submit(fields)).text(), wanted);
    }

    agent.write("not JSON");
    agent.write(submit(&format!(r#""title":"{}""#, "x".repeat(5_000_000))));
    let refusal = agent.read();
    assert!(refusal["id"] == 77 && refusal["error"].is_object(), "{refusal}");
    assert_eq!(agent.call("get_stats", json!({}))["total"], 2);
}

#[test]
fn http_is_stateless_json_and_takes_only_post() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let reply = hub.send(
        "POST",
        "/mcp",
        &[],
        r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"loopback_get_stats"}}"#,
    );
    assert_eq!(reply.expect(200)["result"]["structuredContent"], json!({ "total": 0, "projects": [] }));
    assert_eq!((reply.header("content-type"), reply.header("mcp-session-id")), ("application/json", ""));
    assert_eq!(hub.send("POST", "/mcp", &[], "{").expect(400)["error"]["code"], -32700);
    for method in ["GET", "DELETE"] {
        let reply = hub.send(method, "/mcp", &[], "");
        assert_has(&reply.error(405), method);
        assert_eq!(reply.header("allow"), "POST");
    }
}

#[test]
fn a_wait_over_http_streams_progress_and_then_the_item() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let arguments = json!({ "project": "shop", "agent": "codex", "wait_seconds": 200 });
    let params =
        json!({ "name": "loopback_next_feedback", "arguments": arguments, "_meta": { "progressToken": 1 } });
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }).to_string();
    let stream = hub.raw(&format!(
        "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{call}",
        call.len()
    ));
    let mut events =
        BufReader::new(stream).lines().map(Result::unwrap).filter(|line| line.starts_with("data: {"));

    assert_has(&events.next().unwrap(), "notifications/progress");
    let id = scratch.agent().submit(json!({}));
    assert_has(&events.find(|event| event.contains(r#""result""#)).unwrap(), &id);
}
