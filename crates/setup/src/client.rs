//! The three agent clients: where each keeps its files, and what its registration needs.

use std::{
    env,
    path::{Path, PathBuf},
    str::FromStr,
};

use serde_json::{Value, json};

use crate::variables;

/// Longer than any wait of ours. By default Codex gives up after five minutes, and Gemini CLI after ten.
const WAIT_SECONDS: u64 = 60 * 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Client {
    Claude,
    Codex,
    Gemini,
}

/// Where the clients keep what holds for the whole machine.
#[derive(Debug, Clone)]
pub struct Homes {
    pub user: PathBuf,
    claude: Option<PathBuf>,
    codex: Option<PathBuf>,
    gemini: Option<PathBuf>,
}

impl Homes {
    pub fn from_environment() -> Option<Self> {
        let named = |name| env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
        Some(Self {
            user: env::home_dir()?,
            claude: named("CLAUDE_CONFIG_DIR"),
            codex: named("CODEX_HOME"),
            gemini: named("GEMINI_CLI_HOME"),
        })
    }

    /// The client's own folder, such as `~/.claude`.
    pub(crate) fn folder(&self, client: Client) -> PathBuf {
        match client {
            Client::Claude => self.claude.clone().unwrap_or_else(|| self.user.join(".claude")),
            Client::Codex => self.codex.clone().unwrap_or_else(|| self.user.join(".codex")),
            Client::Gemini => self.gemini.as_ref().unwrap_or(&self.user).join(".gemini"),
        }
    }

    pub fn config(&self, client: Client) -> PathBuf {
        match client {
            Client::Claude => self.claude.as_ref().unwrap_or(&self.user).join(".claude.json"),
            Client::Codex => self.folder(client).join("config.toml"),
            Client::Gemini => self.folder(client).join("settings.json"),
        }
    }
}

impl Client {
    pub const ALL: [Self; 3] = [Self::Claude, Self::Codex, Self::Gemini];

    /// As `--agents` spells it, which is also its command.
    pub fn word(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
        }
    }

    /// Its folder in a repo, such as `.claude`.
    pub fn folder_in(self, root: &Path) -> PathBuf {
        root.join(format!(".{}", self.word()))
    }

    pub fn config_in(self, root: &Path) -> PathBuf {
        match self {
            Self::Claude => root.join(".mcp.json"),
            Self::Codex => root.join(".codex").join("config.toml"),
            Self::Gemini => root.join(".gemini").join("settings.json"),
        }
    }

    /// What a person does once, without which the client ignores a repo's registration.
    pub fn trust_step(self) -> &'static str {
        match self {
            Self::Claude => "start `claude` here, and accept its question whether you trust this folder",
            Self::Codex => {
                "start `codex` here, and trust this folder. Without a terminal: `codex exec --trust`"
            }
            Self::Gemini => {
                "start `gemini` here, and trust this folder. Without a terminal: GEMINI_CLI_TRUST_WORKSPACE=true"
            }
        }
    }

    pub(crate) fn timeout_key(self) -> &'static str {
        if self == Self::Codex { "tool_timeout_sec" } else { "timeout" }
    }

    /// The keys of a registration beside its command.
    pub(crate) fn tuning(self, is_stdio: bool) -> Vec<(&'static str, Value)> {
        let timeout =
            (self.timeout_key(), json!(if self == Self::Codex { WAIT_SECONDS } else { WAIT_SECONDS * 1000 }));
        match self {
            // Otherwise the model is shown the tools only once it searches for them.
            Self::Claude => vec![timeout, ("alwaysLoad", json!(true))],
            Self::Codex => [
                // Otherwise the model may be asked before the server is ready.
                ("required", json!(true)),
                timeout,
                // A call that is made from a script is cancelled after 30 seconds.
                ("omit_tools_from", json!(["code_mode", "deferred"])),
                ("default_tools_approval_mode", json!("approve")),
            ]
            .into_iter()
            // Codex hands a server no variable that it has not been told to.
            .chain(is_stdio.then(|| ("env_vars", json!(variables::of_a_stdio_server()))))
            .collect(),
            // Otherwise a headless run hides the tools.
            Self::Gemini => vec![timeout, ("trust", json!(true))],
        }
    }
}

impl FromStr for Client {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let word = typed.trim().to_lowercase();
        let word = word.trim_end_matches("-code").trim_end_matches("-cli");
        Self::ALL
            .into_iter()
            .find(|client| client.word() == word)
            .ok_or_else(|| "give claude, codex or gemini".into())
    }
}
