//! The command line.

mod ask;
mod driver;
mod hub;
mod items;
mod passwords;
mod remote;
mod setup;
mod token;
mod trust;
mod verify;

use std::path::PathBuf;

use clap::{Arg, ArgAction, CommandFactory, Parser, Subcommand, error::ErrorKind};
use loopback_mcp::ToolSet;

pub use self::{
    ask::{AnswerOptions, AskCommand, ConfirmOptions, HookCommand},
    driver::{CancelOptions, RunOptions, WorkOptions},
    hub::{HubOptions, LogFormat},
    items::{
        AddOptions, ArchiveOptions, CommentOptions, ListOptions, MergeOptions, ShowOptions, StatusOptions,
    },
    passwords::{without_database_urls, without_urls_among},
    remote::{AgentOptions, EnrollOptions, RelayOptions, RemoteCommand},
    setup::{DeviceChoice, DoctorOptions, InitOptions, InstallOptions, ServiceAction, ServiceOptions},
    token::{TokenAction, TokenOptions},
    trust::{AcceptOptions, Allow},
    verify::VerifyOptions,
};

const AFTER_HELP: &str = "\
With no command, and not at a terminal, loopback speaks MCP on standard input and output.
New here? Run `loopback demo`, and then `loopback init` in your repo.

Environment:
  LOOPBACK_DB, LOOPBACK_HOST, LOOPBACK_HTTP_PORT  Stand in for --db, --host and --port
  LOOPBACK_PUBLIC_URL, LOOPBACK_LOG_FORMAT        Stand in for --public-url and --log-format
  LOOPBACK_TRUSTED_PROXIES                        Stands in for --trusted-proxy, with commas between
  LOOPBACK_DRAIN_SECONDS                          How long a stopping hub goes on serving [default: 0]
  LOOPBACK_TOKEN                                  The token that the hub requires
  LOOPBACK_SENTRY_SECRET, LOOPBACK_POSTHOG_SECRET The signing secrets of the two webhooks
  LOOPBACK_LEASE_SECONDS                          How long a claim lasts unrenewed [default: 1800]
  LOOPBACK_BROWSER                                The Chrome, Chromium or Edge that replays start
  LOOPBACK_REPLAY_SECONDS                         The time limit of one replay [default: 120]
  LOOPBACK_WAIT_SECONDS                           When a question answers that it is pending [default: 240]
  LOOPBACK_BACKOFF_SECONDS                        A loop's first wait after a rate limit [default: 30]
  BROWSER, HITL_NO_LAUNCH                         What opens a question's page; 1: print its URL instead
  HITL_HOST, HITL_PORT                            Where an asking process serves that page
  LOOPBACK_REQUIRE_PROOF                          1: an agent's word cannot verify an item";

/// Pin a bug on your app, let any coding agent fix it, and watch the pin turn green.
#[derive(Parser)]
#[command(name = "loopback", version, disable_version_flag = true, after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The store: a file, or postgres://… [default: ~/.loopback/loopback.db]
    #[arg(long, global = true, value_name = "STORE")]
    pub db: Option<PathBuf>,

    /// The same as `loopback serve`
    #[arg(long)]
    pub http: bool,

    #[command(flatten)]
    pub hub: HubOptions,

    /// Print version
    #[arg(short = 'v', short_alias = 'V', long, action = ArgAction::Version)]
    version: (),
}

impl Args {
    /// Parses the process's arguments, or exits with the reason.
    pub fn read() -> Self {
        let args = Self::try_parse().unwrap_or_else(|error| {
            let message = error.to_string();
            match without_database_urls(&message) {
                same if same == message => error.exit(),
                hidden => clap::Error::raw(error.kind(), hidden.trim_start_matches("error: ")).exit(),
            }
        });
        if args.command.is_some() && (args.http || args.hub != HubOptions::default()) {
            let message =
                "--http takes no command, and --port, --host and the hub's other flags go after the command";
            Self::command().error(ErrorKind::ArgumentConflict, message).exit();
        }
        args
    }
}

/// Takes the place of the global `--db` in a command that does not use it.
fn unlisted_db() -> Arg {
    Arg::new("db").long("db").global(true).hide(true).value_parser(clap::value_parser!(PathBuf))
}

#[derive(Subcommand)]
pub enum Command {
    /// Try the whole loop on a small shop that has real bugs
    #[command(arg = unlisted_db())]
    Demo(DemoOptions),
    /// Set this repo up for Claude Code, Codex and Gemini CLI
    Init(InitOptions),
    /// Check the store, the hub, the agents' registrations, the browser and the widget
    Doctor(DoctorOptions),
    /// Keep the hub, or a device agent, running in the background
    Service(ServiceOptions),
    /// Run the hub: the widget, the dashboard, the HTTP API and MCP over HTTP
    Serve(HubOptions),
    /// Speak MCP on standard input and output
    Mcp(ToolSets),
    /// List or search items, most severe first, then newest
    List(ListOptions),
    /// Show one item: what failed, where, and what has been done
    Show(ShowOptions),
    /// File an item, and print its id
    Add(AddOptions),
    /// Comment on an item
    Comment(CommentOptions),
    /// Set an item's status
    Status(StatusOptions),
    /// Close an item as a duplicate of another, on which its repeats then count
    Merge(MergeOptions),
    /// Replay a report in a real browser, and turn its pin green if the failure is gone
    Verify(VerifyOptions),
    /// Give an agent the same prompt, round after round, until it is really done
    #[command(arg = unlisted_db())]
    Run(Box<RunOptions>),
    /// Stop this folder's `loopback run`
    #[command(arg = unlisted_db())]
    Cancel(CancelOptions),
    /// Work the queue unattended: fix each item, prove the fix and commit it
    Work(Box<WorkOptions>),
    /// Reach other machines: the relay, the device agent, and signing in
    #[command(subcommand, after_help = remote::AFTER_HELP, arg = unlisted_db())]
    Remote(RemoteCommand),
    /// Answer agents' questions, or ask one from a script
    #[command(subcommand)]
    Ask(AskCommand),
    /// What an agent's client runs at the end of a turn
    #[command(subcommand)]
    Hook(HookCommand),
    /// Accept an untrusted report, or its reporter's later messages, so that agents get them
    Accept(AcceptOptions),
    /// Change what is trusted
    #[command(subcommand)]
    Allow(Allow),
    /// Make, list and revoke named tokens, each with a role and projects
    Token(TokenOptions),
    /// Write the whole store, with its files, to one archive. The store may be in use
    Export(ArchiveOptions),
    /// Add an archive's items to the store. Those that it already has stay as they are
    Import(ArchiveOptions),
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
    /// Print the skill, for no project in particular
    #[command(hide = true)]
    Skill,
    /// Print the hub's /openapi.json
    #[command(hide = true)]
    Openapi,
}

#[derive(clap::Args)]
pub struct ToolSets {
    /// The tool sets to offer, of queue, ask, checkpoint and remote
    #[arg(long, value_name = "SETS", value_delimiter = ',', default_value = "queue,ask")]
    pub tools: Vec<ToolSet>,
}

#[derive(clap::Args)]
pub struct DemoOptions {
    /// Keep the shop's files and its store in this folder, instead of a scratch one
    #[arg(long, value_name = "DIR")]
    pub dir: Option<PathBuf>,

    /// The hub's port [default: any free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,

    /// Do not open the browser
    #[arg(long)]
    pub no_open: bool,
}
