//! `loopback list`, `show`, `add`, `comment` and `status`. They check input as the hub does, and need no hub.

mod merge;
mod story;
mod table;

use std::{
    env,
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use loopback_core::{
    input,
    item::Item,
    json,
    listing::{Filter, ProjectStats, Window, read_statuses},
    report::Report,
    screenshot,
    text::{counted, quoted},
    trust::Provenance,
    vocabulary::VerifiedBy,
    workflow::{Change, CommentForm, StatusForm},
};
use loopback_setup::Project;
use loopback_store::{Detail, Store, Submission};
use serde_json::{Value, json};

pub use self::{merge::merge, table::age};
use crate::{
    args::{AddOptions, CommentOptions, ListOptions, ShowOptions, StatusOptions},
    output::{print_json, print_result, print_styled},
    settings, typed,
};

pub async fn list(db: Option<PathBuf>, options: ListOptions) -> Result<()> {
    let mut filter: Filter = input::read(json!({
        "project": options.project, "route": options.route, "type": options.item_type, "severity": options.severity,
        "source": options.source, "assignee_agent": options.assignee, "trusted": options.trusted, "q": options.search,
    }))?;
    filter.statuses = read_statuses("status", &options.status.join(","))?;
    let store = settings::open_store_to_read(db)?;
    let detail = if options.json { Detail::Whole } else { Detail::Brief };
    let page = store.list(filter, Window { offset: options.offset, limit: options.limit }, detail).await?;
    if options.json {
        return print_json(&page);
    }
    if page.items.is_empty() {
        eprintln!("{}", why_empty(&store, page.total).await?);
        return Ok(());
    }
    print_styled(&table::render(&page.items))?;
    if let Some(next) = page.next_offset {
        eprintln!("\n{} to {next} of {}. For more, add --offset {next}", page.offset + 1, page.total);
    }
    Ok(())
}

async fn why_empty(store: &Store, matching: u64) -> Result<String> {
    let stats = store.stats(None).await?;
    Ok(match (matching, stats.total) {
        (_, 0) => format!(
            "There are no items in {}.\nPin something with the widget, or run `loopback add \"What is wrong\"`.",
            store.location()
        ),
        (0, all) => {
            format!(
                "Nothing matches. The store has {}, in {}.",
                counted(all, "item"),
                project_names(&stats.projects)
            )
        }
        (some, _) => format!("The list ends before that offset: it has {}.", counted(some, "item")),
    })
}

/// A new name is more often a slip than a new project.
pub async fn note_if_new(store: &Store, project: &str) -> Result<()> {
    let known = store.stats(None).await?.projects;
    if !known.is_empty() && known.iter().all(|stats| stats.project != project) {
        eprintln!("note: {} is a new project. The store has {}", quoted(project), project_names(&known));
    }
    Ok(())
}

pub fn project_names(projects: &[ProjectStats]) -> String {
    projects.iter().take(10).map(|stats| quoted(&stats.project)).collect::<Vec<_>>().join(", ")
}

pub async fn show(db: Option<PathBuf>, options: ShowOptions) -> Result<()> {
    let store = settings::open_existing_store(db)?;
    let item = store.get(settings::find_item(&store, &options.id).await?.id).await?;
    match options {
        ShowOptions { json: true, .. } => print_json(&item),
        ShowOptions { markdown: true, .. } => print_result(&loopback_mcp::item_text(&item)),
        ShowOptions { .. } => print_styled(&story::render(&item)),
    }
}

pub async fn add(db: Option<PathBuf>, options: AddOptions) -> Result<()> {
    let mut fields = match &options.file {
        Some(path) => {
            json::parse(&typed::bytes(path)?).with_context(|| format!("cannot read {}", path.display()))?
        }
        None => json!({ "type": "ui" }),
    };
    let Some(given) = fields.as_object_mut() else {
        bail!("the file must hold one report, as a JSON object")
    };
    let flags = [
        ("title", options.words.or(options.title)),
        ("project", options.project),
        ("type", options.item_type),
        ("severity", options.severity),
        ("body", options.body.map(typed::or_standard_input).transpose()?),
        ("route", options.route),
        ("url", options.url),
        ("fingerprint", options.fingerprint),
    ];
    given.extend(flags.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?.into()))));
    if given.get("project").is_none_or(Value::is_null) {
        let project = env::current_dir()?.ancestors().find_map(Project::set_up_in);
        let project =
            project.context("name its project with --project, or set this repo up with `loopback init`")?;
        given.insert("project".into(), project.as_str().into());
    }
    let submission = Submission {
        screenshot: fields["screenshot"].as_str().and_then(screenshot::from_data_url),
        report: Report::read_generously(fields)?,
        provenance: Provenance::USER,
        retry_key: None,
        wants_secret: false,
    };
    let store = settings::open_store(db)?;
    note_if_new(&store, &submission.report.project).await?;
    let item = store.get(store.submit(submission).await?.item.id).await?;
    store.close().await;
    if options.json {
        return print_json(&json!({ "ok": true, "id": item.id, "item": item }));
    }
    let Report { project, severity, item_type, title, .. } = &item.report;
    match item.occurrences.filter(|count| *count > 1) {
        Some(count) => eprintln!("Counted on {}, which has happened {count} times.", quoted(title)),
        None => eprintln!("Filed {} in {}, as {severity} {item_type}.", quoted(title), quoted(project)),
    }
    print_result(&item.id)
}

pub async fn comment(db: Option<PathBuf>, options: CommentOptions) -> Result<()> {
    let body = typed::or_standard_input(options.words.or(options.body).unwrap_or_default())?;
    let CommentForm { body, author } =
        input::read(json!({ "body": body, "author": options.writing.author }))?;
    let store = settings::open_existing_store(db)?;
    let id = settings::find_item(&store, &options.id).await?.id;
    let item = store.comment(id, author.into(), body.0, None).await?;
    finish(store, &item, options.writing.json, "Commented on".into()).await
}

pub async fn status(db: Option<PathBuf>, options: StatusOptions) -> Result<()> {
    let StatusForm { status, note, author } = input::read(json!({
        "status": options.status.replace(['-', ' '], "_"), "note": options.note, "author": options.writing.author,
    }))?;
    // An agent can run this command too, but not from a terminal.
    let by = if io::stdin().is_terminal() { VerifiedBy::Person } else { VerifiedBy::Claim };
    let store = settings::open_existing_store(db)?;
    let before = settings::find_item(&store, &options.id).await?;
    if before.status == status && note.is_none() && before.verified_by.is_none_or(|grounds| grounds >= by) {
        let item = store.get(before.id).await?;
        return finish(store, &item, options.writing.json, format!("Already {status}:")).await;
    }
    let item = store.change(before.id, author.into(), Change::SetStatus { status, note, by }).await?;
    if item.is_claimed_against_replay() {
        eprintln!("warning: {}", story::AGAINST_REPLAY);
    }
    finish(store, &item, options.writing.json, format!("{} → {status}:", before.status)).await
}

async fn finish(store: Store, item: &Item, as_json: bool, done: String) -> Result<()> {
    store.close().await;
    if as_json {
        return print_json(&json!({ "ok": true, "item": item }));
    }
    print_result(&format!("{done} {} {}", item.id, quoted(&item.report.title)))
}
