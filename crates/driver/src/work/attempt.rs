//! One item, from its claim to what is left on its trail.

use loopback_core::{
    item::{Item, Links},
    text::{counted, cut, last_chars, printable},
    vocabulary::{Outcome, Status, VerifiedBy},
    workflow::{Change, Note},
};

use super::{
    Ending, Shift, Worked,
    holder::Holder,
    mending::{Conclusion, Evidence, Mending, Role},
    proving::{NO_APP, Prover},
    trust,
    workspace::Workspace,
};
use crate::{
    Error, Result, Screen, Spent, Stop,
    check::Checked,
    rounds::{IDLE, Memory, Rounds},
    snapshot::Watcher,
};

const REPLY_LENGTH: usize = 1_500;
const FEEDBACK_LENGTH: usize = 7_000;
const DIFF_SUMMARY_LENGTH: usize = 4_000;

/// Also gives an error after which no other item should be tried.
pub async fn attempt(shift: &Shift<'_>, item: Item) -> (Worked, Option<Error>) {
    let screen = shift.screens.for_item(&item);
    let holder = Holder { store: &shift.work.store, actor: &shift.actor, id: &item.id };
    let mut worked = Worked {
        id: item.id.clone(),
        title: item.report.title.clone(),
        result: Ending::Released,
        status: item.status,
        spent: Spent::default(),
        branch: None,
        commit: None,
        account: String::new(),
    };
    let error = work_on(shift, &holder, &item, &*screen, &mut worked).await.err();
    if let Some(error) = &error {
        let note = format!("The driver failed: {}\n{}", printable(&error.to_string()), worked.account);
        // Should this fail too, the lease lapses.
        let _ = holder.change(put_back(&note, Ending::Released)).await;
        worked.account = format!("Put back in the queue. {}", worked.account).trim().into();
    }
    if let Ok(now) = holder.store.brief(item.id.clone()).await {
        worked.status = now.status;
    }
    screen.say(&worked.account);
    (worked, error)
}

async fn work_on(
    shift: &Shift<'_>,
    holder: &Holder<'_>,
    item: &Item,
    screen: &dyn Screen,
    worked: &mut Worked,
) -> Result<()> {
    let work = shift.work;
    let mut workspace = Workspace::open(shift, &item.id).await?;
    let mut agent = work.agent.clone();
    agent.variables.extend([
        ("LOOPBACK_ITEM", item.id.clone()),
        ("LOOPBACK_DB", work.store.location().variable().to_string_lossy().into_owned()),
    ]);
    if !work.is_in_place {
        agent.variables.extend(trust::variables(&work.homes, &work.folder));
    }
    let mut rounds = Rounds {
        agent,
        budget: work.budget.clone(),
        checks: work.checks.clone(),
        folder: workspace.folder.clone(),
        logs: workspace.logs.clone(),
        watcher: Watcher::new(&workspace.folder, Some(workspace.git.clone())),
        back_off: work.back_off,
        screen,
        memory: Memory::default(),
    };
    let (mut prover, mut evidence) = (Prover::new(work, &shift.actor, item), Evidence::default());
    let role = Role::None("the report has no failure to look for".into());
    let mut mending = Mending {
        work,
        holder,
        workspace: &mut workspace,
        prover: &mut prover,
        item: item.clone(),
        role,
        failed_before: Vec::new(),
    };
    let concluded = tokio::select! {
        biased;
        () = shift.halt.cancelled() => Ok(Conclusion::Stopped(Stop::Interrupted)),
        lost = holder.lost() => lost.map(|()| Conclusion::Stopped(Stop::Cancelled)),
        concluded = mending.run(&mut rounds, &mut evidence) => concluded,
    };
    let Mending { role, failed_before, .. } = mending;
    prover.close().await;
    rounds.take_stock();
    worked.spent = rounds.memory.spent.clone();

    let closing = Closing { holder, workspace: &workspace, prover: &prover, memory: &rounds.memory };
    match concluded {
        Ok(Conclusion::Mended) => closing.mended(worked, evidence, &role, &failed_before).await?,
        Ok(Conclusion::AlreadyFixed(trial)) => {
            prover.record(*trial).await?;
            worked.result = Ending::Verified;
            worked.account = "Verified with no change: the replay passes already.".into();
        }
        unmended => {
            // At a terminal, a person would be surprised to see their files change back.
            let leaves_files =
                work.is_in_place && matches!(unmended, Err(_) | Ok(Conclusion::Stopped(Stop::Interrupted)));
            let touched = rounds.touched_by_now().await?;
            if leaves_files && workspace.has_changed(&touched).await? {
                worked.account = "The attempt is in the checkout, uncommitted.".into();
            } else if !leaves_files {
                worked.branch = workspace.shelve(item, &touched).await?;
                let kept =
                    worked.branch.as_ref().map(|branch| format!("The attempt is on the branch {branch}."));
                // A stall says so itself.
                let is_stalled = matches!(unmended, Ok(Conclusion::Stopped(Stop::Stalled)));
                worked.account =
                    kept.unwrap_or_else(|| if is_stalled { "" } else { "No file was changed." }.into());
            }
            workspace.close(shift).await?;
            return closing.unmended(worked, unmended?).await;
        }
    }
    workspace.close(shift).await
}

struct Closing<'a> {
    holder: &'a Holder<'a>,
    workspace: &'a Workspace,
    prover: &'a Prover<'a>,
    memory: &'a Memory,
}

