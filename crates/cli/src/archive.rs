//! `loopback export` and `loopback import`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::DecimalBytes;
use loopback_core::text::{counted, one_line};
use loopback_store::{CheckedArchive, Imported};
use serde_json::{Value, json};

use crate::{
    args::ArchiveOptions,
    output::{print_json, print_result, spinner},
    settings,
};

const IDS_NAMED: usize = 10;

pub async fn export(db: Option<PathBuf>, options: ArchiveOptions) -> Result<()> {
    let (store, name) = (settings::open_existing_store(db)?, options.file.display());
    ensure!(name.to_string() != "-", "an archive cannot go to standard output. Name a file");
    let working = spinner(format!("Writing {name}"));
    let done =
        store.export(options.file.clone()).await.with_context(|| format!("cannot export to {name}"))?;
    drop(working);
    for path in &done.missing_files {
        eprintln!("warning: {} is no longer on disk, so that attachment is left out", one_line(path));
    }
    if options.json {
        return print_json(&succeeded(json!(done)));
    }
    let contents = contents(done.items, done.questions, done.files);
    print_result(&format!("Exported {contents} to {name} ({}).", DecimalBytes(done.bytes)))
}

pub async fn import(db: Option<PathBuf>, options: ArchiveOptions) -> Result<()> {
    let name = options.file.display();
    let working = spinner(format!("Checking {name}"));
    let archive =
        CheckedArchive::open(&options.file).with_context(|| format!("nothing was imported from {name}"))?;
    let store = settings::open_store(db)?;
    working.set_message(format!("Importing {name}"));
    let done = store.import(archive).await;
    store.close().await;
    drop(working);
    let done =
        done.context("the import stopped early. What it added is whole, and running it again adds the rest")?;
    if options.json {
        return print_json(&succeeded(json!(done)));
    }
    print_result(&in_words(&done, &store.location().to_string()))
}

fn in_words(done: &Imported, store: &str) -> String {
    let mut lines =
        vec![format!("Imported {} into {store}.", contents(done.items, done.questions, done.files))];
    if done.already_here > 0 {
        lines.push(format!("The store already had {}, and keeps its own copies.", done.already_here));
    }
    if let ids @ [_, ..] = &done.newer_in_archive[..] {
        let more = if ids.len() > IDS_NAMED { ", … (--json names all)" } else { "" };
        let named = ids[..ids.len().min(IDS_NAMED)].join(", ");
        lines.push(format!(
            "The archive has later changes to {} of those, which were not taken: {named}{more}",
            ids.len()
        ));
    }
    lines.extend(done.allowed_origins.iter().map(|origin| format!("Reports from {origin} are now trusted.")));
    lines.extend(done.replay_origins.iter().map(|origin| format!("Replays may now run on {origin}.")));
    lines.join("\n")
}

fn contents(items: u64, questions: u64, files: u64) -> String {
    let questions =
        if questions > 0 { format!(", {}", counted(questions, "question")) } else { String::new() };
    format!("{}{questions} and {}", counted(items, "item"), counted(files, "file"))
}

fn succeeded(mut fields: Value) -> Value {
    fields["ok"] = true.into();
    fields
}
