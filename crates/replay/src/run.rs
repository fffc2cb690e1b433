//! Carries out a plan, and gathers what it saw.

mod act;
mod reaction;
mod settle;

use std::time::Duration;

use loopback_core::{check::Check, vocabulary::StepState};
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, timeout};
use url::Url;

pub use self::{act::Obstacle, reaction::Reaction};
use crate::{
    browser::Fault,
    matching::{is_same_page, is_sign_in},
    page::{Kind, MAX_EXCHANGES, Observed, Page, State},
    plan::{Action, Plan, Weight},
};

/// For a check that does not hold yet.
const CHECK_PATIENCE: Duration = Duration::from_millis(1_500);
/// For the last look at a page that may have stopped answering.
pub const PARTING_PATIENCE: Duration = Duration::from_secs(5);

/// Why the steps did not all run.
#[derive(Debug)]
pub enum Stop {
    /// With the browser's error, or the status of a proxy.
    Down(String),
    OwnPages,
    SignIn(Url),
    /// The app went here, and not where it had gone for the reporter.
    Elsewhere(Url),
    Obstacle(Obstacle),
    Unrepeatable(&'static str),
    OutOfTime(Duration),
    Crashed,
    Flooded,
    Browser(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Browser(fault)
    }
}

/// The page once the steps are done.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    pub url: Url,
    pub digest: String,
    pub asks_for_password: bool,
    /// Absent if the pinned element is gone or hidden.
    pub pinned_text: Option<String>,
    pub checks: Vec<Tried>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tried {
    pub holds: Option<bool>,
    pub seen: String,
    pub failed_then: bool,
}

pub struct Run {
    /// One for each action.
    pub states: Vec<StepState>,
    pub stop: Option<Stop>,
    pub observed: Observed,
    pub ending: Option<Ending>,
    /// To actions that had failed, by their index.
    pub odd_reactions: Vec<(usize, Reaction)>,
}

struct Runner<'a> {
    page: &'a mut Page,
    plan: &'a Plan,
    checks: &'a [Check],
    /// The least weight of the symptoms that are looked for.
    threshold: Weight,
    states: Vec<StepState>,
    odd_reactions: Vec<(usize, Reaction)>,
}

pub async fn run(
    page: &mut Page,
    plan: &Plan,
    checks: &[Check],
    threshold: Weight,
    time_limit: Duration,
) -> Run {
    let mut states = vec![StepState::NotReached; plan.actions.len()];
    states[..plan.start].fill(StepState::Skipped);
    let mut runner = Runner { page, plan, checks, threshold, states, odd_reactions: Vec::new() };
    let done = timeout(time_limit, runner.do_all()).await.unwrap_or(Err(Stop::OutOfTime(time_limit)));
    let (ending, stop) = match done {
        Ok(ending) => (ending, None),
        Err(_) if runner.page.observed().has_crashed => (None, Some(Stop::Crashed)),
        Err(stop @ (Stop::Browser(_) | Stop::OutOfTime(_) | Stop::Down(_) | Stop::OwnPages)) => {
            (None, Some(stop))
        }
        Err(stop) => {
            let ending =
                timeout(PARTING_PATIENCE, runner.page.probe("inspect", json!([plan.pinned, []]))).await;
            (ending.ok().and_then(Result::ok).flatten(), Some(stop))
        }
    };
    let observed = std::mem::take(&mut *runner.page.observed());
    Run { states: runner.states, stop, observed, ending, odd_reactions: runner.odd_reactions }
}

