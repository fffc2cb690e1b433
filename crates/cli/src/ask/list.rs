//! Questions, for a person at a terminal.

use std::path::PathBuf;

use anyhow::Result;
use console::style;
use loopback_core::{
    ask::Ask,
    listing::Window,
    text::{cut, one_line, printable},
    time::Timestamp,
    vocabulary::{AskKind, AskState},
};
use loopback_store::Shelf;

use crate::{
    items::age,
    output::{print_json, print_styled},
    settings,
};

const PREVIEW_LENGTH: usize = 400;

pub async fn run(db: Option<PathBuf>, all: bool, as_json: bool) -> Result<()> {
    let (shelf, limit) = if all { (Shelf::All, 50) } else { (Shelf::Pending, 1000) };
    let page = settings::open_store_to_read(db)?.asks(shelf, Window { offset: 0, limit }).await?;
    if as_json {
        return print_json(&page);
    }
    if page.items.is_empty() {
        eprintln!("No question {}.", if all { "has been asked" } else { "awaits an answer" });
        return Ok(());
    }
    print_styled(
        &page.items.iter().map(|ask| describe(ask, PREVIEW_LENGTH)).collect::<Vec<_>>().join("\n\n"),
    )?;
    if let Some(first) = page.items.iter().find(|ask| ask.state == AskState::Pending) {
        eprintln!("\nTo answer: loopback ask answer {}", one_line(&first.id));
    }
    Ok(())
}

pub fn describe(ask: &Ask, prompt_length: usize) -> String {
    let (question, labels) = (&ask.question, &ask.labels);
    let kind = question.input_type.map_or(question.kind.as_str(), |input| input.as_str());
    let state = match ask.state {
        AskState::Pending if ask.waiting => None,
        AskState::Pending => Some("nobody waits now; the answer is kept".into()),
        AskState::Answered if question.kind == AskKind::Confirmation => Some("confirmed".into()),
        AskState::Cancelled if question.kind == AskKind::Confirmation => Some("declined".into()),
        ended => Some(ended.to_string()),
    };
    let facts = [
        Some(ask.id.clone()),
        Some(
            if question.kind == AskKind::Choice && question.allow_multiple {
                "several choices"
            } else {
                kind
            }
            .into(),
        ),
        Some(labels.agent.clone()),
        labels.project.clone(),
        labels.folder.clone(),
        Some(format!("{} ago", age(&ask.created_at, &Timestamp::now()))),
        state,
    ];
    let choices =
        (1..).zip(&question.choices).map(|(number, choice)| format!("{number}. {}", one_line(choice)));
    let given = ask.answer.iter().flat_map(|answer| {
        let given = &answer.given;
        [given.value.clone(), given.selections.as_ref().map(|chosen| chosen.join(", ")), given.note.clone()]
    });
    let given = given.flatten().map(|part| format!("→ {}", one_line(&cut(&part, prompt_length))));
    let prompt = printable(&cut(question.prompt.trim(), prompt_length));
    let body: String = prompt
        .lines()
        .map(str::to_owned)
        .chain(choices)
        .chain(given)
        .map(|line| format!("\n  {line}"))
        .collect();
    let facts = one_line(&facts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    format!("{}\n{}{body}", style(one_line(&question.title)).bold(), style(facts).dim())
}
