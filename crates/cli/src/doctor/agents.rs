//! Each client's registration, started as that client would start it.

use std::{
    env, io,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use loopback_core::{
    VERSION, json,
    text::{counted, cut, quoted},
};
use loopback_setup::{
    Client, Homes,
    registration::{COMMAND, Registration, veto},
};
use loopback_store::Location;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    process::{Child, Command},
    time::timeout,
};

use super::{Finding, sentence};
use crate::{
    args::without_urls_among,
    hub_client::{Listener, listener_at},
    installation::how_to_install,
    settings,
};

const PATIENCE: Duration = Duration::from_secs(10);
const MAX_OUTPUT_BYTES: u64 = 1024 * 1024;
const INIT: &str = "Run `loopback init --write`.";

/// All that Codex passes on unasked.
const BASIC_VARIABLES: &[&str] =
    &["HOME", "PATH", "USER", "LOGNAME", "SHELL", "LANG", "TMPDIR", "USERPROFILE", "SystemRoot", "PATHEXT"];

pub async fn check(root: &Path, homes: Option<&Homes>, store: &Location) -> Vec<Finding> {
    let found = Client::ALL.map(|client| {
        let files = [Some(client.config_in(root)), homes.map(|homes| homes.config(client))];
        let read =
            |file: PathBuf| Registration::in_file(client, &file).transpose().map(|entry| (file, entry));
        (client, files.into_iter().flatten().find_map(read))
    });
    let is_any_registered = found.iter().any(|(_, entry)| entry.is_some());
    let mut findings = Vec::new();
    for (client, entry) in found {
        let name = client.name();
        findings.push(match entry {
            None if is_any_registered => Finding::skipped(
                name,
                format!("Not registered. `loopback init --agents {}` would.", client.word()),
            ),
            None => Finding::failed(name, "Loopback is not registered, here or for this user.", INIT),
            Some((file, entry)) => {
                let shown = file.strip_prefix(root).unwrap_or(&file).display().to_string();
                match entry {
                    Err(reason) => Finding::failed(
                        name,
                        format!("{shown} cannot be read: {reason}."),
                        format!("Mend the file. {INIT}"),
                    ),
                    Ok(entry) => match examine(client, &entry, root, store).await {
                        Ok(detail) => Finding::sound(name, format!("{shown} {detail}")),
                        Err((detail, mend)) => Finding::failed(name, format!("{shown} {detail}."), mend),
                    },
                }
            }
        });
    }
    findings
}

/// Each text goes on from the file's name. A failure comes with its mend.
async fn examine(
    client: Client,
    entry: &Registration,
    root: &Path,
    store: &Location,
) -> Result<String, (String, String)> {
    if entry.arguments_of_old_package().is_some() {
        return Err(("starts loopback-mcp-server, which this replaces".into(), INIT.into()));
    }
    if entry.is_disabled() {
        return Err((
            "has the server switched off".into(),
            "Take `enabled = false` out of its entry.".into(),
        ));
    }
    if let Some(setting) = veto(client, root) {
        return Err((
            "registers the server, and another setting switches it off".into(),
            format!("Change {setting}."),
        ));
    }
    let detail = match (entry.url(), entry.command()) {
        (Some(url), _) if url.starts_with("https:") => {
            format!("names {}, which is not tried over TLS", quoted(url))
        }
        (Some(url), _) => match listener_at(url.trim_end_matches('/').trim_end_matches("/mcp")) {
            Listener::Hub { version } => format!("names the hub at {url}, which is Loopback {version}"),
            _ => {
                return Err((
                    format!("names {}, where no hub answers", quoted(url)),
                    "Start the hub, or correct the address.".into(),
                ));
            }
        },
        (None, Some(command)) => start(client, entry, command, root).await?,
        (None, None) => return Err(("names no command".into(), INIT.into())),
    };
    let arguments = entry.args();
    let named = arguments
        .iter()
        .skip_while(|word| **word != "--db")
        .nth(1)
        .copied()
        .or_else(|| arguments.iter().find_map(|word| word.strip_prefix("--db=")))
        .or(entry.env().get("LOOPBACK_DB").copied());
    let is_cut_off =
        client == Client::Codex && entry.url().is_none() && !entry.forwarded().contains(&"LOOPBACK_DB");
    let its = named
        .or((is_cut_off && settings::variable("LOOPBACK_DB").is_some()).then_some("~/.loopback/loopback.db"));
    // A relative path starts at the repo.
    let placed = |typed: &str| {
        if typed.starts_with('~') || typed.contains("://") { typed.into() } else { root.join(typed) }
    };
    if let Some(its) = its.and_then(|typed| settings::store_location(Some(placed(typed))).ok())
        && !store.may_be(&its.to_string())
    {
        let mend = "Give the hub and the agent one store, in the entry or in LOOPBACK_DB.";
        return Err((format!("leads to another store, {its}"), mend.into()));
    }
    if entry.lacks_timeout() {
        return Err(("sets no timeout, so the client would cut long waits short".into(), INIT.into()));
    }
    Ok(detail)
}

