//! Walks a person through goal, checks and limits. What the flags gave is offered as the answer.

use std::io::{self, stdin};

use anyhow::{Result, ensure};
use dialoguer::{Confirm, Input};
use loopback_core::text::with_line_feeds;
use loopback_driver::{in_words, parse_duration, run::State};

pub const STEPS: &str = "\
This is no terminal, so the flags answer the wizard's steps (--no-wizard hides this):
  1. Goal    PROMPT, or --prompt-file
  2. Checks  --check CMD and --completion-promise TEXT say when it is done
  3. Limits  --max-iterations, --max-time, --max-tokens and --max-cost say when to give up
";

const SUGGESTED_ROUNDS: u32 = 10;

/// Whether the flags leave none of the three steps open.
pub fn is_answered(state: &State) -> bool {
    let has_check = !state.checks.is_empty() || state.completion_promise.is_some();
    !state.prompt.is_empty() && has_check && state.budget().is_bounded()
}

pub fn ask(state: &mut State, has_round_limit: bool) -> Result<()> {
    eprintln!("A loop in three steps. Enter accepts what is shown.\n--no-wizard skips this.\n\n1. Goal");
    if state.prompt.is_empty() {
        state.prompt = goal()?;
    } else {
        eprintln!("{}", super::run::excerpt(&state.prompt));
    }

    eprintln!("\n2. Checks\nCommands that pass when it is done, such as npm test.");
    for command in &state.checks {
        eprintln!("Must pass: {}", super::run::excerpt(command));
    }
    loop {
        let question = if state.checks.is_empty() { "Command (or none)" } else { "Another (or none)" };
        let Some(command) = optional(question, "")? else { break };
        state.checks.push(command);
    }
    eprintln!("The agent can also promise, by a word, that it is done.");
    let promise = state
        .completion_promise
        .clone()
        .unwrap_or_else(|| if state.checks.is_empty() { "DONE".into() } else { String::new() });
    state.set_promise(&optional("Word (or none)", &promise)?.unwrap_or_default());

    eprintln!("\n3. Limits");
    let rounds =
        if has_round_limit || state.allow_infinite { state.max_iterations } else { SUGGESTED_ROUNDS };
    let rounds: String = Input::new()
        .with_prompt("Most rounds (0 for no limit)")
        .default(rounds.to_string())
        .validate_with(|typed: &String| {
            typed.trim().parse::<u32>().map(drop).map_err(|_| "give a number, such as 10")
        })
        .interact_text()?;
    state.max_iterations = rounds.trim().parse()?;
    let time: String = Input::new()
        .with_prompt("Most time, such as 45m (0 for no limit)")
        .default(state.max_time.map_or("0".into(), in_words))
        .validate_with(|typed: &String| parse_duration(typed).map(drop))
        .interact_text()?;
    state.max_time = parse_duration(&time).ok().filter(|time| !time.is_zero());
    eprintln!();
    Ok(())
}

pub fn confirm() -> Result<bool> {
    Ok(Confirm::new().with_prompt("Start?").default(true).wait_for_newline(true).interact()?)
}

fn optional(question: &str, initial: &str) -> Result<Option<String>> {
    let typed: String =
        Input::new().with_prompt(question).with_initial_text(initial).allow_empty(true).interact_text()?;
    Ok(Some(typed.trim().to_owned()).filter(|typed| !typed.is_empty() && typed != "none"))
}

fn goal() -> Result<String> {
    let mut goal = String::new();
    while goal.trim().is_empty() {
        eprint!("What should the agent do? ");
        ensure!(stdin().read_line(&mut goal)? > 0, "the agent needs a task");
        goal += &rest_of_paste()?;
    }
    Ok(with_line_feeds(goal.trim()))
}

/// The further lines of a pasted goal would otherwise answer the next question, and be run as checks.
#[cfg(unix)]
fn rest_of_paste() -> io::Result<String> {
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};
    let usual = tcgetattr(stdin())?;
    let mut impatient = usual.clone();
    // A read then gives an unfinished line too, and ends after a tenth of a second of silence.
    impatient.local_modes.remove(LocalModes::ICANON);
    impatient.special_codes[SpecialCodeIndex::VMIN] = 0;
    impatient.special_codes[SpecialCodeIndex::VTIME] = 1;
    tcsetattr(stdin(), OptionalActions::Now, &impatient)?;
    let rest = io::read_to_string(stdin());
    tcsetattr(stdin(), OptionalActions::Now, &usual)?;
    rest
}

#[cfg(not(unix))]
fn rest_of_paste() -> io::Result<String> {
    Ok(String::new())
}
