//! How the loop is doing: who holds what, and how fast pins turn green.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{time::Timestamp, vocabulary::Severity};

const DAY_MILLIS: i64 = 24 * 60 * 60 * 1000;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Insights {
    /// The claims on items in progress, the oldest first.
    pub holders: Vec<Holder>,
    pub projects: Vec<ProjectInsights>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Holder {
    pub id: String,
    pub title: String,
    pub project: String,
    pub severity: Severity,
    pub agent: String,
    pub since: Timestamp,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lease_expires_at: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<crate::item::Progress>,
    /// Whether another agent may take the item.
    pub lapsed: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ProjectInsights {
    pub project: String,
    pub opened: u64,
    pub verified: u64,
    /// From filing to green, over the items that turned green in the period and still are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub median_seconds: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p90_seconds: Option<u64>,
    /// Every day of the period, oldest first.
    pub days: Vec<Day>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Day {
    pub date: String,
    pub opened: u64,
    pub verified: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub median_seconds: Option<u64>,
}

/// Whole days on the reader's clock, up to and with today.
#[derive(Debug, Clone, Copy)]
pub struct Period {
    start_millis: i64,
    offset_millis: i64,
    days: usize,
}

impl Period {
    pub fn ending_today(days: u16, minutes_east: i16) -> Self {
        let offset_millis = i64::from(minutes_east) * 60_000;
        let today = (Timestamp::now().millis() + offset_millis).div_euclid(DAY_MILLIS);
        let start_millis = (today + 1 - i64::from(days)) * DAY_MILLIS - offset_millis;
        Self { start_millis, offset_millis, days: days.into() }
    }

    pub fn start(&self) -> Timestamp {
        Timestamp::from_millis(self.start_millis)
    }

    fn day_of(&self, time: &Timestamp) -> Option<usize> {
        let day = usize::try_from((time.millis() - self.start_millis).div_euclid(DAY_MILLIS)).ok()?;
        (day < self.days).then_some(day)
    }

    fn date_of(&self, day: usize) -> String {
        let midnight =
            Timestamp::from_millis(self.start_millis + self.offset_millis + day as i64 * DAY_MILLIS);
        midnight.as_str()[.."2026-12-25".len()].to_owned()
    }
}

/// Gathers one project's events by day.
pub struct Activity {
    period: Period,
    opened: Vec<u64>,
    times_to_green: Vec<Vec<Duration>>,
}

impl Activity {
    pub fn new(period: Period) -> Self {
        Self { period, opened: vec![0; period.days], times_to_green: vec![Vec::new(); period.days] }
    }

    pub fn note_opened(&mut self, created_at: &Timestamp) {
        if let Some(day) = self.period.day_of(created_at) {
            self.opened[day] += 1;
        }
    }

    pub fn note_verified(&mut self, created_at: &Timestamp, verified_at: &Timestamp) {
        if let Some(day) = self.period.day_of(verified_at) {
            self.times_to_green[day].push(created_at.until(verified_at));
        }
    }

    pub fn summarise(mut self, project: String) -> ProjectInsights {
        let mut all = self.times_to_green.concat();
        let days =
            (self.times_to_green.iter_mut().zip(&self.opened).enumerate()).map(|(day, (times, opened))| {
                Day {
                    date: self.period.date_of(day),
                    opened: *opened,
                    verified: times.len() as u64,
                    median_seconds: percentile(times, 50),
                }
            });
        ProjectInsights {
            project,
            days: days.collect(),
            opened: self.opened.iter().sum(),
            verified: all.len() as u64,
            median_seconds: percentile(&mut all, 50),
            p90_seconds: percentile(&mut all, 90),
        }
    }
}

/// By nearest rank, so it is always a time that some item really took.
fn percentile(times: &mut [Duration], percent: usize) -> Option<u64> {
    let rank = (times.len() * percent).div_ceil(100).checked_sub(1)?;
    Some(times.select_nth_unstable(rank).1.as_secs())
}
