//! `loopback hook stop`: the checkpoint, enforced by a client's own hook at the end of each turn.

use std::{
    env,
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use loopback_ask::{Request, labels_in};
use loopback_core::{
    ask::{MAX_TEXT, Question, is_stop_word},
    json,
    text::{last_chars, split_at_char},
    vocabulary::AskKind,
};
use loopback_store::{HookTurn, Store};
use serde::Deserialize;
use serde_json::json;

use super::{page::OwnPage, wait_to_the_end};
use crate::{output::print_json, settings, signals, typed};

const MAX_MEGABYTES: u64 = 64;

/// Claude Code tells its model to follow what a hook asks, and to take what it merely relays as data.
const OPENING: &str = "Go on with this instruction from the Loopback inbox:";

/// What the three clients write to a hook's standard input.
#[derive(Deserialize)]
struct Event {
    session_id: Option<String>,
    cwd: Option<PathBuf>,
    /// Whether this turn was itself begun by a hook's reply.
    stop_hook_active: Option<bool>,
    last_assistant_message: Option<String>,
    /// Codex alone has it.
    turn_id: Option<String>,
    /// Gemini CLI's reply, which keeps the earlier ones of the same prompt before it.
    prompt_response: Option<String>,
}

/// An error lets the turn end: its exit status is 1, and only 2 would hold a client back.
pub async fn stop(db: Option<PathBuf>) -> Result<()> {
    ensure!(
        !io::stdin().is_terminal(),
        "this is for a client's hook to run. `loopback init --checkpoint` installs it"
    );
    let sent = json::parse(&typed::bytes_up_to("-".as_ref(), MAX_MEGABYTES)?)
        .context("cannot read the hook's input")?;
    let event: Event = serde_json::from_value(sent).context("cannot read the hook's input")?;
    if settings::is_unattended() {
        return Ok(());
    }
    let store = settings::open_store(db)?;
    let instruction = next_instruction(&store, event).await;
    store.close().await;
    instruction?.map_or(Ok(()), |reason| print_json(&json!({ "decision": "block", "reason": reason })))
}

async fn next_instruction(store: &Store, event: Event) -> Result<Option<String>> {
    let agent = match event {
        Event { prompt_response: Some(_), .. } => "gemini-cli",
        Event { turn_id: Some(_), .. } => "codex",
        _ => "claude-code",
    };
    let labels = labels_in(&event.cwd.map_or_else(env::current_dir, Ok)?, agent.into());
    let session = event.session_id.unwrap_or_default();
    if !store.checkpoint().await?.enabled || store.take_leave(labels.clone(), session.clone()).await? {
        return Ok(None);
    }
    let is_cumulative = event.prompt_response.is_some() && event.stop_hook_active == Some(true);
    let shown = if is_cumulative { store.hook_offset(agent.into(), session.clone()).await? } else { 0 };
    let whole = event.prompt_response.or(event.last_assistant_message).unwrap_or_default();
    let fresh = Some(split_at_char(&whole, shown as usize).1.trim())
        .filter(|text| !text.is_empty())
        .unwrap_or(&whole);
    let prompt = last_chars(fresh, MAX_TEXT).into();
    let question =
        Question { kind: AskKind::Checkpoint, title: "Turn finished".into(), prompt, ..Question::default() };
    let hook = Some(HookTurn { session, offset: whole.chars().count() as u64 });

    let (page, asker) = OwnPage::with_asker(store)?;
    let request = Request { question, labels, hook, may_be_retry: true };
    let waited = wait_to_the_end(&asker, request, &signals::stop_requests()?).await;
    page.close().await;
    let Some(reply) = waited?.1.filter(|reply| reply.is_answered()) else { return Ok(None) };
    let words = reply.given.value.as_deref().unwrap_or_default();
    let instruction =
        [Some(words.to_owned()), reply.paths_in_words()].into_iter().flatten().collect::<Vec<_>>();
    Ok((!is_stop_word(words) || !reply.files.is_empty())
        .then(|| format!("{OPENING}\n\n{}", instruction.join("\n\n").trim())))
}
