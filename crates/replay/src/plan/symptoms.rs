//! A report's failures, each with its weight.

use loopback_core::{
    report::{Report, is_error_line},
    vocabulary::ItemType,
};
use url::Url;

use super::{Action, Step, steps::RecordedRequest, story::Story};
use crate::matching::first_line;

/// After this many further actions, a failure may no longer be what the person has in mind.
const ACTIONS_TO_FORGET: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Known, and so not new when it is seen again. It decides nothing.
    Incidental,
    /// It went on by itself, as a poll does. It is the bug only if nothing else can be.
    Background,
    Central,
}

#[derive(Debug, Clone)]
pub struct FailedRequest {
    pub method: String,
    pub url: Url,
    pub operation: Option<String>,
    pub status: u16,
    pub kind: String,
    pub body: Option<String>,
    /// The action that caused it, if one did.
    pub action: Option<usize>,
    /// The first action during which a replay may make it.
    pub earliest: usize,
    pub weight: Weight,
}

#[derive(Debug, Clone)]
pub struct ReportedError {
    pub text: String,
    pub action: Option<usize>,
    pub weight: Weight,
}

#[derive(Debug, Default)]
pub struct Symptoms {
    pub requests: Vec<FailedRequest>,
    pub errors: Vec<ReportedError>,
    /// Whether the pin may well be about something other than the central symptoms.
    pub is_loosely_tied: bool,
    /// Whether only a change to the pinned element would show that it had told of the failed requests.
    pub is_beside_pin: bool,
}

impl Symptoms {
    pub fn reach(&self, threshold: Weight) -> bool {
        let weights = self.requests.iter().map(|then| then.weight);
        weights.chain(self.errors.iter().map(|then| then.weight)).any(|weight| weight >= threshold)
    }

    /// `moved` takes a reported URL to the origin of the replay, where the actions already are.
    pub fn of(report: &Report, actions: &[Action], moved: &dyn Fn(&mut String)) -> Self {
        let story = Story::of(report, actions, moved);
        let mut symptoms = Self::default();
        for (index, action) in actions.iter().enumerate().filter(|(_, action)| !action.is_retry) {
            action.steps().for_each(|step| symptoms.add_step(&story, index, step));
        }
        symptoms.add_uncaused(&story);
        symptoms.is_loosely_tied = symptoms.actions().max().is_some_and(|last| {
            let is_retyped = report.item_type != ItemType::Backend && symptoms.has_central_request();
            let later =
                actions[last + 1..].iter().filter(|action| !action.is_dismissal() && !action.is_retry);
            story.pinned_action.is_none() && (is_retyped || later.count() >= ACTIONS_TO_FORGET)
        });
        // A pin beside a frame may stand for what is in it, and a central resource is the pinned element's own.
        let is_in_frame = |index: usize| {
            let hops = actions[index].step.deed.target().into_iter().flat_map(|target| &target.path);
            hops.filter_map(|hop| hop.inside.as_deref()).any(|inside| inside == "frame")
        };
        let is_call =
            |request: &FailedRequest| request.weight == Weight::Central && request.kind != "resource";
        symptoms.is_beside_pin = story.pinned_action.is_none()
            && symptoms.requests.iter().any(is_call)
            && !symptoms.actions().any(is_in_frame);
        symptoms
    }

    /// The actions that have central symptoms.
    pub fn actions(&self) -> impl Iterator<Item = usize> {
        let requests = self.requests.iter().map(|request| (request.weight, request.action));
        let errors = self.errors.iter().map(|error| (error.weight, error.action));
        requests
            .chain(errors)
            .filter(|(weight, _)| *weight == Weight::Central)
            .filter_map(|(_, action)| action)
    }

    pub fn has_central_request(&self) -> bool {
        self.requests.iter().any(|request| request.weight == Weight::Central)
    }

    /// The least weight that decides the outcome.
    pub fn threshold(&self, has_checks: bool) -> Weight {
        if has_checks || self.actions().next().is_some() { Weight::Central } else { Weight::Background }
    }

    fn add_step(&mut self, story: &Story, index: usize, step: &Step) {
        let page = story.failed_page(index, step);
        let weighed: Vec<_> = step
            .failures()
            .chain(&page)
            .map(|request| (request, story.weigh_request(index, step, request)))
            .collect();
        // An app logs the failure of a request, and that line is worth what the request is.
        let calls = weighed.iter().filter(|(request, _)| request.failed.as_deref() != Some("resource"));
        let of_calls = calls.map(|(_, weight)| *weight).max();
        for text in &step.errors {
            let own = story.weigh_error(index, step, text);
            let weight =
                of_calls.filter(|_| !text.starts_with("Uncaught")).map_or(own, |calls| calls.min(own));
            self.errors.push(ReportedError { text: text.clone(), action: Some(index), weight });
        }
        for (request, weight) in weighed {
            self.add_request(story, request, Some(index), weight);
        }
    }

    /// What failed outside the reach of any step.
    fn add_uncaused(&mut self, story: &Story) {
        for response in &story.responses {
            let is_aside = story.previous_report_at.is_some() || story.is_peripheral(response);
            self.add_request(
                story,
                response,
                None,
                if is_aside { Weight::Incidental } else { Weight::Background },
            );
        }
        for line in story.report.console.iter().filter(|line| is_error_line(line)) {
            let text = first_line(line.trim_start_matches("[error] ")).to_owned();
            if !self.errors.iter().any(|known| known.text == text) {
                self.errors.push(ReportedError { text, action: None, weight: Weight::Incidental });
            }
        }
    }

    fn add_request(
        &mut self,
        story: &Story,
        request: &RecordedRequest,
        action: Option<usize>,
        weight: Weight,
    ) {
        let Ok(url) = request.url.parse::<Url>() else { return };
        let is_listed = |known: &FailedRequest| {
            (&known.method, &known.url, &known.operation) == (&request.method, &url, &request.operation)
                && (known.action == action
                    || action.is_none()
                    || (known.weight, weight) == (Weight::Background, Weight::Background))
        };
        if self.requests.iter().any(is_listed) {
            return;
        }
        let response = story
            .responses
            .iter()
            .rfind(|other| other.is_same_call(request) && other.status == request.status);
        self.requests.push(FailedRequest {
            method: request.method.clone(),
            url,
            operation: request.operation.clone(),
            status: request.status.unwrap_or(0),
            kind: request.failed.clone().unwrap_or_else(|| "http".into()),
            body: response.and_then(|response| response.body.clone()),
            action: action.filter(|_| weight != Weight::Background),
            earliest: action.map_or(0, |action| story.earliest_cause(action, request)),
            weight,
        });
    }
}