impl Closing<'_> {
    async fn mended(
        &self,
        worked: &mut Worked,
        evidence: Evidence,
        role: &Role,
        failed_before: &[String],
    ) -> Result<()> {
        let Evidence { checks, trial } = evidence;
        let (commit, summary) = self.workspace.result().await?;
        (worked.branch, worked.commit) = (self.workspace.branch.clone(), Some(commit.clone()));
        let place = format!(
            "{}{}",
            &commit[..commit.len().min(10)],
            worked.branch.as_ref().map(|branch| format!(" on {branch}")).unwrap_or_default()
        );
        let links = Links {
            branch: worked.branch.clone(),
            commit: Some(commit.clone()),
            diff_summary: Some(cut(&summary, DIFF_SUMMARY_LENGTH).into()),
            ..Links::default()
        };
        let replay = match (role, &trial) {
            (Role::None(reason), _) => format!("Not replayed: {reason}"),
            (Role::Guard, _) => "The replay never saw the failure, so it proves nothing".into(),
            (Role::Judge, _) => "The replay failed before the change, and passes after it".into(),
        };
        let findings: Vec<String> = checks.iter().map(Checked::verdict).chain([replay]).collect();
        let note = format!(
            "Fixed in {}. {}.{}",
            self.memory.spent.describe(),
            findings.join(". "),
            self.last_words()
        );
        let mut changes = vec![Change::Link(links), set_status(Status::Fixed, note, VerifiedBy::Claim)];
        if let Some(command) = failed_before.first() {
            let note = format!("`{command}` failed before the change, and passes after it.");
            changes.push(set_status(Status::Verified, note, VerifiedBy::Command));
        }
        let Some(mut item) = self.holder.change(changes).await? else {
            worked.result = Ending::Stopped;
            worked.account = format!("Stopped by a person just as it was fixed. The fix is {place}.");
            return Ok(());
        };
        let can_be_proven = match role {
            Role::Judge => true,
            Role::Guard => false,
            Role::None(reason) => reason == NO_APP,
        };
        if let Some(mut trial) = trial.filter(|trial| trial.proof.outcome == Outcome::Fixed) {
            (trial.proof.commit, trial.proof.uncommitted_changes) = (Some(commit), false);
            item = self.prover.record(trial).await?.item;
        }
        let unless = if matches!(role, Role::Judge) { "" } else { " if the failure is gone" };
        (worked.result, worked.account) = match item.verified_by {
            Some(by) => (Ending::Verified, format!("Verified by {by}: {place}.")),
            None if can_be_proven && self.workspace.is_worktree() => (
                Ending::Fixed,
                format!(
                    "Fixed: {place}. Merge it, and `loopback verify {}` turns the pin green{unless}.",
                    item.id
                ),
            ),
            None if self.workspace.is_worktree() => (
                Ending::Fixed,
                format!("Fixed: {place}. Merge it. No replay has proven it, so a person has to confirm it."),
            ),
            None => (
                Ending::Fixed,
                format!("Fixed: {place}. No replay has proven it, so a person has to confirm it."),
            ),
        };
        Ok(())
    }

    async fn unmended(&self, worked: &mut Worked, conclusion: Conclusion) -> Result<()> {
        let (result, reason) = match conclusion {
            Conclusion::Stopped(Stop::Cancelled) => (Ending::Stopped, "Stopped by a person".into()),
            Conclusion::Stopped(Stop::Interrupted) => (Ending::Released, "The driver was stopped".into()),
            Conclusion::Impossible(reason) => (Ending::GaveUp, format!("Gave up. {reason}")),
            Conclusion::Stopped(stop) => {
                let rounds = counted(self.memory.round.into(), "round");
                let is_said = stop == Stop::Stalled || worked.branch.is_none();
                let results = self.memory.results.split("; ").filter(|note| !(is_said && *note == IDLE));
                let results = results.collect::<Vec<_>>().join("; ");
                let last =
                    if results.is_empty() { String::new() } else { format!(". In the last: {results}") };
                (Ending::GaveUp, format!("Gave up after {rounds}. {}{last}", stop.in_words()))
            }
            Conclusion::Mended | Conclusion::AlreadyFixed(_) => return Ok(()),
        };
        worked.account = format!("{reason}. {}", worked.account).trim().into();
        worked.result = result;
        let feedback = self
            .memory
            .feedback
            .as_ref()
            .filter(|feedback| !feedback.is_empty() && self.memory.spent.rounds > 0);
        let feedback = feedback
            .map(|feedback| format!("\n\nWhat the agent was last told:\n{}", cut(feedback, FEEDBACK_LENGTH)));
        let note = format!("{}{}{}", worked.account, self.last_words(), feedback.unwrap_or_default());
        let Holder { store, actor, id } = *self.holder;
        if self.holder.change(put_back(&note, result)).await?.is_none() {
            store.change(id.to_owned(), actor.clone(), Change::Comment(note)).await?;
        }
        Ok(())
    }

    fn last_words(&self) -> String {
        let reply = printable(last_chars(self.memory.last_reply.trim(), REPLY_LENGTH));
        if reply.is_empty() { reply } else { format!("\n\nThe agent's last words:\n{reply}") }
    }
}

/// A release with a note marks the item as given up on.
fn put_back(note: &str, ending: Ending) -> Vec<Change> {
    let note = note.trim().to_owned();
    match ending {
        Ending::GaveUp => vec![Change::Abandon { note: Some(Note(note)) }],
        _ => vec![Change::Comment(note), Change::Abandon { note: None }],
    }
}

fn set_status(status: Status, note: String, by: VerifiedBy) -> Change {
    Change::SetStatus { status, note: Some(Note(note)), by }
}
