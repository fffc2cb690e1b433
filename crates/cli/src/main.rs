//! The `loopback` binary: arguments, wiring and terminal output. Results go to stdout, and all else to stderr.

mod archive;
mod args;
mod ask;
mod demo;
mod doctor;
mod driver;
mod hub_client;
mod init;
mod installation;
mod items;
mod manual;
mod output;
mod remote;
mod serve;
mod service;
mod settings;
mod signals;
mod token;
mod trust;
mod typed;
mod verify;

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap::CommandFactory;
use loopback_core::text::printable;
use tokio::runtime::Builder;

use crate::args::{Args, AskCommand, Command, HookCommand, HubOptions, LogFormat, RemoteCommand, ToolSets};

/// Under load, a hub spent a quarter of its time in glibc's allocator.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let args = Args::read();
    // Their status 1 is a result: the bug is still there, or the answer is no.
    let failure = if matches!(args.command, Some(Command::Verify(_) | Command::Ask(AskCommand::Confirm(_)))) {
        ExitCode::from(2)
    } else {
        ExitCode::FAILURE
    };
    match run(args) {
        Ok(code) => code,
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}", printable(&args::without_database_urls(&format!("{error:#}"))));
            if matches!(error.downcast_ref(), Some(loopback_driver::Error::Usage(_))) {
                ExitCode::from(2)
            } else {
                failure
            }
        }
    }
}

fn run(args: Args) -> Result<ExitCode> {
    let Args { db, http, hub, command, .. } = args;
    let command = match command {
        Some(command) => command,
        None if http => Command::Serve(hub),
        None if io::stdin().is_terminal() => {
            return Ok(Args::command().print_help().map(|()| ExitCode::SUCCESS)?);
        }
        None => {
            if hub != HubOptions::default() {
                eprintln!(
                    "warning: speaking MCP on stdio, which has no port or host. For the hub, run `loopback serve`"
                );
            }
            Command::Mcp(ToolSets { tools: loopback_mcp::ToolSet::DEFAULT.into() })
        }
    };
    let is_json = matches!(&command, Command::Serve(hub) if settings::log_format(hub)? == LogFormat::Json);
    start_logging(&command, is_json)?;
    // One client needs one thread, which starts sooner and holds less memory. A relay is quicker on one, too.
    let serves_many = matches!(command, Command::Serve(_) | Command::Demo(_));
    let runtime = if serves_many { Builder::new_multi_thread() } else { Builder::new_current_thread() }
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let done = match command {
            Command::Verify(options) => return verify::run(db, options).await,
            Command::Run(options) => return driver::run::run(*options).await,
            Command::Work(options) => return driver::work::work(db, *options).await,
            Command::Cancel(options) => driver::cancel::cancel(options).await,
            Command::Init(options) => return init::run(db, options),
            Command::Doctor(options) => return doctor::run(db, options).await,
            Command::Service(options) => return service::run(db, options).await,
            Command::Remote(command) => remote::run(command).await,
            Command::Completions { shell } => manual::completions(shell),
            Command::Man => manual::page(),
            Command::Skill => Ok(write!(io::stdout(), "{}", loopback_setup::playbook::skill())?),
            Command::Ask(command) => return ask::run(db, command).await,
            Command::Hook(HookCommand::Stop) => ask::stop_hook(db).await,
            Command::Mcp(sets) => serve::stdio(db, sets.tools).await,
            Command::Serve(hub) => serve::hub(db, hub).await,
            Command::Demo(options) => demo::run(db, options).await,
            Command::List(options) => items::list(db, options).await,
            Command::Show(options) => items::show(db, options).await,
            Command::Add(options) => items::add(db, options).await,
            Command::Comment(options) => items::comment(db, options).await,
            Command::Status(options) => items::status(db, options).await,
            Command::Merge(options) => items::merge(db, options).await,
            Command::Export(options) => archive::export(db, options).await,
            Command::Import(options) => archive::import(db, options).await,
            Command::Accept(options) => trust::accept(db, options).await,
            Command::Allow(allow) => trust::allow(db, allow).await,
            Command::Token(options) => token::run(db, options).await,
            Command::Openapi => Ok(writeln!(io::stdout(), "{:#}", loopback_hub::openapi_document())?),
        };
        done.map(|()| ExitCode::SUCCESS)
    });
    // A read of standard input cannot be interrupted, so it is not waited for.
    runtime.shutdown_background();
    match outcome {
        Err(error) if is_json => {
            tracing::error!("{error:#}");
            Ok(ExitCode::FAILURE)
        }
        outcome => outcome,
    }
}

fn start_logging(command: &Command, is_json: bool) -> Result<()> {
    use tracing_subscriber::{
        filter::{LevelFilter, Targets},
        fmt,
        prelude::*,
    };
    let level = match command {
        _ if settings::switch("LOOPBACK_DEBUG")? => LevelFilter::DEBUG,
        // Their owners watch who comes and goes.
        Command::Remote(RemoteCommand::Relay(_) | RemoteCommand::Agent(_)) => LevelFilter::INFO,
        _ if is_json => LevelFilter::INFO,
        _ => LevelFilter::WARN,
    };
    let lines = fmt::layer().with_target(false).log_internal_errors(false).with_writer(io::stderr);
    let lines = if is_json { lines.json().flatten_event(true).boxed() } else { lines.boxed() };
    tracing_subscriber::registry().with(lines).with(Targets::new().with_target("loopback", level)).init();
    Ok(())
}
