//! `loopback init`.

use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use loopback_core::text::one_line;
use loopback_setup::{
    Client, Homes, Project,
    init::{self, Change, Direction, Effect, Request, Scope},
    registration::COMMAND,
    repo_root,
    widget_tag::{self, Framework},
};
use serde_json::{Value, json};

use crate::{
    args::InitOptions,
    installation::{how_to_install, is_on_path, is_temporary},
    output::print_result,
    service, settings,
};

pub fn run(db: Option<PathBuf>, options: InitOptions) -> Result<ExitCode> {
    if db.is_some() {
        eprintln!(
            "warning: --db is not written into a registration. Agents take their store from LOOPBACK_DB"
        );
    }
    let here = env::current_dir()?;
    let mut request = request(&options, &here)?;
    if let (Scope::Repo { root, project }, Direction::Add) = (&request.scope, request.direction)
        && let Some(old) = Project::set_up_in(root).filter(|old| old != project)
    {
        eprintln!(
            "warning: a repo has one project, so {project} takes the place of {old}, for every client that is set up"
        );
        let is_chosen =
            |client: &Client| request.clients.contains(client) || init::is_registered(root, *client);
        request.clients = Client::ALL.into_iter().filter(is_chosen).collect();
    }
    let adds_only_checkpoint = request.checkpoint && is_set_up(&request);
    let mut changes = init::plan(&request);
    for change in changes.iter_mut().filter(|change| options.write && change.fault.is_none()) {
        change.fault = change.apply().err().map(|error| format!("it cannot be written: {error}"));
    }

    let closing = match (&request.scope, request.direction) {
        (_, Direction::Remove) => Vec::new(),
        (Scope::Repo { root, project }, _) => {
            steps_in_repo(&request.clients, project, Framework::detect(&here, root))?
        }
        (Scope::Machine(_), _) => {
            vec!["In a repo, `loopback init` adds the playbook and shows the widget's tag.".into()]
        }
    };
    print_result(&if options.json {
        to_json(&request, &changes, &options, &closing).to_string()
    } else {
        [account(&request, &changes, options.write)]
            .into_iter()
            .chain(closing.into_iter().filter(|_| !adds_only_checkpoint))
            .chain(ending(&request, &changes, options.write))
            .collect::<Vec<_>>()
            .join("\n\n")
    })?;
    for change in &changes {
        change.fault.iter().for_each(|fault| {
            eprintln!("error: {} is untouched: {}", change.name.display(), one_line(fault))
        });
    }
    if request.direction == Direction::Add && request.command == COMMAND && !is_on_path() {
        eprintln!("warning: {}", how_to_install());
    }
    Ok(if changes.iter().any(|change| change.fault.is_some()) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}

fn request(options: &InitOptions, here: &Path) -> Result<Request> {
    let scope = if options.global {
        Scope::Machine(settings::homes()?)
    } else {
        let home = Homes::from_environment().map(|homes| homes.user);
        let root = repo_root(here, home.as_deref());
        // There a repo's files would be the clients' own.
        ensure!(
            home.as_deref() != Some(root) || root.join(".git").exists() || options.project.is_some(),
            "this is your home folder. Run this in your app's repo, or add --global to register for every repo"
        );
        Scope::Repo {
            project: options.project.clone().unwrap_or_else(|| Project::of_repo(root)),
            root: root.to_owned(),
        }
    };
    // What is not committed may name a path.
    let names_path = options.global && !is_on_path() && !is_temporary(&env::current_exe()?);
    Ok(Request {
        scope,
        clients: Client::ALL.into_iter().filter(|client| options.agents.contains(client)).collect(),
        command: if names_path { env::current_exe()?.to_string_lossy().into_owned() } else { COMMAND.into() },
        checkpoint: options.checkpoint,
        direction: if options.remove { Direction::Remove } else { Direction::Add },
    })
}

fn is_set_up(request: &Request) -> bool {
    let Scope::Repo { root, project } = &request.scope else { return false };
    Project::set_up_in(root).as_ref() == Some(project)
        && request.clients.iter().all(|client| init::is_registered(root, *client))
}

fn account(request: &Request, changes: &[Change], is_written: bool) -> String {
    let heading = match &request.scope {
        Scope::Repo { root, project } => format!("Project {project}, in {}", root.display()),
        Scope::Machine(_) => "For every repo of this user".into(),
    };
    let diffs = changes.iter().filter(|change| !is_written && is_pending(change)).map(|change| {
        let lines: Vec<String> = change
            .diff()
            .lines()
            .map(|line| line.split('\t').map(one_line).collect::<Vec<_>>().join("\t"))
            .collect();
        lines.join("\n")
    });
    let is_listed =
        |change: &&Change| request.direction == Direction::Add || word(change, is_written) != "unchanged";
    let lines = changes.iter().filter(is_listed).map(|change| {
        let note = change.note.as_ref().map(|note| format!(": {note}")).unwrap_or_default();
        one_line(&format!("  {:<9}  {}{note}", word(change, is_written), change.name.display()))
    });
    let list = [one_line(&heading)].into_iter().chain(lines).collect::<Vec<_>>().join("\n");
    diffs.chain([list]).collect::<Vec<_>>().join("\n\n")
}

fn is_pending(change: &Change) -> bool {
    change.fault.is_none() && change.effect() != Effect::Nothing
}

fn ending(request: &Request, changes: &[Change], is_written: bool) -> Option<String> {
    let text = match (changes.iter().any(is_pending), is_written, request.direction) {
        (true, false, _) => "This was a preview, and nothing was changed. Run it again with --write.",
        (false, _, Direction::Remove) => "There is nothing to take out.",
        (true, true, Direction::Remove) if request.checkpoint => "Turns no longer stop at the inbox.",
        (true, true, Direction::Remove) => {
            "The widget's tag is yours to take out. The store keeps every report."
        }
        (_, _, Direction::Add) if request.checkpoint => {
            "Each finished turn now waits in the inbox for your reply, until you answer \"done\". Codex runs the hook only \
            once you have reviewed it in /hooks. `loopback ask checkpoint off` pauses it."
        }
        (_, _, Direction::Add) => return None,
    };
    Some(text.into())
}

fn word(change: &Change, is_written: bool) -> &'static str {
    let [planned, done] = match change.effect() {
        _ if change.fault.is_some() => ["failed"; 2],
        Effect::Create => ["create", "created"],
        Effect::Update => ["update", "updated"],
        Effect::Delete => ["delete", "deleted"],
        Effect::Nothing if change.note.is_some() => ["kept"; 2],
        Effect::Nothing => ["unchanged"; 2],
    };
    if is_written { done } else { planned }
}

