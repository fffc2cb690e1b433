//! Compares a run with its report. In doubt the outcome is never `fixed`.

mod answers;
mod checks;
mod errors;
mod reactions;
mod requests;
mod stops;

use loopback_core::{
    check::Check,
    proof::{CheckResult, ComparedError, ComparedRequest, ReplayedStep},
    vocabulary::{Basis, Outcome, StepState},
};
use loopback_store::KnownChecks;

use crate::{
    plan::{Plan, Weight},
    run::Run,
};

/// Of each kind of evidence, and of reasons.
const MAX_LISTED: usize = 12;
const SIGN_IN: &str = "A sign-in is in the way";

/// All that the judge is told.
pub struct Case<'a> {
    pub plan: &'a Plan,
    pub run: &'a Run,
    pub checks: &'a [Check],
    /// Checks that failed in the last failing replay, and were not asked for again. They are tried after `checks`.
    pub dropped: &'a [Check],
    pub known: &'a KnownChecks,
    pub is_signed_in: bool,
    /// Whether an earlier replay saw the reported failure.
    pub was_reproduced: bool,
}

#[derive(Debug)]
pub struct Verdict {
    pub outcome: Outcome,
    pub basis: Basis,
    pub reasons: Vec<String>,
    pub steps: Vec<ReplayedStep>,
    pub requests: Vec<ComparedRequest>,
    pub errors: Vec<ComparedError>,
    pub checks: Vec<CheckResult>,
}

impl Verdict {
    /// On a report that cannot be replayed at all.
    pub fn impossible(reason: String) -> Self {
        Self {
            outcome: Outcome::Inconclusive,
            basis: Basis::Judgement,
            reasons: vec![reason],
            steps: Vec::new(),
            requests: Vec::new(),
            errors: Vec::new(),
            checks: Vec::new(),
        }
    }
}

/// Sentences, by what each shows. The first list that has any decides the outcome.
#[derive(Default)]
struct Findings {
    /// A reported request failed again, for a reason that the replay's circumstances do not explain.
    reproduced: Vec<String>,
    /// The app is down, or wants a sign-in. Errors that follow from that show nothing.
    walls: Vec<String>,
    /// A reported error came back, or a check that a person confirmed does not hold.
    returned: Vec<String>,
    /// Why the steps did not all run.
    stops: Vec<String>,
    /// Failures that the report does not have, and checks that do not hold.
    broken: Vec<String>,
    doubts: Vec<String>,
    /// What looks mended, and needs a check beside it to show so.
    weak: Vec<String>,
    /// What the report showed to be wrong, and is now right.
    mended: Vec<String>,
    /// Checks of the agent's choice, which had failed and now hold.
    held: Vec<String>,
    /// Dropped checks that still fail.
    unanswered: Vec<String>,
    /// They decide nothing.
    notes: Vec<String>,
}

pub fn judge(case: &Case) -> Verdict {
    let mut found = Findings::default();
    stops::judge(case, &mut found);
    let mut requests = requests::judge(case, &mut found);
    let mut errors = errors::judge(case, &mut found);
    reactions::judge(case, &mut found);
    let checks = checks::judge(case, &mut found);
    requests.truncate(MAX_LISTED);
    errors.truncate(MAX_LISTED);

    let (outcome, basis, mut reasons) = decide(case, found);
    let mut seen = std::collections::HashSet::new();
    reasons.retain(|reason| {
        seen.insert(if reason.starts_with(SIGN_IN) { SIGN_IN.into() } else { reason.clone() })
    });
    reasons.truncate(MAX_LISTED);
    let steps = case.plan.actions.iter().zip(&case.run.states);
    let steps =
        steps.map(|(action, state)| ReplayedStep { text: action.to_string(), state: *state }).collect();
    Verdict { outcome, basis, reasons, steps, requests, errors, checks }
}

