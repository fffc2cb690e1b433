//! Pushes changed pins to open pages.
//!
//! Over WebSockets, because a browser allows only six HTTP connections to a host across all its tabs. One task
//! reads the change feed for all pages, and only while there is one.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use axum::extract::ws::{
    Message, Utf8Bytes, WebSocket, WebSocketUpgrade, rejection::WebSocketUpgradeRejection,
};
use loopback_core::{access::Grant, item::Pin};
use loopback_store::{PinChange, Store, Subscription};
use schemars::JsonSchema;
use serde::Serialize;
use tokio::{
    sync::{Mutex, broadcast},
    time::{Instant, interval_at, sleep},
};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{
    problem::{Problem, Result},
    server::MAX_CONNECTIONS,
};

/// Half of the connections stay free for requests.
const MAX_PAGES: usize = MAX_CONNECTIONS / 2;

/// Past this many changes at once, pages are told to fetch afresh.
const MAX_CHANGES: i64 = 1_000;

/// Lets a burst of changes gather into one message.
const PAUSE_AFTER_CHANGES: Duration = Duration::from_millis(10);
const PAUSE_AFTER_SYNC: Duration = Duration::from_millis(500);

/// Keeps proxies from closing the socket, and finds pages that have gone.
const PING_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum LiveMessage<'a> {
    /// Fetch afresh: every change after this is pushed. Sent first, and to a page that fell behind.
    Sync,
    /// `removed` holds the ids of items that left the project.
    Changes { pins: Vec<&'a Pin>, removed: Vec<&'a str> },
}

pub struct Live {
    /// It sees every project. Each listener is sent only what its grant covers.
    store: Store,
    channel: Mutex<Weak<Channel>>,
    /// Each listener holds a copy.
    pages: Arc<()>,
}

struct Channel {
    updates: broadcast::Sender<Arc<Update>>,
    _stops_the_reader: DropGuard,
}

/// Written out once, however many pages get it.
enum Update {
    Sync,
    Changes { everything: Utf8Bytes, by_project: HashMap<String, Utf8Bytes>, changes: Vec<PinChange> },
}

/// One page's place in the channel.
pub struct Listener {
    updates: broadcast::Receiver<Arc<Update>>,
    grant: Grant,
    project: Option<String>,
    _channel: Arc<Channel>,
    _page: Arc<()>,
}

impl Live {
    pub fn new(store: Store) -> Self {
        Self { store, channel: Mutex::default(), pages: Arc::default() }
    }

    pub fn pages(&self) -> usize {
        Arc::strong_count(&self.pages) - 1
    }

    /// Listens to one project, or to all that the grant covers.
    pub async fn join(&self, grant: &Grant, project: Option<String>) -> Result<Listener> {
        let (store, mut current) = (&self.store, self.channel.lock().await);
        let listener = |updates, channel| Listener {
            updates,
            grant: grant.clone(),
            project,
            _channel: channel,
            _page: Arc::clone(&self.pages),
        };
        if current.strong_count() >= MAX_PAGES {
            return Err(Problem::unavailable(format!(
                "too many pages are listening: the limit is {MAX_PAGES}"
            )));
        }
        if let Some(channel) = current.upgrade() {
            return Ok(listener(channel.updates.subscribe(), channel));
        }
        let (changes, position) = (store.subscribe(), store.feed_position().await?);
        let ((sender, updates), unused) = (broadcast::channel(64), CancellationToken::new());
        tokio::spawn(unused.clone().run_until_cancelled_owned(read_feed(
            store.clone(),
            changes,
            position,
            sender.clone(),
        )));
        let channel = Arc::new(Channel { updates: sender, _stops_the_reader: unused.drop_guard() });
        *current = Arc::downgrade(&channel);
        Ok(listener(updates, channel))
    }
}

/// Pages send nothing but pongs, so their sockets need almost no buffer.
pub fn one_way(upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>) -> Result<WebSocketUpgrade> {
    const BUFFER_BYTES: usize = 1024;
    let upgrade =
        upgrade.map_err(|rejection| Problem::new(rejection.status(), "this route is a WebSocket"))?;
    Ok(upgrade.read_buffer_size(BUFFER_BYTES).max_message_size(BUFFER_BYTES).max_frame_size(BUFFER_BYTES))
}

