//! Whether one request went well. A status of 200 is not enough.

use loopback_core::proof::Response;

use super::Case;
use crate::{
    matching::{is_apology, is_local, is_same_page, is_sign_in},
    page::{Exchange, HANGING, Kind, State, Tone},
    plan::FailedRequest,
};

/// Each text completes "GET /path …".
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Failed(String),
    SignIn(String),
    Down(String),
    Doubtful(String),
    /// A read that found nothing, as one does whose failure the server has caught.
    Empty,
    Good(String),
    /// The app called it off, as it does a search that has been overtaken.
    Aborted,
}

/// Of a request that stands for a reported one.
pub fn to_reported(case: &Case, then: &FailedRequest, first: &Exchange) -> Answer {
    let last = case.run.observed.last_hop(first);
    let (status, tone) = (last.status, last.body.as_ref().map(|body| body.tone));
    let is_as_before = status == then.status;
    let destination = || case.plan.place(&last.url);
    let has_moved = !is_same_page(&first.url, &last.url);
    let waited = last.answered.unwrap_or_else(tokio::time::Instant::now) - first.started;

    if has_moved && is_sign_in(&last.url) && !is_sign_in(&then.url) {
        return Answer::SignIn(format!("is redirected to {}", destination()));
    }
    match &last.state {
        State::Pending => return Answer::Failed(format!("has no answer after {} seconds", waited.as_secs())),
        State::Aborted if has_moved => {
            return Answer::Doubtful(format!("is redirected to {}", destination()));
        }
        State::Aborted => return Answer::Aborted,
        State::Broken(error) if is_unreachable(error) && then.kind != "network" && !is_as_before => {
            return Answer::Down(format!("gets no answer ({error})"));
        }
        State::Broken(error) => return Answer::Failed(format!("gets no answer ({error})")),
        State::Answered => {}
    }
    let lacks_sign_in = case.plan.start > 0 && !case.is_signed_in;
    let repeats_body = || {
        let (then, now) = (
            then.body.as_deref().unwrap_or_default().trim(),
            last.body.as_ref().map(|body| body.start.trim()),
        );
        then.len() > 4 && now.is_some_and(|now| now.starts_with(then.trim_end_matches('…')))
    };
    let is_excuse = || {
        last.mime == "text/plain"
            && last.body.as_ref().is_some_and(|body| body.start.len() < 200 && is_apology(&body.start))
    };
    let still = if is_as_before { "still " } else { "" };
    match (status, tone) {
        (401 | 403, _) if !is_as_before || lacks_sign_in => Answer::SignIn(format!("answers {status}")),
        (502..=504, _) if !is_as_before && then.kind != "hanging" => {
            Answer::Down(format!("answers {status}"))
        }
        (400.., _) if is_as_before => Answer::Failed(format!("still fails with {status}")),
        (400.., _) => Answer::Failed(format!("fails with {status}")),
        (_, Some(Tone::Errors)) => Answer::Failed(format!("{still}answers {status} with errors")),
        (_, Some(Tone::Complaint)) => Answer::Failed(format!("answers {status}, with an error in its body")),
        _ if repeats_body() || is_excuse() => {
            Answer::Failed(format!("answers {status}, with an error in its body"))
        }
        _ if first.is_rejected || last.is_rejected => {
            Answer::Failed(format!("answers {status}, and the page cannot use it"))
        }
        _ if then.kind == "hanging" && waited >= HANGING => {
            Answer::Failed(format!("takes {} seconds", waited.as_secs()))
        }
        (300..=303 | 305.., _) => {
            Answer::Doubtful(format!("answers {status}, which the page does not follow"))
        }
        (_, Some(Tone::WebPage)) if !first.accepts_html => {
            Answer::Doubtful("answers with a web page, as a missing route or a sign-in does".into())
        }
        (_, Some(Tone::Suspect)) => Answer::Doubtful(format!("answers {status} with what may be an error")),
        (_, Some(Tone::Hollow)) if first.is_graphql => {
            Answer::Doubtful(format!("answers {status} with no data"))
        }
        (_, Some(Tone::Empty)) if first.method == "GET" && then.status >= 500 => Answer::Empty,
        (_, None) if first.is_graphql => {
            Answer::Doubtful("has an answer that could not be read for errors".into())
        }
        // A write may point to its result. A read that is sent elsewhere has not been served.
        _ if has_moved
            && (first.first_method == "GET"
                || last.method != "GET"
                || is_apology(&last.url[url::Position::BeforePath..])) =>
        {
            Answer::Doubtful(format!("is redirected to {}", destination()))
        }
        _ if has_moved => Answer::Good(format!("leads to {}, which answers {status}", destination())),
        _ => Answer::Good(format!("answers {status}")),
    }
}

/// Of any other request: the failure that the widget would have recorded, if there is one.
pub fn to_other(case: &Case, first: &Exchange) -> Option<Answer> {
    let last = case.run.observed.last_hop(first);
    let is_apps = is_local(&last.url) || last.url.host() == case.plan.actions[0].page.host();
    let is_heard = matches!(first.kind, Kind::Page | Kind::Call) || (first.is_rejected && is_apps);
    let has_errors = first.is_graphql && last.body.as_ref().is_some_and(|body| body.tone == Tone::Errors);
    Some(match (&last.state, last.status) {
        _ if !is_heard || last.is_hubs || last.url.query() == Some("loopback-probe") => return None,
        // The replay's machine may not reach a third party that the reporter's did.
        (State::Broken(_), _) if !is_apps => return None,
        (State::Broken(error), _) if is_unreachable(error) && first.kind == Kind::Call => {
            Answer::Down(format!("gets no answer ({error})"))
        }
        (State::Broken(error), _) => Answer::Failed(format!("gets no answer ({error})")),
        (State::Pending, _) if first.method != "GET" && first.time_taken() >= HANGING => {
            Answer::Failed("gets no answer".into())
        }
        (_, status @ (401 | 403)) => Answer::SignIn(format!("answers {status}")),
        (_, status @ 400..) => Answer::Failed(format!("fails with {status}")),
        (_, status) if has_errors => Answer::Failed(format!("answers {status} with errors")),
        _ if first.is_rejected => Answer::Failed("does not load".into()),
        _ => return None,
    })
}

/// As the evidence keeps it.
pub fn response(case: &Case, first: &Exchange, answer: &Answer) -> Response {
    let (last, ok) = (case.run.observed.last_hop(first), matches!(answer, Answer::Good(_) | Answer::Empty));
    let body = last.body.as_ref().filter(|body| !body.start.is_empty());
    Response { status: last.status, ok, body: body.map(|body| body.start.clone()) }
}

fn is_unreachable(error: &str) -> bool {
    crate::pattern!("CONNECTION_REFUSED|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|DISCONNECTED").is_in(error)
}
