//! Listing a folder's files, its GitHub issues and its slash commands.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    process::Stdio,
    time::{Duration, Instant},
};

use ignore::WalkBuilder;
use loopback_core::text::{cut, one_line};
use serde::Deserialize;
use tokio::{process::Command, task::spawn_blocking, time::timeout};

use super::{Completion, CompletionKind};

/// A question may come from a home folder.
const MAX_FILES: usize = 100_000;
const WALK_PATIENCE: Duration = Duration::from_secs(3);
const GH_PATIENCE: Duration = Duration::from_secs(10);

/// Each client's folder of commands, and the ending that makes a file one.
const COMMAND_FOLDERS: &[(&str, &str)] = &[
    (".claude/commands", ".md"),
    (".claude/skills", "/SKILL.md"),
    (".agents/skills", "/SKILL.md"),
    (".cursor/commands", ".md"),
    (".gemini/commands", ".toml"),
    (".github/prompts", ".prompt.md"),
];

pub async fn list(folder: PathBuf, kind: CompletionKind) -> Result<Vec<Completion>, String> {
    let on_disk = match kind {
        CompletionKind::Issues => return issues(&folder).await,
        CompletionKind::Files => files,
        CompletionKind::Commands => commands,
    };
    spawn_blocking(move || on_disk(&folder)).await.map_err(|error| error.to_string())
}

fn files(folder: &Path) -> Vec<Completion> {
    let mut walk = WalkBuilder::new(folder);
    walk.hidden(false)
        .require_git(false)
        .filter_entry(|entry| ![".git", "node_modules"].iter().any(|name| entry.file_name() == *name));
    let mut paths = paths_under(folder, &walk);
    paths.sort_by_cached_key(|path| (path.starts_with('.'), path.matches('/').count(), path.clone()));
    paths.into_iter().map(|path| Completion { text: format!("@{path}"), detail: None }).collect()
}

fn paths_under(folder: &Path, walk: &WalkBuilder) -> Vec<String> {
    let started = Instant::now();
    let entries = walk.build().flatten().take_while(|_| started.elapsed() < WALK_PATIENCE);
    let files = entries.filter(|entry| entry.file_type().is_some_and(|kind| !kind.is_dir())).take(MAX_FILES);
    files
        .filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/")))
        .collect()
}

fn commands(folder: &Path) -> Vec<Completion> {
    let mut found = BTreeMap::new();
    for (place, ending) in COMMAND_FOLDERS {
        let place = folder.join(place);
        for path in paths_under(
            &place,
            WalkBuilder::new(&place).standard_filters(false).follow_links(true).max_depth(Some(3)),
        ) {
            if let Some(name) = path.strip_suffix(ending) {
                found
                    .entry(format!("/{}", name.replace('/', ":")))
                    .or_insert_with(|| description(&place.join(&path)));
            }
        }
    }
    found.into_iter().map(|(text, detail)| Completion { text, detail }).collect()
}

/// Front matter and TOML both give it on a line of its own.
fn description(path: &Path) -> Option<String> {
    let mut head = Vec::new();
    File::open(path).ok()?.take(4096).read_to_end(&mut head).ok()?;
    let head = String::from_utf8_lossy(&head);
    let value = head
        .lines()
        .find_map(|line| line.strip_prefix("description")?.trim_start().strip_prefix([':', '=']))?;
    Some(cut(value.trim().trim_matches(['"', '\'', '>', '|', '-']), 200).into_owned())
        .filter(|text| !text.is_empty())
}

#[derive(Deserialize)]
struct Numbered {
    number: u64,
    title: String,
}

async fn issues(folder: &Path) -> Result<Vec<Completion>, String> {
    let (issues, pulls) = tokio::join!(ask_gh(folder, "issue"), ask_gh(folder, "pr"));
    if let (Err(hint), Err(_)) = (&issues, &pulls) {
        return Err(hint.clone());
    }
    // A repo may have its issues switched off.
    let labelled =
        |list: Result<Vec<Numbered>, _>, label| list.into_iter().flatten().map(move |entry| (entry, label));
    let mut all: Vec<_> = labelled(issues, "").chain(labelled(pulls, "PR: ")).collect();
    all.sort_by_key(|(entry, _)| std::cmp::Reverse(entry.number));
    let offer = |(Numbered { number, title }, label)| Completion {
        text: format!("#{number}"),
        detail: Some(format!("{label}{title}")),
    };
    Ok(all.into_iter().map(offer).collect())
}

async fn ask_gh(folder: &Path, noun: &str) -> Result<Vec<Numbered>, String> {
    let mut gh = Command::new("gh");
    gh.args([noun, "list", "--limit", "200", "--json", "number,title"]).current_dir(folder);
    gh.env("GH_NO_UPDATE_NOTIFIER", "1")
        .env("GH_PROMPT_DISABLED", "1")
        .stdin(Stdio::null())
        .kill_on_drop(true);
    let output = timeout(GH_PATIENCE, gh.output()).await.map_err(|_| "gh did not answer in time.")?;
    let output = output.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => "Issues and pull requests need GitHub's gh on the PATH.".into(),
        _ => format!("gh cannot be started: {error}"),
    })?;
    if !output.status.success() {
        return Err(format!(
            "gh says: {}",
            one_line(&cut(String::from_utf8_lossy(&output.stderr).trim(), 200))
        ));
    }
    serde_json::from_slice(&output.stdout).map_err(|error| format!("gh's answer cannot be read: {error}"))
}
