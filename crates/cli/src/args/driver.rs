//! The arguments of `loopback run`, `cancel` and `work`.

use std::{path::PathBuf, time::Duration};

use loopback_driver::parse_duration;
use loopback_setup::Client;

const RUN_HELP: &str = "\
Exit status: 0 done, 1 an error, 2 wrong usage, 3 a limit was reached, 4 stalled, 5 cancelled, 130 interrupted.

Examples:
  loopback run \"Make the tests pass\" --check \"npm test\" --max-iterations 10
  loopback run --prompt-file task.md --completion-promise DONE --max-time 1h
  loopback run \"Fix the types\" --check \"npx tsc\" --agent claude -- --model sonnet
  loopback run --resume --max-iterations 20";

const WORK_HELP: &str = "\
By default each item gets 5 rounds and 30 minutes.

Exit status: 0 the queue is worked through, 1 an error, 2 wrong usage, 3 it gave up on an item, 130 interrupted.

Examples:
  loopback work --project my-app --watch --in-place
  loopback work --project my-app --setup \"npm ci\" --app \"npx vite --port {port}\" --check \"npm test\" --parallel 2";

#[derive(clap::Args)]
pub struct LoopOptions {
    /// codex, claude or gemini [default: the first of them that is installed]
    #[arg(long, value_name = "NAME")]
    pub agent: Option<Client>,

    /// Run this shell command as the agent, with the prompt on its standard input. With --agent, it prints that agent's events
    #[arg(long, value_name = "CMD", value_parser = command)]
    pub command: Option<String>,

    /// Done only when this shell command passes. Its failure goes into the next round (repeatable)
    #[arg(long = "check", value_name = "CMD", value_parser = command)]
    pub checks: Vec<String>,

    /// Stop after this many rounds; 0 is no limit
    #[arg(long, visible_alias = "max-rounds", value_name = "N", help_heading = "Limits")]
    pub max_iterations: Option<u32>,

    /// Stop after this long, such as 30m or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Limits")]
    pub max_time: Option<Duration>,

    /// Cut off a round, or a check, that takes longer, and go on
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Limits")]
    pub round_timeout: Option<Duration>,

    /// Start no round once this many tokens are used, such as 500k or 2M
    #[arg(long, value_name = "N", value_parser = tokens, help_heading = "Limits")]
    pub max_tokens: Option<u64>,

    /// Start no round once this many US dollars are spent. Only Claude Code reports its cost
    #[arg(long, value_name = "USD", value_parser = dollars, help_heading = "Limits")]
    pub max_cost: Option<f64>,

    /// Resume the agent's conversation in each round (the default, where the agent is codex, claude or gemini)
    #[arg(long, overrides_with = "fresh_session")]
    pub reuse_session: bool,

    /// Start a new conversation in each round
    #[arg(long)]
    pub fresh_session: bool,

    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
#[command(after_help = RUN_HELP)]
pub struct RunOptions {
    /// The task, which the agent is given in every round
    #[arg(value_name = "PROMPT")]
    pub words: Vec<String>,

    /// Read the prompt from this file, or from standard input for -
    #[arg(long, value_name = "PATH", conflicts_with = "words")]
    pub prompt_file: Option<PathBuf>,

    #[arg(
        long,
        value_name = "TEXT",
        help = "Done when the round's final reply holds <promise>TEXT</promise>"
    )]
    pub completion_promise: Option<String>,

    #[command(flatten)]
    pub shared: LoopOptions,

    /// Allow a run with no stop condition, and never stop it as stalled
    #[arg(long, help_heading = "Limits")]
    pub allow_infinite: bool,

    /// Go on from the state file. Other flags replace what it says
    #[arg(long)]
    pub resume: bool,

    /// Explain the options, and how to write a prompt that can be checked
    #[arg(long)]
    pub guide: bool,

    /// Show the plan and the exact command, and write nothing
    #[arg(long)]
    pub dry_run: bool,

    /// Write the state file, and start nothing
    #[arg(long)]
    pub no_run: bool,

    /// Walk through goal, checks and limits (the default at a terminal, unless all three are given)
    #[arg(long, overrides_with = "no_wizard")]
    pub wizard: bool,

    /// Start at once
    #[arg(long)]
    pub no_wizard: bool,

    /// Arguments for the agent. Codex also gets those of CODEX_LOOPBACK_CODEX_ARGS
    #[arg(last = true, value_name = "ARGS")]
    pub agent_args: Vec<String>,
}

#[derive(clap::Args)]
pub struct CancelOptions {
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
#[command(after_help = WORK_HELP)]
pub struct WorkOptions {
    /// Whose items to take [default: the project that `loopback init` set this repo up for]
    #[arg(long, value_name = "SLUG")]
    pub project: Option<String>,

    #[arg(long, value_name = "CMD", value_parser = command)]
    #[arg(help = "Start the worktree's app for each replay, with {port} and $PORT filled in")]
    pub app: Option<String>,

    /// Prepare each new worktree, as `npm ci` does
    #[arg(long, value_name = "CMD", value_parser = command, conflicts_with = "in_place")]
    pub setup: Option<String>,

    /// Work in this checkout, which must be clean, so that your running app shows the fix and the pin turns green
    #[arg(long)]
    pub in_place: bool,

    /// Wait for new pins when the queue is empty
    #[arg(long)]
    pub watch: bool,

    /// Take this many items at once, each in its own worktree
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=32))]
    pub parallel: u8,

    /// Also take the items that it gave up on before
    #[arg(long)]
    pub retry: bool,

    #[command(flatten)]
    pub shared: LoopOptions,

    /// Arguments for the agent. Codex also gets those of CODEX_LOOPBACK_CODEX_ARGS
    #[arg(last = true, value_name = "ARGS")]
    pub agent_args: Vec<String>,
}

/// An empty check, as an unset variable leaves it, would always pass.
fn command(typed: &str) -> Result<String, String> {
    Some(typed.trim().to_owned())
        .filter(|command| !command.is_empty())
        .ok_or_else(|| "the command is empty".into())
}

fn tokens(typed: &str) -> Result<u64, String> {
    let typed = typed.trim().to_lowercase().replace('_', "");
    let scaled = [("k", 1e3), ("m", 1e6)]
        .into_iter()
        .find_map(|(unit, scale)| Some((typed.strip_suffix(unit)?, scale)));
    let count = match scaled {
        Some((number, scale)) => amount(number).map(|number| (number * scale).ceil() as u64),
        None => typed.parse().ok(),
    };
    count.ok_or_else(|| "give a count such as 200000, 500k or 1.5M".into())
}

fn dollars(typed: &str) -> Result<f64, String> {
    amount(typed.trim().trim_start_matches('$')).ok_or_else(|| "give an amount such as 5 or 2.50".into())
}

fn amount(typed: &str) -> Option<f64> {
    typed.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}
