//! A hub that serves a team: named tokens, a public name, probes, metrics and logs.

mod operating;
mod public;
mod scope;
mod tokens;
mod walk;

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{WebSocket, client::IntoClientRequest};

use crate::support::*;

const PUBLIC_URL: &str = "https://hub.example";

fn public_hub(scratch: &Scratch, flags: &[&str]) -> Hub {
    Hub::start(scratch.command().args(["serve", "--public-url", PUBLIC_URL]).args(flags))
}

/// The bearer of a named token.
struct Member<'a> {
    hub: &'a Hub,
    token: String,
}

impl<'a> Member<'a> {
    fn new(scratch: &Scratch, hub: &'a Hub, name: &str, role: &str, projects: &[&str]) -> Self {
        let limits = projects.iter().flat_map(|project| ["--project", project]);
        let arguments: Vec<&str> =
            ["token", "create", name, "--role", role].into_iter().chain(limits).collect();
        Self { hub, token: scratch.output(&arguments).trim().to_owned() }
    }

    fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &Value) -> Reply {
        let bearer = format!("Bearer {}", self.token);
        let own = [("Authorization", bearer.as_str()), ("Accept", "application/json")];
        self.hub.send(method, path, &[&own, headers].concat(), body.to_string())
    }

    fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], &Value::Null)
    }

    fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, &[], &body)
    }

    fn file(&self, fields: Value) -> String {
        text(&self.post("/ingest", report(fields)).expect(201)["id"]).to_owned()
    }

    fn rpc(&self, method: &str, params: Value) -> Value {
        let call = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        self.post("/mcp?tools=queue,ask,checkpoint", call).expect(200)["result"].take()
    }

    fn tool(&self, name: &str, arguments: Value) -> Value {
        self.rpc("tools/call", json!({ "name": name, "arguments": arguments }))
    }

    /// A socket, and its first message.
    fn listen(&self, path: &str) -> (Socket, Value) {
        let mut request = format!("ws://{}{path}", self.hub.address()).into_client_request().unwrap();
        request.headers_mut().insert("Authorization", format!("Bearer {}", self.token).parse().unwrap());
        let mut socket = Socket(tungstenite::client(request, self.hub.raw("")).unwrap().0);
        let first = socket.next().unwrap();
        (socket, first)
    }
}

struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// None once the hub has ended it.
    fn next(&mut self) -> Option<Value> {
        let started = std::time::Instant::now();
        loop {
            // The hub's pings keep a read from timing out.
            assert!(started.elapsed() < PATIENCE, "the socket has only pings");
            match self.0.read() {
                Ok(tungstenite::Message::Text(message)) => return serde_json::from_str(&message).ok(),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("the socket is silent")
                }
                Err(_) => return None,
            }
        }
    }
}

#[track_caller]
fn refusal(result: &Value) -> &str {
    assert_eq!(result["isError"], true, "{result}");
    text(&result["content"][0]["text"])
}
