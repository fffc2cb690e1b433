//! What a page did during a replay.

use std::{collections::HashMap, time::Duration};

use tokio::time::Instant;
use url::Url;

use super::bodies::Body;
use crate::{
    matching::{self, essence},
    plan::{FailedRequest, Plan},
};

/// These three are the widget's own measures, so that a replay sees what the report saw.
pub const CAUSE_WINDOW: Duration = Duration::from_secs(1);
const AFTER_ANSWER: Duration = Duration::from_millis(250);
pub const HANGING: Duration = Duration::from_secs(5);

pub const MAX_EXCHANGES: usize = 20_000;
const MAX_ERRORS: usize = 100;
/// A call that is made more often than this for one action is a poll, and is not waited for.
const MAX_REPEATS: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The tab's own document.
    Page,
    /// `fetch` or XHR.
    Call,
    /// A script or a style sheet.
    Code,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum State {
    Pending,
    Answered,
    /// The app or the replay called it off.
    Aborted,
    /// With the browser's error.
    Broken(String),
}

/// One request. Each hop of a redirect is one.
#[derive(Debug, Clone)]
pub struct Exchange {
    pub id: String,
    pub kind: Kind,
    pub method: String,
    /// The method with which a chain of redirects began.
    pub first_method: String,
    pub url: Url,
    pub is_graphql: bool,
    pub operation: Option<String>,
    pub accepts_html: bool,
    pub action: usize,
    /// Whether it began while its action had effects.
    pub is_caused: bool,
    pub started: Instant,
    pub answered: Option<Instant>,
    pub state: State,
    pub status: u16,
    pub mime: String,
    /// Of a failure, a write, or a request that the report names.
    pub body: Option<Body>,
    /// The index of the hop that it was redirected to.
    pub next: Option<usize>,
    /// Whether the page found it unusable, as an image that is a web page is.
    pub is_rejected: bool,
    /// Whether a hub refused it.
    pub is_hubs: bool,
}

#[derive(Debug, Default)]
pub struct Observed {
    pub exchanges: Vec<Exchange>,
    /// The latest hop of each of the browser's request ids.
    pub by_id: HashMap<String, usize>,
    /// By request id. A body is read before the page tells of its response.
    pub bodies: HashMap<String, Body>,
    /// Logged or uncaught.
    pub errors: Vec<String>,
    /// The reported errors, by index, that were thrown again, whether or not they were then caught.
    pub thrown: Vec<usize>,
    /// Where the page tried to go, on another origin.
    pub exit: Option<Url>,
    pub action: usize,
    pub accepts_dialogs: bool,
    /// The message of the current action's latest dialog, which is empty unless that is an `alert()`.
    pub dialog: Option<String>,
    pub is_navigating: bool,
    pub has_crashed: bool,
    /// Until when the current action has effects.
    window_end: Option<Instant>,
    /// Grows with everything that may make the page do more.
    pub stirs: u64,
    calls: HashMap<String, usize>,
}

impl Observed {
    pub fn begin(&mut self, action: usize, accepts_dialogs: bool) {
        if self.action != action {
            self.dialog = None;
        }
        (self.action, self.accepts_dialogs) = (action, accepts_dialogs);
        self.calls.clear();
        self.keep_window_open(CAUSE_WINDOW);
    }

    pub fn keep_window_open(&mut self, time: Duration) {
        self.window_end = self.window_end.max(Some(Instant::now() + time));
        self.stirs += 1;
    }

    pub fn window_left(&self) -> Duration {
        self.window_end.map_or(Duration::ZERO, |end| end.saturating_duration_since(Instant::now()))
    }

