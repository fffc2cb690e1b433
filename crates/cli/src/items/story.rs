//! One item, for a person at a terminal.

use console::style;
use loopback_core::{
    failures,
    item::Item,
    json::plain,
    text::{counted, one_line, printable},
    time::Timestamp,
};

use super::table::{age, severity_style, status_style};

pub const AGAINST_REPLAY: &str = "It is verified on an agent's word, though its last replay failed.";

pub fn render(item: &Item) -> String {
    let report = &item.report;
    let mut text = format!("{}\n{}\n", style(one_line(&report.title)).bold(), facts(item));
    if !item.trusted {
        let warning = format!(
            "Awaiting acceptance: agents get it once you run `loopback accept {}`.",
            one_line(&item.id)
        );
        text += &format!("{}\n", style(warning).yellow());
    }
    if item.is_claimed_against_replay() {
        text += &format!("{}\n", style(AGAINST_REPLAY).yellow());
    }
    let place = [
        ("URL", &report.url),
        ("Route", &report.route),
        ("Element", &report.dom_selector),
        ("Replay", &report.replay_url),
    ];
    let place =
        place.into_iter().filter_map(|(name, value)| Some(format!("{name}: {}", one_line(value.as_ref()?))));
    let failed = failures::requests(report).into_iter().map(|failure| {
        let body = failure.get("body").map(|body| format!("\n{}", plain(body))).unwrap_or_default();
        failures::request_line(&failure) + &body
    });
    let errors = failures::errors(report).into_iter().map(|error| plain(&error));
    let files = item.attachments.iter().flatten().map(|file| match &file.target_path {
        Some(target) => format!("{}, an asset for {target}\n  {}", file.name, file.path),
        None => format!("{}\n  {}", file.name, file.path),
    });
    let sections: [(&str, Vec<String>); 15] = [
        ("Description", vec![report.body.clone()]),
        ("What failed", failed.chain(errors).collect()),
        ("The exception behind it", item.joined_exceptions.iter().map(|join| join.in_words()).collect()),
        ("Exception", item.exception.iter().map(|exception| exception.in_words()).collect()),
        ("Pinned in", item.pinned_in.clone()),
        ("Duplicates", item.duplicates.clone()),
        ("Source", failures::source_locations(report).iter().map(plain).collect()),
        ("Where", place.collect()),
        ("Steps", (1..).zip(&report.repro_steps).map(|(number, step)| format!("{number}. {step}")).collect()),
        (
            "Failed before this tab's previous report",
            failures::earlier(report).map(failures::request_line).collect(),
        ),
        (
            "Run context",
            report.extra.get("context").map(|context| format!("{context:#}")).into_iter().collect(),
        ),
        ("Latest replay", latest_replay(item)),
        ("Change", item.links.entries().map(|(name, value)| format!("{name}: {value}")).collect()),
        ("Files", files.collect()),
        ("Trail", trail(item)),
    ];
    for (heading, parts) in sections {
        let content = printable(&parts.join("\n"));
        if !content.trim().is_empty() {
            // Indented, so that a report's text cannot pass for a heading.
            let lines: String =
                content.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect();
            text += &format!("\n{}\n{lines}", style(heading).bold());
        }
    }
    if !(report.console.is_empty() && report.network.is_empty() && report.extra.is_empty()) {
        text += &format!("\n{}", style("--markdown or --json shows all that was captured.").dim());
    }
    text.trim_end().to_owned()
}

fn facts(item: &Item) -> String {
    let report = &item.report;
    let grounds = item.verified_by.map(|by| format!(" by {by}")).unwrap_or_default();
    let facts = [
        Some(status_style(item.status).apply_to(format!("{}{grounds}", item.status)).to_string()),
        Some(severity_style(report.severity).apply_to(report.severity).to_string()),
        Some(report.item_type.to_string()),
        Some(one_line(&report.project)),
        item.assignee_agent.as_deref().map(|agent| format!("assigned to {}", one_line(agent))),
        item.awaits_reply.then(|| "waits for its reporter's reply".into()),
        item.held_messages.map(|count| format!("{} to accept", counted(count, "message"))),
        item.held_exceptions.map(|count| format!("{} to accept", counted(count, "exception"))),
        item.merged_into.as_deref().map(|id| format!("merged into {}", one_line(id))),
        item.occurrences.zip(item.last_seen_at.as_ref()).map(|(count, time)| {
            format!("seen {}, last {} ago", counted(count, "time"), age(time, &Timestamp::now()))
        }),
        Some(format!("filed {} ago", age(&item.created_at, &Timestamp::now()))),
        Some(style(one_line(&item.id)).dim().to_string()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn latest_replay(item: &Item) -> Vec<String> {
    let Some(proof) = item.proofs.last() else { return Vec::new() };
    let heading = format!("{}, {} ago", proof.outcome.in_words(), age(&proof.created_at, &Timestamp::now()));
    [heading].into_iter().chain(proof.reasons.iter().cloned()).collect()
}

fn trail(item: &Item) -> Vec<String> {
    let now = Timestamp::now();
    let entries = item.comments.iter().flatten();
    entries
        .map(|entry| {
            let body = printable(&entry.body).replace('\n', "\n  ");
            // At the line's end, which an author's name never is.
            let token = entry
                .token
                .as_deref()
                .map(|name| format!(", with the token {}", one_line(name)))
                .unwrap_or_default();
            format!("{}, {} ago{token}\n  {body}", one_line(&entry.author), age(&entry.created_at, &now))
        })
        .collect()
}
