//! Which exception belongs to which failed request. A wrong stack trace misleads more than a missing one.

mod paths;
#[cfg(test)]
mod tests;

use std::time::Duration;

use chrono::DateTime;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::paths::path_of;
use crate::{failures, report::Report, time::Timestamp, vocabulary::MatchedBy};

/// How far from a request's own time its exception may lie.
const SLACK: Duration = Duration::from_secs(5);

/// Where a request of unknown time is looked for, around its report.
const BEFORE_REPORT: Duration = Duration::from_secs(5 * 60);
const AFTER_REPORT: Duration = Duration::from_secs(60);

/// How long after its report a request that hung can still throw.
pub const LONGEST_REQUEST: Duration = Duration::from_secs(10 * 60);

/// Something in a report that an exception could explain: a failed request, or an event that an SDK named.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead {
    pub event_key: Option<String>,
    pub trace_id: Option<String>,
    pub method: Option<String>,
    pub path: Option<String>,
    /// When it may have happened, by the hub's clock.
    pub spans: Vec<(Timestamp, Timestamp)>,
    /// Whether the report told when.
    pub is_timed: bool,
}

/// What an exception tells of the request that it ended.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Served {
    pub trace_id: Option<String>,
    /// Whether the caller began the trace. Otherwise the server made up its id, and no page knows it.
    pub is_trace_continued: bool,
    pub method: Option<String>,
    /// A path, or a route's pattern.
    pub path: Option<String>,
}

/// One occurrence of an exception.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sighting {
    pub event_key: String,
    pub item_id: String,
    pub happened_at: Timestamp,
    pub served: Served,
}

/// How well a sighting fits a lead, from worst to best. The store keeps the numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    LikePath = 1,
    SamePath = 2,
    Trace = 3,
    TraceAndPath = 4,
    Event = 5,
}

/// The best that has been offered to a lead.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Match {
    pub event_key: String,
    pub item_id: String,
    pub fit: Fit,
    pub distance_ms: u64,
    /// Whether a different exception fits as well.
    pub is_ambiguous: bool,
}

impl Fit {
    pub fn from_stored(number: i64) -> Self {
        let better = [Self::SamePath, Self::Trace, Self::TraceAndPath, Self::Event];
        better.into_iter().find(|fit| *fit as i64 == number).unwrap_or(Self::LikePath)
    }

    pub fn grounds(self) -> MatchedBy {
        match self {
            Self::LikePath | Self::SamePath => MatchedBy::Request,
            Self::Trace | Self::TraceAndPath => MatchedBy::Trace,
            Self::Event => MatchedBy::Event,
        }
    }
}

impl Match {
    /// What stands after another offer. The order of offers makes no difference.
    pub fn against(self, offer: Self) -> Self {
        if offer.fit != self.fit {
            return if offer.fit > self.fit { offer } else { self };
        }
        let is_guess = self.fit < Fit::Trace;
        let is_ambiguous = self.is_ambiguous || (is_guess && offer.item_id != self.item_id);
        Self { is_ambiguous, ..if offer.distance_ms < self.distance_ms { offer } else { self } }
    }
}

/// The report's failed requests, newest first.
pub fn leads(report: &Report, filed_at: &Timestamp) -> Vec<Lead> {
    // The page's clock, when the report was made.
    let made_at = report.extra.get("reported_at").and_then(instant);
    let lead = |request: Value| {
        let path = path_of(request["url"].as_str()?)?;
        let method = request["method"].as_str().filter(|method| method.len() <= 20).unwrap_or("GET");
        let mut starts = Vec::from_iter(instant(&request["at"]));
        // A page's clock may be wrong, and a report may have waited in its outbox. Both at once are rare.
        if let (Some(start), Some(made_at)) = (starts.first(), &made_at) {
            starts.push(filed_at.minus(start.until(made_at)));
        }
        let taken = Duration::from_millis(request["ms"].as_u64().unwrap_or(0));
        let taken = if request["kind"] == "hanging" { LONGEST_REQUEST } else { taken.min(LONGEST_REQUEST) };
        let spans: Vec<_> =
            starts.iter().map(|start| (start.minus(SLACK), start.plus(taken + SLACK))).collect();
        let is_timed = !spans.is_empty();
        Some(Lead {
            event_key: None,
            trace_id: request["trace_id"].as_str().and_then(trace_id),
            method: Some(method.to_ascii_uppercase()),
            path: Some(path),
            spans: if is_timed {
                spans
            } else {
                vec![(filed_at.minus(BEFORE_REPORT), filed_at.plus(AFTER_REPORT))]
            },
            is_timed,
        })
    };
    failures::requests(report).into_iter().filter_map(lead).collect()
}

/// The 32 digits of a trace's id, from the id itself, a `sentry-trace` or a `traceparent`.
pub fn trace_id(text: &str) -> Option<String> {
    let is_id = |part: &&str| part.len() == 32 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    text.trim()
        .split('-')
        .take(2)
        .find(is_id)
        .filter(|id| id.bytes().any(|byte| byte != b'0'))
        .map(str::to_ascii_lowercase)
}

fn instant(value: &Value) -> Option<Timestamp> {
    Some(Timestamp::from_millis(DateTime::parse_from_rfc3339(value.as_str()?).ok()?.timestamp_millis()))
}

impl Lead {
    pub fn request(&self) -> Option<String> {
        Some(format!("{} {}", self.method.as_ref()?, self.path.as_ref()?))
    }

    /// `all` are the leads of the same report.
    pub fn consider(&self, sighting: &Sighting, all: &[Self]) -> Option<Match> {
        let (served, at) = (&sighting.served, &sighting.happened_at);
        let is_in_time = self.spans.iter().any(|(start, end)| start <= at && at <= end);
        let fit = if self.event_key.as_ref() == Some(&sighting.event_key) {
            Fit::Event
        } else if self.trace_id.is_some() && self.trace_id == served.trace_id {
            // A page keeps one trace id for all its requests, so the id alone does not tell which one threw.
            let is_anothers =
                all.iter().any(|other| other.trace_id == self.trace_id && other.place_fit(served).is_some());
            match self.place_fit(served) {
                Some(_) => Fit::TraceAndPath,
                None if !is_anothers && (is_in_time || !self.is_timed) => Fit::Trace,
                None => return None,
            }
        } else if is_in_time && !(self.trace_id.is_some() && served.is_trace_continued) {
            self.place_fit(served)?
        } else {
            return None;
        };
        let ends = self.spans.iter().map(|(_, end)| end.minus(SLACK));
        let distance = ends.map(|end| end.until(at).max(at.until(&end))).min().unwrap_or_default();
        Some(Match {
            event_key: sighting.event_key.clone(),
            item_id: sighting.item_id.clone(),
            fit,
            distance_ms: u64::try_from(distance.as_millis()).unwrap_or(u64::MAX),
            is_ambiguous: false,
        })
    }

    fn place_fit(&self, served: &Served) -> Option<Fit> {
        (self.method == served.method).then(|| paths::fit(self.path.as_ref()?, served.path.as_ref()?))?
    }
}
