//! `loopback init`: which files change, and how. Nothing is written until a change is applied.

#[cfg(test)]
mod fuzz;
mod hooks;
pub(crate) mod json;
pub(crate) mod markdown;
mod parts;
#[cfg(test)]
mod tests;
pub(crate) mod toml;

use std::{
    fs, io, mem,
    path::{Path, PathBuf},
};

use similar::TextDiff;

use self::parts::{Edited, Part};
use crate::{
    Client, Homes, Project,
    file::{self, DIFF_PATIENCE, Readers},
    playbook,
    registration::Registration,
};

pub enum Scope {
    Repo { root: PathBuf, project: Project },
    Machine(Homes),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Add,
    Remove,
}

pub struct Request {
    pub scope: Scope,
    pub clients: Vec<Client>,
    /// What a registration starts.
    pub command: String,
    pub direction: Direction,
    /// Adds the checkpoint's hooks as well, or removes those alone.
    pub checkpoint: bool,
}

/// What is to become of one file.
#[derive(Debug)]
pub struct Change {
    /// From the repo's root, or in full.
    pub name: PathBuf,
    /// With links followed.
    target: PathBuf,
    before: Option<String>,
    after: Option<String>,
    readers: Readers,
    /// Why the file, or a part of it, is left as it is.
    pub note: Option<String>,
    /// Why it cannot be changed.
    pub fault: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Create,
    Update,
    Delete,
    Nothing,
}

pub fn plan(request: &Request) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    for (path, part) in with_hooks(request, parts(request)) {
        let target = file::resolve(&path);
        let name = match &request.scope {
            Scope::Repo { root, .. } => path.strip_prefix(root).unwrap_or(&path).to_owned(),
            Scope::Machine(_) => path.clone(),
        };
        let readers =
            if matches!(request.scope, Scope::Machine(_)) { Readers::Owner } else { Readers::Anyone };
        let mut change = Change { name, target, before: None, after: None, readers, note: None, fault: None };
        match changes.iter().find(|earlier| earlier.target == change.target) {
            // As `CLAUDE.md` often is of `AGENTS.md`, which must not import itself.
            Some(earlier) => change.note = Some(format!("it is the same file as {}", earlier.name.display())),
            None => change.fault = change.work_out(request, &part, path.is_symlink()).err(),
        }
        changes.push(change);
    }
    changes
}

fn parts(request: &Request) -> Vec<(PathBuf, Part)> {
    let skill = |folder: PathBuf, project| {
        (
            folder.join("skills").join("loopback").join("SKILL.md"),
            Part::Whole(playbook::marked_skill(project)),
        )
    };
    let cancel_skill = |folder: PathBuf| {
        (folder.join("skills").join("cancel-loop").join("SKILL.md"), Part::Whole(playbook::cancel_skill()))
    };
    let of_client = |client: Client| match &request.scope {
        Scope::Repo { root, project } => {
            let registration = (client.config_in(root), Part::Registration { client, is_in_repo: true });
            match client {
                Client::Claude => vec![
                    (root.join("CLAUDE.md"), Part::Import),
                    registration,
                    (root.join(".claude").join("settings.json"), Part::ClaudeApproval { is_in_repo: true }),
                    skill(root.join(".claude"), Some(project)),
                    cancel_skill(root.join(".claude")),
                ],
                Client::Codex => vec![
                    registration,
                    skill(root.join(".agents"), Some(project)),
                    cancel_skill(root.join(".agents")),
                ],
                Client::Gemini => {
                    vec![
                        (root.join("GEMINI.md"), Part::Import),
                        registration,
                        (
                            root.join(".gemini").join("commands").join("loopback.toml"),
                            Part::Whole(playbook::gemini_command(project)),
                        ),
                        (
                            root.join(".gemini").join("commands").join("cancel-loop.toml"),
                            Part::Whole(playbook::gemini_cancel_command()),
                        ),
                    ]
                }
            }
        }
        Scope::Machine(homes) => {
            let (registration, folder) = (
                (homes.config(client), Part::Registration { client, is_in_repo: false }),
                homes.folder(client),
            );
            match client {
                Client::Claude => vec![
                    registration,
                    (folder.join("settings.json"), Part::ClaudeApproval { is_in_repo: false }),
                    skill(folder.clone(), None),
                    cancel_skill(folder),
                ],
                // Given a second skill or command of the same name in a repo, these two would use neither.
                Client::Codex | Client::Gemini => vec![registration],
            }
        }
    };
    let playbook = match &request.scope {
        Scope::Repo { root, project }
            if request.direction == Direction::Add || !has_other_client(root, &request.clients) =>
        {
            Some((root.join("AGENTS.md"), Part::Playbook(playbook::section(project))))
        }
        _ => None,
    };
    let chosen = Client::ALL.into_iter().filter(|client| request.clients.contains(client));
    playbook.into_iter().chain(chosen.flat_map(of_client)).collect()
}

