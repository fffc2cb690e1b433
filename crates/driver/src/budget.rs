//! What a loop may spend, and what it has spent.

use std::time::Duration;

use loopback_core::text::counted;
use serde::{Deserialize, Serialize};

use crate::Stop;

const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(Debug, Clone, Default)]
pub struct Budget {
    pub rounds: Option<u32>,
    pub time: Option<Duration>,
    pub round_time: Option<Duration>,
    pub tokens: Option<u64>,
    /// In US dollars.
    pub cost: Option<f64>,
    pub allows_stall: bool,
    /// Whether waiting for a rate limit leaves the time untouched.
    pub excuses_waiting: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spent {
    /// Those that have ended.
    #[serde(skip)]
    pub rounds: u32,
    pub seconds: f64,
    pub tokens: u64,
    pub cost_usd: f64,
    /// Codex counts tokens, and Claude Code cost, from the start of a conversation. These are the last such counts.
    pub session_tokens: u64,
    pub session_cost_usd: f64,
}

impl Budget {
    /// A limit of zero is none.
    pub fn without_zeros(self) -> Self {
        Self {
            rounds: self.rounds.filter(|limit| *limit > 0),
            time: self.time.filter(|limit| !limit.is_zero()),
            round_time: self.round_time.filter(|limit| !limit.is_zero()),
            tokens: self.tokens.filter(|limit| *limit > 0),
            cost: self.cost.filter(|limit| *limit > 0.0),
            ..self
        }
    }

    pub fn is_bounded(&self) -> bool {
        self.rounds.is_some() || self.time.is_some() || self.tokens.is_some() || self.cost.is_some()
    }

    pub(crate) fn exhausted_by(&self, spent: &Spent) -> Option<Stop> {
        [
            (self.rounds.is_some_and(|limit| spent.rounds >= limit), Stop::MaxIterations),
            (self.time.is_some_and(|limit| spent.seconds >= limit.as_secs_f64()), Stop::MaxTime),
            (self.tokens.is_some_and(|limit| spent.tokens >= limit), Stop::MaxTokens),
            (self.cost.is_some_and(|limit| spent.cost_usd >= limit), Stop::MaxCost),
        ]
        .into_iter()
        .find_map(|(is_reached, stop)| is_reached.then_some(stop))
    }

    /// "round 2 of 5".
    pub(crate) fn position(&self, round: u32) -> String {
        let limit = self.rounds.map(|limit| format!(" of {limit}")).unwrap_or_default();
        format!("round {round}{limit}")
    }

    /// "5 rounds, 30m".
    pub fn describe(&self) -> String {
        let limits: Vec<String> = [
            self.rounds.map(|rounds| counted(rounds.into(), "round")),
            self.time.map(in_words),
            self.round_time.map(|time| format!("{} a round", in_words(time))),
            self.tokens.map(|tokens| counted(tokens, "token")),
            self.cost.map(|cost| format!("${cost}")),
        ]
        .into_iter()
        .flatten()
        .collect();
        if limits.is_empty() { "none".into() } else { limits.join(", ") }
    }
}

impl Spent {
    pub fn time(&self) -> Duration {
        Duration::try_from_secs_f64(self.seconds).unwrap_or_default()
    }

    /// ", 12.4k tokens, $0.31", or as much of that as the agent reports.
    pub fn usage(&self) -> String {
        let tokens = match self.tokens {
            0 => String::new(),
            few @ ..10_000 => format!(", {}", counted(few, "token")),
            many @ ..1_000_000 => format!(", {:.1}k tokens", many as f64 / 1e3),
            many => format!(", {:.2}M tokens", many as f64 / 1e6),
        };
        if self.cost_usd > 0.0 { format!("{tokens}, ${:.2}", self.cost_usd) } else { tokens }
    }

    /// "2 rounds, 1m 4s, 12.4k tokens".
    pub fn describe(&self) -> String {
        let rounds =
            if self.rounds == 0 { String::new() } else { counted(self.rounds.into(), "round") + ", " };
        format!("{rounds}{}{}", in_words(self.time()), self.usage())
    }
}

/// "1m 4s", or "0.3s".
pub fn in_words(time: Duration) -> String {
    if time < Duration::from_secs(1) {
        return format!("{:.1}s", time.as_secs_f64());
    }
    humantime::format_duration(Duration::from_secs(time.as_secs())).to_string()
}

/// A bare number counts seconds.
pub fn parse_duration(typed: &str) -> Result<Duration, String> {
    let typed = typed.trim().to_lowercase();
    let time = match typed.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&typed).ok(),
    };
    time.filter(|time| *time <= LONGEST)
        .ok_or_else(|| "give a time such as 90s, 30m or 1h30m, up to a year".into())
}