    pub fn add(&mut self, mut exchange: Exchange) {
        if exchange.kind == Kind::Call {
            let call = format!("{} {} {:?}", exchange.method, exchange.url.path(), exchange.operation);
            let repeats = self.calls.entry(call).or_default();
            *repeats += 1;
            exchange.is_caused = *repeats <= MAX_REPEATS;
        }
        exchange.is_caused &= self.is_navigating || !self.window_left().is_zero();
        self.stirs += u64::from(exchange.is_caused);
        if self.exchanges.len() < MAX_EXCHANGES {
            self.by_id.insert(exchange.id.clone(), self.exchanges.len());
            self.exchanges.push(exchange);
        }
    }

    pub fn latest_hop(&mut self, id: &str) -> Option<&mut Exchange> {
        self.exchanges.get_mut(*self.by_id.get(id)?)
    }

    pub fn end(&mut self, id: &str, state: State) {
        let current = self.action;
        let Some(exchange) = self.latest_hop(id) else { return };
        // Leaving a page cuts off what it had not read.
        if !(exchange.state == State::Answered && state == State::Aborted) {
            exchange.state = state;
        }
        exchange.answered.get_or_insert_with(Instant::now);
        if exchange.is_caused && exchange.action == current {
            self.keep_window_open(AFTER_ANSWER);
        }
    }

    pub fn add_error(&mut self, text: String) {
        if self.errors.len() < MAX_ERRORS && !self.errors.iter().any(|known| essence(known) == essence(&text))
        {
            self.errors.push(text);
        }
    }

    /// The hop that gave the page its answer.
    pub fn last_hop<'a>(&'a self, exchange: &'a Exchange) -> &'a Exchange {
        std::iter::successors(Some(exchange), |hop| self.exchanges.get(hop.next?)).last().unwrap_or(exchange)
    }

    /// The requests that stand for a reported one.
    pub fn repeats_of<'a>(
        &'a self,
        then: &'a FailedRequest,
        plan: &'a Plan,
    ) -> impl Iterator<Item = &'a Exchange> {
        self.exchanges.iter().enumerate().filter_map(move |(index, now)| {
            // An id that an earlier write was given back, or one that the page makes up for what it saves.
            let is_fresh = |id: &str| {
                let mut writes =
                    self.exchanges[..index].iter().filter(|earlier| earlier.first_method != "GET");
                (now.method != "GET" && matching::is_uuid(id)) || writes.any(|write| write.names(id))
            };
            let is_repeat = then.action.is_none_or(|action| (then.earliest..=action).contains(&now.action))
                && now.is_like(then, plan)
                && matching::is_same_request(&then.url, &now.url, &is_fresh);
            is_repeat.then_some(now)
        })
    }
}

impl Exchange {
    pub fn new(id: &str, kind: Kind, method: &str, url: Url, action: usize) -> Self {
        Self {
            id: id.into(),
            kind,
            method: method.into(),
            first_method: method.into(),
            url,
            is_graphql: false,
            operation: None,
            accepts_html: false,
            action,
            is_caused: true,
            started: Instant::now(),
            answered: None,
            state: State::Pending,
            status: 0,
            mime: String::new(),
            body: None,
            next: None,
            is_rejected: false,
            is_hubs: false,
        }
    }

    /// Whether it has the method, the operation and the server of the reported request.
    pub fn is_like(&self, then: &FailedRequest, plan: &Plan) -> bool {
        // Another deployment of the app has another API too.
        let has_moved = plan.is_moved && !matching::is_on(&then.url, &plan.origin);
        (self.method == then.method || (self.kind == Kind::Page && self.first_method == then.method))
            && (self.kind == Kind::Page) == (then.kind == "document")
            && (then.operation.is_none() || self.operation == then.operation)
            && (has_moved || self.url.origin() == then.url.origin())
    }

    pub fn time_taken(&self) -> Duration {
        self.answered.unwrap_or_else(Instant::now) - self.started
    }

    fn names(&self, id: &str) -> bool {
        let redirect = (self.method != self.first_method).then(|| self.url.as_str());
        let texts = self.body.iter().map(|body| body.start.as_str()).chain(redirect);
        texts
            .flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter)))
            .any(|word| word == id)
    }
}
