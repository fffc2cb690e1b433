//! From an item's id to its stored proof. The terminal and the tool both come through here.

mod redact;

use std::{path::PathBuf, sync::Arc, time::Instant};

use loopback_core::{
    attachment::Upload,
    check::{Check, MAX_CHECKS},
    item::Item,
    proof::Proof,
    time::Timestamp,
    trust::Origin,
    vocabulary::{Basis, Intent, Outcome, Status},
    workflow::Actor,
};
use loopback_store::{KnownChecks, OriginList, Store};

use crate::{
    Error, Result, Settings, StorageState, Verification,
    browser::Browser,
    commit, export,
    judge::{self, Case, Verdict},
    page::Page,
    plan::{self, Plan},
    run::{self, PARTING_PATIENCE, Stop},
    saved_sign_in,
};

#[derive(Debug, Clone)]
pub struct Request {
    pub asker: Asker,
    pub actor: Actor,
    pub base_url: Option<Origin>,
    /// In place of the sign-in that is saved for the origin.
    pub storage_state: Option<PathBuf>,
    pub expect: Vec<Check>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    /// A base URL that the user types is thereby allowed, and is as good as the reported one.
    User,
    Agent,
    /// An agent that asks through a hub, whose working folder says nothing about the app.
    RemoteAgent,
}

/// Replays items one after another, in one browser.
pub struct Verifier {
    store: Store,
    settings: Settings,
    browser: Option<Browser>,
}

/// A replay that is not on record yet.
pub struct Trial {
    pub proof: Proof,
    pub is_app_down: bool,
    id: String,
    status_before: Status,
    picture: Option<Vec<u8>>,
}

/// What a browser's run came to.
struct Replayed {
    verdict: Verdict,
    picture: Option<Vec<u8>>,
    is_app_down: bool,
}

/// An item that may be replayed.
struct Prepared {
    item: Item,
    origin: Option<Origin>,
    /// Or why there can be none.
    plan: Result<Plan, String>,
    checks: Vec<Check>,
    known: KnownChecks,
    storage_state: Option<PathBuf>,
}

impl Verifier {
    pub fn new(store: Store, settings: Settings) -> Self {
        Self { store, settings, browser: None }
    }

    pub async fn verify(&mut self, id: &str, request: &Request) -> Result<Verification> {
        let trial = self.try_replay(id, request).await?;
        self.record(trial, request.actor.clone()).await
    }

    /// Whether a replay could tell a fix from none, with no expectation given.
    pub async fn has_something_to_check(&self, id: &str, request: &Request) -> Result<bool> {
        let Prepared { plan, checks, .. } = self.prepare(id, request).await?;
        Ok(plan.is_ok_and(|plan| !checks.is_empty() || plan.symptoms.reach(plan.symptoms.threshold(false))))
    }

    pub async fn try_replay(&mut self, id: &str, request: &Request) -> Result<Trial> {
        let started = Instant::now();
        let Prepared { item, origin, plan, checks, known, storage_state } = self.prepare(id, request).await?;
        let state = storage_state.as_deref().map(StorageState::read).transpose()?;
        let is_elsewhere = plan.as_ref().is_ok_and(|plan| plan.is_moved);
        let replay = async {
            match plan {
                Ok(plan) => self.replay(Arc::new(plan), &item, &checks, &known, state.as_ref()).await,
                Err(reason) => {
                    Ok(Replayed { verdict: Verdict::impossible(reason), picture: None, is_app_down: false })
                }
            }
        };
        let head = async {
            if request.asker == Asker::RemoteAgent { None } else { commit::of_working_folder().await }
        };
        let (replayed, head) = tokio::join!(replay, head);
        let Replayed { verdict, picture, is_app_down } = replayed?;
        let Verdict { outcome, basis, reasons, steps, requests, errors, checks } = verdict;

        let mut proof = Proof {
            outcome,
            reasons,
            basis,
            created_at: Timestamp::now(),
            origin: origin.map(|origin| origin.to_string()).unwrap_or_default(),
            evidence_only: is_elsewhere && request.asker != Asker::User,
            signed_in: state.is_some(),
            uncommitted_changes: head.as_ref().is_some_and(|(_, has_changed)| *has_changed),
            commit: head.map(|(head, _)| head).or(item.links.commit),
            ms: started.elapsed().as_millis() as u64,
            steps,
            requests,
            errors,
            checks,
            screenshot: None,
        };
        redact::proof(&mut proof, state.as_ref());
        Ok(Trial { proof, is_app_down, id: item.id, status_before: item.status, picture })
    }

    pub async fn record(&self, trial: Trial, actor: Actor) -> Result<Verification> {
        let Trial { proof, id, status_before, picture, .. } = trial;
        let upload = picture.map(|bytes| Upload {
            name: format!("replay-{}.jpg", proof.outcome.as_str().replace('_', "-")),
            mime: "image/jpeg".into(),
            intent: Intent::Reference,
            target: None,
            bytes,
        });
        let (proof, item) = self.store.record_proof(id, actor, proof, upload).await?;
        Ok(Verification { proof, item, status_before })
    }

