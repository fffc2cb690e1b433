//! Taking a triage decision back.

use serde::{Deserialize, Serialize};

use crate::{
    item::Item,
    time::Timestamp,
    vocabulary::{ItemType, Severity, Standing, Status, VerifiedBy},
};

/// All that triage can change. Only the store keeps one, so an undo cannot forge the grounds of a green.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Triage {
    status: Status,
    severity: Severity,
    item_type: ItemType,
    pub trusted: bool,
    assignee_agent: Option<String>,
    holder_process: Option<String>,
    verified_by: Option<VerifiedBy>,
    verified_at: Option<Timestamp>,
    reopened_at: Option<Timestamp>,
    standing: Option<Standing>,
    awaits_reply: bool,
}

impl Item {
    pub fn triage(&self) -> Triage {
        Triage {
            status: self.status,
            severity: self.report.severity,
            item_type: self.report.item_type,
            trusted: self.trusted,
            assignee_agent: self.assignee_agent.clone(),
            holder_process: self.holder_process.clone(),
            verified_by: self.verified_by,
            verified_at: self.verified_at.clone(),
            reopened_at: self.reopened_at.clone(),
            standing: self.standing,
            awaits_reply: self.awaits_reply,
        }
    }

    /// Gives the trail entry.
    pub(super) fn restore(&mut self, before: Triage) -> String {
        let lines = [
            ("Status", self.status.as_str(), before.status.as_str()),
            ("Severity", self.report.severity.as_str(), before.severity.as_str()),
            ("Type", self.report.item_type.as_str(), before.item_type.as_str()),
        ];
        let mut entry = (lines.iter().filter(|(_, now, then)| now != then))
            .fold("Undone.".to_owned(), |entry, (field, now, then)| {
                format!("{entry} {field}: {now} → {then}.")
            });
        if self.trusted && !before.trusted {
            entry += " The report awaits acceptance again.";
        }
        Triage {
            status: self.status,
            severity: self.report.severity,
            item_type: self.report.item_type,
            trusted: self.trusted,
            assignee_agent: self.assignee_agent,
            holder_process: self.holder_process,
            verified_by: self.verified_by,
            verified_at: self.verified_at,
            reopened_at: self.reopened_at,
            standing: self.standing,
            awaits_reply: self.awaits_reply,
        } = before;
        self.resolution = self.status.resolution();
        entry
    }
}
