//! Replaying an item on the code that the agent works on.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use loopback_core::{item::Item, trust::Origin, workflow::Actor};
use loopback_replay::{Asker, Request, Trial, Verification, Verifier, saved_sign_in};

use super::{
    Work,
    app::{self, NotStarted},
};
use crate::{Error, Result};

/// A dev server may be restarting after the agent's last edit.
const RESTART_PATIENCE: Duration = Duration::from_secs(10);
const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub const NO_APP: &str = "the worktree's app is not running. Give --app with the command that starts it";

pub struct Prover<'a> {
    work: &'a Work,
    actor: &'a Actor,
    id: &'a str,
    reported: Option<Origin>,
    verifier: Verifier,
}

pub enum Prospect {
    Replayable,
    /// The report has no page, or no failure that a replay could look for.
    Nothing,
    Barred(String),
}

impl<'a> Prover<'a> {
    pub fn new(work: &'a Work, actor: &'a Actor, item: &'a Item) -> Self {
        let verifier = Verifier::new(work.store.clone(), work.replay.clone());
        Self { work, actor, id: &item.id, reported: loopback_replay::reported_origin(item), verifier }
    }

    pub async fn prospect(&self) -> Result<Prospect> {
        // Any port will do to ask.
        let port = (self.work.app.is_some() || !self.work.is_in_place).then_some(80);
        match self.verifier.has_something_to_check(self.id, &self.request(port)?).await {
            Ok(false) => Ok(Prospect::Nothing),
            Ok(true) if port.is_some() && self.work.app.is_none() => Ok(Prospect::Barred(NO_APP.into())),
            Ok(true) => Ok(Prospect::Replayable),
            Err(refusal) if refusal.is_about_item() => Ok(Prospect::Barred(refusal.to_string())),
            Err(error) => Err(error.into()),
        }
    }

    pub async fn replay(&mut self, folder: &Path) -> Result<Result<Trial, NotStarted>> {
        let work = self.work;
        let tried = match &work.app {
            Some(command) => {
                let replay = async |port| self.once(Some(port)).await;
                app::with_app(command, folder, work.replay.time_limit, replay).await?
            }
            None => Ok(self.patiently().await),
        };
        tried.map_or_else(|fault| Ok(Err(fault)), |trial| trial.map(Ok))
    }

    async fn patiently(&mut self) -> Result<Trial> {
        let started = Instant::now();
        loop {
            let trial = self.once(None).await?;
            if !trial.is_app_down || started.elapsed() > RESTART_PATIENCE {
                return Ok(trial);
            }
            tokio::time::sleep(RETRY_PAUSE).await;
        }
    }

    async fn once(&mut self, port: Option<u16>) -> Result<Trial> {
        let mut trial = self.verifier.try_replay(self.id, &self.request(port)?).await?;
        trial.proof.evidence_only = !self.work.is_in_place;
        Ok(trial)
    }

    pub async fn record(&self, trial: Trial) -> Result<Verification> {
        Ok(self.verifier.record(trial, self.actor.clone()).await?)
    }

    pub async fn close(&mut self) {
        self.verifier.close().await;
    }

    fn request(&self, port: Option<u16>) -> Result<Request> {
        // Cookies belong to a host whatever its port, so on the same host a saved sign-in still holds.
        let local = self.reported.as_ref().filter(|origin| origin.is_local());
        let moved =
            port.map(|port| format!("http://{}:{port}", local.map_or("localhost", Origin::host)).parse());
        let sign_in = local.map(|origin| saved_sign_in(self.work.store.location(), origin));
        Ok(Request {
            // The commit is filled in by the driver, which knows the workspace.
            asker: Asker::RemoteAgent,
            actor: self.actor.clone(),
            base_url: moved
                .transpose()
                .map_err(|error| Error::Failed(format!("the app has no address: {error}")))?,
            storage_state: sign_in.filter(|path| path.exists()),
            expect: Vec::new(),
        })
    }
}