fn steps_in_repo(clients: &[Client], project: &Project, framework: Framework) -> Result<Vec<String>> {
    let hub = service::usual_hub_url()?;
    let (place, snippet) = framework.snippet(&hub, project);
    let trust: String =
        clients.iter().map(|client| format!("\n   {}: {}", client.name(), client.trust_step())).collect();
    Ok(vec![
        "1. Keep the hub running, once for this machine: `loopback service install`, or `loopback serve`.".into(),
        format!(
            "2. Load the widget, in development builds only. Its tag is\n\n     {}\n\n   {place}:\n\n     {}",
            widget_tag::plain(&hub, project),
            snippet.replace('\n', "\n     ")
        ),
        format!("3. Let your agent use this repo's registration.{trust}"),
        "Then pin something, and tell the agent: \"Work the feedback queue.\" `loopback doctor` checks all of this.".into(),
    ])
}

fn to_json(request: &Request, changes: &[Change], options: &InitOptions, steps: &[String]) -> Value {
    let file = |change: &Change| {
        let mut fields = json!({
            "path": change.name.to_string_lossy(), "action": word(change, false), "note": change.note, "error": change.fault,
            "diff": is_pending(change).then(|| change.diff()),
        });
        fields.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        fields
    };
    let files: Vec<Value> = changes.iter().map(file).collect();
    let mut result = json!({ "ok": changes.iter().all(|change| change.fault.is_none()), "written": options.write, "files": files, "steps": steps });
    if let Scope::Repo { project, .. } = &request.scope {
        result["project"] = project.as_str().into();
    }
    result
}
