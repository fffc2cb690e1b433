//! The sets of tools that a server can offer.

use std::{str::FromStr, sync::LazyLock};

use loopback_core::text::quoted;
use loopback_setup::playbook;

use crate::{dialogs, queue, remote, tool::Tool};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ToolSet {
    Queue,
    Ask,
    Checkpoint,
    Remote,
}

impl ToolSet {
    /// The checkpoint interrupts every turn, so it has to be asked for.
    pub const DEFAULT: &[Self] = &[Self::Queue, Self::Ask];
}

impl FromStr for ToolSet {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        match typed.trim().to_lowercase().as_str() {
            "queue" => Ok(Self::Queue),
            "ask" => Ok(Self::Ask),
            "checkpoint" => Ok(Self::Checkpoint),
            "remote" => Ok(Self::Remote),
            _ => Err(format!("{} is not a tool set: give queue, ask, checkpoint or remote", quoted(typed))),
        }
    }
}

pub fn tools(sets: &[ToolSet]) -> Vec<Tool> {
    let (asks, has_checkpoint) = (sets.contains(&ToolSet::Ask), sets.contains(&ToolSet::Checkpoint));
    let parts: [(bool, &[Tool]); 5] = [
        (sets.contains(&ToolSet::Queue), queue::TOOLS),
        (asks, dialogs::TOOLS),
        (has_checkpoint, &[dialogs::CHECKPOINT]),
        (asks || has_checkpoint, &[dialogs::WAIT]),
        (sets.contains(&ToolSet::Remote), remote::TOOLS),
    ];
    parts.into_iter().filter(|(is_offered, _)| *is_offered).flat_map(|(_, tools)| tools).copied().collect()
}

pub fn instructions(sets: &[ToolSet]) -> String {
    // Over HTTP, the SDK asks for them with every call.
    static PLAYBOOK: LazyLock<String> = LazyLock::new(|| playbook::text(None));
    let of_set = |set: &ToolSet| match set {
        ToolSet::Queue => PLAYBOOK.clone(),
        ToolSet::Ask => format!("{}\n", dialogs::INSTRUCTIONS),
        ToolSet::Checkpoint => format!("{}\n", dialogs::CHECKPOINT_INSTRUCTIONS),
        ToolSet::Remote => format!("{}\n", remote::INSTRUCTIONS),
    };
    // A client may cut the text, and the checkpoint's rule is the one that nothing else repeats.
    let ordered = [ToolSet::Checkpoint, ToolSet::Remote, ToolSet::Queue, ToolSet::Ask];
    ordered.iter().filter(|set| sets.contains(set)).map(of_set).collect::<Vec<_>>().join("\n")
}
