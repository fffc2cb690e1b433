//! An MCP server on standard input and output, spoken to in plain lines.

use std::{
    io::{BufRead, BufReader, Write},
    process::{ChildStdin, ChildStdout, Command},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::process::Process;

pub struct StdioServer {
    pub process: Process,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    last_id: u64,
}

impl StdioServer {
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut process = Process::start(command)?;
        let (input, output) =
            process.child.stdin.take().zip(process.child.stdout.take()).context("no pipes")?;
        let mut server = Self { process, input, output: BufReader::new(output), last_id: 0 };
        let client = json!({ "name": "bench", "version": "1" });
        server.send(
            "initialize",
            json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client }),
        )?;
        server.line()?;
        server.input.write_all(b"{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n")?;
        Ok(server)
    }

    pub fn list_tools(&mut self) -> Result<()> {
        self.send("tools/list", json!({}))?;
        let line = self.line()?;
        ensure!(line.contains("loopback_get_feedback"), "{line}");
        Ok(())
    }

    pub fn begin(&mut self, tool: &str, arguments: Value) -> Result<u64> {
        self.send("tools/call", json!({ "name": tool, "arguments": arguments }))
    }

    /// The next one, which must be a success: its id and its structured content.
    pub fn answer(&mut self) -> Result<(u64, Value)> {
        let line = self.line()?;
        let mut answer: Value = serde_json::from_str(&line)?;
        ensure!(answer["result"].is_object() && answer["result"]["isError"] != true, "{line}");
        Ok((answer["id"].as_u64().context("no id")?, answer["result"]["structuredContent"].take()))
    }

    fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        ensure!(self.output.read_line(&mut line)? > 0, "the server ended:\n{}", self.process.log()?);
        Ok(line)
    }

    fn send(&mut self, method: &str, params: Value) -> Result<u64> {
        self.last_id += 1;
        let message = json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params });
        self.input.write_all(format!("{message}\n").as_bytes())?;
        Ok(self.last_id)
    }
}
