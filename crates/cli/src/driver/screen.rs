//! Progress on standard error: a live line for each loop at a terminal, and plain lines elsewhere.

use std::{
    cell::Cell,
    io::{Write, stderr},
    time::{Duration, Instant},
};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use loopback_core::{
    item::Item,
    text::{cut, one_line, printable, quoted},
};
use loopback_driver::{Screen, Spent, work::Screens};

use crate::output::SPINNER_TICK;

/// In a log, a busy agent gets one line in this time.
const LOG_INTERVAL: Duration = Duration::from_secs(5);
const LABEL_LENGTH: usize = 36;

#[derive(Default)]
pub struct Terminal(MultiProgress);

pub struct LoopLine<'a> {
    terminal: &'a Terminal,
    bar: ProgressBar,
    /// What tells it from the loops that run beside it.
    label: String,
    limit: String,
    /// The round that was last logged, and when.
    logged: Cell<Option<(u32, Instant)>>,
}

impl Terminal {
    pub fn line(&self, label: String, max_rounds: Option<u32>) -> LoopLine<'_> {
        let style = ProgressStyle::with_template("{spinner:.cyan} {prefix:.bold} {elapsed:.dim} {wide_msg}");
        let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let bar = self.0.add(bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner())));
        if !self.0.is_hidden() {
            bar.enable_steady_tick(SPINNER_TICK);
        }
        let limit = max_rounds.map(|limit| format!(" of {limit}")).unwrap_or_default();
        LoopLine { terminal: self, bar, label, limit, logged: Cell::new(None) }
    }

    /// The terminal may have closed, and the run must still end in good order.
    pub fn say(&self, text: &str) {
        let _ = self.0.suspend(|| writeln!(stderr(), "{}", printable(text)));
    }
}

impl Screen for LoopLine<'_> {
    fn status(&self, round: u32, spent: &Spent, doing: &str) {
        let position = if round == 0 { "Preparing".into() } else { format!("Round {round}{}", self.limit) };
        if !self.terminal.0.is_hidden() {
            self.bar.set_prefix(format!("{}{position}{}", self.label, spent.usage()));
            self.bar.set_message(one_line(doing));
        } else if self.logged.get().is_none_or(|(last, at)| last != round || at.elapsed() > LOG_INTERVAL) {
            self.logged.set(Some((round, Instant::now())));
            self.say(&format!("{position}: {}", one_line(doing)));
        }
    }

    fn say(&self, line: &str) {
        self.terminal.say(&format!("{}{line}", self.label));
    }
}

pub struct ItemLines {
    pub terminal: Terminal,
    pub max_rounds: Option<u32>,
    pub is_parallel: bool,
}

impl Screens for ItemLines {
    fn say(&self, line: &str) {
        self.terminal.say(line);
    }

    fn for_item(&self, item: &Item) -> Box<dyn Screen + '_> {
        let report = &item.report;
        self.say(&format!("Taking {} ({}) {}", item.id, report.severity, quoted(&report.title)));
        let label = if self.is_parallel {
            format!("[{}] ", one_line(&cut(&report.title, LABEL_LENGTH)))
        } else {
            "  ".into()
        };
        Box::new(self.terminal.line(label, self.max_rounds))
    }
}
