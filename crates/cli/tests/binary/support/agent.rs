use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    sync::mpsc,
    thread,
};

use serde_json::{Value, json};

use super::{PATIENCE, Process, report, text};

/// A stdio server, spoken to in plain JSON-RPC lines.
pub struct Agent {
    pub process: Process,
    lines: mpsc::Receiver<String>,
    last_id: u64,
}

impl Agent {
    pub fn start(command: &mut Command) -> Self {
        let mut agent = Self::start_without_handshake(command);
        let client = json!({ "name": "test", "version": "1" });
        agent.request(
            "initialize",
            json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client }),
        );
        agent.write(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        agent
    }

    pub fn start_without_handshake(command: &mut Command) -> Self {
        let mut process = Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(process.0.stdout.take().unwrap());
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { process, lines, last_id: 0 }
    }

    pub fn write(&mut self, line: impl ToString) {
        self.process.0.stdin.as_mut().unwrap().write_all((line.to_string() + "\n").as_bytes()).unwrap();
    }

    /// The next message. Anything on standard output that is not JSON fails the test.
    pub fn read(&mut self) -> Value {
        serde_json::from_str(&self.lines.recv_timeout(PATIENCE).unwrap()).unwrap()
    }

    pub fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.write(json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }));
        self.last_id
    }

    pub fn answer_to(&mut self, id: u64) -> Value {
        let mut answer = std::iter::repeat_with(|| self.read()).find(|message| message["id"] == id).unwrap();
        assert!(answer.get("error").is_none(), "{answer}");
        answer["result"].take()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.answer_to(id)
    }

    /// A tool's whole result.
    pub fn result(&mut self, tool: &str, arguments: Value) -> Value {
        self.request("tools/call", json!({ "name": format!("loopback_{tool}"), "arguments": arguments }))
    }

    /// The same, or nothing if the server ends before it has answered.
    pub fn result_unless_killed(&mut self, tool: &str, arguments: Value) -> Option<Value> {
        self.last_id += 1;
        let params = json!({ "name": format!("loopback_{tool}"), "arguments": arguments });
        let call = json!({ "jsonrpc": "2.0", "id": self.last_id, "method": "tools/call", "params": params });
        self.process.0.stdin.as_mut()?.write_all(format!("{call}\n").as_bytes()).ok()?;
        let mut answer: Value = serde_json::from_str(&self.lines.recv_timeout(PATIENCE).ok()?).ok()?;
        assert!(answer["id"] == self.last_id && answer.get("error").is_none(), "{answer}");
        Some(answer["result"].take())
    }

    /// The structured content and the text of a call that must succeed.
    #[track_caller]
    pub fn both(&mut self, tool: &str, arguments: Value) -> (Value, String) {
        succeeded(self.result(tool, arguments))
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.both(tool, arguments).0
    }

    /// The text of a call that must fail.
    #[track_caller]
    pub fn refusal(&mut self, tool: &str, arguments: Value) -> String {
        let result = self.result(tool, arguments);
        let message = text(&result["content"][0]["text"]);
        assert!(result["isError"] == true && message.starts_with("Error: "), "{result}");
        message.to_owned()
    }

    /// Starts a call of a tool that has no prefix, and gives its request id.
    pub fn begin(&mut self, tool: &str, arguments: Value) -> u64 {
        self.send("tools/call", json!({ "name": tool, "arguments": arguments }))
    }

    pub fn submit(&mut self, fields: Value) -> String {
        text(&self.call("submit_feedback", report(fields))["id"]).to_owned()
    }

    pub fn next(&mut self, name: &str) -> Value {
        self.call("next_feedback", json!({ "project": "shop", "agent": name }))["item"].take()
    }

    pub fn wait_for_next(&mut self, name: &str) -> u64 {
        self.wait_in("next_feedback", json!({ "project": "shop", "agent": name }))
    }

    /// Starts a long call, and returns its request id once the server says that it is waiting.
    pub fn wait_in(&mut self, tool: &str, mut arguments: Value) -> u64 {
        arguments["wait_seconds"] = 200.into();
        let params = json!({ "name": format!("loopback_{tool}"), "arguments": arguments, "_meta": { "progressToken": "wait" } });
        let id = self.send("tools/call", params);
        let progress = self.read();
        assert_eq!(
            (&progress["method"], &progress["params"]["progressToken"]),
            (&json!("notifications/progress"), &json!("wait"))
        );
        id
    }
}

#[track_caller]
pub fn succeeded(mut result: Value) -> (Value, String) {
    assert_ne!(result["isError"], true, "{result}");
    (result["structuredContent"].take(), text(&result["content"][0]["text"]).to_owned())
}
