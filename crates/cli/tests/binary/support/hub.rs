use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    process::{Command, Stdio},
    sync::mpsc,
    thread,
};

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

use super::{PATIENCE, Process, report, text};

pub struct Hub {
    pub process: Process,
    pub url: String,
    /// Its standard error, after the first line.
    pub log: std::sync::Mutex<mpsc::Receiver<String>>,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Hub {
    pub fn start(command: &mut Command) -> Self {
        let mut process = Process(command.args(["--port", "0"]).stderr(Stdio::piped()).spawn().unwrap());
        let (lines, log) = mpsc::channel();
        let stderr = BufReader::new(process.0.stderr.take().unwrap());
        thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| lines.send(line)));
        let first = log.recv_timeout(PATIENCE).unwrap();
        let url = first.split_once("listening on ").unwrap_or_else(|| panic!("{first}")).1.to_owned();
        Self { process, url, log: log.into() }
    }

    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Reply {
        request(method, &format!("{}{path}", self.url), headers, body.as_ref()).unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, &[("Content-Type", "application/json")], body.to_string())
    }

    /// Files a report with these fields and headers, and gives the item.
    pub fn file_with(&self, headers: &[(&str, &str)], fields: Value) -> Value {
        self.send("POST", "/ingest", headers, report(fields).to_string()).expect(201)["item"].take()
    }

    /// Files a report with these fields, and gives its id.
    pub fn file(&self, fields: Value) -> String {
        text(&self.file_with(&[], fields)["id"]).to_owned()
    }

    pub fn item(&self, id: &str) -> Value {
        self.get(&format!("/feedback/{id}")).expect(200)
    }

    /// Calls a tool over HTTP, with no handshake, and gives the whole result.
    pub fn tool(&self, name: &str, arguments: Value) -> Value {
        let params = json!({ "name": format!("loopback_{name}"), "arguments": arguments });
        let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
        self.post("/mcp", call).expect(200)["result"].take()
    }

    pub fn answer(&self, ask: &Value, body: Value) -> Reply {
        self.post(&format!("/api/asks/{}/answer", text(&ask["id"])), body)
    }

    /// A connection on which these bytes have been sent.
    pub fn raw(&self, sent: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    }
}

pub fn request(method: &str, url: &str, headers: &[(&str, &str)], body: &[u8]) -> Result<Reply, ureq::Error> {
    let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
    let client = config.timeout_global(Some(PATIENCE)).build().new_agent();
    let request = Request::builder().method(method).uri(url);
    let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    let response = match method {
        "POST" | "PATCH" | "PUT" => client.run(request.body(body)?),
        _ => client.run(request.body(())?),
    };
    let (parts, mut body) = response?.into_parts();
    Ok(Reply {
        status: parts.status.as_u16(),
        headers: parts.headers,
        bytes: body.with_config().read_to_vec()?,
    })
}

impl Reply {
    /// The JSON body of an answer that must have this status.
    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        serde_json::from_slice(&self.bytes).unwrap()
    }

    /// The message of an error that must have this status.
    #[track_caller]
    pub fn error(&self, status: u16) -> String {
        let problem = self.expect(status);
        assert_eq!(problem["ok"], false);
        format!("{} {}", text(&problem["error"]), problem["hint"].as_str().unwrap_or_default())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
