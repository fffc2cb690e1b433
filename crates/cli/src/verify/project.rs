//! `loopback verify --project`: every fixed bug as a regression test.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use loopback_core::{
    item::Item,
    text::{counted, one_line, quoted},
    vocabulary::{Outcome, Status},
};
use loopback_replay::{Error, Request, Verification, Verifier};
use loopback_store::Store;
use serde_json::{Value, json};

use super::{exit_code, junit};
use crate::{
    args::VerifyOptions,
    output::{SPINNER_TICK, print_result},
};

/// An error is a refusal of that one item.
type Replayed = (Item, Result<Verification, Error>);

pub async fn run(
    store: &Store,
    verifier: &mut Verifier,
    project: &str,
    request: &Request,
    options: &VerifyOptions,
) -> Result<ExitCode> {
    // A misspelt name must not pass as a suite with nothing in it.
    ensure!(
        store.stats(Some(project.to_owned())).await?.total > 0,
        "there is no project {} in {}",
        quoted(project),
        store.location()
    );
    let items = store.regression_tests(project.to_owned()).await?;
    let style =
        ProgressStyle::with_template("{spinner} [{bar:24}] {pos}/{len} {wide_msg}")?.progress_chars("=> ");
    let bar = ProgressBar::new(items.len() as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(SPINNER_TICK);
    let mut results: Vec<Replayed> = Vec::new();
    for item in items {
        bar.set_message(one_line(&item.report.title));
        let replayed = match verifier.verify(&item.id, request).await {
            Err(error) if !error.is_about_item() => return Err(error.into()),
            result => (item, result),
        };
        if !options.json {
            bar.suspend(|| print_result(&line(&replayed)))?;
        }
        results.push(replayed);
        bar.inc(1);
    }
    drop(bar);

    if let Some(path) = &options.junit {
        junit::write(path, project, results.iter().map(|(item, result)| (item, result.as_ref())))?;
    }
    let count = |wanted| results.iter().filter(|replayed| outcome(replayed) == wanted).count();
    let [fixed, failing, unclear] = [Outcome::Fixed, Outcome::StillFailing, Outcome::Inconclusive].map(count);
    let worst = [(failing, Outcome::StillFailing), (unclear, Outcome::Inconclusive)]
        .into_iter()
        .find(|(count, _)| *count > 0);
    let worst = worst.map_or(Outcome::Fixed, |(_, outcome)| outcome);
    print_result(&if options.json {
        let items: Vec<Value> = results.iter().map(to_json).collect();
        json!({ "project": project, "outcome": worst, "fixed": fixed, "still_failing": failing, "inconclusive": unclear, "items": items })
            .to_string()
    } else if results.is_empty() {
        format!(
            "{} has no regression test yet. An item becomes one when a replay verifies it.",
            quoted(project)
        )
    } else {
        let total = counted(results.len() as u64, "replay");
        format!("\n{total}: {fixed} fixed, {failing} still failing, {unclear} inconclusive.")
    })?;
    Ok(exit_code(worst))
}

fn outcome((_, result): &Replayed) -> Outcome {
    result.as_ref().map_or(Outcome::Inconclusive, |verified| verified.proof.outcome)
}

fn line(replayed @ (item, result): &Replayed) -> String {
    let heading =
        format!("{:<13}  {}  {}", outcome(replayed).in_words(), item.id, one_line(&item.report.title));
    let details = match result {
        Ok(verified) if verified.proof.outcome == Outcome::Fixed => Vec::new(),
        Ok(verified) => {
            let is_reopened =
                verified.status_before == Status::Verified && verified.item.status != Status::Verified;
            verified
                .proof
                .reasons
                .iter()
                .take(3)
                .cloned()
                .chain(is_reopened.then(|| "Reopened.".into()))
                .collect()
        }
        Err(error) => vec![format!("{error}.")],
    };
    details.iter().fold(heading, |text, detail| format!("{text}\n{:15}{}", "", one_line(detail)))
}

fn to_json(replayed @ (item, result): &Replayed) -> Value {
    match result {
        Ok(verified) => verified.to_json(),
        Err(error) => {
            json!({ "id": item.id, "outcome": outcome(replayed), "reasons": [format!("{error}.")], "status": item.status })
        }
    }
}
