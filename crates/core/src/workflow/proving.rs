//! How an item earns the status `verified`, and loses it.

use super::{Moment, Refusal};
use crate::{
    item::Item,
    proof::Proof,
    vocabulary::{Basis, Outcome, Standing, Status, VerifiedBy},
};

/// The trail names the first few, and the proof has them all.
const REASONS_ON_TRAIL: usize = 3;

impl Item {
    /// Gives the trail entry. Stronger grounds than these stay on record.
    pub(super) fn verify(&mut self, by: VerifiedBy, moment: &Moment) -> Result<String, Refusal> {
        if by == VerifiedBy::Claim && moment.requires_proof && self.status != Status::Verified {
            return Err(Refusal::Unproven(self.id.clone()));
        }
        let entry = self.set_status(Status::Verified);
        self.verified_by = self.verified_by.max(Some(by));
        if by == VerifiedBy::Replay || (by == VerifiedBy::Person && self.standing.is_some()) {
            self.standing = Some(Standing::Proven);
        }
        Ok(entry)
    }

    /// Gives the trail entry. A regression test that passes again leaves none.
    pub(super) fn replayed(&mut self, proof: &Proof, moment: &Moment) -> Result<Option<String>, Refusal> {
        let is_reported = proof.basis == Basis::Report;
        let effect = match proof.outcome {
            _ if proof.evidence_only => Some("That is not the reported origin, so the status stays.".into()),
            Outcome::Inconclusive => None,
            Outcome::StillFailing if self.status == Status::Verified && !is_reported => None,
            Outcome::StillFailing => self.fail(is_reported),
            Outcome::Fixed
                if self.verified_by > Some(VerifiedBy::Claim) && self.standing == Some(Standing::Proven) =>
            {
                return Ok(None);
            }
            Outcome::Fixed if is_reported && self.standing != Some(Standing::Disputed) => {
                Some(self.verify(VerifiedBy::Replay, moment)?)
            }
            Outcome::Fixed if self.status == Status::Verified => None,
            Outcome::Fixed => Some(format!("{} A person has to confirm it.", self.set_status(Status::Fixed))),
        };
        let commit = proof.short_commit().map(|commit| format!(" at {commit}")).unwrap_or_default();
        let effect = effect.map(|effect| format!(" {effect}")).unwrap_or_default();
        let place = if proof.origin.is_empty() { String::new() } else { format!(" on {}", proof.origin) };
        // Beside a change of status, "fixed" would read as one.
        let outcome = if proof.outcome == Outcome::Fixed {
            "passed".into()
        } else {
            proof.outcome.in_words().to_string()
        };
        let heading = format!("Replayed{place}{commit}: {outcome}.{effect}");
        let reasons = proof.reasons.iter().take(REASONS_ON_TRAIL);
        Ok(Some(reasons.fold(heading, |entry, reason| format!("{entry}\n{reason}"))))
    }

    fn fail(&mut self, is_reported: bool) -> Option<String> {
        if is_reported && self.standing.is_some() {
            self.standing = Some(Standing::Regressed);
        }
        match self.status {
            Status::Fixed if self.assignee_agent.is_some() => Some(self.set_status(Status::InProgress)),
            Status::Fixed | Status::Verified => Some(self.set_status(Status::Open)),
            _ => None,
        }
    }
}
