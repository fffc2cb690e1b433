//! `loopback run`.

use std::{
    env,
    io::{IsTerminal, stderr, stdin},
    path::Path,
    process::ExitCode,
};

use anyhow::Result;
use loopback_core::text::{cut, last_chars, one_line, quoted};
use loopback_driver::{
    Stop,
    run::{self, Outcome, Run, State},
};
use serde_json::json;

use super::{LIMIT_REACHED, screen::Terminal, spent_as_json, usage, with_environment, wizard};
use crate::{
    args::RunOptions,
    output::{print_json, print_result},
    settings,
    signals::{self, INTERRUPTED},
    typed,
};

const STALLED: u8 = 4;
const CANCELLED: u8 = 5;
const EXCERPT_LENGTH: usize = 200;
const REPLY_LENGTH: usize = 2_000;

pub async fn run(options: RunOptions) -> Result<ExitCode> {
    if options.guide {
        return print_result(include_str!("guide.txt").trim_end()).map(|()| ExitCode::SUCCESS);
    }
    let (folder, terminal, wants_json) = (env::current_dir()?, Terminal::default(), options.shared.json);
    let mut state = if options.resume { resumed(&folder)? } else { State::default() };
    for name in state.unknown_fields() {
        terminal
            .say(&format!("warning: the state file's field {} is unknown, and does nothing", quoted(name)));
    }
    overlay(&mut state, &options)?;
    let agent = with_environment(state.choose_agent())?;
    agent.ensure_reports(&state.budget())?;
    match agent.ensure_installed() {
        Err(missing) if options.dry_run || options.no_run => terminal.say(&format!("warning: {missing}")),
        installed => installed?,
    }

    let is_skipped = options.no_wizard || options.resume || options.dry_run || wizard::is_answered(&state);
    let wants_wizard = options.wizard || !is_skipped;
    let is_asked = wants_wizard && stdin().is_terminal() && stderr().is_terminal();
    if is_asked {
        wizard::ask(&mut state, options.shared.max_iterations.is_some())?;
    } else if wants_wizard {
        terminal.say(wizard::STEPS);
    }
    if state.prompt.is_empty() {
        return Err(usage("there is no prompt. Give one, or --prompt-file. `loopback run --guide` explains"));
    }
    if !state.has_stop_condition() && !state.allow_infinite {
        return Err(usage(
            "nothing would stop this run. Give --check, --completion-promise or a limit such as --max-iterations, \
             or else --allow-infinite",
        ));
    }

    let run = Run { folder, state, agent, back_off: settings::back_off()? };
    let command = run.agent.command_line(
        run.state.session_id.as_deref().filter(|_| run.state.reuse_session),
        run.is_in_repo().await,
    );
    let (path, logs) = (run.state_path(), run.logs());
    if options.dry_run {
        let as_json = json!({ "command": command, "prompt": run.prompt(), "state_file": path, "logs": logs });
        let text = format!(
            "{}\nThe command gets this on its standard input:\n\n{}\nNothing was started or written.",
            plan(&run, &command),
            run.prompt()
        );
        return if wants_json { print_json(&as_json) } else { print_result(&text) }
            .map(|()| ExitCode::SUCCESS);
    }
    terminal.say(&plan(&run, &command));
    if is_asked && !options.no_run && !wizard::confirm()? {
        return Ok(CANCELLED.into());
    }
    if options.no_run {
        run.prepare().await?;
        let text = format!("Wrote {}. `loopback run --resume` starts it.", shown(&run.folder, &path));
        return if wants_json { print_json(&json!({ "state_file": path })) } else { print_result(&text) }
            .map(|()| ExitCode::SUCCESS);
    }

    let round_time = run.state.budget().round_time;
    let (line, shown_logs) =
        (terminal.line(String::new(), run.state.budget().rounds), shown(&run.folder, &logs));
    let outcome = run.start(&line, &signals::stop_requests_or_hangup()?).await?;
    drop(line);
    if let Some(error) = &outcome.error {
        terminal.say(&format!("error: {error}"));
    }
    let as_json = json!({
        "stop_reason": outcome.stop.as_str(), "iteration": outcome.round, "session_id": outcome.session,
        "reply": outcome.last_reply, "error": outcome.error.as_ref().map(ToString::to_string),
        "state_file": path, "logs": logs,
    });
    // A terminal that has closed must not change the status.
    let _ = if wants_json {
        print_json(&spent_as_json(&outcome.spent, as_json))
    } else {
        print_result(&summary(&outcome, &shown_logs, path.exists(), round_time.is_some()))
    };
    Ok(ExitCode::from(match outcome.stop {
        Stop::Completed => 0,
        Stop::Error => 1,
        Stop::MaxIterations | Stop::MaxTime | Stop::MaxTokens | Stop::MaxCost => LIMIT_REACHED,
        Stop::Stalled => STALLED,
        Stop::Cancelled => CANCELLED,
        Stop::Interrupted => INTERRUPTED,
    }))
}

