//! Which of a report's failures are the bug.
//!
//! A tab remembers all that failed in it, and a real app has noise. Were noise taken for the bug, a true fix would
//! never pass, and silencing the noise would turn the pin green.

use loopback_core::{report::Report, time::Timestamp};
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{Action, Deed, Step, Weight, steps::RecordedRequest};
use crate::{
    matching::{is_apology, is_local},
    page::CAUSE_WINDOW,
    pattern,
};

const MAX_RESPONSES: usize = 50;
/// Past this many, a step lists only those that failed.
const MAX_RECORDED_PER_STEP: usize = 8;

/// What is known about the report as a whole.
pub struct Story<'a> {
    pub report: &'a Report,
    actions: &'a [Action],
    /// `extra.failed_responses`.
    pub responses: Vec<RecordedRequest>,
    pub previous_report_at: Option<Timestamp>,
    /// The failed action that the pin points at: it is on that action's element, or on the app's apology.
    pub pinned_action: Option<usize>,
}

impl<'a> Story<'a> {
    pub fn of(report: &'a Report, actions: &'a [Action], moved: &dyn Fn(&mut String)) -> Self {
        let listed = report.extra.get("failed_responses").and_then(Value::as_array).into_iter().flatten();
        let mut responses: Vec<RecordedRequest> =
            listed.take(MAX_RESPONSES).filter_map(|value| RecordedRequest::deserialize(value).ok()).collect();
        responses.iter_mut().for_each(|response| moved(&mut response.url));
        let previous_report_at =
            report.extra.get("previous_report_at").and_then(|at| Timestamp::deserialize(at).ok());
        let mut story = Self { report, actions, responses, previous_report_at, pinned_action: None };
        let failed = || {
            (0..actions.len()).rev().filter(|index| actions[*index].has_failed() && !actions[*index].is_retry)
        };
        story.pinned_action = failed()
            .find(|index| story.is_target(*index))
            .or(failed().next().filter(|_| story.has_pinned_apology()));
        story
    }

    pub fn weigh_request(&self, index: usize, step: &Step, request: &RecordedRequest) -> Weight {
        let is_refusal = request.status.is_some_and(|status| (400..500).contains(&status));
        // A wrong password, say, before the right one.
        let was_overcome = self.actions[index + 1..].iter().flat_map(Action::steps).any(|later| {
            let reloads = request.failed.as_deref() == Some("document") && later.url() == Some(&request.url);
            (reloads && later.status.is_some_and(|status| status < 400) && request.method == "GET")
                || later.requests.iter().any(|again| {
                    let has_changed = again.status.is_some() && again.status != request.status;
                    let has_passed = again.failed.is_none() && again.status >= Some(200);
                    again.is_same_call(request) && (has_passed || (is_refusal && has_changed))
                })
        });
        let is_long_poll = step.url().is_some() && request.failed.as_deref() == Some("hanging");
        let failures = || self.actions[index].steps().flat_map(Step::failures);
        let is_all_that_was_pinned = self.pinned_action == Some(index)
            && failures().all(|other| self.is_poll(other) || self.is_peripheral(other) || other == request);
        if was_overcome || self.is_peripheral(request) || self.is_left_behind(index) {
            Weight::Incidental
        } else if self.is_before_pinned(index)
            || ((is_long_poll || self.is_poll(request)) && !is_all_that_was_pinned)
        {
            Weight::Background
        } else {
            Weight::Central
        }
    }

    pub fn weigh_error(&self, index: usize, step: &Step, text: &str) -> Weight {
        let is_thrown = pattern!(r"^(Uncaught|Unhandled rejection)|Error\b").is_in(text);
        let is_warning = text.starts_with("Warning:") || (step.url().is_some() && !is_thrown);
        let own = &self.actions[index];
        let later = || self.actions[index + 1..].iter();
        let was_overcome = later().any(|later| match (&later.step.deed, &own.step.deed) {
            (Deed::Navigate { url, .. }, Deed::Navigate { url: own, .. }) => {
                url == own && !later.has_failed()
            }
            _ => false,
        });
        if (is_warning && !(self.pinned_action == Some(index) && self.has_pinned_apology()))
            || was_overcome
            || self.is_left_behind(index)
        {
            Weight::Incidental
        } else if self.is_before_pinned(index) {
            Weight::Background
        } else {
            Weight::Central
        }
    }

    /// A quick person does the next thing before a debounce has run out, and the report blames that. A replay waits.
    pub fn earliest_cause(&self, index: usize, request: &RecordedRequest) -> usize {
        let path = |one: &RecordedRequest| one.url.split('?').next().map(str::to_owned);
        let had_its_own = |step: &Step| {
            step.requests.len() >= MAX_RECORDED_PER_STEP
                || step.requests.iter().any(|other| path(other) == path(request))
        };
        let may_be_cause = |earlier: &usize| {
            let next = &self.actions[earlier + 1];
            next.step.url().is_none()
                && next.pause < CAUSE_WINDOW
                && !self.actions[*earlier].steps().any(had_its_own)
        };
        (0..index).rev().take_while(may_be_cause).last().unwrap_or(index)
    }

