//! The messages. A later version only adds to them, and fields that a peer does not know are ignored.

#[cfg(test)]
mod fuzz;

use std::{fmt, str::FromStr, time::Duration};

use loopback_core::{text::quoted, time::Timestamp};
use loopback_desktop as desktop;
use loopback_files as files;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Fault, Fingerprint};

/// The relay's answer to an upgrade gives the heartbeat's period, in milliseconds.
pub(crate) const HEARTBEAT_HEADER: &str = "loopback-heartbeat";
/// A refusal's [`Fault`], percent-encoded. A WebSocket client need not read the body of an answer.
pub(crate) const FAULT_HEADER: &str = "loopback-fault";

/// A peer that misses this many heartbeats is taken to be gone.
pub(crate) const MISSED_BEATS: u32 = 3;

pub const DEFAULT_RUN_TIMEOUT: Duration = Duration::from_secs(120);
pub const MAX_RUN_TIMEOUT: Duration = Duration::from_secs(30 * 60);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Capability {
    Files,
    Run,
    Screen,
    Input,
}

impl Capability {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Run => "run",
            Self::Screen => "screen",
            Self::Input => "input",
        }
    }

    /// As `--allow` takes them.
    pub fn list(capabilities: &[Self]) -> String {
        capabilities.iter().map(|capability| capability.as_str()).collect::<Vec<_>>().join(",")
    }
}

impl FromStr for Capability {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        serde_json::from_value(typed.trim().to_lowercase().into())
            .map_err(|_| format!("{} cannot be allowed: give files, run, screen or input", quoted(typed)))
    }
}

/// What a device says of itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    pub hostname: String,
    /// Such as `linux x86_64`.
    pub system: String,
    pub version: String,
    pub allow: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromDevice {
    /// The instance tells a process that reconnects from a second one with the same name.
    Hello {
        instance: String,
        machine: Machine,
    },
    Renew,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToDevice {
    Token { token: String, renew_in_ms: u64 },
    Open { session: String, operator: String },
    End(Fault),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Host {
    pub host: Fingerprint,
    pub status: Presence,
    pub last_seen: Timestamp,
    #[serde(flatten)]
    pub machine: Machine,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Online,
    /// Its socket is open, and silent.
    Unresponsive,
    Offline,
}

impl fmt::Display for Presence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "action", content = "with", rename_all = "snake_case")]
pub enum Request {
    Info,
    ReadFile(files::ReadFile),
    WriteFile(files::WriteFile),
    EditFile(files::EditFile),
    ListDir(files::ListDir),
    Stat(files::Stat),
    Mkdir(files::Mkdir),
    Remove(files::Remove),
    Move(files::Move),
    Glob(files::Glob),
    Grep(files::Grep),
    Download { path: String },
    Run(Run),
    Screenshot(desktop::Screenshot),
    Click(desktop::Click),
    Type(desktop::Type),
    Key(desktop::Key),
}

impl Request {
    pub fn needs(&self) -> Option<Capability> {
        match self {
            Self::Info => None,
            Self::Run(_) => Some(Capability::Run),
            Self::Screenshot(_) => Some(Capability::Screen),
            Self::Click(_) | Self::Type(_) | Self::Key(_) => Some(Capability::Input),
            Self::ReadFile(_)
            | Self::WriteFile(_)
            | Self::EditFile(_)
            | Self::ListDir(_)
            | Self::Stat(_)
            | Self::Mkdir(_)
            | Self::Remove(_)
            | Self::Move(_)
            | Self::Glob(_)
            | Self::Grep(_)
            | Self::Download { .. } => Some(Capability::Files),
        }
    }

    /// Only such a call is ever sent a second time.
    pub fn is_read_only(&self) -> bool {
        matches!(
            self,
            Self::Info
                | Self::ReadFile(_)
                | Self::ListDir(_)
                | Self::Stat(_)
                | Self::Glob(_)
                | Self::Grep(_)
                | Self::Download { .. }
                | Self::Screenshot(_)
        )
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reply {
    Ok(Value),
    Error(Fault),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Info {
    pub host: Fingerprint,
    #[serde(flatten)]
    pub machine: Machine,
    pub root: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    /// The default comes first. Empty unless commands are allowed.
    pub shells: Vec<String>,
    /// By the device's clock, which its logs go by.
    pub time: Timestamp,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    #[schemars(length(min = 1, max = 30_000))]
    pub command: String,
    /// Default: bash or else sh; on Windows, cmd
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shell: Option<Shell>,
    /// Default: the root
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// Default: 120000. Ends the command and all that it started
    #[schemars(range(min = 1, max = 1_800_000))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<u64>,
    /// Detach it and answer at once. Its output is dropped unless you redirect it
    #[serde(default)]
    pub background: bool,
}

impl Run {
    pub fn timeout(&self) -> Duration {
        self.timeout_ms.map_or(DEFAULT_RUN_TIMEOUT, Duration::from_millis).min(MAX_RUN_TIMEOUT)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shell {
    Bash,
    Sh,
    Zsh,
    Cmd,
    Powershell,
    Pwsh,
}

impl fmt::Display for Shell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ran {
    /// 128 and its number, for a signal.
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Detached {
    pub pid: u32,
}

/// Follows a file's bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    pub size: u64,
    pub sha256: String,
}

/// Follows a picture's bytes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Dimensions {
    pub width: u32,
    pub height: u32,
}
