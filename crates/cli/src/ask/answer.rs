//! `loopback ask answer`.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Context, Result, bail, ensure};
use dialoguer::{Input, MultiSelect, Password, Select};
use loopback_core::{
    ask::{AnswerForm, Ask, Question},
    input,
    text::{one_line, quoted},
    vocabulary::{AskKind, AskState},
};
use loopback_store::Store;
use serde_json::{Value, json};

use super::list::describe;
use crate::{
    args::AnswerOptions,
    output::{print_json, print_result},
    settings, typed,
};

pub async fn run(db: Option<PathBuf>, mut options: AnswerOptions) -> Result<()> {
    let store = settings::open_store_to_read(db)?;
    // With one question pending, `loopback ask answer yes` is clear enough.
    if let Some(first) = options.id.take_if(|id| !id.trim().starts_with("ask_")) {
        options.words.insert(0, first);
    }
    let ask = find(&store, options.id.as_deref()).await?;
    ensure!(
        ask.state == AskState::Pending,
        "this question was already {}, and the first answer stands",
        ask.state
    );
    let mut files = Vec::new();
    for path in &options.attach {
        files.push(loopback_ask::upload(&path.to_string_lossy(), None, typed::bytes_up_to(path, 5)?)?);
    }
    let is_given = options.yes
        || options.cancel
        || options.note.is_some()
        || !(options.words.is_empty() && files.is_empty());
    let mut fields = if is_given { from_arguments(&ask.question, &options)? } else { from_person(&ask)? };
    if let Some(note) = options.note {
        ensure!(ask.question.kind == AskKind::Choice, "--note goes only with a choice");
        fields["note"] = note.into();
    }
    let ask = loopback_ask::answer(&store, &ask.id, input::read::<AnswerForm>(fields)?, files).await?;
    store.close().await;
    if options.json {
        return print_json(&json!({ "ok": true, "ask": ask }));
    }
    let done = match (ask.state, ask.question.kind) {
        (AskState::Answered, AskKind::Confirmation) => "Confirmed",
        (AskState::Answered, _) => "Answered",
        (_, AskKind::Confirmation) => "Declined",
        _ => "Cancelled",
    };
    let later =
        if ask.waiting { "" } else { " Nobody waits for it now, so it is kept for the asker to collect." };
    print_result(&format!("{done} {}.{later}", quoted(&ask.question.title)))
}

async fn find(store: &Store, id: Option<&str>) -> Result<Ask> {
    let id = match (id, &store.pending_asks().await?[..]) {
        (Some(id), _) => id.trim().to_owned(),
        (None, [(only, _)]) => only.clone(),
        (None, []) => bail!("no question awaits an answer"),
        (None, several) => bail!(
            "{} questions await an answer. Name one: `loopback ask list` shows their ids",
            several.len()
        ),
    };
    Ok(store.ask(id).await?)
}

fn from_arguments(question: &Question, options: &AnswerOptions) -> Result<Value> {
    let text = typed::or_standard_input(options.words.join(" "))?;
    let is_yes = || match text.trim().to_lowercase().as_str() {
        _ if options.yes => Ok(true),
        "yes" | "y" | "ok" | "confirm" => Ok(true),
        "no" | "n" | "cancel" => Ok(false),
        _ => bail!("answer this one with yes or no, not {}", quoted(&text)),
    };
    Ok(match question.kind {
        _ if options.cancel => json!({ "action": "cancel" }),
        AskKind::Confirmation => json!({ "action": if is_yes()? { "confirm" } else { "cancel" } }),
        AskKind::Info => json!({ "action": if is_yes()? { "acknowledge" } else { "cancel" } }),
        _ if options.yes => bail!(
            "--yes is for a confirmation or a message, and this is a question of the kind {}",
            question.kind
        ),
        AskKind::Choice => {
            let whole = choice(question, &text).map(|one| vec![one]);
            let chosen = whole.or_else(|_| {
                options.words.iter().map(|word| choice(question, word)).collect::<Result<Vec<_>>>()
            })?;
            json!({ "action": "submit", "selections": chosen })
        }
        _ => json!({ "action": "submit", "value": text }),
    })
}

/// A choice's own words come before its number, because the choices may be numbers.
fn choice<'a>(question: &'a Question, typed: &str) -> Result<&'a String> {
    let choices = &question.choices;
    let found = (choices.iter().find(|choice| *choice == typed))
        .or_else(|| choices.iter().find(|choice| choice.to_lowercase() == typed.trim().to_lowercase()))
        .or_else(|| choices.get(typed.trim().parse::<usize>().ok()?.checked_sub(1)?));
    let offered = || choices.iter().take(20).map(|choice| quoted(choice)).collect::<Vec<_>>().join(", ");
    found.with_context(|| format!("{} is not one of the choices: {}", quoted(typed), offered()))
}

fn from_person(ask: &Ask) -> Result<Value> {
    ensure!(
        io::stdin().is_terminal(),
        "give the answer after the id, - to read it from standard input, or --cancel"
    );
    eprintln!("{}\n", describe(ask, usize::MAX));
    let (question, cancelled) = (&ask.question, json!({ "action": "cancel" }));
    let (choices, defaults): (Vec<_>, Vec<_>) = question
        .choices
        .iter()
        .map(|choice| (one_line(choice), question.default_values.contains(choice)))
        .unzip();
    let submitted = |picked: Option<Vec<usize>>| {
        let selections =
            |picked: Vec<usize>| picked.iter().map(|index| &question.choices[*index]).collect::<Vec<_>>();
        picked.map_or(
            cancelled.clone(),
            |picked| json!({ "action": "submit", "selections": selections(picked) }),
        )
    };
    let label = |label: &Option<String>, usual: &str| one_line(label.as_deref().unwrap_or(usual));
    let value = match question.kind {
        AskKind::Confirmation => {
            let labels = [label(&question.cancel_label, "No"), label(&question.confirm_label, "Yes")];
            let is_yes = Select::new().items(&labels).default(0).interact_opt()? == Some(1);
            return Ok(if is_yes { json!({ "action": "confirm" }) } else { cancelled });
        }
        AskKind::Info => return Ok(json!({ "action": "acknowledge" })),
        AskKind::Choice if question.allow_multiple => {
            let list = MultiSelect::new()
                .with_prompt("Space selects, Enter sends")
                .items(&choices)
                .defaults(&defaults);
            return Ok(submitted(list.interact_opt()?));
        }
        AskKind::Choice => {
            let first = defaults.iter().position(|is_default| *is_default).unwrap_or(0);
            return Ok(submitted(
                Select::new().items(&choices).default(first).interact_opt()?.map(|one| vec![one]),
            ));
        }
        _ if question.is_password() => Password::new()
            .with_prompt("Password (the model will see it)")
            .allow_empty_password(ask.has_default)
            .interact()?,
        AskKind::Input => {
            let fits = |typed: &String| question.admit_text(typed.clone()).map(drop);
            let start = one_line(question.default_value.as_deref().unwrap_or_default());
            Input::new()
                .with_prompt("Answer")
                .with_initial_text(start)
                .allow_empty(true)
                .validate_with(fits)
                .interact_text()?
        }
        AskKind::Multiline | AskKind::Checkpoint => {
            eprintln!(
                "Type your answer, and end it with {} on a line of its own.",
                if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" }
            );
            typed::or_standard_input("-".into())?
        }
    };
    Ok(json!({ "action": "submit", "value": value }))
}
