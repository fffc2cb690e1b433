//! The loop: give the agent its prompt, judge the result, and go again.

use std::{
    collections::BTreeSet,
    fs,
    path::PathBuf,
    time::{Duration, Instant, SystemTime, UNIX_EPOCH},
};

use loopback_core::{text::one_line, vocabulary::Step};

use crate::{
    Agent, Budget, Error, Result, Spent, Stop, cannot,
    check::{self, Checked},
    events::{Count, Failure, Transcript},
    in_words,
    snapshot::{Snapshot, Watcher},
    turn::{Ending, Turn},
};

const ROUNDS_TO_STALL: u32 = 3;
const MAX_FAILURES: u32 = 3;
/// About four hours. A spent quota answers as a rate limit does, for ever.
const MAX_WAITS: u32 = 20;
/// In first waits: by default, a quarter of an hour.
const LONGEST_WAIT: u32 = 30;

/// Where a person follows a loop. The texts may hold anything that an agent or a command printed.
pub trait Screen {
    /// Replaces the last status. `round` is 0 before the first.
    fn status(&self, round: u32, spent: &Spent, doing: &str);
    /// A line that stays.
    fn say(&self, line: &str);
}

/// What a loop is for.
pub(crate) trait Contract {
    /// Called before the agent starts, and before a wait. An answer stops the loop.
    async fn report(&mut self, step: Step, rounds: &Rounds<'_>) -> Result<Option<Stop>>;
    fn prompt(&self, rounds: &Rounds<'_>) -> String;
    async fn judge(&mut self, round: &Round<'_>, rounds: &Rounds<'_>) -> Result<Verdict>;
    /// Whether judging may change the workspace.
    fn writes_files(&self) -> bool;
}

pub(crate) struct Round<'a> {
    pub prompt: &'a str,
    /// None if it ran out of time.
    pub reply: Option<&'a str>,
}

pub(crate) struct Verdict {
    /// What the next round is told. None when the contract is met.
    pub feedback: Option<String>,
    /// For the terminal.
    pub results: String,
    /// What the checks found. A round that changes this is no stall.
    pub checked: String,
}

pub(crate) const IDLE: &str = "changed nothing";

pub(crate) struct Rounds<'a> {
    pub agent: Agent,
    pub budget: Budget,
    pub checks: Vec<String>,
    pub folder: PathBuf,
    pub logs: PathBuf,
    pub watcher: Watcher,
    /// The first wait after a rate limit.
    pub back_off: Duration,
    pub screen: &'a dyn Screen,
    pub memory: Memory,
}

/// What one round leaves for the next.
#[derive(Default)]
pub(crate) struct Memory {
    /// The one that is running, or the last that was begun.
    pub round: u32,
    pub spent: Spent,
    pub session: Option<String>,
    pub feedback: Option<String>,
    pub last_reply: String,
    /// What the last round's checks found, for a person.
    pub results: String,
    /// The files that the agent itself has changed, and no check or app.
    pub touched: BTreeSet<PathBuf>,
    /// The workspace as the agent's turn found it, until that turn has ended.
    pub before: Option<Snapshot>,
    /// When the time was last added to `spent`.
    pub counted_at: Option<Instant>,
    pub transcript: Option<Transcript>,
}

