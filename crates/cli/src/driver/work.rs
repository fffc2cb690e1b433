//! `loopback work`.

use std::{env, path::PathBuf, process::ExitCode, time::Duration};

use anyhow::Result;
use loopback_core::text::{counted, quoted};
use loopback_driver::{
    Agent, Budget,
    work::{Ending, Outcome, Screens, Work, Worked},
};
use loopback_setup::{Project, repo_root};
use serde_json::{Value, json};

use super::{
    LIMIT_REACHED,
    screen::{ItemLines, Terminal},
    spent_as_json, usage, with_environment,
};
use crate::{
    args::WorkOptions,
    items::project_names,
    output::{print_json, print_result},
    settings,
    signals::{self, INTERRUPTED},
};

const DEFAULT_ROUNDS: u32 = 5;
const DEFAULT_TIME: Duration = Duration::from_secs(30 * 60);

pub async fn work(db: Option<PathBuf>, options: WorkOptions) -> Result<ExitCode> {
    let (folder, homes, shared) = (env::current_dir()?, settings::homes()?, options.shared);
    let project =
        options.project.map(|project| project.trim().to_owned()).filter(|project| !project.is_empty());
    let project = project
        .or_else(|| {
            Project::set_up_in(repo_root(&folder, Some(&homes.user))).map(|project| project.to_string())
        })
        .ok_or_else(|| usage("name the project with --project. `loopback list` shows each item's"))?;
    if options.in_place && options.parallel > 1 {
        return Err(usage(
            "--in-place has one checkout, so it takes one item at a time. Leave out --parallel",
        ));
    }
    let budget = Budget {
        rounds: Some(shared.max_iterations.unwrap_or(DEFAULT_ROUNDS)),
        time: Some(shared.max_time.unwrap_or(DEFAULT_TIME)),
        round_time: shared.round_timeout,
        tokens: shared.max_tokens,
        cost: shared.max_cost,
        allows_stall: false,
        excuses_waiting: true,
    }
    .without_zeros();
    let agent = Agent::choose(shared.agent, shared.command, options.agent_args);
    let agent = with_environment(Agent { reuses_session: !shared.fresh_session, ..agent })?;
    agent.ensure_reports(&budget)?;
    agent.ensure_installed()?;

    let screens = ItemLines {
        terminal: Terminal::default(),
        max_rounds: budget.rounds,
        is_parallel: options.parallel > 1,
    };
    let work = Work {
        back_off: settings::back_off()?,
        replay: settings::replay()?,
        store: settings::open_store_to_read(db)?,
        project,
        folder,
        agent,
        budget,
        checks: shared.checks,
        app: options.app,
        setup: options.setup,
        is_in_place: options.in_place,
        watches: options.watch,
        retries: options.retry,
        parallel: options.parallel.into(),
        homes,
        describe: loopback_mcp::item_text,
    };
    let interrupt = signals::stop_requests_or_hangup()?;
    let known = work.store.stats(None).await?.projects;
    if !known.is_empty() && known.iter().all(|stats| stats.project != work.project) {
        let (project, others) = (quoted(&work.project), project_names(&known));
        screens.say(&format!("warning: this store has no item in {project}. Its projects include {others}"));
    }
    let outcome = work.start(&screens, &interrupt).await;
    work.store.close().await;
    let Outcome { items, error } = outcome?;

    if let Some(error) = &error {
        screens.say(&format!("error: {error}"));
    }
    let as_json = json!({ "items": items.iter().map(as_json).collect::<Vec<_>>(), "error": error.as_ref().map(ToString::to_string) });
    // A terminal that has closed must not change the status.
    let _ = if shared.json { print_json(&as_json) } else { print_result(&summary(&work, &items)) };
    Ok(ExitCode::from(match error {
        Some(_) => 1,
        None if interrupt.is_cancelled() => INTERRUPTED,
        None if items.iter().any(|item| item.result == Ending::GaveUp) => LIMIT_REACHED,
        None => 0,
    }))
}

fn as_json(item: &Worked) -> Value {
    let Worked { id, title, result, status, spent, branch, commit, account } = item;
    let fields = json!({
        "id": id, "title": title, "result": result.as_str(), "status": status, "branch": branch, "commit": commit,
        "summary": account,
    });
    spent_as_json(spent, fields)
}

fn summary(work: &Work, items: &[Worked]) -> String {
    if items.is_empty() {
        return format!(
            "Nothing to take in {} ({}). Untrusted items wait for `loopback accept`, and --retry takes those that \
             were given up on.",
            quoted(&work.project),
            work.store.location()
        );
    }
    let lines = items.iter().map(|item| {
        format!("{} {} ({})\n  {}\n", item.id, quoted(&item.title), item.spent.describe(), item.account)
    });
    let mut text =
        format!("\nWorked on {}:\n{}", counted(items.len() as u64, "item"), lines.collect::<String>());
    if items.iter().any(|item| item.result == Ending::GaveUp) {
        text += "An item that was given up on is taken again once somebody comments on it or edits it, or with --retry.\n";
    }
    text.trim_end().into()
}
