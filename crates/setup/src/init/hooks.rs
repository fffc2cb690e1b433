//! The checkpoint's hook in a client's settings.

use serde_json::{Value, json};

use super::json;
use crate::Client;

const ARGUMENTS: &str = "hook stop";

/// A person may answer tomorrow. Each client ends a hook much sooner unless told.
const PATIENCE_SECONDS: u64 = 7 * 24 * 60 * 60;

/// Otherwise Claude Code overrides the ninth reply in a row.
const CAP: (&[&str], &str) = (&["env", "CLAUDE_CODE_STOP_HOOK_BLOCK_CAP"], "100000");

fn event(client: Client) -> [&'static str; 2] {
    ["hooks", if client == Client::Gemini { "AfterAgent" } else { "Stop" }]
}

pub fn add(text: &str, client: Client, command: &str) -> Result<String, String> {
    let groups = json::get(text, &event(client))?.unwrap_or_default();
    let mut text = text.to_owned();
    if !groups.as_array().into_iter().flatten().any(|group| hooks_in(group).iter().any(is_ours)) {
        let timeout = if client == Client::Gemini { PATIENCE_SECONDS * 1000 } else { PATIENCE_SECONDS };
        let program = if command.contains(' ') { format!("\"{command}\"") } else { command.into() };
        let hook =
            json!({ "type": "command", "command": format!("{program} {ARGUMENTS}"), "timeout": timeout });
        text = json::add_member(&text, &event(client), json!({ "hooks": [hook] }))?;
    }
    if client == Client::Claude && json::get(&text, CAP.0)?.is_none() {
        text = json::set(&text, CAP.0, &json!(CAP.1))?;
    }
    Ok(text)
}

/// A group to which the user has added a hook of their own is theirs, and stays.
pub fn remove(text: &str, client: Client) -> Result<String, String> {
    let groups = json::get(text, &event(client))?.unwrap_or_default();
    let is_all_ours = |group: &&Value| matches!(hooks_in(group), [only] if is_ours(only));
    let mut ours = groups.as_array().into_iter().flatten().filter(is_all_ours);
    let text = ours
        .try_fold(text.to_owned(), |text, group| json::remove_member(&text, &event(client), group.clone()))?;
    if client == Client::Claude && json::get(&text, CAP.0)? == Some(json!(CAP.1)) {
        json::remove(&text, CAP.0)
    } else {
        Ok(text)
    }
}

fn hooks_in(group: &Value) -> &[Value] {
    group["hooks"].as_array().map_or(&[], Vec::as_slice)
}

fn is_ours(hook: &Value) -> bool {
    hook["command"]
        .as_str()
        .is_some_and(|command| command.contains("loopback") && command.contains(ARGUMENTS))
}
