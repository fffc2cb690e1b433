//! What a replay will do, and what it will look for.

mod steps;
mod story;
mod symptoms;
mod words;

use std::time::Duration;

use loopback_core::{item::Item, mask::MASK, report::Report, text::quoted, trust::Origin};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

pub use self::{
    steps::{Deed, Hop, Locator, Step},
    symptoms::{FailedRequest, ReportedError, Symptoms, Weight},
};
use crate::{matching::is_on, pattern};

const DEFAULT_VIEWPORT: (u32, u32) = (1280, 720);

pub struct Plan {
    pub origin: Origin,
    /// Whether that is another origin than the reported one.
    pub is_moved: bool,
    pub viewport: (u32, u32),
    pub preferences: Preferences,
    pub actions: Vec<Action>,
    /// The actions before this one signed the reporter in, with values that were masked.
    pub start: usize,
    pub symptoms: Symptoms,
    /// What the probe needs to find the pinned element, and to compare it with what was captured.
    pub pinned: Value,
    pub has_gap: bool,
}

/// The reporter's, since a bug may show in the dark theme or in their time zone alone.
#[derive(Default, Deserialize)]
pub struct Preferences {
    pub color_scheme: Option<String>,
    pub locale: Option<String>,
    pub time_zone: Option<String>,
}

/// One thing that the person did, and what the page then did by itself.
pub struct Action {
    pub step: Step,
    pub followers: Vec<Step>,
    /// The page on which it was done.
    pub page: Url,
    /// How long the person took to get to it.
    pub pause: Duration,
    /// Whether it only tried the action before it again, and failed in the same way.
    pub is_retry: bool,
}

/// The origin on which an item was reported, if it is a web page's.
pub fn reported_origin(item: &Item) -> Option<Origin> {
    let first_step = item.report.extra.get("steps").and_then(|steps| steps[0]["url"].as_str());
    item.report.url.as_deref().or(first_step)?.parse().ok().filter(Origin::is_web)
}

impl Plan {
    /// Gives the reason if the item cannot be replayed.
    pub fn of(item: &Item, reported: &Origin, origin: Origin) -> Result<Self, String> {
        let report = &item.report;
        let moved = |url: &mut String| {
            if let Some(rest) = url.parse().ok().and_then(|parsed| rest_on(&parsed, reported)) {
                *url = format!("{origin}{rest}");
            }
        };
        let mut steps = steps::read(report)?;
        steps.iter_mut().flat_map(Step::urls_mut).for_each(&moved);
        let has_gap = steps.iter().any(|step| step.gap);
        let actions = group(steps, &origin)?;
        let symptoms = Symptoms::of(report, &actions, &moved);
        let start = past_sign_in(&actions, &symptoms);
        Ok(Self {
            is_moved: origin != *reported,
            origin,
            viewport: viewport(report).unwrap_or(DEFAULT_VIEWPORT),
            preferences: report
                .extra
                .get("preferences")
                .and_then(|value| Preferences::deserialize(value).ok())
                .unwrap_or_default(),
            actions,
            start,
            symptoms,
            pinned: pinned(report),
            has_gap,
        })
    }

    /// The page to open before the first action, if that is not itself an address to open.
    pub fn page_after_sign_in(&self) -> Option<&Url> {
        let signed_in = &self.actions[self.start.checked_sub(1)?];
        let opens_page = self.actions.get(self.start).is_some_and(|next| next.step.url().is_some());
        (!opens_page).then(|| signed_in.end_page())
    }

    pub fn has_pinned_control(&self) -> bool {
        pattern!(r"^<(a|button|input|select|textarea)\b")
            .is_in(self.pinned["html"].as_str().unwrap_or_default())
    }

    /// The URL as it reads in a message: its path, if it is on the app's origin.
    pub fn short(&self, url: &Url) -> String {
        rest_on(url, &self.origin).unwrap_or_else(|| url.to_string())
    }

    /// The same without its query, which may hold a token.
    pub fn place(&self, url: &Url) -> String {
        self.short(url).split('?').next().unwrap_or_default().into()
    }
}

