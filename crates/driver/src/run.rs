//! `loopback run`: a user's prompt, a promise and checks, with the state in a file.

mod cancel;
mod state;
mod state_file;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use loopback_core::vocabulary::Step;
use tokio_util::sync::CancellationToken;

use self::state_file::StateFile;
pub use self::{
    cancel::{Cancelled, cancel, is_driven},
    state::State,
};
use crate::{
    Agent, Error, Result, Screen, Spent, Stop, check,
    folder_lock::FolderLock,
    git::Git,
    promise,
    rounds::{Contract, Memory, Round, Rounds, Verdict},
    snapshot::Watcher,
};

const LOOK_INTERVAL: Duration = Duration::from_millis(100);

/// A run that is ready to start.
pub struct Run {
    pub folder: PathBuf,
    pub state: State,
    pub agent: Agent,
    /// The first wait after a rate limit.
    pub back_off: Duration,
}

pub struct Outcome {
    pub stop: Stop,
    pub error: Option<Error>,
    /// The round that was reached.
    pub round: u32,
    pub spent: Spent,
    pub session: Option<String>,
    pub last_reply: String,
}

impl Run {
    pub fn state_path(&self) -> PathBuf {
        self.file().path
    }

    pub fn logs(&self) -> PathBuf {
        self.file().logs()
    }

    fn file(&self) -> StateFile {
        StateFile::of(&self.folder, self.agent.client)
    }

    pub async fn is_in_repo(&self) -> bool {
        Git::around(&self.folder).await.is_some()
    }

    /// The text of the next round.
    pub fn prompt(&self) -> String {
        let position = self.state.budget().position(self.state.rounds_done() + 1);
        prompt(&self.state, &position, self.state.feedback.as_deref())
    }

    /// Writes the state file, and starts nothing.
    pub async fn prepare(&self) -> Result<()> {
        let _lock = FolderLock::take(&self.folder)?;
        self.file().create(&self.state, Git::around(&self.folder).await.as_ref()).await
    }

    pub async fn start(mut self, screen: &dyn Screen, interrupt: &CancellationToken) -> Result<Outcome> {
        let _lock = FolderLock::take(&self.folder)?;
        let (file, git) = (self.file(), Git::around(&self.folder).await);
        (self.state.active, self.state.stop_reason) = (true, None);
        file.create(&self.state, git.as_ref()).await?;
        let memory = Memory {
            round: self.state.iteration,
            spent: Spent { rounds: self.state.rounds_done(), ..self.state.spent.clone() },
            session: self.state.session_id.clone(),
            feedback: self.state.feedback.clone(),
            ..Memory::default()
        };
        let mut rounds = Rounds {
            agent: self.agent,
            budget: self.state.budget(),
            checks: self.state.checks.clone(),
            logs: file.logs(),
            watcher: Watcher::new(&self.folder, git),
            folder: self.folder,
            back_off: self.back_off,
            screen,
            memory,
        };
        let mut contract = Promised { state: self.state, file: &file };
        let ended = tokio::select! {
            biased;
            () = interrupt.cancelled() => Ok(Stop::Interrupted),
            () = file.cancelled(LOOK_INTERVAL) => Ok(Stop::Cancelled),
            ended = rounds.run(&mut contract) => ended,
        };
        rounds.take_stock();
        let (stop, error) = ended.map_or_else(|error| (Stop::Error, Some(error)), |stop| (stop, None));
        // A state file that was deleted stays so.
        let saved = if file.path.exists() { contract.save(&rounds.memory, Some(stop)) } else { Ok(()) };
        let Memory { round, spent, session, last_reply, .. } = rounds.memory;
        Ok(Outcome { stop, error: error.or(saved.err()), round, spent, session, last_reply })
    }
}

struct Promised<'a> {
    state: State,
    file: &'a StateFile,
}

impl Promised<'_> {
    fn save(&mut self, memory: &Memory, stop: Option<Stop>) -> Result<()> {
        let state = &mut self.state;
        // The prompt may be edited between rounds. Limits and checks are not read back: an agent can write here too.
        if let Some(edited) = self.file.read().ok().filter(|edited| !edited.prompt.is_empty()) {
            state.prompt = edited.prompt;
        }
        (state.active, state.stop_reason) = (stop.is_none(), stop.map(|stop| stop.as_str().into()));
        (state.iteration, state.iteration_ended) = (memory.round, memory.spent.rounds >= memory.round);
        (state.spent, state.session_id) = (memory.spent.clone(), memory.session.clone());
        state.feedback = memory.feedback.clone().filter(|feedback| !feedback.is_empty());
        self.file.write(state)
    }
}

impl Contract for Promised<'_> {
    async fn report(&mut self, _: Step, rounds: &Rounds<'_>) -> Result<Option<Stop>> {
        if self.file.is_cancelled().await {
            return Ok(Some(Stop::Cancelled));
        }
        self.save(&rounds.memory, None).map(|()| None)
    }

    fn prompt(&self, rounds: &Rounds<'_>) -> String {
        prompt(&self.state, &rounds.position(), rounds.memory.feedback.as_deref())
    }

    async fn judge(&mut self, round: &Round<'_>, rounds: &Rounds<'_>) -> Result<Verdict> {
        let checked = rounds.run_checks().await?;
        let is_promised =
            self.state.completion_promise.as_ref().map(|promise| {
                round.reply.is_some_and(|reply| promise::is_kept(promise, reply, round.prompt))
            });
        let feedback = match (check::failures(&checked), is_promised) {
            (Some(failures), Some(true)) => {
                Some(format!("You gave the promise, but the work is not done.\n\n{failures}"))
            }
            (Some(failures), _) => Some(failures),
            (None, Some(true)) => None,
            (None, None) if !checked.is_empty() => None,
            (None, _) if checked.is_empty() => Some(String::new()),
            (None, _) => Some("The checks pass, and you have not given the promise.".into()),
        };
        let promised =
            is_promised.map(|is_kept| if is_kept { "promise given" } else { "no promise yet" }.to_owned());
        let results = promised.into_iter().chain(checked.iter().map(check::Checked::verdict));
        Ok(Verdict {
            feedback,
            results: results.collect::<Vec<_>>().join("; "),
            checked: check::verdicts(&checked),
        })
    }

    fn writes_files(&self) -> bool {
        !self.state.checks.is_empty()
    }
}

fn prompt(state: &State, position: &str, feedback: Option<&str>) -> String {
    let mut text = format!(
        "{}\n\n---\nThis is {position} of an unattended loop, which gives you the task above again until it is done. \
         Your earlier work is in the files.",
        state.prompt
    );
    if !state.checks.is_empty() {
        let commands: Vec<String> = state.checks.iter().map(|command| format!("`{command}`")).collect();
        text += &format!(" After each round the loop runs {}, which must pass.", commands.join(" and "));
    }
    if let Some(promise) = &state.completion_promise {
        let tag = promise::tagged(promise);
        text += &format!(
            "\nWhen the task is really done, and never to escape the loop, put {tag} in your final reply."
        );
    }
    match feedback.filter(|feedback| !feedback.is_empty()) {
        Some(feedback) => format!("{text}\n\n{feedback}\n"),
        None => text + "\n",
    }
}

/// The folder's latest run.
pub fn latest(folder: &Path) -> Result<Option<(PathBuf, State)>> {
    StateFile::latest(folder).map(|file| Ok((file.path.clone(), file.read()?))).transpose()
}
