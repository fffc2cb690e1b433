//! A repo, and shell scripts that stand in for agents and speak their real events.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;

use super::{Process, Scratch, eventually};

/// All that tests find on their PATH, which must never lead to a real agent.
const TOOLS: &[&str] = &["git", "sh", "cat", "sleep", "grep", "setsid", "nohup", "ls", "rm", "sed"];

/// Each defines `say TEXT` for a final reply, `tool TEXT` for a tool's output, and `fail STATUS MESSAGE`.
const CODEX: &str = r#"
echo '{"type":"thread.started","thread_id":"thread-1"}'
echo '{"type":"item.completed","item":{"id":"item_0","type":"error","message":"a mere warning about a rate limit"}}'
tool() { echo '{"type":"item.completed","item":{"id":"item_1","type":"command_execution","command":"cat a","aggregated_output":"'"$1"'","exit_code":0,"status":"completed"}}'; }
say() {
  echo '{"type":"item.completed","item":{"id":"item_2","type":"agent_message","text":"'"$1"'"}}'
  echo '{"type":"turn.completed","usage":{"input_tokens":'$((90 * CALL))',"cached_input_tokens":40,"output_tokens":'$((10 * CALL))'}}'
}
fail() { echo '{"type":"turn.failed","error":{"message":"last status: '"$1 $2"'"}}'; exit 1; }
"#;
const CLAUDE: &str = r#"
echo '{"type":"system","subtype":"init","session_id":"thread-1"}'
tool() { echo '{"type":"user","message":{"role":"user","content":[{"tool_use_id":"c","type":"tool_result","content":"'"$1"'"}]},"session_id":"thread-1"}'; }
say() { echo '{"session_id":"thread-1","total_cost_usd":'$CALL',"usage":{"input_tokens":50,"cache_read_input_tokens":40,"output_tokens":10},"is_error":false,"subtype":"success","result":"'"$1"'","type":"result"}'; }
fail() { echo '{"session_id":"thread-1","total_cost_usd":0,"is_error":true,"subtype":"success","api_error_status":'$1',"result":"'"$2"'","type":"result"}'; exit 1; }
"#;
const GEMINI: &str = r#"
echo '{"type":"init","session_id":"thread-1"}'
echo '{"type":"message","role":"user","content":"Say <promise>DONE</promise>"}'
tool() {
  echo '{"type":"message","role":"assistant","content":"I may say <promise>DONE</promise> later","delta":true}'
  echo '{"type":"tool_use","tool_name":"read_file","tool_id":"c","parameters":{"file_path":"a"}}'
  echo '{"type":"tool_result","tool_id":"c","status":"success","output":"'"$1"'"}'
}
say() {
  echo '{"type":"message","role":"assistant","content":"'"${1%???}"'","delta":true}'
  echo '{"type":"message","role":"assistant","content":"'"${1#"${1%???}"}"'","delta":true}'
  echo '{"type":"result","status":"success","stats":{"total_tokens":100}}'
}
fail() { echo '{"type":"result","status":"error","error":{"type":"Error","message":"[API Error: '"$2"']"}}'; exit $(($1 % 256)); }
"#;

/// `$CALL` counts the calls, and each one's arguments and prompt are kept in `$HOME`.
const PREAMBLE: &str = r#"#!/bin/sh
CALL=1; while [ -e "$HOME/prompt-$CALL" ]; do CALL=$((CALL + 1)); done
echo "$@" > "$HOME/args-$CALL"; cat > "$HOME/prompt-$CALL"
"#;

pub struct Workshop {
    pub scratch: Scratch,
    pub repo: PathBuf,
}

pub struct Ended {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Workshop {
    pub fn without_git() -> Self {
        let scratch = Scratch::new();
        let (repo, bin) = (scratch.folder().join("repo"), scratch.folder().join("bin"));
        [&repo, &bin].into_iter().for_each(|folder| fs::create_dir(folder).unwrap());
        for tool in TOOLS {
            symlink(which::which(tool).unwrap(), bin.join(tool)).unwrap();
        }
        Self { scratch, repo }
    }

    pub fn new() -> Self {
        let shop = Self::without_git();
        shop.write("app.txt", "broken\n");
        shop.git(&["init", "--quiet", "--initial-branch=main"]);
        shop.git(&["add", "."]);
        shop.git(&[
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@localhost",
            "commit",
            "--quiet",
            "-m",
            "Start",
        ]);
        shop
    }

    pub fn agent(&self, name: &str, script: &str) -> &Self {
        let dialect = [("codex", CODEX), ("claude", CLAUDE), ("gemini", GEMINI)]
            .into_iter()
            .find(|(known, _)| *known == name);
        self.script(
            &self.home(&format!("bin/{name}")),
            &format!("{PREAMBLE}{}{script}\n", dialect.map_or("", |(_, text)| text)),
        );
        self
    }

    /// Through a child, because a file that this process has open for writing cannot be run by its other threads' children.
    pub fn script(&self, path: &Path, text: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", r#"printf %s "$1" > "$0""#])
                .arg(path)
                .arg(text)
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = self.scratch.isolate(Command::new(program));
        command.current_dir(&self.repo).env("PATH", self.home("bin")).env("LOOPBACK_BACKOFF_SECONDS", "0.01");
        command.stdin(Stdio::null());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_loopback"));
        command.args(arguments);
        command
    }

    /// Runs it, and asserts its exit status.
    #[track_caller]
    pub fn exits(&self, code: i32, arguments: &[&str]) -> Ended {
        Ended::of(&mut self.command(arguments), code)
    }

    pub fn start(&self, arguments: &[&str]) -> Process {
        Process(self.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        Ended::of(self.program("git").args(arguments), 0).stdout.trim().into()
    }

    pub fn home(&self, name: &str) -> PathBuf {
        self.scratch.folder().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.repo.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.repo.join(name)).unwrap()
    }

    /// What the agent kept in `$HOME`, once it has.
    pub fn noted(&self, name: &str) -> String {
        eventually(name, || fs::read_to_string(self.home(name)).ok().filter(|text| text.ends_with('\n')))
            .trim()
            .into()
    }

    pub fn calls(&self) -> usize {
        (1..).take_while(|call| self.home(&format!("prompt-{call}")).exists()).count()
    }
}

impl Ended {
    #[track_caller]
    pub fn of(command: &mut Command, code: i32) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let ended = Self {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert_eq!(ended.code, code, "{}\n{}", ended.stderr, ended.stdout);
        ended
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A zombie has ended too: a container's first process may never reap it.
pub fn is_running(pid: &str) -> bool {
    let listed = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    listed.trim_ascii().first().is_some_and(|state| *state != b'Z')
}
