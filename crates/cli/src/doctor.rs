//! `loopback doctor`: tries each part of the loop, and says how to mend what fails.

mod agents;
mod hub;

use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use loopback_core::{
    listing::{Filter, Window},
    text::{counted, one_line},
    vocabulary::Source,
};
use loopback_setup::{Homes, Project, repo_root};
use loopback_store::{Location, Store};
use serde_json::{Value, json};

use crate::{args::DoctorOptions, output::print_result, service, settings};

pub struct Finding {
    name: &'static str,
    state: State,
    detail: String,
}

enum State {
    Sound,
    /// Not checked, for a reason that is no fault or that another finding has.
    Skipped,
    /// With how to mend it.
    Failed(String),
}

impl Finding {
    fn sound(name: &'static str, detail: impl Into<String>) -> Self {
        Self { name, state: State::Sound, detail: detail.into() }
    }

    fn skipped(name: &'static str, detail: impl Into<String>) -> Self {
        Self { name, state: State::Skipped, detail: detail.into() }
    }

    fn failed(name: &'static str, detail: impl Into<String>, mend: impl Into<String>) -> Self {
        Self { name, state: State::Failed(mend.into()), detail: detail.into() }
    }

    fn word(&self) -> &'static str {
        match self.state {
            State::Sound => "ok",
            State::Skipped => "skipped",
            State::Failed(_) => "failed",
        }
    }

    fn mend(&self) -> Option<&str> {
        if let State::Failed(mend) = &self.state { Some(mend) } else { None }
    }
}

pub async fn run(db: Option<PathBuf>, options: DoctorOptions) -> Result<ExitCode> {
    let (here, homes) = (env::current_dir()?, Homes::from_environment());
    let root = repo_root(&here, homes.as_ref().map(|homes| homes.user.as_path()));
    let project =
        options.project.map_or_else(|| Project::of_repo(root).to_string(), |name| name.trim().to_owned());
    let url = match options.port {
        Some(port) => format!("http://{}:{port}", loopback_hub::DEFAULT_HOST),
        None => service::usual_hub_url()?,
    };
    let location = settings::store_location(db)?;

    let (store, reports) = check_store(&location, &project).await;
    let (hub, widget) = hub::check(&url, &location, &project, reports);
    let replay = settings::replay()?;
    let (agents, browser) =
        tokio::join!(agents::check(root, homes.as_ref(), &location), loopback_replay::try_browser(&replay));
    let browser = match browser {
        Ok(identity) => Finding::sound("Browser", identity),
        Err(error) => Finding::failed(
            "Browser",
            "No browser starts, so no fix can be proven.",
            sentence(&error.to_string()),
        ),
    };
    let findings: Vec<Finding> = [store, hub].into_iter().chain(agents).chain([browser, widget]).collect();

    let failures = findings.iter().filter(|finding| finding.mend().is_some()).count();
    print_result(&if options.json {
        to_json(&findings, &project, failures).to_string()
    } else {
        in_words(&findings, failures)
    })?;
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Also gives how many reports the project's widget has filed.
async fn check_store(location: &Location, project: &str) -> (Finding, u64) {
    const NAME: &str = "Store";
    let shown = location.to_string();
    let is_to_be_made = |path: &Path| {
        !path.exists() && path.ancestors().find(|folder| folder.exists()).is_some_and(Path::is_dir)
    };
    if location.file().is_some_and(is_to_be_made) {
        return (Finding::sound(NAME, format!("{shown} will be made at its first use")), 0);
    }
    let count = async |store: Store| {
        let filter =
            Filter { project: Some(project.to_owned()), source: Some(Source::Widget), ..Filter::default() };
        let counts =
            (store.stats(None).await?.total, store.pins(filter, Window { offset: 0, limit: 1 }).await?.total);
        store.try_writing().await?;
        store.close().await;
        anyhow::Ok(counts)
    };
    match async { count(settings::open_store(Some(location.variable().into()))?).await }.await {
        Ok((all, pinned)) => {
            (Finding::sound(NAME, format!("{shown}, with {}", counted(all, "item"))), pinned)
        }
        Err(error) => {
            let mend = match location {
                Location::File(_) => {
                    "See that you can write the file and its folder, restore it from a backup, or name another in LOOPBACK_DB."
                }
                Location::Postgres { .. } => {
                    "See that `psql` can connect with the same URL, and can make tables there."
                }
            };
            (Finding::failed(NAME, sentence(&format!("{error:#}")), mend), 0)
        }
    }
}

fn sentence(text: &str) -> String {
    let mut letters = text.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn in_words(findings: &[Finding], failures: usize) -> String {
    let line = |finding: &Finding| {
        let mend = finding.mend().map(|mend| format!("\n{:22}{}", "", one_line(mend))).unwrap_or_default();
        format!("{:<7}  {:<11}  {}{mend}\n", finding.word(), finding.name, one_line(&finding.detail))
    };
    let ending = if failures == 0 {
        "All is well.".into()
    } else {
        format!("{} failed.", counted(failures as u64, "check"))
    };
    format!("{}\n{ending}", findings.iter().map(line).collect::<String>())
}

fn to_json(findings: &[Finding], project: &str, failures: usize) -> Value {
    let check = |finding: &Finding| {
        let mut fields = json!({ "name": finding.name, "state": finding.word(), "detail": finding.detail });
        finding.mend().into_iter().for_each(|mend| fields["mend"] = mend.into());
        fields
    };
    json!({ "ok": failures == 0, "project": project, "checks": findings.iter().map(check).collect::<Vec<_>>() })
}