fn with_hooks(request: &Request, mut parts: Vec<(PathBuf, Part)>) -> Vec<(PathBuf, Part)> {
    match (request.direction, request.checkpoint) {
        (Direction::Add, false) => return parts,
        (Direction::Remove, true) => parts.clear(),
        _ => {}
    }
    for client in Client::ALL.into_iter().filter(|client| request.clients.contains(client)) {
        let folder = match &request.scope {
            Scope::Repo { root, .. } => client.folder_in(root),
            Scope::Machine(homes) => homes.folder(client),
        };
        let path = folder.join(if client == Client::Codex { "hooks.json" } else { "settings.json" });
        match parts.iter_mut().find(|(other, _)| *other == path) {
            Some((_, part)) => {
                *part = Part::Both(Box::new(mem::replace(part, Part::Import)), Box::new(Part::Hook(client)))
            }
            None => parts.push((path, Part::Hook(client))),
        }
    }
    parts
}

fn has_other_client(root: &Path, chosen: &[Client]) -> bool {
    Client::ALL.into_iter().any(|client| !chosen.contains(&client) && is_registered(root, client))
}

pub fn is_registered(root: &Path, client: Client) -> bool {
    matches!(Registration::in_file(client, &client.config_in(root)), Ok(Some(_)))
}

impl Change {
    fn work_out(&mut self, request: &Request, part: &Part, is_link: bool) -> Result<(), String> {
        self.before = file::read(&self.target)?;
        self.after = self.before.clone();
        let stored = self.before.as_deref().unwrap_or_default();
        let text = self.before.as_deref().map(file::plain);
        let Edited { text: edited, note } = match (request.direction, &text) {
            (Direction::Add, _) => part.add(text.as_deref(), &request.command)?,
            (Direction::Remove, Some(text)) => part.remove(text, &request.command)?,
            (Direction::Remove, None) => return Ok(()),
        };
        self.note = note;
        if text.as_ref() == Some(&edited) {
            return Ok(());
        }
        if let Scope::Repo { root, .. } = &request.scope
            && !self.target.starts_with(file::resolve(root))
        {
            return Err(format!("it leads out of the repo, to {}", self.target.display()));
        }
        if fs::metadata(&self.target).is_ok_and(|found| found.permissions().readonly()) {
            return Err("it is read-only".into());
        }
        // A link is the user's own, and must not be left dangling.
        self.after = (is_link || !part.is_nothing(&edited)).then(|| file::in_form_of(stored, &edited));
        Ok(())
    }

    pub fn effect(&self) -> Effect {
        match (&self.before, &self.after) {
            (before, after) if before == after => Effect::Nothing,
            (None, _) => Effect::Create,
            (_, None) => Effect::Delete,
            _ => Effect::Update,
        }
    }

    /// In the unified format.
    pub fn diff(&self) -> String {
        let [before, after] =
            [&self.before, &self.after].map(|text| file::plain(text.as_deref().unwrap_or_default()));
        let name = |side: &str, text: &Option<String>| match text {
            Some(_) if self.name.is_relative() => format!("{side}/{}", self.name.display()),
            Some(_) => self.name.display().to_string(),
            None => "/dev/null".into(),
        };
        let diff = TextDiff::configure().timeout(DIFF_PATIENCE).diff_lines(&before, &after);
        diff.unified_diff()
            .context_radius(2)
            .header(&name("a", &self.before), &name("b", &self.after))
            .to_string()
    }

    pub fn apply(&self) -> io::Result<()> {
        if self.effect() == Effect::Nothing {
            return Ok(());
        }
        // A client that is running rewrites its own config at any time.
        if file::read(&self.target).ok().as_ref() != Some(&self.before) {
            return Err(io::Error::other("another program has just changed it. Run this again"));
        }
        let Some(text) = &self.after else { return delete(&self.target) };
        file::write(&self.target, text.as_bytes(), self.readers)
    }
}

/// With the folders that were made for it, if they are now empty.
fn delete(path: &Path) -> io::Result<()> {
    const OURS: &[&str] =
        &["loopback", "cancel-loop", "skills", "commands", ".claude", ".agents", ".codex", ".gemini"];
    fs::remove_file(path)?;
    let is_ours =
        |folder: &&Path| folder.file_name().is_some_and(|name| OURS.iter().any(|ours| name == *ours));
    let _ = path.ancestors().skip(1).take_while(is_ours).try_for_each(fs::remove_dir);
    Ok(())
}
