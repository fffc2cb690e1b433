//! Putting a question, and waiting for its answer.

use std::{sync::Arc, time::Duration};

use loopback_core::{
    ask::{Ask, Labels, Question},
    vocabulary::AskState,
    workflow::Refusal,
};
use loopback_store::{Error, HookTurn, NewAsk, Result, Store, Waiter};
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::{
    Launch, Page, Reply,
    screen::Screen,
    seal::{self, Key, Keys},
};

/// Codex gives up on a call after 300 seconds.
pub const LONGEST_WAIT: Duration = Duration::from_secs(240);

#[derive(Debug, Clone)]
pub struct Settings {
    /// After this long a tool answers that the question is pending.
    pub wait: Duration,
    pub launch: Launch,
}

impl Default for Settings {
    fn default() -> Self {
        Self { wait: LONGEST_WAIT, launch: Launch::Never }
    }
}

pub struct Request {
    pub question: Question,
    pub labels: Labels,
    pub hook: Option<HookTurn>,
    /// Whether an earlier, identical question that nobody waits for is taken up, with its answer if it has one.
    pub may_be_retry: bool,
}

#[derive(Clone)]
pub struct Asker {
    store: Store,
    patience: Duration,
    screen: Arc<Screen>,
    keys: Arc<Keys>,
}

/// One wait for one question. The inbox shows that the asker waits until it is [finished](Self::finish).
pub struct Wait {
    pub ticket: String,
    pub id: String,
    /// Where the question can be answered.
    pub url: Option<String>,
    pub patience: Duration,
    asker: Asker,
    waiter: Waiter,
    deadline: Instant,
}

impl Asker {
    pub fn new(store: Store, settings: Settings, page: Page) -> Self {
        let screen = Arc::new(Screen::new(store.clone(), settings.launch, page));
        Self { store, patience: settings.wait, screen, keys: Arc::default() }
    }

    /// The same asker, whose waits last this long.
    pub fn with_patience(&self, patience: Duration) -> Self {
        Self { patience, ..self.clone() }
    }

    /// The same asker, for a caller who has this handle on the store.
    pub fn through(&self, store: Store) -> Self {
        Self { store, ..self.clone() }
    }

    pub async fn ask(&self, request: Request) -> Result<Wait> {
        let Request { question, labels, hook, may_be_retry } = request;
        let mut question = question.settled().map_err(Refusal::from)?;
        let key = question.is_password().then(Key::generate);
        let seal = key.as_ref().map(Key::public).map(|public| {
            let default = question.default_value.take().and_then(|default| seal::seal(&public, &default));
            (public, default)
        });
        let (waiter, deadline) = (self.store.waiter(self.patience).await?, Instant::now() + self.patience);
        let ask =
            self.store.put_ask(NewAsk { question, labels, seal, hook, may_be_retry }, waiter.clone()).await?;
        let ticket = key.map_or_else(|| ask.id.clone(), |key| self.keys.keep(&ask.id, key));
        let url = if ask.state == AskState::Pending { self.screen.show(&ask).await } else { None };
        Ok(Wait { ticket, id: ask.id, url, patience: self.patience, asker: self.clone(), waiter, deadline })
    }

    /// Goes on waiting, in this process or in any other.
    pub async fn resume(&self, ticket: &str) -> Result<Wait> {
        let mut ticket = ticket.trim().to_owned();
        let ask = self.store.ask(seal::id_in(&ticket).to_owned()).await?;
        let (waiter, deadline) = (self.store.waiter(self.patience).await?, Instant::now() + self.patience);
        let needs_key =
            ask.question.is_password() && matches!(ask.state, AskState::Pending | AskState::Answered);
        let is_taken_over =
            needs_key && self.keys.of(&ticket).is_none_or(|key| Some(key.public()) != ask.seal_key);
        if is_taken_over {
            let key = Key::generate();
            self.store.take_over_password(ask.id.clone(), key.public(), waiter.clone()).await?;
            ticket = self.keys.keep(&ticket, key);
        }
        self.store.begin_wait(ask.id.clone(), waiter.clone()).await?;
        let url = match ask.state {
            AskState::Pending => self.screen.keep_showing(&ask).await,
            _ if is_taken_over => self.screen.show(&ask).await,
            _ => None,
        };
        Ok(Wait { ticket, id: ask.id, url, patience: self.patience, asker: self.clone(), waiter, deadline })
    }

    /// The address of the page, which is served from here on if no hub does.
    pub async fn base_url(&self) -> Option<String> {
        Some(self.screen.address().await?.base)
    }

    pub fn can_open_a_browser(&self) -> bool {
        self.screen.can_launch()
    }
}

impl Wait {
    /// The question once it has ended, or nothing when this wait has. It may be dropped at any moment.
    pub async fn ended(&self) -> Result<Option<Ask>> {
        let mut changes = self.asker.store.subscribe_to_inbox();
        loop {
            if self.asker.store.has_ask_ended(self.id.clone()).await? {
                return self.asker.store.ask(self.id.clone()).await.map(Some);
            }
            match tokio::time::timeout_at(self.deadline, changes.changed()).await {
                Ok(changed) => changed?,
                Err(_) => return Ok(None),
            }
        }
    }

    /// Ends the wait, and hands over what [`Self::ended`] gave.
    pub async fn finish(&self, ended: Option<Ask>) -> Result<Option<Reply>> {
        let store = &self.asker.store;
        let reply = match ended {
            Some(ask) => Some(Reply::read(self.with_password(ask)?, store).await?),
            None => None,
        };
        // The answer matters more than the record of its delivery.
        if let Err(error) = store.end_wait(self.id.clone(), self.waiter.clone(), reply.is_some()).await {
            tracing::warn!("could not record the end of a wait: {error}");
        }
        Ok(reply)
    }

    /// The result while there is none. It must never read as an answer.
    pub fn pending(&self, next_step: &str) -> Value {
        let place = self.url.as_ref().map(|url| format!(" They can answer at {url}")).unwrap_or_default();
        let hint = format!("The person has not answered yet. Do not go ahead: {next_step}.{place}");
        json!({ "action": "pending", "ticket": self.ticket, "hint": hint })
    }

    fn with_password(&self, mut ask: Ask) -> Result<Ask> {
        if let Some(answer) =
            ask.answer.as_mut().filter(|_| ask.question.is_password() && ask.state == AskState::Answered)
        {
            let password = self
                .asker
                .keys
                .of(&self.ticket)
                .zip(ask.sealed.as_ref())
                .and_then(|(key, sealed)| key.unseal(sealed));
            let lost = || {
                Error::from(Refusal::NotAllowed(
                    "this password was sealed for another asker. Ask for it anew".into(),
                ))
            };
            answer.given.value = Some(password.ok_or_else(lost)?);
        }
        Ok(ask)
    }
}
