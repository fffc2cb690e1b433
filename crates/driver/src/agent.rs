//! Which agent runs, and the command line of one round.

use std::path::{Path, PathBuf};

use loopback_setup::Client;
use tokio::process::Command;

use crate::{Budget, Error, Result};

const PREFERENCE: [Client; 3] = [Client::Codex, Client::Claude, Client::Gemini];

#[derive(Debug, Clone)]
pub struct Agent {
    /// Whose events it speaks. With none, all that it prints is its reply.
    pub client: Option<Client>,
    /// A shell command that runs in the client's place.
    pub command: Option<String>,
    pub arguments: Vec<String>,
    pub variables: Vec<(&'static str, String)>,
    pub reuses_session: bool,
}

impl Agent {
    pub fn choose(client: Option<Client>, command: Option<String>, arguments: Vec<String>) -> Self {
        let first_installed =
            || PREFERENCE.into_iter().find(|client| locate(*client).is_some()).unwrap_or(PREFERENCE[0]);
        let client = client.or_else(|| command.is_none().then(first_installed));
        Self { client, command, arguments, variables: Vec::new(), reuses_session: true }
    }

    /// As claims and messages name it.
    pub fn name(&self) -> &'static str {
        self.client.map_or("agent", Client::word)
    }

    pub fn ensure_installed(&self) -> Result<()> {
        let missing = match (&self.command, self.client) {
            (Some(line), _) => {
                missing_program(line).map(|name| format!("--command names {name}, which is not installed"))
            }
            (None, Some(client)) if locate(client).is_none() => {
                let installed = PREFERENCE.into_iter().find(|other| locate(*other).is_some());
                Some(match installed {
                    Some(other) => format!(
                        "{} is not installed: `{}` is not on the PATH. Install it with `npm install -g {}`, or use --agent {}",
                        client.name(),
                        client.word(),
                        package(client),
                        other.word()
                    ),
                    None => format!(
                        "no agent is installed: none of codex, claude and gemini is on the PATH. Install one, as with \
                         `npm install -g {}`, or name another with --command",
                        package(client)
                    ),
                })
            }
            _ => None,
        };
        missing.map_or(Ok(()), |message| Err(Error::Failed(message)))
    }

    /// Refuses a limit that would never be reached.
    pub fn ensure_reports(&self, budget: &Budget) -> Result<()> {
        let name = self.client.map_or("an agent that --command names", Client::name);
        if budget.cost.is_some() && self.client != Some(Client::Claude) {
            let other = if self.client.is_some() { "--max-tokens" } else { "--max-time" };
            return Err(Error::Usage(format!(
                "--max-cost cannot be kept, because {name} reports no cost. Use {other}"
            )));
        }
        if budget.tokens.is_some() && self.client.is_none() {
            return Err(Error::Usage(format!(
                "--max-tokens cannot be kept, because {name} reports no tokens. Use --max-time"
            )));
        }
        Ok(())
    }

    /// The command of a round, as a shell would take it. The prompt goes to its standard input.
    pub fn command_line(&self, session: Option<&str>, is_in_repo: bool) -> String {
        match (&self.command, self.client) {
            (None, Some(client)) => {
                format!("{} {}", client.word(), joined(&self.words(client, session, is_in_repo)))
            }
            (line, _) => {
                format!("{} {}", line.as_deref().unwrap_or_default(), joined(&self.arguments)).trim().into()
            }
        }
    }

    pub(crate) fn command(&self, folder: &Path, session: Option<&str>, is_in_repo: bool) -> Command {
        let mut command = match (&self.command, self.client) {
            (None, Some(client)) => {
                let mut command = Command::new(locate(client).unwrap_or_else(|| client.word().into()));
                command.args(self.words(client, session, is_in_repo));
                command
            }
            _ => loopback_process::shell(&self.command_line(session, is_in_repo)),
        };
        command.current_dir(folder).envs(self.variables.iter().cloned());
        command.env("LOOPBACK_DRIVEN", "1").env("LOOPBACK_SESSION", session.unwrap_or_default());
        // With it, Claude Code takes itself for nested when `/loopback` has started the driver.
        command.env_remove("CLAUDECODE");
        command
    }

    fn words(&self, client: Client, session: Option<&str>, is_in_repo: bool) -> Vec<String> {
        let (start, edits, overrides): (&[&str], _, &[&str]) = match client {
            Client::Codex => (
                &["exec", "--json"],
                ["-s", "workspace-write"],
                &["-s", "--sandbox", "--dangerously-bypass-approvals-and-sandbox", "--yolo"],
            ),
            Client::Claude => (
                &["-p", "--output-format", "stream-json", "--verbose", "--allowedTools", "mcp__loopback"],
                ["--permission-mode", "acceptEdits"],
                &["--permission-mode", "--dangerously-skip-permissions"],
            ),
            Client::Gemini => (
                &["-o", "stream-json"],
                ["--approval-mode", "auto_edit"],
                &["--approval-mode", "--yolo", "-y"],
            ),
        };
        let has = |flags: &[&str]| {
            self.arguments
                .iter()
                .any(|argument| flags.contains(&argument.split('=').next().unwrap_or_default()))
        };
        let mut words = start.to_vec();
        if !has(overrides) {
            words.extend(edits);
        }
        if client == Client::Codex && !is_in_repo && !has(&["--skip-git-repo-check"]) {
            words.push("--skip-git-repo-check");
        }
        // Codex has dropped `--full-auto`, which old settings still hold. It meant the default here.
        let given = self.arguments.iter().map(String::as_str);
        words.extend(given.filter(|word| client != Client::Codex || *word != "--full-auto"));
        // Codex rejects options that follow `resume`.
        let resume = if client == Client::Codex { "resume" } else { "--resume" };
        words.extend(session.into_iter().flat_map(|id| [resume, id]));
        words.extend((client == Client::Codex).then_some("-"));
        words.into_iter().map(str::to_owned).collect()
    }
}

fn locate(client: Client) -> Option<PathBuf> {
    which::which(client.word()).ok()
}

fn package(client: Client) -> &'static str {
    match client {
        Client::Claude => "@anthropic-ai/claude-code",
        Client::Codex => "@openai/codex",
        Client::Gemini => "@google/gemini-cli",
    }
}

/// The command's first word, if that is a plain name which the shell does not know.
fn missing_program(line: &str) -> Option<String> {
    let word = line.split_whitespace().next().filter(|_| cfg!(unix))?;
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "._-/".contains(letter));
    let mut look = loopback_process::shell(&format!("command -v {word}")).into_std();
    (is_plain && look.output().is_ok_and(|found| !found.status.success())).then(|| format!("`{word}`"))
}

fn joined(words: &[String]) -> String {
    let quoted = words.iter().map(|word| shlex::try_quote(word).unwrap_or_default());
    quoted.collect::<Vec<_>>().join(" ")
}