async fn read_feed(
    store: Store,
    mut changes: Subscription,
    mut position: i64,
    pages: broadcast::Sender<Arc<Update>>,
) {
    while changes.changed().await.is_ok() {
        let changed = match store.pins_changed_since(position, MAX_CHANGES).await {
            Ok((end, changed)) => {
                position = end;
                changed
            }
            Err(error) => {
                tracing::warn!("could not read the change feed: {error}");
                None
            }
        };
        let (update, pause) = match changed {
            Some(changed) if changed.is_empty() => continue,
            Some(changed) => (Update::of(changed), PAUSE_AFTER_CHANGES),
            None => (Update::Sync, PAUSE_AFTER_SYNC),
        };
        // The last page may just have left.
        let _ = pages.send(Arc::new(update));
        sleep(pause).await;
    }
}

impl Update {
    fn of(changes: Vec<PinChange>) -> Self {
        let mut by_project: HashMap<&str, (Vec<&Pin>, Vec<&str>)> = HashMap::new();
        let (mut pins, mut removed) = (Vec::new(), Vec::new());
        for PinChange { project, id, pin } in &changes {
            let (project_pins, project_removed) = by_project.entry(project).or_default();
            match pin {
                Some(pin) if pin.project == *project => {
                    project_pins.push(pin);
                    pins.push(pin);
                }
                Some(_) => project_removed.push(id),
                None => {
                    project_removed.push(id);
                    removed.push(id.as_str());
                }
            }
        }
        let by_project = by_project.into_iter();
        Self::Changes {
            everything: LiveMessage::Changes { pins, removed }.written(),
            by_project: by_project
                .map(|(project, (pins, removed))| {
                    (project.to_owned(), LiveMessage::Changes { pins, removed }.written())
                })
                .collect(),
            changes,
        }
    }

    fn message_for(&self, grant: &Grant, project: Option<&str>) -> Option<Utf8Bytes> {
        match (self, project) {
            (Self::Sync, _) => Some(LiveMessage::Sync.written()),
            (Self::Changes { everything, .. }, None) if grant.projects.is_none() => Some(everything.clone()),
            (Self::Changes { changes, .. }, None) => {
                LiveMessage::within(grant, changes).as_ref().map(LiveMessage::written)
            }
            (Self::Changes { .. }, Some(project)) if !grant.covers(project) => None,
            (Self::Changes { by_project, .. }, Some(project)) => by_project.get(project).cloned(),
        }
    }
}

impl<'a> LiveMessage<'a> {
    /// An item that moves out of the grant's projects is removed, with no word of where it went.
    fn within(grant: &Grant, changes: &'a [PinChange]) -> Option<Self> {
        let (mut pins, mut removed) = (Vec::new(), Vec::new());
        for PinChange { project, id, pin } in changes.iter().filter(|change| grant.covers(&change.project)) {
            match pin {
                Some(pin) if pin.project == *project => pins.push(pin),
                Some(pin) if grant.covers(&pin.project) => {}
                _ => removed.push(id.as_str()),
            }
        }
        (!pins.is_empty() || !removed.is_empty()).then_some(Self::Changes { pins, removed })
    }

    fn written(&self) -> Utf8Bytes {
        serde_json::json!(self).to_string().into()
    }
}

impl Listener {
    /// Sends changes until the page, the hub or the page's token goes.
    pub async fn push_to(mut self, mut socket: WebSocket, stopping: CancellationToken) {
        let mut pings = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
        let mut outgoing = Some(Message::Text(LiveMessage::Sync.written()));
        loop {
            if let Some(message) = outgoing
                && socket.send(message).await.is_err()
            {
                return;
            }
            outgoing = tokio::select! {
                update = self.updates.recv() => {
                    update.as_deref().unwrap_or(&Update::Sync).message_for(&self.grant, self.project.as_deref()).map(Message::Text)
                }
                _ = pings.tick() => Some(Message::Ping(Default::default())),
                incoming = socket.recv() => if let Some(Ok(_)) = incoming { None } else { return },
                () = stopping.cancelled() => return,
            };
        }
    }
}