impl Rounds<'_> {
    pub async fn run(&mut self, contract: &mut impl Contract) -> Result<Stop> {
        self.memory.counted_at.get_or_insert_with(Instant::now);
        self.memory.before = Some(self.watcher.snapshot().await?);
        let (mut idle_rounds, mut last_checked) = (0, None);
        loop {
            self.take_stock();
            if let Some(stop) = self.budget.exhausted_by(&self.memory.spent) {
                return Ok(stop);
            }
            if idle_rounds >= ROUNDS_TO_STALL && !self.budget.allows_stall {
                return Ok(Stop::Stalled);
            }
            self.memory.round = self.memory.spent.rounds.saturating_add(1);
            let started = Instant::now();
            let (prompt, ending) = match self.insist(contract).await? {
                Ok(turn) => turn,
                Err(stop) => return Ok(stop),
            };
            let after = self.watcher.snapshot().await?;
            let before = self.memory.before.take().unwrap_or_default();
            self.memory.touched.extend(after.changed_since(&before).cloned());

            let reply = matches!(ending, Ending::Replied).then_some(self.memory.last_reply.as_str());
            let round = Round { prompt: &prompt, reply };
            let Ok(verdict) = tokio::time::timeout(self.time_left(), contract.judge(&round, self)).await
            else {
                return Ok(Stop::MaxTime);
            };
            let Verdict { feedback, results, checked } = verdict?;
            let is_idle = after == before && last_checked.as_ref().is_none_or(|last| *last == checked);
            let notes =
                [reply.is_none().then_some("ran out of time"), is_idle.then_some(IDLE), Some(&*results)];
            let notes: Vec<&str> = notes.into_iter().flatten().filter(|note| !note.is_empty()).collect();
            let notes = if notes.is_empty() { "changed files".into() } else { notes.join("; ") };
            let (number, took, usage) =
                (self.memory.round, in_words(started.elapsed()), self.memory.spent.usage());
            self.screen.say(&format!("Round {number} ({took}{usage}): {notes}"));

            let cut_off = "Your last round ran out of time and was cut off. Work in smaller steps.\n\n";
            let preface = if reply.is_none() { cut_off } else { "" };
            self.memory.feedback = feedback.map(|feedback| format!("{preface}{feedback}").trim().to_owned());
            (self.memory.spent.rounds, self.memory.results) = (number, notes);
            if self.memory.feedback.is_none() {
                return Ok(Stop::Completed);
            }
            // What a check writes, such as a report with a time in it, is no progress of the agent's.
            self.memory.before =
                Some(if contract.writes_files() { self.watcher.snapshot().await? } else { after });
            (idle_rounds, last_checked) = (if is_idle { idle_rounds + 1 } else { 0 }, Some(checked));
        }
    }

    /// Runs the agent until it has had its turn. Gives the prompt, and how the turn ended.
    async fn insist(&mut self, contract: &mut impl Contract) -> Result<Result<(String, Ending), Stop>> {
        let (mut failures, mut waits) = (0, 0);
        loop {
            if let Some(stop) = contract.report(Step::Agent, self).await? {
                return Ok(Err(stop));
            }
            let prompt = contract.prompt(self);
            let (ending, resets_at) = self.turn(&prompt).await?;
            let Failure { message, is_rate_limit } = match ending {
                Ending::TimedOut if self.time_left().is_zero() => return Ok(Err(Stop::MaxTime)),
                Ending::Failed(failure) => failure,
                ending => return Ok(Ok((prompt, ending))),
            };
            *if is_rate_limit { &mut waits } else { &mut failures } += 1;
            let name = self.agent.name();
            if failures >= MAX_FAILURES || waits > MAX_WAITS {
                let (tries, log) = (failures + waits, self.log());
                return Err(Error::Failed(format!(
                    "{name} failed {tries} times in a row: {message}\nIts output is in {}",
                    log.display()
                )));
            }
            if is_rate_limit {
                if let Some(stop) = contract.report(Step::RateLimit, self).await? {
                    return Ok(Err(stop));
                }
                self.wait_out(waits, resets_at).await;
            } else {
                self.screen.say(&format!("{name} failed, and is tried again: {}", one_line(&message)));
                // The conversation may be the cause: it can be unknown by now, or too long.
                self.memory.session.take_if(|_| failures + 1 == MAX_FAILURES);
                tokio::time::sleep((self.back_off / 30 * failures).min(self.time_left())).await;
            }
            self.take_stock();
            if let Some(stop) = self.budget.exhausted_by(&self.memory.spent) {
                return Ok(Err(stop));
            }
        }
    }

    /// Also gives the time at which a rate limit lifts, if the agent named one.
    async fn turn(&mut self, prompt: &str) -> Result<(Ending, Option<u64>)> {
        fs::create_dir_all(&self.logs).map_err(cannot("make", &self.logs))?;
        let (log, time_left) = (self.log(), self.time_left());
        let Memory { round, spent, session, transcript, .. } = &mut self.memory;
        session.take_if(|_| !self.agent.reuses_session);
        if session.is_none() {
            (spent.session_tokens, spent.session_cost_usd) = (0, 0.0);
        }
        let mut command = self.agent.command(&self.folder, session.as_deref(), self.watcher.is_in_repo());
        command.env("LOOPBACK_ROUND", round.to_string());
        let patience = self.budget.round_time.map_or(time_left, |limit| limit.min(time_left));
        let turn = Turn { command, client: self.agent.client, prompt, log: &log, patience };
        self.screen.status(*round, spent, "Working");
        let transcript = transcript.insert(Transcript::new(self.agent.client));
        let ending = turn.take(transcript, |doing| self.screen.status(*round, spent, doing)).await?;
        let resets_at = transcript.resets_at;
        self.take_stock();
        Ok((ending, resets_at))
    }

    async fn wait_out(&mut self, waits: u32, resets_at: Option<u64>) {
        let named = resets_at.and_then(|seconds| UNIX_EPOCH.checked_add(Duration::from_secs(seconds)));
        let named = named.and_then(|time| time.duration_since(SystemTime::now()).ok()).unwrap_or_default();
        let wait = named.max(self.back_off * 2u32.saturating_pow(waits - 1).min(LONGEST_WAIT));
        self.screen.say(&format!("Rate limited. Waiting {} before the next try.", in_words(wait)));
        let (started, excused) = (Instant::now(), self.budget.excuses_waiting);
        let allowed = if excused { wait } else { wait.min(self.time_left()) };
        while started.elapsed() < allowed {
            self.show(&format!(
                "Rate limited: next try in {}",
                in_words(wait.saturating_sub(started.elapsed()))
            ));
            tokio::time::sleep(allowed.saturating_sub(started.elapsed()).min(Duration::from_secs(1))).await;
        }
        if excused {
            self.memory.counted_at = Some(Instant::now());
        }
    }

    /// Brings `spent` and the session up to date, also after a round that was dropped.
    pub fn take_stock(&mut self) {
        let Memory { spent, session, last_reply, counted_at, transcript, .. } = &mut self.memory;
        spent.seconds += counted_at.replace(Instant::now()).map_or(0.0, |then| then.elapsed().as_secs_f64());
        let Some(transcript) = transcript.take() else { return };
        // A count that has fallen has begun anew.
        let added = match transcript.tokens {
            Some(Count::OfRound(tokens)) => tokens,
            Some(Count::OfSession(tokens)) => {
                tokens.checked_sub(std::mem::replace(&mut spent.session_tokens, tokens)).unwrap_or(tokens)
            }
            None => 0,
        };
        spent.tokens = spent.tokens.saturating_add(added);
        if let Some(cost) = transcript.cost.filter(|cost| *cost > 0.0) {
            let last = std::mem::replace(&mut spent.session_cost_usd, cost);
            spent.cost_usd += if cost >= last { cost - last } else { cost };
        }
        *last_reply = Some(transcript.reply()).filter(|_| transcript.failure.is_none()).unwrap_or_default();
        *session = transcript.session.or(session.take());
    }

    /// With what a turn that was cut short has changed.
    pub async fn touched_by_now(&self) -> Result<BTreeSet<PathBuf>> {
        let mut touched = self.memory.touched.clone();
        if let Some(before) = &self.memory.before {
            touched.extend(self.watcher.snapshot().await?.changed_since(before).cloned());
        }
        Ok(touched)
    }

    pub fn time_left(&self) -> Duration {
        let uncounted = self.memory.counted_at.map(|then| then.elapsed()).unwrap_or_default();
        self.budget
            .time
            .map_or(Duration::MAX, |limit| limit.saturating_sub(self.memory.spent.time() + uncounted))
    }

    pub async fn run_checks(&self) -> Result<Vec<Checked>> {
        let mut results = Vec::new();
        for command in &self.checks {
            self.show(&format!("Checking: {command}"));
            let checked = check::run(command, &self.folder, self.budget.round_time).await?;
            // The agent has had its chance to install it, so this is a slip, and no round would ever pass.
            if checked.is_unknown() && self.memory.round >= MAX_FAILURES {
                return Err(Error::Failed(format!(
                    "a check's program is not found. {}",
                    checked.for_a_person()
                )));
            }
            results.push(checked);
        }
        Ok(results)
    }

    pub fn show(&self, doing: &str) {
        self.screen.status(self.memory.round, &self.memory.spent, doing);
    }

    pub fn position(&self) -> String {
        self.budget.position(self.memory.round)
    }

    fn log(&self) -> PathBuf {
        self.logs.join(format!("iteration-{}.log", self.memory.round))
    }
}
