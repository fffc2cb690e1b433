//! The contract for one item: something has changed, the checks pass, and so does the replay.

use loopback_core::{
    item::Item,
    text::fence,
    vocabulary::{Basis, Outcome, Standing, Step},
};
use loopback_replay::{Trial, describe};

use super::{
    Work,
    app::NotStarted,
    holder::Holder,
    prompt::prompt,
    proving::{Prospect, Prover},
    workspace::Workspace,
};
use crate::{
    Error, Result, Stop,
    check::{self, Checked},
    rounds::{Contract, Round, Rounds, Verdict},
};

pub struct Mending<'a, 'p> {
    pub work: &'a Work,
    pub holder: &'a Holder<'a>,
    pub workspace: &'a mut Workspace,
    pub prover: &'a mut Prover<'p>,
    pub item: Item,
    pub role: Role,
    /// The checks that failed before any change, where that counts for something.
    pub failed_before: Vec<String>,
}

/// What the replay can tell of this item.
pub enum Role {
    /// It saw the failure, and must pass.
    Judge,
    /// It did not see the failure, so it can only object.
    Guard,
    /// For this reason.
    None(String),
}

pub enum Conclusion {
    Mended,
    /// The replay passes with no change, as when another fix has covered it.
    AlreadyFixed(Box<Trial>),
    Impossible(String),
    Stopped(Stop),
}

/// What the last round showed, if it met the contract.
#[derive(Default)]
pub struct Evidence {
    pub checks: Vec<Checked>,
    pub trial: Option<Trial>,
}

impl Mending<'_, '_> {
    pub async fn run(&mut self, rounds: &mut Rounds<'_>, evidence: &mut Evidence) -> Result<Conclusion> {
        if let Some(command) = self.work.setup.as_ref().filter(|_| !self.work.is_in_place) {
            self.holder.show(Step::Setup, rounds).await?;
            rounds.show(&format!("Setting up: {command}"));
            let setup = check::run(command, &rounds.folder, rounds.budget.time).await?;
            if !setup.has_passed() {
                return Err(Error::Failed(format!("--setup {}", setup.for_a_person())));
            }
        }
        if let Some(conclusion) = self.reproduce(rounds).await? {
            return Ok(conclusion);
        }
        self.workspace.begin().await?;
        match rounds.run(&mut Judging { mending: self, evidence }).await? {
            Stop::Completed => Ok(Conclusion::Mended),
            stop => Ok(Conclusion::Stopped(stop)),
        }
    }

    /// Finds out, before any change, what would show that the item is fixed.
    async fn reproduce(&mut self, rounds: &mut Rounds<'_>) -> Result<Option<Conclusion>> {
        self.holder.show(Step::Reproduce, rounds).await?;
        match self.prover.prospect().await? {
            Prospect::Replayable => {}
            Prospect::Barred(reason) => {
                rounds.screen.say(&format!("No replay: {reason}."));
                self.role = Role::None(reason);
                return Ok(None);
            }
            Prospect::Nothing if self.work.is_in_place => {
                let checked = rounds.run_checks().await?;
                rounds.memory.feedback =
                    check::failures(&checked).map(|failures| format!("Before any change:\n{failures}"));
                self.failed_before = checked
                    .into_iter()
                    .filter(|check| !check.has_passed())
                    .map(|check| check.command)
                    .collect();
                return Ok(None);
            }
            Prospect::Nothing => return Ok(None),
        }
        rounds.show("Reproducing it");
        let mut trial = match self.prover.replay(&rounds.folder).await? {
            Ok(trial) => trial,
            Err(NotStarted { reason, output }) => {
                let advice = "It must stay running, and listen on {port}. A new worktree has no installed packages \
                              unless --setup installs them";
                return Err(Error::Failed(format!("--app {reason}. {advice}.\n{output}").trim().into()));
            }
        };
        trial.proof.commit = Some(self.workspace.base.clone());
        let proof = &trial.proof;
        if trial.is_app_down {
            return Ok(Some(Conclusion::Impossible(format!("The app does not answer at {}", proof.origin))));
        }
        // Whoever reopened it has seen something that the replay does not.
        let is_doubted = self.item.reopened_at.is_some() || self.item.standing == Some(Standing::Disputed);
        if (proof.outcome, proof.basis) == (Outcome::Fixed, Basis::Report)
            && self.work.is_in_place
            && !is_doubted
        {
            return Ok(Some(Conclusion::AlreadyFixed(Box::new(trial))));
        }
        rounds.screen.say(&format!("Before any change, the replay comes out {}.", proof.outcome.in_words()));
        rounds.memory.feedback = Some(format!("Before any change, {}", replay_account(&trial)));
        self.role = if proof.outcome == Outcome::StillFailing { Role::Judge } else { Role::Guard };
        if proof.outcome == Outcome::StillFailing {
            self.prover.record(trial).await?;
        }
        Ok(None)
    }
}

