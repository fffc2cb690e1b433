//! Items as a table that fits the terminal.

use console::{Style, Term, measure_text_width, pad_str, truncate_str};
use loopback_core::{
    item::Item,
    text::one_line,
    time::Timestamp,
    vocabulary::{Severity, Status, VerifiedBy},
};

const HEADINGS: [&str; 8] = ["SEV", "STATUS", "TITLE", "PROJECT", "TYPE", "ASSIGNEE", "AGE", "ID"];
const TITLE: usize = 2;

/// TYPE, ASSIGNEE and PROJECT, in the order in which a narrow terminal loses them.
const EXPENDABLE: [usize; 3] = [4, 5, 3];

const GAP: &str = "  ";
const NAME_WIDTH: usize = 20;
const GOOD_TITLE_WIDTH: usize = 36;
const LEAST_TITLE_WIDTH: usize = 16;

pub fn render(items: &[Item]) -> String {
    let now = Timestamp::now();
    let mut rows = vec![HEADINGS.map(|heading| (heading.to_owned(), Style::new().dim()))];
    rows.extend(items.iter().map(|item| cells(item, &now)));
    let mut columns: Vec<(usize, usize)> = (0..HEADINGS.len())
        .map(|column| (column, rows.iter().map(|row| measure_text_width(&row[column].0)).max().unwrap_or(0)))
        .collect();
    // A pipe gets every column whole.
    if let Some((_, width)) = Term::stdout().size_checked() {
        fit(&mut columns, width.into());
    }
    let line = |row: &[(String, Style); 8]| {
        let cell = |&(column, width): &(usize, usize)| {
            let (text, style) = &row[column];
            let text =
                if measure_text_width(text) > width { truncate_str(text, width, "…") } else { text.into() };
            pad_str(&style.apply_to(text).to_string(), width, console::Alignment::Left, None).into_owned()
        };
        columns.iter().map(cell).collect::<Vec<_>>().join(GAP).trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn fit(columns: &mut Vec<(usize, usize)>, terminal: usize) {
    let room_for_title = |columns: &[(usize, usize)]| {
        let others = columns.iter().filter(|(column, _)| *column != TITLE);
        terminal.saturating_sub(others.map(|(_, width)| width + GAP.len()).sum())
    };
    for expendable in EXPENDABLE {
        columns
            .iter_mut()
            .filter(|(column, _)| EXPENDABLE.contains(column))
            .for_each(|(_, width)| *width = NAME_WIDTH.min(*width));
        if room_for_title(columns) < columns[TITLE].1.min(GOOD_TITLE_WIDTH) {
            columns.retain(|(column, _)| *column != expendable);
        }
    }
    columns[TITLE].1 = columns[TITLE].1.min(room_for_title(columns).max(LEAST_TITLE_WIDTH));
}

fn cells(item: &Item, now: &Timestamp) -> [(String, Style); 8] {
    let (report, plain, dim) = (&item.report, Style::new(), Style::new().dim());
    let mark = match (item.trusted, item.status.is_waiting()) {
        (true, _) => "",
        (false, true) => "[awaiting acceptance] ",
        (false, false) => "[not accepted] ",
    };
    let grounds = if item.verified_by == Some(VerifiedBy::Claim) { " by claim" } else { "" };
    let seen = item.occurrences.zip(item.last_seen_at.as_ref()).filter(|(count, _)| *count > 1);
    let seen = seen.map(|(count, time)| format!("[{count}×, {} ago] ", age(time, now))).unwrap_or_default();
    [
        (report.severity.to_string(), severity_style(report.severity)),
        (format!("{}{grounds}", item.status), status_style(item.status)),
        (format!("{mark}{seen}{}", one_line(&report.title)), plain.clone()),
        (one_line(&report.project), plain.clone()),
        (report.item_type.to_string(), plain.clone()),
        (item.assignee_agent.as_deref().map_or("-".into(), one_line), plain),
        (age(&item.created_at, now), dim.clone()),
        (one_line(&item.id), dim),
    ]
}

pub fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::P0 => Style::new().red().bold(),
        Severity::P1 => Style::new().red(),
        Severity::P2 => Style::new(),
        Severity::P3 => Style::new().dim(),
    }
}

/// As on a pin, green is for `verified` alone.
pub fn status_style(status: Status) -> Style {
    match status {
        Status::Open | Status::Triaged => Style::new().yellow(),
        Status::InProgress => Style::new().blue(),
        Status::Fixed => Style::new().cyan(),
        Status::Verified => Style::new().green(),
        Status::Wontfix => Style::new().dim(),
    }
}

pub fn age(time: &Timestamp, now: &Timestamp) -> String {
    let seconds = time.until(now).as_secs();
    let units = [(365 * 86_400, "y"), (86_400, "d"), (3_600, "h"), (60, "m")];
    let (length, unit) = units.into_iter().find(|(length, _)| seconds >= *length).unwrap_or((1, "s"));
    format!("{}{unit}", seconds / length)
}
