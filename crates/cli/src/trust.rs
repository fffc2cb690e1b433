//! `loopback accept` and `loopback allow`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use loopback_core::{
    conversation::HeldMessage,
    item::Item,
    text::{one_line, quoted},
    workflow::Name,
};
use loopback_store::{Acceptance, OriginList};
use serde_json::json;

use crate::{
    args::{AcceptOptions, Allow},
    output::{print_json, print_result},
    settings,
};

pub async fn accept(db: Option<PathBuf>, options: AcceptOptions) -> Result<()> {
    let store = settings::open_existing_store(db)?;
    let Item { id, trusted: was_trusted, .. } = settings::find_item(&store, &options.id).await?;
    let person = Name::human().into();
    let held = store.held_messages(None, Some(id.clone())).await?;
    // Only those that are printed below: another may arrive meanwhile.
    let messages = Some(held.iter().map(|held| held.message.id).collect());
    let exceptions = store.held_exceptions(id.clone()).await?;
    let mut item =
        store.accept(id, person, Acceptance { allow_origin: options.allow_origin, messages }).await?;
    for join in &exceptions {
        item = store.accept_exception(item.id, join.id.clone(), Name::human().into()).await?;
    }
    store.close().await;

    if options.json {
        return print_json(&json!({ "ok": true, "item": item }));
    }
    let done = match (was_trusted, held.is_empty() && exceptions.is_empty()) {
        (false, _) => "Accepted",
        (true, true) => "Already trusted:",
        (true, false) => "On",
    };
    print_result(&format!("{done} {} {}", item.id, quoted(&item.report.title)))?;
    for HeldMessage { message, .. } in held {
        print_result(&format!(
            "Accepted the reporter's {}: {}",
            message.kind.noun(),
            one_line(&message.body)
        ))?;
    }
    for join in exceptions {
        print_result(&format!("Accepted an exception. {}", join.in_words()))?;
    }
    if let Some(origin) = item.origin.filter(|_| options.allow_origin) {
        print_result(&format!("New reports from {origin} are trusted."))?;
    }
    Ok(())
}

pub async fn allow(db: Option<PathBuf>, allow: Allow) -> Result<()> {
    let store = settings::open_store(db)?;
    let (list, command, options) = match allow {
        Allow::Origin(options) => (OriginList::Reports, "origin", options),
        Allow::Replay(options) => (OriginList::Replay, "replay", options),
    };
    let said = match options.origin {
        None => None,
        Some(origin) if options.remove => {
            ensure!(
                store.disallow_origin(list, origin.clone()).await?,
                "{origin} is not allowed. `loopback allow {command}` lists those that are"
            );
            Some(format!("Removed {origin} from the allowed origins."))
        }
        Some(origin) => {
            ensure!(list == OriginList::Reports || origin.is_web(), "a replay runs only on http and https");
            let path = store.location();
            Some(match (store.allow_origin(list, origin.clone()).await?, list) {
                (false, _) => format!("{origin} was already allowed."),
                (true, OriginList::Reports) => format!(
                    "New reports from {origin} are trusted in {path}.\nThose already filed still need `loopback accept ID`."
                ),
                (true, OriginList::Replay) => format!(
                    "Reports in {path} may be replayed on {origin}.\nA replay repeats real writes there, and agents can start one."
                ),
            })
        }
    };
    let origins = store.allowed_origins(list).await?;
    store.close().await;

    match said {
        _ if options.json => print_json(&json!({ "ok": true, "origins": origins }))?,
        Some(said) => print_result(&said)?,
        None if origins.is_empty() => eprintln!(
            "No origin is allowed yet. Local pages, such as http://localhost:5173, need no allowing."
        ),
        None => print_result(&origins.join("\n"))?,
    }
    Ok(())
}