impl Action {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        [&self.step].into_iter().chain(&self.followers)
    }

    /// The pages that it opened or led to.
    pub fn visits(&self) -> impl Iterator<Item = &Url> {
        self.steps().filter_map(|step| step.parsed_url.as_ref())
    }

    pub fn end_page(&self) -> &Url {
        self.visits().last().unwrap_or(&self.page)
    }

    pub fn has_failed(&self) -> bool {
        self.steps().any(Step::has_failed)
    }

    pub fn has_effects(&self) -> bool {
        !self.followers.is_empty() || !self.step.requests.is_empty() || !self.step.errors.is_empty()
    }

    /// Whether it closed a message, as people do before they pin what failed.
    pub fn is_dismissal(&self) -> bool {
        let closes = pattern!(
            r"(?i)^(ok(ay)?|close.*|dismiss.*|cancel|got it|retry|try again|x|\xC3\x97|\xE2\x9C[\x95\x96])$"
        );
        match &self.step.deed {
            Deed::Key { key, .. } => key.as_deref() == Some("Escape"),
            Deed::Click { target, .. } => target.name.as_deref().is_some_and(|name| closes.is_in(name)),
            _ => false,
        }
    }

    fn retries(&self, earlier: &Self) -> bool {
        let (step, first) = (&self.step, &earlier.step);
        (step.deed == first.deed || self.is_dismissal())
            && step.url().is_none()
            && step.has_failed()
            && step.failures().all(|request| first.failures().any(|known| known == request))
            && step.errors.iter().all(|error| first.errors.contains(error))
    }

    /// Why it cannot be done again, if it cannot.
    pub fn impediment(&self) -> Option<&'static str> {
        match &self.step.deed {
            Deed::Upload { .. } => Some("a report does not keep the file that was chosen"),
            Deed::Fill { truncated: true, .. } => Some("its value was too long for the report to keep"),
            Deed::Unknown | Deed::Submit { .. } => Some("this version of Loopback does not know such a step"),
            deed if self.step.masked || deed.entered().is_none_or(|text| text.contains(MASK)) => {
                Some("its value was masked, and is not guessed")
            }
            _ => None,
        }
    }
}

fn rest_on(url: &Url, origin: &Origin) -> Option<String> {
    is_on(url, origin).then(|| url[url::Position::BeforePath..].to_owned())
}

fn group(steps: Vec<Step>, origin: &Origin) -> Result<Vec<Action>, String> {
    let mut actions: Vec<Action> = Vec::new();
    for (number, mut step) in (1..).zip(steps) {
        if let Some(url) = step.url() {
            let parsed = url.parse().ok().filter(|url| rest_on(url, origin).is_some());
            let refusal =
                || format!("Step {number} goes to {}, and a replay never leaves {origin}.", quoted(url));
            step.parsed_url = Some(parsed.ok_or_else(refusal)?);
        }
        let Some(previous) = actions.last_mut() else {
            let page = step.parsed_url.clone().ok_or("The steps do not begin with a page to open.")?;
            actions.push(Action {
                step,
                followers: Vec::new(),
                page,
                pause: Duration::ZERO,
                is_retry: false,
            });
            continue;
        };
        if step.caused {
            previous.followers.push(step);
            continue;
        }
        let pause = previous.step.at.as_ref().zip(step.at.as_ref()).map(|(then, now)| then.until(now));
        let page = previous.end_page().clone();
        let action =
            Action { step, followers: Vec::new(), page, pause: pause.unwrap_or_default(), is_retry: false };
        let first = actions
            .iter()
            .rfind(|earlier| !earlier.is_retry && (earlier.has_failed() || !earlier.is_dismissal()));
        let is_retry = first.is_some_and(|earlier| action.retries(earlier));
        actions.push(Action { is_retry, ..action });
    }
    Ok(actions)
}

/// The first action after the reporter had signed in, if that came before what failed. Otherwise the first of all.
fn past_sign_in(actions: &[Action], symptoms: &Symptoms) -> usize {
    let before_failure = &actions[..symptoms.actions().min().unwrap_or(actions.len())];
    let is_credential = |action: &Action| match &action.step.deed {
        Deed::Fill { target, .. } => action.step.masked && target.is_for_signing_in(),
        // A magic link, or the return from an identity provider.
        Deed::Navigate { .. } => action.step.masked && action.end_page().as_str().split(MASK).count() == 1,
        _ => false,
    };
    let Some(last) = before_failure.iter().rposition(is_credential) else { return 0 };
    let sends = |action: &Action| action.has_effects() || action.step.deed.is_press_of("Enter");
    before_failure[last..].iter().position(sends).map_or(0, |sent| last + sent + 1)
}

fn viewport(report: &Report) -> Option<(u32, u32)> {
    let (width, height) = report.extra.get("viewport")?.as_str()?.split_once('x')?;
    let side = |text: &str| text.trim().parse().ok().map(|side: u32| side.clamp(100, 5_000));
    Some((side(width)?, side(height)?))
}

fn pinned(report: &Report) -> Value {
    let object = |name: &str| report.extra.get(name).filter(|value| value.is_object());
    json!({
        "anchor": object("anchor"),
        "dom_selector": report.dom_selector.as_deref().unwrap_or_default(),
        "element": object("element"),
        "page": object("page"),
        "html": report.extra.get("element_html").and_then(Value::as_str),
    })
}