    /// A page that itself came with an error status.
    pub fn failed_page(&self, index: usize, step: &Step) -> Option<RecordedRequest> {
        let is_posted = self.actions[index]
            .steps()
            .any(|step| matches!(&step.deed, Deed::Submit { method: Some(method) } if method == "POST"));
        Some(RecordedRequest {
            method: if is_posted { "POST" } else { "GET" }.into(),
            url: step.url()?.split('#').next()?.to_owned(),
            status: Some(step.status.filter(|status| *status >= 400)?),
            operation: None,
            failed: Some("document".into()),
            body: None,
        })
    }

    /// Whether it is a read that failed more than once, or also when no step had asked for it.
    fn is_poll(&self, request: &RecordedRequest) -> bool {
        let call = |one: &RecordedRequest| {
            (one.method.clone(), one.url.split('?').next().map(str::to_owned), one.operation.clone())
        };
        let is_like = |other: &&RecordedRequest| call(other) == call(request);
        let tries = || self.actions.iter().flat_map(Action::steps).flat_map(Step::failures).filter(is_like);
        let first_tries = self
            .actions
            .iter()
            .filter(|action| !action.is_retry)
            .flat_map(Action::steps)
            .flat_map(Step::failures);
        let is_repeated = first_tries.filter(is_like).count() > 1
            || self.responses.iter().filter(is_like).count() > tries().count();
        let is_loaded = self.actions[0].step.failures().any(|other| is_like(&other));
        is_repeated && (request.method == "GET" || is_loaded)
    }

    /// Whether the action opened a page, and the pin is on what failed later.
    fn is_before_pinned(&self, index: usize) -> bool {
        self.actions[index].step.url().is_some() && self.pinned_action > Some(index)
    }

    /// A picture elsewhere on the page, or a third party that a blocker may have stopped.
    pub fn is_peripheral(&self, request: &RecordedRequest) -> bool {
        let Ok(url) = request.url.parse::<Url>() else { return true };
        let markup = self.report.extra.get("element_html").and_then(Value::as_str).unwrap_or_default();
        let file = url.path_segments().and_then(|mut parts| parts.next_back()).unwrap_or_default();
        let is_resource = request.failed.as_deref() == Some("resource");
        if is_resource && !file.is_empty() && markup.contains(file) {
            return false;
        }
        let is_code = pattern!(r"\.([cm]?[jt]sx?|css|vue|svelte)$").is_in(url.path());
        let is_unanswered = request.status.unwrap_or(0) == 0 && request.failed.as_deref() != Some("hanging");
        (is_resource && !is_code) || (self.is_third_party(&url) && (is_resource || is_unanswered))
    }

    fn is_third_party(&self, url: &Url) -> bool {
        let site =
            |url: &Url| url.host_str().map(|host| host.rsplit('.').take(2).collect::<Vec<_>>().join("."));
        !is_local(url) && site(url) != site(&self.actions[0].page)
    }

    /// Whether the person has since reported it, or gone on to do other work and pinned that.
    fn is_left_behind(&self, index: usize) -> bool {
        let at = self.actions[index].step.at.as_ref();
        let is_repeated = self.actions.get(index + 1).is_some_and(|next| next.is_retry);
        let is_reported = at.is_some() && at < self.previous_report_at.as_ref() && !is_repeated;
        let later = &self.actions[index + 1..];
        let saves = |action: &Action| {
            let is_write = |request: &RecordedRequest| {
                request.method != "GET" && request.url.parse().is_ok_and(|url| !self.is_third_party(&url))
            };
            action.step.url().is_none() && !action.is_dismissal() && action.step.requests.iter().any(is_write)
        };
        let is_latest = !later.iter().any(|action| action.step.url().is_none() && action.has_failed());
        let is_pinned = self.is_target(index) || self.pinned_action == Some(index);
        (is_reported || (is_latest && later.iter().any(saves))) && !is_pinned
    }

    fn is_target(&self, index: usize) -> bool {
        self.actions[index].step.is_on_pin.unwrap_or_else(|| self.has_selectors_of_pin(index))
    }

    /// The most that can be told without the page. A look-alike has them too.
    fn has_selectors_of_pin(&self, index: usize) -> bool {
        let anchor = self.report.extra.get("anchor").and_then(|anchor| anchor["path"].as_array());
        let (Some(anchor), Some(target)) = (anchor, self.actions[index].step.deed.target()) else {
            return false;
        };
        anchor.iter().map(|hop| hop["css"].as_str()).eq(target.path.iter().map(|hop| Some(hop.css.as_str())))
    }

    fn has_pinned_apology(&self) -> bool {
        let has_context = self.report.extra.contains_key("context");
        !has_context
            && self
                .report
                .extra
                .get("element")
                .and_then(|element| element["text"].as_str())
                .is_some_and(is_apology)
    }
}
