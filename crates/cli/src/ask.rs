//! `loopback ask`: the inbox in the terminal, and a question for scripts.

mod answer;
mod hook;
mod list;
pub mod page;

use std::{env, path::PathBuf, process::ExitCode};

use anyhow::Result;
use loopback_ask::{Asker, LONGEST_WAIT, Reply, Request, agent_name, labels_in};
use loopback_core::{ask::Question, input};
use serde_json::json;
use tokio_util::sync::CancellationToken;

pub use self::hook::stop as stop_hook;
use self::page::OwnPage;
use crate::{
    args::{AskCommand, ConfirmOptions},
    output::print_result,
    settings,
    signals::{self, INTERRUPTED},
    typed,
};

pub async fn run(db: Option<PathBuf>, command: AskCommand) -> Result<ExitCode> {
    let done = match command {
        AskCommand::Confirm(options) => return confirm(db, options).await,
        AskCommand::List { all, json } => list::run(db, all, json).await,
        AskCommand::Answer(options) => answer::run(db, options).await,
        AskCommand::Checkpoint { switch } => checkpoint(db, switch).await,
        AskCommand::Serve { port } => page::serve_for_editor(db, port).await,
        AskCommand::Succeed { host, port } => page::succeed(db, host, port).await,
    };
    done.map(|()| ExitCode::SUCCESS)
}

async fn checkpoint(db: Option<PathBuf>, switch: Option<String>) -> Result<()> {
    let store = settings::open_store(db)?;
    let checkpoint = match switch {
        Some(switch) => store.switch_checkpoint(switch == "on").await?,
        None => store.checkpoint().await?,
    };
    store.close().await;
    print_result(if checkpoint.enabled { "The checkpoint is on." } else { "The checkpoint is off." })
}

async fn confirm(db: Option<PathBuf>, options: ConfirmOptions) -> Result<ExitCode> {
    let message = options.message.map(typed::or_standard_input).transpose()?;
    let question: Question =
        input::read(json!({ "kind": "confirmation", "title": options.question, "prompt": message }))?;
    let labels = labels_in(&env::current_dir()?, agent_name(&options.agent));
    let (store, stopping) = (settings::open_store(db)?, signals::stop_requests()?);
    let (page, asker) = OwnPage::with_asker(&store)?;
    let giving_up = stopping.child_token();
    if let Some(timeout) = options.timeout {
        let giving_up = giving_up.clone();
        tokio::spawn(async move {
            tokio::time::sleep(timeout).await;
            giving_up.cancel();
        });
    }
    // Each run of a script needs its own yes.
    let request = Request { question, labels, hook: None, may_be_retry: false };
    let (id, reply) = wait_to_the_end(&asker, request, &giving_up).await?;
    store.withdraw_ask(id).await?;
    page.close().await;
    store.close().await;
    let (word, code) = match reply {
        Some(reply) if reply.is_answered() => ("Confirmed.", 0),
        Some(_) => ("Declined.", 1),
        None if stopping.is_cancelled() => ("Interrupted. The question is withdrawn.", INTERRUPTED),
        None => ("Nobody answered in time. The question is withdrawn.", 3),
    };
    eprintln!("{word}");
    Ok(ExitCode::from(code))
}

/// Asks, and waits for as long as it takes. Gives the question's id, and no reply if it was told to give up.
async fn wait_to_the_end(
    asker: &Asker,
    request: Request,
    giving_up: &CancellationToken,
) -> Result<(String, Option<Reply>)> {
    let asker = asker.with_patience(LONGEST_WAIT);
    let mut wait = asker.ask(request).await?;
    if asker.can_open_a_browser()
        && let Some(url) = &wait.url
    {
        eprintln!("Waiting for an answer at {url}");
    }
    loop {
        let ended = giving_up.run_until_cancelled(wait.ended()).await.transpose()?.flatten();
        if ended.is_some() || giving_up.is_cancelled() {
            let reply = wait.finish(ended).await?;
            return Ok((wait.id, reply));
        }
        wait = asker.resume(&wait.ticket).await?;
    }
}