    /// The replay as a Playwright test.
    pub async fn export_test(&self, id: &str, request: &Request) -> Result<String> {
        let Prepared { item, plan, mut checks, storage_state, .. } = self.prepare(id, request).await?;
        // Those that await a person's confirmation too: a test that a person will read and commit may hold them.
        let counted = item.fix_among(&item.proofs).into_iter().flat_map(Proof::counted_checks);
        let awaiting: Vec<Check> =
            counted.map(|result| result.check.clone()).filter(|check| !checks.contains(check)).collect();
        checks.extend(awaiting);
        let test =
            plan.and_then(|plan| export::playwright_test(&item, &plan, &checks, storage_state.as_deref()));
        test.map_err(|reason| Error::Invalid(format!("no test can be made of {id}. {reason}")))
    }

    /// Ends the browser. A later replay starts another.
    pub async fn close(&mut self) {
        if let Some(browser) = self.browser.take() {
            browser.close().await;
        }
    }

    async fn prepare(&self, id: &str, request: &Request) -> Result<Prepared> {
        if request.expect.len() > MAX_CHECKS {
            return Err(Error::Invalid(format!("a replay takes at most {MAX_CHECKS} expectations")));
        }
        for (number, check) in (1..).zip(&request.expect) {
            check
                .validate()
                .map_err(|reason| Error::Invalid(format!("in expectation {number}, {reason}")))?;
        }
        if request.base_url.as_ref().is_some_and(|origin| !origin.is_web()) {
            return Err(Error::Invalid("the base URL must start with http:// or https://".into()));
        }
        let item = self.store.get(id.to_owned()).await?;
        if !item.trusted {
            return Err(Error::Untrusted(item.id));
        }
        let reported = plan::reported_origin(&item);
        let origin = request.base_url.clone().or(reported.clone());
        let is_named = request.base_url.is_some() && request.asker == Asker::User;
        // The loopback ports of a team's hub are not its callers' own.
        let grant = self.store.grant();
        let is_own = |origin: &Origin| grant.owns_machine && (is_named || origin.is_local());
        if let Some(origin) = origin.clone().filter(|origin| !is_own(origin))
            && !self.store.is_origin_allowed(OriginList::Replay, origin.clone()).await?
        {
            return Err(if grant.owns_machine {
                Error::NotAllowed(origin)
            } else {
                Error::NotListed(origin)
            });
        }

        let known = self.store.known_checks(item.id.clone()).await?;
        let mut checks = known.confirmed.clone();
        checks.extend(request.expect.iter().filter(|check| !known.confirmed.contains(check)).cloned());
        // A saved sign-in belongs to no project, and may open any project's app.
        let saved = origin
            .as_ref()
            .filter(|_| grant.covers_label(None))
            .map(|origin| saved_sign_in(self.store.location(), origin));
        let plan = match reported.zip(origin.clone()) {
            Some((reported, origin)) => Plan::of(&item, &reported, origin),
            None => Err("There is nothing to replay: the report names no page on http or https.".into()),
        };
        let storage_state = request.storage_state.clone().or(saved.filter(|path| path.exists()));
        Ok(Prepared { item, origin, plan, checks, known, storage_state })
    }

    async fn replay(
        &mut self,
        plan: Arc<Plan>,
        item: &Item,
        checks: &[Check],
        known: &KnownChecks,
        state: Option<&StorageState>,
    ) -> Result<Replayed> {
        // Kept here, so that a replay that is cancelled leaves it to be closed in good order.
        let browser = match &mut self.browser {
            Some(browser) => browser,
            none => none.insert(Browser::headless(&self.settings).await?),
        };
        let mut page = Page::open(browser, Arc::clone(&plan), state).await?;
        let failure =
            item.proofs.iter().rfind(|proof| proof.outcome == Outcome::StillFailing && !proof.evidence_only);
        let failed =
            failure.iter().flat_map(|proof| &proof.checks).filter(|result| result.holds == Some(false));
        let dropped: Vec<Check> =
            failed.map(|result| result.check.clone()).filter(|check| !checks.contains(check)).collect();
        let (tried, threshold) = ([checks, &dropped].concat(), plan.symptoms.threshold(!checks.is_empty()));
        let run = run::run(&mut page, &plan, &tried, threshold, self.settings.time_limit).await;
        let verdict = judge::judge(&Case {
            plan: &plan,
            run: &run,
            checks,
            dropped: &dropped,
            known,
            is_signed_in: state.is_some(),
            was_reproduced: failure.is_some_and(|proof| proof.basis == Basis::Report),
        });

        // A person compares the pin's surroundings. An agent needs the whole page, wherever the trouble shows.
        let frame = (verdict.outcome == Outcome::Fixed).then_some(&plan.pinned);
        let picture = match run.stop {
            Some(Stop::Down(_) | Stop::OwnPages | Stop::Crashed | Stop::Browser(_)) => None,
            _ => tokio::time::timeout(PARTING_PATIENCE, page.picture(frame)).await.ok().flatten(),
        };
        if matches!(run.stop, Some(Stop::Browser(_) | Stop::OutOfTime(_))) {
            self.close().await;
        } else {
            page.close().await;
        }
        match run.stop {
            Some(Stop::OwnPages) => Err(Error::OwnPages(plan.origin.clone())),
            stop => Ok(Replayed { verdict, picture, is_app_down: matches!(stop, Some(Stop::Down(_))) }),
        }
    }
}
