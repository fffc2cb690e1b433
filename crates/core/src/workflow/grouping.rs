//! What repeats and duplicates do to an item.

use super::Refusal;
use crate::{
    item::Item,
    time::Timestamp,
    vocabulary::{Standing, Status, VerifiedBy},
};

impl Item {
    /// Whether an occurrence at this time shows that the fix did not hold. One from before it proves nothing.
    pub fn is_disproved_at(&self, happened_at: &Timestamp) -> bool {
        self.verified_at.as_ref().is_some_and(|verified_at| happened_at >= verified_at)
    }

    /// Whether this item can take the other as its duplicate.
    pub fn admits_duplicate(&self, duplicate: &Self) -> Result<(), Refusal> {
        if self.id == duplicate.id {
            return Err(Refusal::NotNow(format!("the two are one item already, which is {}", self.id)));
        }
        let reason = if let Some(other) = &duplicate.merged_into {
            format!("it is merged into {other}. Reopen it first")
        } else if self.merged_into.is_some() {
            "that one is itself merged into an item in another project. Reopen it first".into()
        } else if self.report.project != duplicate.report.project {
            "they are in different projects. Move one first".into()
        } else if duplicate.trusted && !self.trusted {
            "no person has accepted that one. Accept it first, or merge the other way".into()
        } else {
            return Ok(());
        };
        Err(Refusal::NotNow(format!("{} cannot be merged into {}: {reason}", duplicate.id, self.id)))
    }

    pub(super) fn recur(&mut self) -> String {
        // A replay that passed did not see what still goes wrong.
        self.standing = self.standing.and(Some(Standing::Disputed));
        format!("It happened again. {}", self.set_status(Status::Open))
    }

    pub(super) fn merge_into(&mut self, survivor: String) -> String {
        self.set_status(Status::Wontfix);
        format!("Merged into {}.", self.merged_into.insert(survivor))
    }

    pub(super) fn verify_with(&mut self, pin: &str, by: VerifiedBy) -> String {
        let entry = self.set_status(Status::Verified);
        self.verified_by = Some(by);
        format!("{entry} {pin}, which showed this exception, is verified. This reopens if it happens again.")
    }
}
