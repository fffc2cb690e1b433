//! Tells an open inbox of every change.

use std::time::Duration;

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{Message, WebSocket, rejection::WebSocketUpgradeRejection},
    },
    http::Uri,
    response::Response,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, interval_at, sleep};

use crate::{Admitted, body, live, problem::Result};

/// An asker that is killed writes nothing, so those that wait are looked at this often.
const ASKER_CHECK_INTERVAL: Duration = Duration::from_secs(2);

/// A tab that misses one of these is gone, and must not keep the next question from opening another.
const PING_INTERVAL: Duration = Duration::from_secs(20);

#[derive(Deserialize, JsonSchema)]
pub struct TabQuery {
    /// 1: a person has the inbox open here, so no question opens a browser
    #[serde(default)]
    tab: u64,
}

#[derive(Serialize, JsonSchema)]
pub struct InboxChange {
    /// The ids of the questions that await an answer.
    pending: Vec<String>,
}

pub async fn listen(
    hub: Admitted,
    uri: Uri,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let (upgrade, TabQuery { tab }) = (live::one_way(upgrade)?, body::query(&uri)?);
    // A tab that cannot answer every question must not keep one from opening another.
    let presence = if tab > 0 && hub.store.grant().is_unlimited() {
        Some((hub.store.announce_tab().await?, hub.tabs.open()))
    } else {
        None
    };
    Ok(upgrade.on_upgrade(move |socket| async move {
        hub.stopping.run_until_cancelled(push(&hub, socket)).await;
        drop(presence);
    }))
}

async fn push(hub: &Admitted, mut socket: WebSocket) -> Option<()> {
    let mut changes = hub.store.subscribe_to_inbox();
    let mut pings = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
    let (mut told, mut has_answered) = (None, true);
    loop {
        let pending = hub.store.pending_asks().await.ok()?;
        let is_awaited = pending.iter().any(|(_, is_waiting)| *is_waiting);
        if told.as_ref() != Some(&pending) {
            let change = InboxChange { pending: pending.iter().map(|(id, _)| id.clone()).collect() };
            socket.send(Message::text(serde_json::json!(change).to_string())).await.ok()?;
            told = Some(pending);
        }
        tokio::select! {
            changed = changes.changed() => told = changed.map(|()| None).ok()?,
            () = sleep(ASKER_CHECK_INTERVAL), if is_awaited => {}
            incoming = socket.recv() => has_answered = incoming?.map(|_| true).ok()?,
            _ = pings.tick() => {
                std::mem::take(&mut has_answered).then_some(())?;
                socket.send(Message::Ping(Default::default())).await.ok()?;
            }
        }
    }
}