impl Runner<'_> {
    async fn do_all(&mut self) -> Result<Option<Ending>, Stop> {
        let plan = self.plan;
        if let Some(url) = plan.page_after_sign_in() {
            self.page.observed().begin(plan.start - 1, false);
            self.open(url.as_str(), "load").await?;
            let here = self.settle(plan.start - 1).await?;
            if is_sign_in(&here) {
                return Err(Stop::SignIn(here));
            }
        }
        // Once the fix has taken the app another way, the reporter's later steps have no page to be done on.
        let mut has_diverged = false;
        for (index, action) in plan.actions.iter().enumerate().skip(plan.start) {
            has_diverged &= action.step.url().is_none();
            self.states[index] = StepState::Failed;
            let had_failed =
                self.awaited_requests(index).next().is_some() || self.awaited_errors(index).next().is_some();
            let before = if had_failed { Some(self.glance(false).await?) } else { None };
            if action.is_retry || has_diverged || !self.attempt(index, action).await? {
                self.states[index] = StepState::Skipped;
                continue;
            }
            has_diverged = !self.follow(index, action).await?;
            if let Some(before) = before
                && let Some(reaction) = self.odd_reaction(index, &before).await?
            {
                self.odd_reactions.push((index, reaction));
            }
            self.states[index] = StepState::Done;
        }
        self.await_background().await?;
        self.inspect().await
    }

    /// Gives whether the action was done. One that only dealt with the failure is let go when it cannot be.
    async fn attempt(&mut self, index: usize, action: &Action) -> Result<bool, Stop> {
        let is_after_failure = self.is_past_symptoms(index);
        let is_repeat =
            self.plan.actions[..index].iter().any(|earlier| earlier.step.deed == action.step.deed);
        let is_optional = is_after_failure && (action.is_dismissal() || is_repeat);
        match action.impediment() {
            Some(_) if is_after_failure && self.checks.is_empty() => return Ok(false),
            Some(reason) => return Err(Stop::Unrepeatable(reason)),
            None => {}
        }
        match self.act(index, action, is_optional).await {
            Err(Stop::Obstacle(_)) if is_optional => Ok(false),
            done => done.map(|()| true),
        }
    }

    /// Waits for the action's effects, and gives whether the app is then where it was for the reporter.
    async fn follow(&mut self, index: usize, action: &Action) -> Result<bool, Stop> {
        let here = self.settle(index).await?;
        self.page.stop_seeding().await?;
        let exit = self.page.observed().exit.take();
        self.check_health().await?;
        if exit.is_none() && is_same_page(action.end_page(), &here) {
            return Ok(true);
        }
        let there = exit.unwrap_or(here);
        if is_sign_in(&there) && !action.visits().any(|visit| is_same_page(visit, &there)) {
            return Err(Stop::SignIn(there));
        }
        // A page that had failed has to be seen again. Only the answer to a form may now be another.
        let has_failed_page = action.steps().any(|step| step.url().is_some() && step.has_failed())
            && !self
                .awaited_requests(index)
                .any(|request| request.kind == "document" && request.method == "POST");
        let is_needed = action.step.url().is_some() || has_failed_page;
        let is_visit = action.visits().any(|visit| is_same_page(visit, &there));
        if self.is_past_symptoms(index + 1) && (is_visit || !is_needed) {
            Ok(false)
        } else {
            Err(Stop::Elsewhere(there))
        }
    }

    async fn open(&mut self, url: &str, how: &str) -> Result<(), Stop> {
        match self.page.navigate(url, how).await? {
            // The first is our own guard or a download, and the second an error status with no body.
            Some(error)
                if !["net::ERR_ABORTED", "net::ERR_HTTP_RESPONSE_CODE_FAILURE"].contains(&error.as_str()) =>
            {
                Err(Stop::Down(error))
            }
            _ => Ok(()),
        }
    }

    async fn check_health(&self) -> Result<(), Stop> {
        let is_hub = self.page.probe("isHub", json!([])).await? == Some(true);
        let observed = self.page.observed();
        let document = observed.exchanges.iter().rfind(|exchange| exchange.kind == Kind::Page);
        let was_reported = |status| self.plan.symptoms.requests.iter().any(|then| then.status == status);
        match document.map(|document| (&document.state, document.status, document.is_hubs)) {
            _ if is_hub => Err(Stop::OwnPages),
            Some((_, _, true)) => Err(Stop::OwnPages),
            Some((State::Broken(error), ..)) => Err(Stop::Down(error.clone())),
            Some((_, status @ 502..=504, _)) if !was_reported(status) => {
                Err(Stop::Down(format!("status {status}")))
            }
            _ if observed.exchanges.len() >= MAX_EXCHANGES => Err(Stop::Flooded),
            _ => Ok(()),
        }
    }

    /// Whether the report has a failure, and it lies wholly before this action.
    fn is_past_symptoms(&self, index: usize) -> bool {
        self.plan.symptoms.actions().max().is_some_and(|last| last < index)
    }

    async fn inspect(&self) -> Result<Option<Ending>, Stop> {
        let deadline = Instant::now() + CHECK_PATIENCE;
        loop {
            let ending: Option<Ending> =
                self.page.probe("inspect", json!([self.plan.pinned, self.checks])).await?;
            let holds = ending
                .as_ref()
                .is_some_and(|ending| ending.checks.iter().all(|tried| tried.holds == Some(true)));
            if holds || Instant::now() >= deadline {
                return Ok(ending);
            }
            self.activity().await?;
        }
    }
}
