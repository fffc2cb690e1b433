//! The evidence of one replay.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    check::Check,
    item::Item,
    time::Timestamp,
    vocabulary::{Basis, Outcome, Status, StepState, VerifiedBy},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Proof {
    pub outcome: Outcome,
    /// Why, a sentence each. They quote the app and the report.
    pub reasons: Vec<String>,
    pub basis: Basis,
    pub created_at: Timestamp,
    /// The origin on which the steps were repeated. Empty if the report names none.
    pub origin: String,
    /// Whether an agent sent the replay away from the reported origin. It then changes nothing about the item.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub evidence_only: bool,
    /// Whether the browser was given a storage state.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub signed_in: bool,
    /// The head of the repo in which the replay was asked for, or else the linked commit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub uncommitted_changes: bool,
    pub ms: u64,
    pub steps: Vec<ReplayedStep>,
    /// Those that had failed, and those that failed now.
    pub requests: Vec<ComparedRequest>,
    pub errors: Vec<ComparedError>,
    pub checks: Vec<CheckResult>,
    /// The id of the attachment that shows the page at the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screenshot: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ReplayedStep {
    pub text: String,
    pub state: StepState,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ComparedRequest {
    pub method: String,
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operation: Option<String>,
    /// Absent if the report has no such failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub then: Option<Response>,
    /// Absent if the replay did not make it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<Response>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Response {
    /// 0 when none came.
    pub status: u16,
    pub ok: bool,
    /// The start of its body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ComparedError {
    pub text: String,
    /// Whether the report has it.
    pub then: bool,
    /// Whether the replay saw it.
    pub now: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CheckResult {
    pub check: Check,
    /// The check as a statement.
    pub text: String,
    /// Absent if it could not be tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<bool>,
    /// What the page had.
    pub seen: String,
    /// Whether it is known to have failed before the fix. Only then does it show anything.
    pub counts: bool,
}

/// What the reporter is shown of a replay that came out fixed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ShownProof {
    pub created_at: Timestamp,
    /// Whether `/reporter/{id}/pictures/before` has a picture.
    pub before: bool,
    pub after: bool,
    /// The checks that counted, as statements. Confirming the fix makes them a regression test.
    pub checks: Vec<String>,
}

impl Proof {
    /// The checks that a person's confirmation would make a regression test.
    pub fn counted_checks(&self) -> impl Iterator<Item = &CheckResult> {
        self.checks.iter().filter(|result| result.counts && result.holds == Some(true))
    }

    /// "a1b2c3d4e5, with uncommitted changes".
    pub fn short_commit(&self) -> Option<String> {
        let changes = if self.uncommitted_changes { ", with uncommitted changes" } else { "" };
        Some(format!("{}{changes}", crate::text::split_at_char(self.commit.as_ref()?, 10).0))
    }
}

impl Item {
    /// The replay behind the item's present status: the latest that decided anything, if that came out fixed and
    /// the item has not been reopened since.
    pub fn fix_among<'a>(&self, proofs: &'a [Proof]) -> Option<&'a Proof> {
        let decisive = decisive(proofs)?;
        let is_current = matches!(self.status, Status::Fixed | Status::Verified)
            && self.reopened_at.as_ref().is_none_or(|reopened| *reopened < decisive.created_at);
        (is_current && decisive.outcome == Outcome::Fixed).then_some(decisive)
    }

    /// Whether it is verified on an agent's word although the latest replay that decided anything had failed.
    pub fn is_claimed_against_replay(&self) -> bool {
        self.verified_by == Some(VerifiedBy::Claim)
            && decisive(&self.proofs).is_some_and(|proof| proof.outcome == Outcome::StillFailing)
    }
}

fn decisive(proofs: &[Proof]) -> Option<&Proof> {
    proofs.iter().rfind(|proof| !proof.evidence_only && proof.outcome != Outcome::Inconclusive)
}
