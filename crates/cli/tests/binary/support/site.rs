//! A relay, its devices and its operators' bridges, each a real process.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use super::{Agent, Process, Ran, Scratch, agent::succeeded, eventually, text};

pub const SECRET: &str = "a secret that is long enough";

/// A process whose standard error goes to a file.
pub struct Server {
    pub process: Process,
    log: tempfile::NamedTempFile,
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        Self {
            process: Process(command.stdin(Stdio::null()).stderr(log.reopen().unwrap()).spawn().unwrap()),
            log,
        }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    /// The rest of the line in which it has said this, once it has.
    pub fn says(&self, words: &str) -> String {
        eventually(&format!("it says {words:?}"), || {
            Some(self.log().split_once(words)?.1.split_once('\n')?.0.into())
        })
    }

    /// Its message, once it has given up.
    pub fn failure(mut self) -> String {
        assert_eq!(self.process.exit_code(), Some(1), "{}", self.log());
        self.log()
    }
}

pub struct Site {
    pub relay: Server,
    pub url: String,
    pub scratch: Scratch,
}

impl Site {
    pub fn new() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        Self::on(Scratch::new(), flags)
    }

    pub fn on(scratch: Scratch, flags: &[&str]) -> Self {
        fs::write(scratch.folder().join("deny.txt"), "").unwrap();
        fs::create_dir(scratch.folder().join("root")).unwrap();
        let relay = start_relay(&scratch, &[&["--port", "0"], flags].concat());
        Self { url: relay.says("listening on "), relay, scratch }
    }

    pub fn restart_relay(&mut self) {
        self.relay.process.signal("KILL");
        self.relay.process.exit_code();
        self.relay = start_relay(&self.scratch, &["--port", self.url.rsplit(':').next().unwrap()]);
        self.relay.says("listening on ");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.folder().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn enroll(&self, flags: &[&str]) -> String {
        let mut command = self.scratch.command();
        let ran: Ran = command
            .env("LOOPBACK_RELAY_SECRET", SECRET)
            .args(["remote", "enroll"])
            .args(flags)
            .output()
            .unwrap()
            .into();
        assert!(ran.ok && ran.stdout.lines().count() == 1, "{}", ran.stderr);
        ran.stdout.trim().into()
    }

    /// An agent with no token. Its relay is in the environment, so that a test can name another.
    pub fn agent(&self, name: &str) -> Command {
        let mut command = self.scratch.command();
        command.env("PATH", "/usr/bin:/bin").env("LOOPBACK_RELAY_URL", &self.url);
        command.args(["remote", "agent", "--fingerprint", name]);
        command
    }

    pub fn enrolled(&self, name: &str) -> Command {
        let mut command = self.agent(name);
        command.env("LOOPBACK_PROVISIONING_TOKEN", self.enroll(&["--fingerprint", name]));
        command
    }

    pub fn connect(&self, agent: &mut Command) -> Server {
        let device = Server::start(agent);
        device.says("connected to ");
        device
    }

    pub fn device(&self, name: &str, flags: &[&str]) -> Server {
        self.connect(self.enrolled(name).args(["--root", "root"]).args(flags))
    }

    pub fn bridge_command(&self, token: &str) -> Command {
        let mut command = self.scratch.command();
        command.env("LOOPBACK_RELAY_URL", &self.url).env("LOOPBACK_OPERATOR_TOKEN", token);
        command.args(["mcp", "--tools", "remote"]);
        command
    }

    pub fn bridge_with(&self, token: &str) -> Bridge {
        Bridge::start(&mut self.bridge_command(token))
    }

    pub fn bridge(&self) -> Bridge {
        self.bridge_with(&self.enroll(&["--operator", "ops"]))
    }

    pub fn audit(&self, name: &str) -> Vec<Value> {
        let log = self.read(&format!(".config/loopback/devices/{name}/audit.log"));
        log.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn start_relay(scratch: &Scratch, flags: &[&str]) -> Server {
    let mut command = scratch.command();
    Server::start(
        command
            .env("LOOPBACK_RELAY_SECRET", SECRET)
            .args(["remote", "relay", "--deny", "deny.txt"])
            .args(flags),
    )
}

pub struct Bridge(pub Agent);

impl Bridge {
    pub fn start(command: &mut Command) -> Self {
        Self(Agent::start(command))
    }

    pub fn begin(&mut self, tool: &str, arguments: Value) -> u64 {
        self.0.begin(&format!("remote_{tool}"), arguments)
    }

    pub fn result(&mut self, tool: &str, arguments: Value) -> Value {
        let id = self.begin(tool, arguments);
        self.0.answer_to(id)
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

    #[track_caller]
    pub fn run(&mut self, command: &str) -> Value {
        self.call("run", json!({ "command": command }))
    }

    /// The text of a call that must fail with this code.
    #[track_caller]
    pub fn fails(&mut self, code: &str, tool: &str, arguments: Value) -> String {
        let id = self.begin(tool, arguments);
        self.failed(code, id)
    }

    #[track_caller]
    pub fn failed(&mut self, code: &str, id: u64) -> String {
        let result = self.0.answer_to(id);
        let message = text(&result["content"][0]["text"]);
        assert!(result["isError"] == true && message.starts_with(&format!("Error: {code}: ")), "{result}");
        message.to_owned()
    }

    pub fn until_host_is(&mut self, status: &str) {
        eventually(&format!("the host is {status}"), || {
            (self.result("list_hosts", json!({}))["structuredContent"]["hosts"][0]["status"] == status)
                .then_some(())
        });
    }
}
