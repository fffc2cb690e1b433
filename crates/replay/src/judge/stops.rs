//! What kept the replay from doing as the reporter did.

use loopback_core::{
    text::{counted, quoted},
    vocabulary::StepState,
};

use super::{Case, Findings};
use crate::{
    matching::{is_on, is_same_page},
    page::MAX_EXCHANGES,
    run::{Run, Stop},
};

pub fn judge(case: &Case, found: &mut Findings) {
    let Case { plan, run: Run { stop, ending, states, .. }, .. } = case;
    let sign_in = |sign: String| case.sign_in_wall(&sign);
    if let Some(ending) = ending.as_ref().filter(|ending| ending.asks_for_password) {
        let is_as_reported = plan.actions.iter().any(|action| is_same_page(action.end_page(), &ending.url));
        // An app may put its sign-in form in the place of any page.
        let has_own_password = plan.actions[plan.start..].iter().any(|action| action.step.masked);
        if (!is_as_reported || ending.pinned_text.is_none()) && !has_own_password {
            found.walls.push(sign_in(format!("{} asks for a password", plan.short(&ending.url))));
        }
    }
    if plan.start > 0 && !case.is_signed_in {
        found.walls.push(sign_in("the reporter had signed in, with a value that is masked".into()));
    }

    let step = states.iter().position(|state| *state == StepState::Failed);
    let step =
        step.map_or("The replay".into(), |index| format!("Step {} ({})", index + 1, plan.actions[index]));
    let reason = match stop {
        None if ending.is_some() => return,
        None => "The page could not be read once the steps were done.".into(),
        Some(Stop::Down(error)) => {
            let advice = "Start it, or give its address as the base URL";
            return found
                .walls
                .insert(0, format!("The app is down: {} does not answer ({error}). {advice}.", plan.origin));
        }
        Some(Stop::SignIn(url)) => {
            return found.walls.insert(0, sign_in(format!("the app went to {}", place(case, url))));
        }
        Some(Stop::OwnPages) => format!("{step} led to Loopback's own pages, where a replay never runs."),
        Some(Stop::Elsewhere(url)) if !is_on(url, &plan.origin) && url.has_host() => {
            format!("{step} led to {}, and a replay never leaves {}.", place(case, url), plan.origin)
        }
        Some(Stop::Elsewhere(url)) => {
            format!("{step} led to {}, which is not where it took the reporter.", place(case, url))
        }
        Some(Stop::Obstacle(obstacle)) => {
            format!("{step} could not be done: its element {}.", obstacle.in_words())
        }
        Some(Stop::Unrepeatable(reason)) => format!("{step} cannot be repeated: {reason}."),
        Some(Stop::OutOfTime(limit)) => format!(
            "{step} had not ended at the time limit of {} (LOOPBACK_REPLAY_SECONDS).",
            counted(limit.as_secs(), "second")
        ),
        Some(Stop::Crashed) => format!("{step} crashed the tab."),
        Some(Stop::Flooded) => format!("{step} made more than {MAX_EXCHANGES} requests."),
        Some(Stop::Browser(fault)) => format!("{step} was cut short by the browser: {fault}."),
    };
    found.stops.push(reason);
}

fn place(case: &Case, url: &url::Url) -> String {
    if url.scheme() == "chrome-error" {
        return "an error page".into();
    }
    quoted(&case.plan.place(url))
}
