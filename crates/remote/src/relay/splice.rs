//! Joins an operator's socket to a device's. A message is read only once the one before it has been passed on.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use axum::extract::ws::{Message, WebSocket};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::watch;

use super::{
    Relay,
    gate::{Gate, Pass},
    hosts::DeviceEnd,
    link::part,
};
use crate::Fault;

/// A session in which nothing moves for between one and two of these is ended. A call sends heartbeats.
const STALL: Duration = Duration::from_secs(120);

pub async fn join(relay: &Relay, mut operator: WebSocket, pass: Pass, mut device: DeviceEnd) {
    if let Some(fault) = pass_messages(&relay.gate, &mut operator, pass, &mut device).await {
        tracing::info!("a session on {} was ended: {}", device.pass.name, fault.message);
        // The device hears it too, and stops what it was doing for this operator.
        tokio::join!(part(&mut operator, &fault), part(&mut device.socket, &fault));
    }
}

/// Until either end hangs up, or, with the reason, until the gate ends it.
async fn pass_messages(
    gate: &Gate,
    operator: &mut WebSocket,
    pass: Pass,
    device: &mut DeviceEnd,
) -> Option<Fault> {
    let (mut to_operator, mut from_operator) = operator.split();
    let (mut to_device, mut from_device) = (&mut device.socket).split();
    let (current, has_moved) = (watch::Sender::new(pass), AtomicBool::new(true));

    let outward = async {
        loop {
            match from_operator.next().await?.ok()? {
                message @ Message::Binary(_) => to_device.send(message).await.ok()?,
                Message::Text(token) => {
                    if let Err(fault) = replace_pass(gate, &current, &token, &device.pass).await {
                        return Some(fault);
                    }
                }
                Message::Close(_) => return None,
                _ => continue,
            }
            has_moved.store(true, Ordering::Relaxed);
        }
    };
    let inward = async {
        loop {
            match from_device.next().await?.ok()? {
                message @ Message::Binary(_) => to_operator.send(message).await.ok()?,
                Message::Close(_) | Message::Text(_) => return None,
                _ => continue,
            }
            has_moved.store(true, Ordering::Relaxed);
        }
    };
    let operator_barred = async {
        let mut passes = current.subscribe();
        loop {
            let pass = passes.borrow_and_update().clone();
            tokio::select! {
                fault = gate.barred(&pass) => return fault,
                _ = passes.changed() => {}
            }
        }
    };
    let stalled = async {
        while has_moved.swap(false, Ordering::Relaxed) {
            tokio::time::sleep(STALL).await;
        }
    };
    tokio::select! {
        ended = outward => ended,
        ended = inward => ended,
        fault = operator_barred => Some(fault),
        fault = gate.barred(&device.pass) => Some(fault),
        () = stalled => None,
    }
}

/// A call may outlast the token with which it began.
async fn replace_pass(
    gate: &Gate,
    current: &watch::Sender<Pass>,
    token: &str,
    device: &Pass,
) -> crate::Result<()> {
    let fresh = gate.admit_operator(token).await?;
    // The device logs under the name that opened the session.
    if fresh.name != current.borrow().name || !fresh.reaches(&device.name.parse()?) {
        return Err(Fault::new("EAUTH", "somebody else has signed in since the call began"));
    }
    current.send_replace(fresh);
    Ok(())
}