async fn start(
    client: Client,
    entry: &Registration,
    program: &str,
    root: &Path,
) -> Result<String, (String, String)> {
    let words: Vec<&str> = [program].into_iter().chain(entry.args()).collect();
    let line = quoted(&without_urls_among(&words, &words.join(" ")));
    let by_hand = "Run that command by hand, or delete the entry and run `loopback init --write`.";
    let Ok(found) = which::which_in(program, env::var_os("PATH"), root) else {
        let mend = if program == COMMAND {
            sentence(&how_to_install())
        } else {
            "Correct the command, or delete the entry and run `loopback init --write`.".into()
        };
        return Err((format!("starts {line}, which cannot be found"), mend));
    };
    let mut command = Command::new(&found);
    if client == Client::Codex {
        let forwarded = entry.forwarded();
        let kept =
            BASIC_VARIABLES.iter().chain(&forwarded).filter_map(|name| Some((*name, env::var_os(name)?)));
        command.env_clear().envs(kept);
    }
    command.args(entry.args()).envs(entry.env()).current_dir(root).kill_on_drop(true);
    let failed = |what: String| (format!("starts {line}, which {what}"), by_hand.to_owned());
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|error| failed(format!("does not run: {error}")))?;
    let (server, tools) = match timeout(PATIENCE, converse(&mut child)).await {
        Ok(Ok(answers)) => answers,
        Ok(Err(_)) => return Err(failed(format!("does not speak MCP{}", last_words(&mut child).await))),
        Err(_) => return Err(failed(format!("gives no answer in {} seconds", PATIENCE.as_secs()))),
    };
    // Its input has closed, on which a server ends in good order.
    let _ = timeout(PATIENCE / 5, child.wait()).await;
    let version = server["version"].as_str().unwrap_or_default();
    if !tools.iter().any(|tool| tool["name"] == "loopback_next_feedback") {
        return Err(failed("does not offer the queue's tools".into()));
    }
    if version != VERSION {
        let mend = format!("Replace {} with this version.", found.display());
        return Err((format!("starts Loopback {}, and this is {VERSION}", quoted(version)), mend));
    }
    Ok(format!("starts {line}: Loopback {version}, {}", counted(tools.len() as u64, "tool")))
}

/// Gives what the server says of itself, and its tools.
async fn converse(child: &mut Child) -> io::Result<(Value, Vec<Value>)> {
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
    let mut lines = BufReader::new(output.take(MAX_OUTPUT_BYTES)).lines();
    let mut send = async |mut message: Value| -> io::Result<Value> {
        message["jsonrpc"] = "2.0".into();
        input.write_all(format!("{message}\n").as_bytes()).await?;
        while message.get("id").is_some() {
            let line = lines.next_line().await?.ok_or(io::ErrorKind::UnexpectedEof)?;
            let mut answer = json::parse(line.as_bytes()).map_err(io::Error::other)?;
            if answer["id"] == message["id"] {
                return answer.get_mut("result").map(Value::take).ok_or(io::ErrorKind::InvalidData.into());
            }
        }
        Ok(Value::Null)
    };
    let client = json!({ "name": "loopback-doctor", "version": VERSION });
    let greeting = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    let server =
        send(json!({ "id": 1, "method": "initialize", "params": greeting })).await?["serverInfo"].clone();
    send(json!({ "method": "notifications/initialized" })).await?;
    let list = send(json!({ "id": 2, "method": "tools/list" })).await?;
    Ok((server, list["tools"].as_array().cloned().unwrap_or_default()))
}

async fn last_words(child: &mut Child) -> String {
    let mut said = Vec::new();
    if let Some(errors) = child.stderr.take() {
        let _ = timeout(PATIENCE / 10, errors.take(MAX_OUTPUT_BYTES).read_to_end(&mut said)).await;
    }
    let said = String::from_utf8_lossy(&said);
    if said.trim().is_empty() { String::new() } else { format!(". It said: {}", cut(said.trim(), 300)) }
}
