//! What Loopback puts in each kind of file, and how it takes that out again.

use serde_json::{Value, json};

use super::{hooks, json, markdown, toml};
use crate::{
    Client,
    playbook::{MARK, OLD_MARK},
    registration::{self, Registration, Removal, SERVER},
};

const ENTRY: &[&str] = &["mcpServers", SERVER];
const CONTEXT_FILES: &[&str] = &["context", "fileName"];
const GEMINI_DEFAULT: &str = "GEMINI.md";

/// JSON has no comments, and this is how a removal knows that the name was not the user's own.
const CONTEXT_RECEIPT: (&[&str], &str) = (
    &["mcpServers", SERVER, "description"],
    "The feedback queue. `loopback init` also put AGENTS.md in context.fileName",
);

pub enum Part {
    /// The section of `AGENTS.md`.
    Playbook(String),
    Import,
    /// A file that is ours alone.
    Whole(String),
    Registration {
        client: Client,
        is_in_repo: bool,
    },
    /// Lets Claude Code start the server and call its tools without asking, once the folder is trusted.
    ClaudeApproval {
        is_in_repo: bool,
    },
    /// The checkpoint's hook.
    Hook(Client),
    /// Two parts of one file.
    Both(Box<Part>, Box<Part>),
}

pub struct Edited {
    pub text: String,
    pub note: Option<String>,
}

impl From<String> for Edited {
    fn from(text: String) -> Self {
        Self { text, note: None }
    }
}

impl Edited {
    pub fn noting(text: &str, note: &str) -> Self {
        Self { text: text.into(), note: Some(note.into()) }
    }
}

impl Part {
    pub fn add(&self, present: Option<&str>, command: &str) -> Result<Edited, String> {
        let text = present.unwrap_or_default();
        match self {
            Self::Playbook(section) => markdown::put_section(text, section),
            Self::Import => Ok(markdown::add_import(text).into()),
            Self::Hook(client) => hooks::add(text, *client, command).map(Edited::from),
            Self::Both(first, second) => {
                let Edited { text, note } = first.add(present, command)?;
                Ok(Edited { note, ..second.add(Some(&text), command)? })
            }
            Self::Whole(_) if present.is_some() && !is_marked(text) => Ok(users_own(text)),
            Self::Whole(content) => Ok(content.clone().into()),
            Self::Registration { client, is_in_repo } => register(text, *client, *is_in_repo, command),
            Self::ClaudeApproval { is_in_repo } => {
                let mut approvals = approvals(*is_in_repo);
                approvals
                    .try_fold(text.to_owned(), |text, (path, name)| json::add_member(&text, path, name))
                    .map(Edited::from)
            }
        }
    }

    pub fn remove(&self, text: &str, command: &str) -> Result<Edited, String> {
        match self {
            Self::Playbook(_) => markdown::remove_section(text).map(Edited::from),
            Self::Import => Ok(markdown::remove_import(text).into()),
            Self::Hook(client) => hooks::remove(text, *client).map(Edited::from),
            Self::Both(first, second) => first.remove(&second.remove(text, command)?.text, command),
            Self::Whole(_) if is_marked(text) => Ok(String::new().into()),
            Self::Whole(_) => Ok(users_own(text)),
            Self::Registration { client, .. } => unregister(text, *client, command),
            Self::ClaudeApproval { is_in_repo } => {
                let mut approvals = approvals(*is_in_repo);
                approvals
                    .try_fold(text.to_owned(), |text, (path, name)| json::remove_member(&text, path, name))
                    .map(Edited::from)
            }
        }
    }

    /// Whether a file with this text need not exist.
    pub fn is_nothing(&self, text: &str) -> bool {
        text.is_empty()
            || (!matches!(self, Self::Playbook(_) | Self::Import | Self::Whole(_)) && text.trim() == "{}")
    }
}

fn is_marked(text: &str) -> bool {
    text.contains(MARK) || text.to_lowercase().contains(OLD_MARK)
}

fn users_own(text: &str) -> Edited {
    Edited::noting(text, "it has no mark of ours, so it is yours. Delete it to get ours")
}

fn approvals(is_in_repo: bool) -> impl Iterator<Item = (&'static [&'static str], &'static str)> {
    let server = is_in_repo.then_some((&["enabledMcpjsonServers"][..], SERVER));
    server.into_iter().chain([(&["permissions", "allow"][..], "mcp__loopback")])
}

fn register(text: &str, client: Client, is_in_repo: bool, command: &str) -> Result<Edited, String> {
    let present = Registration::in_text(client, text)?;
    let additions = registration::additions(client, present.as_ref(), command);
    let keeps_command = !additions.iter().any(|(key, _)| *key == "command");
    let own = present.as_ref().and_then(Registration::command).filter(|own| keeps_command && *own != command);
    let note = own.map(|own| format!("your own command, {}, stays", loopback_core::text::quoted(own)));
    let mut text = match client {
        Client::Codex => toml::set(text, &additions)?,
        _ => additions.iter().try_fold(text.to_owned(), |text, (key, value)| {
            json::set(&text, &[ENTRY, &[key]].concat(), value)
        })?,
    };
    if client == Client::Gemini && is_in_repo {
        text = add_context_file(&text)?;
    }
    Ok(Edited { text, note })
}

fn add_context_file(text: &str) -> Result<String, String> {
    let text = match json::get(text, CONTEXT_FILES)? {
        Some(Value::String(name)) if name == "AGENTS.md" => return Ok(text.into()),
        Some(Value::Array(names)) if names.contains(&json!("AGENTS.md")) => return Ok(text.into()),
        Some(Value::String(name)) => json::set(text, CONTEXT_FILES, &json!([name, "AGENTS.md"]))?,
        // The setting replaces the default, which must go on being read.
        None => json::set(text, CONTEXT_FILES, &json!([GEMINI_DEFAULT, "AGENTS.md"]))?,
        Some(_) => json::add_member(text, CONTEXT_FILES, "AGENTS.md")?,
    };
    let (path, receipt) = CONTEXT_RECEIPT;
    if json::get(&text, path)?.is_some() { Ok(text) } else { json::set(&text, path, &json!(receipt)) }
}

fn remove_context_file(text: &str) -> Result<String, String> {
    let (path, receipt) = CONTEXT_RECEIPT;
    if json::get(text, path)? != Some(json!(receipt)) {
        return Ok(text.into());
    }
    let text = json::remove_member(&json::remove(text, path)?, CONTEXT_FILES, "AGENTS.md")?;
    if json::get(&text, CONTEXT_FILES)? == Some(json!([GEMINI_DEFAULT])) {
        json::remove(&text, CONTEXT_FILES)
    } else {
        Ok(text)
    }
}

fn unregister(text: &str, client: Client, command: &str) -> Result<Edited, String> {
    let text = if client == Client::Gemini { remove_context_file(text)? } else { text.into() };
    let Some(present) = Registration::in_text(client, &text)? else { return Ok(text.into()) };
    Ok(match (registration::removal(&present, command), client) {
        (Removal::Whole, Client::Codex) => toml::remove_entry(&text)?.into(),
        (Removal::Whole, _) => json::remove(&text, ENTRY)?.into(),
        (Removal::Keys(keys), _) => {
            let rest = match client {
                Client::Codex => toml::remove_keys(&text, &keys)?,
                _ => {
                    keys.iter().try_fold(text, |text, key| json::remove(&text, &[ENTRY, &[key]].concat()))?
                }
            };
            Edited::noting(
                &rest,
                "its entry for loopback has settings of yours, so it stays. Delete it by hand if you wish",
            )
        }
    })
}
