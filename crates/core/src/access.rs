//! What a caller may do, and in which projects.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{text::quoted, vocabulary::Role, workflow::Refusal};

/// A list merges an index range for each project and status, and SQLite takes 500 of those.
pub const MAX_TOKEN_PROJECTS: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Grant {
    /// The name of the caller's token, if it has a named one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    pub role: Role,
    /// The only projects that exist for the caller. Left out, there is no such limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub projects: Option<Vec<String>>,
    /// Whether the hub's machine counts as the caller's own, with its folders, programs and loopback ports.
    #[serde(skip)]
    pub owns_machine: bool,
}

impl Grant {
    /// Whoever can open the store.
    pub const OWNER: Self = Self { token: None, role: Role::Admin, projects: None, owns_machine: true };

    pub fn covers(&self, project: &str) -> bool {
        self.projects.as_ref().is_none_or(|projects| projects.iter().any(|own| own == project))
    }

    /// What belongs to no project is only for those who see them all.
    pub fn covers_label(&self, project: Option<&str>) -> bool {
        project.map_or(self.projects.is_none(), |project| self.covers(project))
    }

    pub fn is_unlimited(&self) -> bool {
        self.role == Role::Admin && self.projects.is_none()
    }

    pub fn require(&self, role: Role) -> Result<(), Refusal> {
        if self.role >= role {
            return Ok(());
        }
        Err(self.refusal(&format!("has the role {}, and this needs a token with the role {role}", self.role)))
    }

    pub fn require_project(&self, project: &str) -> Result<(), Refusal> {
        if self.covers(project) {
            return Ok(());
        }
        Err(self.outside(&format!("cannot act in {}", quoted(project))))
    }

    pub fn require_every_project(&self) -> Result<(), Refusal> {
        if self.projects.is_none() {
            return Ok(());
        }
        Err(self.outside("this concerns every project, so it needs a token that has no such limit"))
    }

    /// The project under which a question is filed. A token that has only one need not name it.
    pub fn label(&self, named: Option<String>) -> Result<Option<String>, Refusal> {
        match (named, self.projects.as_deref()) {
            (Some(project), _) => self.require_project(&project).map(|()| Some(project)),
            (None, None) => Ok(None),
            (None, Some([only])) => Ok(Some(only.clone())),
            (None, Some(_)) => {
                Err(self
                    .outside("its questions must name one: give `project`, or add ?project= to the MCP URL"))
            }
        }
    }

    fn outside(&self, consequence: &str) -> Refusal {
        let projects: Vec<String> = self.projects.iter().flatten().map(|project| quoted(project)).collect();
        self.refusal(&format!("is limited to {}, and {consequence}", projects.join(", ")))
    }

    fn refusal(&self, reason: &str) -> Refusal {
        Refusal::NotAllowed(format!(
            "the token {} {reason}",
            quoted(self.token.as_deref().unwrap_or_default())
        ))
    }
}
