//! `loopback work`: takes the queue's items, and loops an agent on each until its fix is proven.

mod app;
mod attempt;
mod holder;
mod mending;
mod prompt;
mod proving;
mod trust;
mod workspace;

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    path::PathBuf,
    time::Duration,
};

use futures_util::future::join_all;
use loopback_core::{item::Item, text::quoted, vocabulary::Status, workflow::Actor};
use loopback_setup::Homes;
use loopback_store::Store;
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use crate::{Agent, Budget, Error, Result, Screen, Spent, folder_lock::FolderLock, git::Git, snapshot};

const CLEAN_LOOK_INTERVAL: Duration = Duration::from_secs(2);
const MAX_NAMED: usize = 5;

pub struct Work {
    pub store: Store,
    pub project: String,
    /// In the user's checkout.
    pub folder: PathBuf,
    pub agent: Agent,
    /// Of each item.
    pub budget: Budget,
    pub checks: Vec<String>,
    pub app: Option<String>,
    pub setup: Option<String>,
    pub is_in_place: bool,
    pub watches: bool,
    /// Whether to take again what it gave up on before.
    pub retries: bool,
    pub parallel: usize,
    pub back_off: Duration,
    pub replay: loopback_replay::Settings,
    pub homes: Homes,
    /// An item as an agent reads it.
    pub describe: fn(&Item) -> String,
}

pub trait Screens {
    fn say(&self, line: &str);
    fn for_item(&self, item: &Item) -> Box<dyn Screen + '_>;
}

/// What became of one item.
pub struct Worked {
    pub id: String,
    pub title: String,
    pub result: Ending,
    pub status: Status,
    pub spent: Spent,
    pub branch: Option<String>,
    pub commit: Option<String>,
    /// A sentence or two for a person.
    pub account: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Verified,
    Fixed,
    GaveUp,
    /// By a person.
    Stopped,
    /// Put back, for no fault of its own.
    Released,
}

impl Ending {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Verified => "verified",
            Self::Fixed => "fixed",
            Self::GaveUp => "gave_up",
            Self::Stopped => "stopped",
            Self::Released => "released",
        }
    }
}

pub struct Outcome {
    pub items: Vec<Worked>,
    pub error: Option<Error>,
}

/// What the workers share.
struct Shift<'a> {
    work: &'a Work,
    checkout: Git,
    actor: Actor,
    screens: &'a dyn Screens,
    halt: CancellationToken,
    /// Git cannot add or remove two worktrees at once.
    worktrees: Mutex<()>,
    /// Untracked files that checks or the app have left in the checkout.
    litter: RefCell<BTreeSet<PathBuf>>,
    idle_workers: Cell<usize>,
    outcome: RefCell<Outcome>,
}

impl Work {
    pub async fn start(&self, screens: &dyn Screens, interrupt: &CancellationToken) -> Result<Outcome> {
        let checkout = Git::around(&self.folder).await.ok_or_else(|| {
            Error::Usage(format!(
                "{} is not in a git repo, and `loopback work` commits each fix. Run it in your app's repo",
                self.folder.display()
            ))
        })?;
        if checkout.status().await?.head.is_none() {
            return Err(Error::Usage("this repo has no commit yet, and each fix starts from one".into()));
        }
        let _lock = self.is_in_place.then(|| FolderLock::take(&checkout.top)).transpose()?;
        self.store.enlist_process().await?;
        let shift = Shift {
            work: self,
            checkout,
            actor: Actor {
                name: format!("{} (loopback work)", self.agent.name()),
                process: self.store.process(),
            },
            screens,
            halt: interrupt.child_token(),
            worktrees: Mutex::default(),
            litter: RefCell::default(),
            idle_workers: Cell::new(0),
            outcome: RefCell::new(Outcome { items: Vec::new(), error: None }),
        };
        shift.ensure_clean().await?;
        if self.retries {
            self.store.forget_giving_up(&self.project, &shift.actor.name).await?;
        }
        join_all((0..self.parallel).map(|_| shift.worker())).await;
        Ok(shift.outcome.into_inner())
    }
}

impl Shift<'_> {
    async fn worker(&self) {
        let work = async {
            while let Some(item) = self.next().await? {
                let (worked, error) = attempt::attempt(self, item).await;
                self.outcome.borrow_mut().items.push(worked);
                error.map_or(Ok(()), Err)?;
            }
            Ok(())
        };
        // An agent that cannot run, or an app that cannot start, would fail every item in turn.
        if let Err(error) = work.await {
            self.outcome.borrow_mut().error.get_or_insert(error);
            self.halt.cancel();
        }
    }

    async fn next(&self) -> Result<Option<Item>> {
        let Work { store, project, .. } = self.work;
        // A claim is never dropped half made: only the waiting is.
        while let Some(is_ready) = self.halt.run_until_cancelled(self.until_ready()).await {
            if !is_ready? || self.halt.is_cancelled() {
                break;
            }
            if let Some(item) = store.claim_untried(project, self.actor.clone()).await? {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }

    /// Whether there is an item, and a place to work on it.
    async fn until_ready(&self) -> Result<bool> {
        let Work { store, project, watches, parallel, .. } = self.work;
        if !store.has_work(project, Some(&self.actor.name)).await? {
            if !watches {
                return Ok(false);
            }
            self.idle_workers.update(|idle| idle + 1);
            if self.idle_workers.get() == *parallel {
                let (project, store) = (quoted(project), store.location());
                self.screens.say(&format!("Waiting for pins in {project} ({store}). Ctrl-C stops."));
            }
            store.wait_for_work(project, Some(&self.actor.name)).await?;
            self.idle_workers.update(|idle| idle - 1);
        }
        let mut has_told = false;
        loop {
            match self.ensure_clean().await {
                Err(Error::Usage(reason)) if *watches => {
                    if !std::mem::replace(&mut has_told, true) {
                        self.screens.say(&format!("A pin waits, because {reason}."));
                    }
                    tokio::time::sleep(CLEAN_LOOK_INTERVAL).await;
                }
                clean => return clean.map(|()| true),
            }
        }
    }

    async fn ensure_clean(&self) -> Result<()> {
        if !self.work.is_in_place {
            return Ok(());
        }
        let mut changed = self.checkout.status().await?.changed;
        changed.retain(|file| {
            let is_log = self
                .checkout
                .top
                .join(&file.path)
                .metadata()
                .is_ok_and(|found| snapshot::is_own_output(&found));
            file.is_tracked || !(is_log || self.litter.borrow().contains(&file.path))
        });
        if changed.is_empty() {
            return Ok(());
        }
        let names: Vec<String> =
            changed.iter().take(MAX_NAMED).map(|file| file.path.display().to_string()).collect();
        let more = if changed.len() > MAX_NAMED {
            format!(" and {} more", changed.len() - MAX_NAMED)
        } else {
            String::new()
        };
        Err(Error::Usage(format!(
            "--in-place needs a clean checkout, and this one has uncommitted work: {}{more}. Commit or stash it",
            names.join(", ")
        )))
    }
}
