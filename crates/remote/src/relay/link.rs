//! The relay's end of a device's standing link.

use std::{sync::Arc, time::Duration};

use axum::extract::ws::{Message, WebSocket};
use serde::Serialize;
use tokio::time::timeout;

use super::{Relay, gate::Pass};
use crate::{
    Fault, Fingerprint, Result,
    wire::{FromDevice, ToDevice},
};

/// Thousands of links are held, and each says little.
pub const READ_BUFFER_BYTES: usize = 512;
pub const MAX_MESSAGE_BYTES: usize = 4096;

const PEER_PATIENCE: Duration = Duration::from_secs(10);
/// A silent link is shown as unresponsive for this long, and then given up.
const LONGEST_SILENCE: Duration = Duration::from_secs(15 * 60);
const PARTING_PATIENCE: Duration = Duration::from_secs(1);

pub async fn serve(relay: Arc<Relay>, mut socket: WebSocket, name: Fingerprint, pass: Pass) {
    match converse(&relay, &mut socket, &name, pass).await {
        Ok(()) => tracing::info!("{name} disconnected"),
        Err(fault) => {
            tracing::info!("{name} was disconnected: {}", fault.message);
            part(&mut socket, &ToDevice::End(fault)).await;
        }
    }
}

async fn converse(relay: &Relay, socket: &mut WebSocket, name: &Fingerprint, mut pass: Pass) -> Result<()> {
    let Ok(Some(Ok(Message::Text(hello)))) = timeout(PEER_PATIENCE, socket.recv()).await else {
        return Ok(());
    };
    let FromDevice::Hello { instance, machine } = serde_json::from_str(&hello)? else {
        return Err(Fault::new("EPROTO", "a link starts with a hello"));
    };
    let mut orders = relay.hosts.join(name.clone(), instance, machine);
    let mut next = Some(renew(relay, &mut pass)?);
    loop {
        if let Some(order) = next.take() {
            let sent =
                timeout(PEER_PATIENCE, socket.send(Message::text(serde_json::to_string(&order)?))).await;
            let Ok(Ok(())) = sent else { return Ok(()) };
        }
        let heard = tokio::select! {
            fault = relay.gate.barred(&pass) => return Err(fault),
            order = orders.recv() => {
                match order {
                    Some(ToDevice::End(fault)) => return Err(fault),
                    Some(order) => next = Some(order),
                    None => return Ok(()),
                }
                continue;
            }
            heard = timeout(LONGEST_SILENCE, socket.recv()) => heard,
        };
        let Ok(Some(Ok(message))) = heard else { return Ok(()) };
        relay.hosts.hear(name);
        match message {
            Message::Text(text) if matches!(serde_json::from_str(&text), Ok(FromDevice::Renew)) => {
                next = Some(renew(relay, &mut pass)?);
            }
            // The library queues an answer to each ping, which a device that does not read would pile up.
            Message::Ping(_) => {
                let Ok(Ok(())) = timeout(PEER_PATIENCE, futures_util::SinkExt::flush(socket)).await else {
                    return Ok(());
                };
            }
            _ => {}
        }
    }
}

fn renew(relay: &Relay, pass: &mut Pass) -> Result<ToDevice> {
    let (token, renewed) = relay.gate.renew(pass)?;
    *pass = renewed;
    Ok(token)
}

/// Says a last word, if the peer takes it, and waits for the hang-up: closing on unread bytes could lose the word.
pub async fn part(socket: &mut WebSocket, last: &impl Serialize) {
    let Ok(last) = serde_json::to_string(last) else { return };
    let parting = async {
        socket.send(Message::text(last)).await.ok()?;
        socket.send(Message::Close(None)).await.ok()?;
        while socket.recv().await?.is_ok() {}
        Some(())
    };
    let _ = timeout(PARTING_PATIENCE, parting).await;
}
