//! `loopback verify`.

mod junit;
mod login;
mod project;

use std::{
    io::{Write, stdout},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, bail};
use loopback_core::{text::quoted, vocabulary::Outcome, workflow::Name};
use loopback_replay::{Asker, Request, Verification, Verifier, describe};
use loopback_store::Store;

use crate::{
    args::VerifyOptions,
    output::{print_result, spinner},
    settings,
    signals::{self, INTERRUPTED},
};

pub async fn run(db: Option<PathBuf>, options: VerifyOptions) -> Result<ExitCode> {
    let (settings, stopping) = (settings::replay()?, signals::stop_requests()?);
    if let Some(url) = &options.login {
        let saved = stopping.run_until_cancelled(login::run(db, &settings, url, &options)).await;
        return saved.map_or(Ok(INTERRUPTED.into()), |saved| saved.map(|()| ExitCode::SUCCESS));
    }
    let store = settings::open_existing_store(db)?;
    let request = Request {
        asker: Asker::User,
        actor: Name("replay".into()).into(),
        base_url: options.base_url.clone(),
        storage_state: options.storage_state.clone(),
        expect: options.expect.clone(),
    };
    let mut verifier = Verifier::new(store.clone(), settings);
    let work = async {
        match (&options.id, &options.project) {
            (Some(id), _) => one(&store, &mut verifier, id, &request, &options).await,
            (_, Some(project)) => {
                project::run(&store, &mut verifier, project.trim(), &request, &options).await
            }
            _ => bail!("name an item or a project"),
        }
    };
    let ended = stopping.run_until_cancelled(work).await;
    verifier.close().await;
    store.close().await;
    ended.unwrap_or(Ok(INTERRUPTED.into()))
}

async fn one(
    store: &Store,
    verifier: &mut Verifier,
    id: &str,
    request: &Request,
    options: &VerifyOptions,
) -> Result<ExitCode> {
    let item = settings::find_item(store, id).await?;
    if options.export_test {
        stdout().write_all(verifier.export_test(&item.id, request).await?.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    let working = spinner(format!("Replaying {}", quoted(&item.report.title)));
    let verified = verifier.verify(&item.id, request).await?;
    drop(working);

    if let Some(path) = &options.junit {
        junit::write(path, &item.report.project, [(&item, Ok(&verified))])?;
    }
    let text = if options.json { verified.to_json().to_string() } else { in_words(&verified) };
    print_result(&text)?;
    Ok(exit_code(verified.proof.outcome))
}

fn in_words(verified: &Verification) -> String {
    let Verification { proof, item, .. } = verified;
    let heading = match proof.outcome {
        Outcome::Fixed => "Fixed",
        Outcome::StillFailing => "Still failing",
        Outcome::Inconclusive => "Inconclusive",
    };
    let picture =
        verified.screenshot().map(|file| format!("Screenshot: {}\n", file.path)).unwrap_or_default();
    format!(
        "{heading}: {}\n\n{}\n\n{picture}{}",
        quoted(&item.report.title),
        describe(proof),
        verified.consequence()
    )
}

fn exit_code(outcome: Outcome) -> ExitCode {
    ExitCode::from(match outcome {
        Outcome::Fixed => 0,
        Outcome::StillFailing => 1,
        Outcome::Inconclusive => 3,
    })
}