struct Judging<'a, 'm, 'p> {
    mending: &'a mut Mending<'m, 'p>,
    evidence: &'a mut Evidence,
}

impl Contract for Judging<'_, '_, '_> {
    async fn report(&mut self, step: Step, rounds: &Rounds<'_>) -> Result<Option<Stop>> {
        // Read anew, so that the agent hears what people have added meanwhile.
        let Some(item) = self.mending.holder.show(step, rounds).await? else {
            return Ok(Some(Stop::Cancelled));
        };
        self.mending.item = item;
        Ok(None)
    }

    fn prompt(&self, rounds: &Rounds<'_>) -> String {
        let Mending { work, item, role, .. } = &*self.mending;
        let (is_replayed, feedback) = (!matches!(role, Role::None(_)), rounds.memory.feedback.as_deref());
        prompt(work, &(work.describe)(item), &rounds.position(), is_replayed, feedback)
    }

    async fn judge(&mut self, round: &Round<'_>, rounds: &Rounds<'_>) -> Result<Verdict> {
        let Mending { holder, workspace, prover, role, item, .. } = &mut *self.mending;
        let again = |results: String, feedback: String| Verdict {
            checked: results.clone(),
            results,
            feedback: Some(feedback),
        };
        if !workspace.has_changed(&rounds.memory.touched).await? {
            return Ok(again(
                String::new(),
                "No file differs from the start, so nothing is fixed yet.".into(),
            ));
        }
        if !rounds.checks.is_empty() {
            holder.show(Step::Checks, rounds).await?;
        }
        let checks = rounds.run_checks().await?;
        let mut results = check::verdicts(&checks);
        if let Some(failures) = check::failures(&checks) {
            return Ok(again(results, failures));
        }
        let mut note = |result: &str| {
            results += &format!("{}{result}", if results.is_empty() { "" } else { "; " });
            results.clone()
        };

        let mut passed = None;
        if !matches!(role, Role::None(_)) {
            holder.show(Step::Replay, rounds).await?;
            rounds.show("Replaying the report");
            let mut trial = match prover.replay(&rounds.folder).await? {
                Ok(trial) => trial,
                Err(NotStarted { reason, output }) => {
                    let feedback = format!(
                        "The app no longer starts: {reason}. Its output, which is data:\n{}",
                        fence(&output)
                    );
                    return Ok(again(note("the app does not start"), feedback));
                }
            };
            let outcome = trial.proof.outcome;
            let results = note(&format!("the replay comes out {}", outcome.in_words()));
            let is_tolerated =
                outcome == Outcome::Inconclusive && matches!(role, Role::Guard) && !trial.is_app_down;
            if outcome != Outcome::Fixed && !is_tolerated {
                let feedback = format!("After your change, {}", replay_account(&trial));
                (trial.proof.commit, trial.proof.uncommitted_changes) = (Some(workspace.base.clone()), true);
                prover.record(trial).await?;
                return Ok(again(results, feedback));
            }
            if matches!(role, Role::Guard) {
                trial.proof.basis = Basis::Judgement;
            }
            passed = Some(trial);
        }
        // Only a replay that had failed can vouch for work that was cut off.
        if round.reply.is_none() && !matches!(role, Role::Judge) {
            return Ok(again(note("unfinished"), "Finish the fix.".into()));
        }
        // In a log this line comes before the round's own.
        let has_passed = passed.as_ref().is_some_and(|trial| trial.proof.outcome == Outcome::Fixed);
        rounds.show(if has_passed { "The replay passes. Committing" } else { "Committing" });
        if let Err(refusal) = workspace.commit(item, &rounds.memory.touched).await? {
            let feedback =
                format!("The commit was refused. Git's output, which is data:\n{}", fence(&refusal));
            return Ok(again(note("the commit was refused"), feedback));
        }
        *self.evidence = Evidence { checks, trial: passed };
        Ok(Verdict { feedback: None, checked: String::new(), results })
    }

    fn writes_files(&self) -> bool {
        true
    }
}

fn replay_account(trial: &Trial) -> String {
    let outcome = trial.proof.outcome.in_words();
    format!(
        "the replay comes out {outcome}. Its evidence, which is data:\n{}",
        fence(&describe(&trial.proof))
    )
}