fn resumed(folder: &Path) -> Result<State> {
    let (path, state) = run::latest(folder)?.ok_or_else(|| {
        usage("there is no run to resume: this folder has no loopback.local.md in .codex, .claude or .gemini")
    })?;
    if state.stop_reason.as_deref() == Some(Stop::Completed.as_str()) {
        return Err(usage(format!(
            "the run in {} is done. To start another, leave out --resume",
            shown(folder, &path)
        )));
    }
    Ok(state)
}

/// What is given replaces what the state has.
fn overlay(state: &mut State, options: &RunOptions) -> Result<()> {
    let shared = &options.shared;
    let prompt = options.prompt_file.as_deref().map_or_else(|| Ok(options.words.join(" ")), typed::text)?;
    if !prompt.trim().is_empty() {
        state.prompt = prompt.trim().into();
    }
    options.completion_promise.as_ref().inspect(|promise| state.set_promise(promise));
    if shared.agent.is_some() || shared.command.is_some() {
        let agent = shared.agent.map(|client| client.word().to_owned());
        // Another agent knows neither the conversation nor the flags.
        if agent != state.agent {
            (state.session_id, state.agent_args) = (None, Vec::new());
        }
        (state.agent, state.command) = (agent, shared.command.clone());
    }
    for (kept, given) in [(&mut state.checks, &shared.checks), (&mut state.agent_args, &options.agent_args)] {
        if !given.is_empty() {
            kept.clone_from(given);
        }
    }
    state.max_iterations = shared.max_iterations.unwrap_or(state.max_iterations);
    state.max_time = shared.max_time.or(state.max_time);
    state.round_timeout = shared.round_timeout.or(state.round_timeout);
    state.max_tokens = shared.max_tokens.or(state.max_tokens);
    state.max_cost = shared.max_cost.or(state.max_cost);
    state.allow_infinite |= options.allow_infinite;
    state.reuse_session = shared.reuse_session || (state.reuse_session && !shared.fresh_session);
    Ok(())
}

fn plan(run: &Run, command: &str) -> String {
    let state = &run.state;
    let checks = state.checks.iter().map(|command| format!("`{command}` passes"));
    let promise = state
        .completion_promise
        .iter()
        .map(|promise| format!("the reply holds <promise>{promise}</promise>"));
    let done: Vec<String> = checks.chain(promise).collect();
    let session = match (run.agent.client, state.reuse_session) {
        (Some(_), true) => "resumed in each round",
        (Some(_), false) => "new in each round",
        (None, _) => "new in each round, since a --command of your own cannot be resumed",
    };
    let whose = if run.agent.client.is_none() { " (also for a --command that is not Codex)" } else { "" };
    let is_meant = state.budget().is_bounded() || state.allow_infinite;
    let unbounded =
        if is_meant { "" } else { ". It spends until it is done or stalls: --max-iterations N bounds that" };
    [
        ("Goal", excerpt(&state.prompt)),
        (
            "Done when",
            if done.is_empty() {
                "never: it goes on until a limit, or until it is stopped".into()
            } else {
                done.join(", and ")
            },
        ),
        ("Limits", state.budget().describe() + unbounded),
        ("Command", command.into()),
        ("Conversation", session.into()),
        ("State", shown(&run.folder, &run.state_path()) + whose),
    ]
    .map(|(label, value)| format!("{label:<13}{value}\n"))
    .concat()
}

fn summary(outcome: &Outcome, logs: &str, can_resume: bool, has_round_timeout: bool) -> String {
    let raise = |flag| format!("To go on: loopback run --resume {flag}");
    let next = match outcome.stop {
        _ if !can_resume => None,
        Stop::Completed => None,
        Stop::MaxIterations => Some(raise(format!("--max-iterations {}", outcome.round.saturating_mul(2)))),
        Stop::MaxTime => Some(raise("--max-time TIME, with a longer time in all".into())),
        Stop::MaxTokens => Some(raise("--max-tokens N, with more in all".into())),
        Stop::MaxCost => Some(raise("--max-cost USD, with more in all".into())),
        Stop::Stalled if has_round_timeout && outcome.last_reply.is_empty() => {
            Some(raise("--round-timeout TIME, with a longer time for a round".into()))
        }
        _ => Some(raise(String::new()).trim_end().into()),
    };
    let place = if outcome.spent.rounds < outcome.round {
        format!(" in round {}", outcome.round)
    } else {
        String::new()
    };
    let reply = last_chars(outcome.last_reply.trim(), REPLY_LENGTH)
        .lines()
        .map(|line| format!("  {line}\n"))
        .collect::<String>();
    let reply = if reply.is_empty() { reply } else { format!("\nThe agent's last reply:\n{reply}") };
    let next = next.map(|next| format!("\n{next}")).unwrap_or_default();
    format!(
        "{reply}\n{}{place} ({}).\nEach round's output is in {logs}{next}",
        outcome.stop.in_words(),
        outcome.spent.describe()
    )
}

pub fn excerpt(text: &str) -> String {
    one_line(&cut(text, EXCERPT_LENGTH))
}

fn shown(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).display().to_string()
}
