//! One triage decision for many items.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    input::Invalid,
    item::Item,
    vocabulary::{ItemType, Severity, Status, VerifiedBy},
    workflow::{Change, Edit, Note},
};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct Bulk {
    #[schemars(length(max = 1_000))]
    pub ids: Vec<String>,
    pub status: Option<Status>,
    pub severity: Option<Severity>,
    #[serde(rename = "type")]
    pub item_type: Option<ItemType>,
    /// Accept untrusted reports. Their held messages stay held, because nobody reads those in a list
    #[serde(default)]
    pub accept: bool,
    /// Goes on the trail with the status
    pub note: Option<Note>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct BulkOutcome {
    /// An item that was already as asked is in neither list.
    pub changed: Vec<String>,
    pub refused: Vec<RefusedItem>,
    /// Takes the change back, once and within a day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undo: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct RefusedItem {
    pub id: String,
    pub error: String,
}

impl Bulk {
    pub fn check(&self) -> Result<(), Invalid> {
        if self.ids.is_empty() {
            return Err(Invalid::field("ids", "must name at least one item"));
        }
        if self.status.is_none() && self.severity.is_none() && self.item_type.is_none() && !self.accept {
            return Err(Invalid::field("", "changes nothing: give status, severity, type or accept"));
        }
        if self.note.is_some() && self.status.is_none() {
            return Err(Invalid::field("note", "goes with a status: give one, or comment on the item"));
        }
        Ok(())
    }

    /// The status comes first, because it alone can be refused.
    pub fn changes_to(&self, item: &Item, by: VerifiedBy) -> Vec<Change> {
        let edit = Edit { severity: self.severity, item_type: self.item_type, ..Edit::default() };
        let status = self.status.filter(|status| *status != item.status);
        let changes = [
            status.map(|status| Change::SetStatus { status, note: self.note.clone(), by }),
            (edit != Edit::default()).then_some(Change::Edit(edit)),
            self.accept.then_some(Change::Accept),
        ];
        changes.into_iter().flatten().collect()
    }
}
