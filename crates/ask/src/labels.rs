//! Who asks, and from where.

use std::{env, path::Path};

use loopback_core::{ask::Labels, text::split_at_char};
use loopback_setup::{Project, repo_root};

/// A word in a client's own name, and what the inbox calls it. Each hands a result to a model, and cuts a long one.
const MODEL_CLIENTS: &[(&str, &str)] = &[
    ("claude-code", "claude-code"),
    ("codex", "codex"),
    ("gemini", "gemini-cli"),
    ("cursor", "cursor"),
    ("windsurf", "windsurf"),
    ("visual studio code", "vscode"),
];

pub fn agent_name(client: &str) -> String {
    let lower = client.to_lowercase();
    let known = MODEL_CLIENTS.iter().find(|(word, _)| lower.contains(word)).map(|(_, name)| *name);
    let name = known.unwrap_or(split_at_char(client.trim(), 100).0);
    if name.is_empty() { "agent" } else { name }.into()
}

pub fn shows_results_to_a_model(agent: &str) -> bool {
    MODEL_CLIENTS.iter().any(|(_, name)| *name == agent)
}

/// The folder is the repo's root, so that a client's server and its hook agree wherever each was started.
pub fn labels_in(here: &Path, agent: String) -> Labels {
    let here = here.canonicalize().ok().filter(|_| cfg!(unix)).unwrap_or_else(|| here.to_owned());
    let root = repo_root(&here, env::home_dir().as_deref());
    Labels {
        agent,
        project: Some(Project::of_repo(root).to_string()),
        folder: Some(root.to_string_lossy().into_owned()),
    }
}
