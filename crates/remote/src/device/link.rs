//! The device's standing link to the relay.

use std::{ops::Range, sync::Arc, time::Duration};

use futures_util::{SinkExt, StreamExt};
use loopback_core::text::one_line;
use tokio::time::{Instant, MissedTickBehavior, sleep_until, timeout};
use tokio_tungstenite::tungstenite::{Message, protocol::WebSocketConfig};

use super::{Device, enrolment::not_enrolled, session};
use crate::{
    Fault, Result,
    address::{Dialled, Socket},
    relay::REPLACED,
    wire::{FromDevice, MISSED_BEATS, ToDevice},
};

/// Spread out, so that a fleet does not return to a restarted relay all at once.
const PAUSE_MILLISECONDS: Range<u64> = 100..1500;
/// A revoked device keeps asking, since its owner may be far from it when it is let in again.
const PAUSES_AFTER_REFUSAL: u32 = 4;
pub const PATIENCE: Duration = Duration::from_secs(10);
const MAX_MESSAGE_BYTES: usize = 16 * 1024;

/// Ends only with a reason to give up.
pub async fn keep_up(device: &Arc<Device>) -> Fault {
    let (mut has_been_in, mut last_told) = (false, None);
    loop {
        let fault = match dial(device).await {
            Ok(dialled) => {
                (has_been_in, last_told) = (true, None);
                let Err(fault) = converse(device, dialled).await;
                fault
            }
            Err(fault) => fault,
        };
        if fault.code == REPLACED || (fault.code != "ERELAY" && !has_been_in) {
            return fault;
        }
        let pause = Duration::from_millis(rand::random_range(PAUSE_MILLISECONDS));
        let pause = if fault.is_refusal() { pause * PAUSES_AFTER_REFUSAL } else { pause };
        if last_told.as_ref() != Some(&fault) {
            tracing::warn!("{}. Trying again", fault.message);
            last_told = Some(fault);
        }
        tokio::time::sleep(pause).await;
    }
}

/// With the kept token first, so that a provisioning token left in a start-up script may expire.
async fn dial(device: &Device) -> Result<Dialled> {
    let path = format!("device/{}", device.name);
    let refusal = match device.enrolment.token() {
        None => not_enrolled(&device.name),
        Some(token) => match device.relay.dial(&path, &token, config()).await {
            Err(fault) if fault.is_refusal() => fault,
            dialled => return dialled,
        },
    };
    let token = device.enrolment.trade(&device.relay, &device.name).await.unwrap_or(Err(refusal))?;
    device.relay.dial(&path, &token, config()).await
}

async fn converse(device: &Arc<Device>, dialled: Dialled) -> Result<std::convert::Infallible> {
    let Dialled { mut socket, heartbeat } = dialled;
    say(&mut socket, &FromDevice::Hello { instance: device.instance.clone(), machine: device.machine() })
        .await?;
    let mut beats = tokio::time::interval(heartbeat);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut heard, mut renew_at, mut is_announced) = (Instant::now(), None, false);
    loop {
        let message = tokio::select! {
            biased;
            message = socket.next() => message.and_then(Result::ok).ok_or_else(lost)?,
            () = sleep_until(heard + heartbeat * MISSED_BEATS) => {
                return Err(Fault::new("ERELAY", "the relay has gone silent"));
            }
            _ = beats.tick() => {
                if renew_at.take_if(|time| *time <= Instant::now()).is_some() {
                    say(&mut socket, &FromDevice::Renew).await?;
                }
                send(&mut socket, Message::Ping(Default::default())).await?;
                continue;
            }
        };
        heard = Instant::now();
        let Message::Text(text) = message else { continue };
        match serde_json::from_str(&text) {
            Ok(ToDevice::Token { token, renew_in_ms }) => {
                renew_at = heard.checked_add(Duration::from_millis(renew_in_ms));
                let keeper = Arc::clone(device);
                if let Err(fault) = crate::blocking(move || keeper.enrolment.keep(token)).await {
                    tracing::warn!("{}", fault.message);
                }
                heard = Instant::now();
                if !std::mem::replace(&mut is_announced, true) {
                    tracing::info!("connected to {} as {}", device.relay, device.name);
                }
            }
            Ok(ToDevice::Open { session, operator }) => {
                session::start(device, session, one_line(&operator));
            }
            Ok(ToDevice::End(fault)) => return Err(fault.harmless()),
            // From a later relay.
            Err(_) => {}
        }
    }
}

async fn say(socket: &mut Socket, message: &FromDevice) -> Result<()> {
    send(socket, Message::text(serde_json::to_string(message)?)).await
}

async fn send(socket: &mut Socket, message: Message) -> Result<()> {
    timeout(PATIENCE, socket.send(message)).await.ok().and_then(Result::ok).ok_or_else(lost)
}

pub fn config() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES))
}

pub fn lost() -> Fault {
    Fault::new("ERELAY", "the link to the relay was lost")
}