fn decide(case: &Case, found: Findings) -> (Outcome, Basis, Vec<String>) {
    use Outcome::{Fixed, Inconclusive, StillFailing};
    let Findings {
        reproduced,
        walls,
        returned,
        stops,
        broken,
        mut doubts,
        weak,
        mut mended,
        held,
        unanswered,
        notes,
    } = found;
    let is_weak = !weak.is_empty() && case.known.confirmed.is_empty();
    if is_weak && held.is_empty() {
        doubts.extend(weak);
        doubts.push("A server that swallows its error answers so too. If empty is right, add an expectation of what the page shows.".into());
    } else {
        mended.extend(weak);
    }
    let has_symptoms = case.has_symptoms();
    if !reproduced.is_empty() || (walls.is_empty() && !returned.is_empty()) {
        return (StillFailing, Basis::Report, [reproduced, returned, broken, stops, walls].concat());
    }
    if !walls.is_empty() {
        return (Inconclusive, Basis::Judgement, [walls, stops].concat());
    }
    if !stops.is_empty() {
        return (Inconclusive, Basis::Judgement, [stops, broken, mended].concat());
    }
    if !has_symptoms && case.checks.is_empty() {
        let reason = "There is nothing to check: the steps caused no failing request and no error that is tied to the pin. \
            State what should be true with `--expect`, or in the tool's `expect`.";
        return (Inconclusive, Basis::Judgement, [vec![reason.into()], notes, broken].concat());
    }
    if !broken.is_empty() {
        // Something new beside a fix that holds is no reason to reopen it.
        let basis = if has_symptoms && !doubts.is_empty() { Basis::Report } else { Basis::Judgement };
        return (StillFailing, basis, [broken, doubts, mended, held].concat());
    }
    if !doubts.is_empty() || (mended.is_empty() && held.is_empty()) {
        return (Inconclusive, Basis::Judgement, [doubts, notes, mended, held].concat());
    }

    let reservation = if mended.is_empty() || is_weak {
        Some("Only checks of the agent's own choice show this, so a person has to confirm it.")
    } else if !unanswered.is_empty() {
        Some("A check that was made of this item still fails, so a person has to confirm it.")
    } else if case.plan.symptoms.is_loosely_tied {
        Some("The pin may be about something other than that failure, so a person has to confirm it.")
    } else if case.plan.symptoms.is_beside_pin && case.is_pinned_text_unchanged() {
        Some(
            "The pinned element reads as it did, and may have nothing to do with that failure, so a person has to confirm it.",
        )
    } else if case.plan.has_gap && has_symptoms && !case.was_reproduced {
        Some("The report lacks some steps, and no replay has seen it fail, so a person has to confirm it.")
    } else {
        None
    };
    let basis = if reservation.is_some() { Basis::Judgement } else { Basis::Report };
    let rest = [case.account_of_steps()].into_iter().chain(reservation.map(str::to_owned));
    (Fixed, basis, [mended, held, rest.collect(), unanswered, notes].concat())
}

impl Case<'_> {
    fn threshold(&self) -> Weight {
        self.plan.symptoms.threshold(!self.checks.is_empty())
    }

    fn has_symptoms(&self) -> bool {
        self.plan.symptoms.reach(self.threshold())
    }

    fn is_pinned_text_unchanged(&self) -> bool {
        let now = self.run.ending.as_ref().and_then(|ending| ending.pinned_text.as_deref());
        now.is_some() && now == self.plan.pinned["element"]["text"].as_str()
    }

    fn account_of_steps(&self) -> String {
        let skipped = match self.run.states.iter().filter(|state| **state == StepState::Skipped).count() {
            0 => String::new(),
            skipped => format!(" Skipped, as a sign-in or as the failure's aftermath: {skipped}."),
        };
        format!("The steps ran, and nothing new broke.{skipped}")
    }

    /// The sign of a sign-in, and what to do about it.
    fn sign_in_wall(&self, sign: &str) -> String {
        let login = format!("`loopback verify --login {}`", self.plan.origin);
        let advice = match self.is_signed_in {
            true => format!("The saved sign-in may have expired: a person can renew it with {login}."),
            false => format!("If the reporter was signed in, a person can sign replays in with {login}."),
        };
        format!("{SIGN_IN}: {sign}. {advice}")
    }
}
