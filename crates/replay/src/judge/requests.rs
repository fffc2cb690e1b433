//! The reported requests, then and now, and those that fail for the first time.

use std::collections::HashSet;

use loopback_core::{
    proof::{ComparedRequest, Response},
    text::{cut, one_line},
};
use url::Url;

use super::{
    Case, Findings,
    answers::{self, Answer},
};
use crate::{matching::is_same_page, page::Exchange, plan::FailedRequest};

pub fn judge(case: &Case, found: &mut Findings) -> Vec<ComparedRequest> {
    let (deciding, others): (Vec<_>, Vec<_>) =
        case.plan.symptoms.requests.iter().partition(|then| then.weight >= case.threshold());
    let mut compared: Vec<_> = deciding.iter().map(|then| judge_reported(case, then, found)).collect();
    compared.extend(judge_new(case, &deciding, found));
    let name_of = |then: &&FailedRequest| name(case, &then.method, &then.url, &then.operation);
    // An earlier try of a request that decides is not left out.
    let judged: HashSet<String> = deciding.iter().map(name_of).collect();
    let left_out = others.iter().map(name_of).filter(|name| !judged.contains(name));
    found
        .notes
        .extend(left_out.map(|name| {
            format!("{name} had failed too, but nothing ties it to the pin, so it is left out.")
        }));
    compared
}

fn judge_reported(case: &Case, then: &FailedRequest, found: &mut Findings) -> ComparedRequest {
    let repeats = case.run.observed.repeats_of(then, case.plan);
    // The worst counts: a retry that succeeds has not mended the first try.
    let worst = repeats
        .map(|now| (answers::to_reported(case, then, now), now))
        .min_by(|one, other| one.0.cmp(&other.0));
    let name = name(case, &then.method, &then.url, &then.operation);
    match worst.as_ref().map(|(answer, _)| answer) {
        Some(Answer::Failed(how)) => found.reproduced.push(format!("{name} {how}.")),
        Some(Answer::Good(how)) => found.mended.push(format!("{name} {}, and now {how}.", past(then))),
        Some(Answer::Empty) => {
            found.weak.push(format!("{name} {}, and now answers with an empty result.", past(then)))
        }
        Some(Answer::Aborted) => found.doubts.push(format!("{name} is called off before its answer comes.")),
        Some(other) => file(case, &name, other, found),
        None => found.doubts.push(format!("{name} is no longer made, so nothing shows that it works.")),
    }
    ComparedRequest {
        method: then.method.clone(),
        url: then.url.to_string(),
        operation: then.operation.clone(),
        then: Some(Response { status: then.status, ok: false, body: then.body.clone() }),
        now: worst.map(|(answer, now)| answers::response(case, now, &answer)),
    }
}

fn judge_new(case: &Case, deciding: &[&FailedRequest], found: &mut Findings) -> Vec<ComparedRequest> {
    let exchanges = &case.run.observed.exchanges;
    let later_hops: HashSet<usize> = exchanges.iter().filter_map(|hop| hop.next).collect();
    let firsts = exchanges.iter().enumerate().filter(|(index, _)| !later_hops.contains(index));
    let repeats = deciding.iter().flat_map(|then| case.run.observed.repeats_of(then, case.plan));
    let judged: HashSet<&String> = repeats.map(|repeat| &repeat.id).collect();
    let mut named = HashSet::new();
    let mut compared = Vec::new();
    for (now, answer) in firsts.filter_map(|(_, now)| Some((now, answers::to_other(case, now)?))) {
        let name = name(case, &now.method, &now.url, &now.operation);
        if judged.contains(&now.id) || is_known_noise(case, now) || !named.insert(name.clone()) {
            continue;
        }
        file(case, &name, &answer, found);
        compared.push(ComparedRequest {
            method: now.method.clone(),
            url: now.url.to_string(),
            operation: now.operation.clone(),
            then: None,
            now: Some(answers::response(case, now, &answer)),
        });
    }
    compared
}

/// Whether the report has the same failure, and it decides nothing.
fn is_known_noise(case: &Case, now: &Exchange) -> bool {
    let status = case.run.observed.last_hop(now).status;
    case.plan.symptoms.requests.iter().filter(|then| then.weight < case.threshold()).any(|then| {
        let mut moved = then.url.clone();
        moved.set_path(now.url.path());
        now.is_like(then, case.plan)
            && is_same_page(&then.url, &moved)
            && (then.status == status || then.status == 0)
    })
}

fn file(case: &Case, name: &str, answer: &Answer, found: &mut Findings) {
    match answer {
        Answer::Failed(how) => found.broken.push(format!("Something new broke: {name} {how}.")),
        Answer::SignIn(how) => found.walls.push(case.sign_in_wall(&format!("{name} {how}"))),
        Answer::Down(how) => found.walls.push(format!("Part of the app is down: {name} {how}.")),
        Answer::Doubtful(how) => found.doubts.push(format!("{name} {how}, so nothing shows that it works.")),
        Answer::Good(_) | Answer::Empty | Answer::Aborted => {}
    }
}

fn name(case: &Case, method: &str, url: &Url, operation: &Option<String>) -> String {
    let operation =
        operation.as_ref().map(|operation| format!(" ({})", cut(operation, 60))).unwrap_or_default();
    let place = case.plan.short(url);
    // A long query says little, and a cut could split a secret in it.
    let place = if place.len() > 120 { place.split('?').next().unwrap_or_default() } else { &place };
    one_line(&format!("{} {}{operation}", cut(method, 20), cut(place, 300)))
}

fn past(then: &FailedRequest) -> String {
    match (then.kind.as_str(), then.status) {
        ("hanging", _) => "had hung".into(),
        ("graphql", _) => "had answered with errors".into(),
        (_, status @ 400..) => format!("had failed with {status}"),
        _ => "had failed".into(),
    }
}
