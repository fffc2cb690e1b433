//! One operator's calls, one after another, on a thread of their own: a call that hangs leaves the device online.

use std::{sync::Arc, time::Duration};

use tokio::{
    runtime::{Builder, Handle},
    sync::mpsc,
    time::{sleep, timeout},
};
use tokio_tungstenite::tungstenite::Message;

use super::{
    Device,
    actions::{Action, Stop},
};
use crate::{
    Fault, Result,
    address::Dialled,
    channel::{self, Channel, Ended, Frame},
    wire::{Reply, Request},
};

/// Longer than an operator keeps a session for its next call.
const IDLE: Duration = Duration::from_secs(60);
/// An operator that takes nothing for this long has gone.
const STALL: Duration = Duration::from_secs(120);
/// For all but commands and downloads.
const ACTION_LIMIT: Duration = Duration::from_secs(120);
const QUEUED_CHUNKS: usize = 4;

pub fn start(device: &Arc<Device>, id: String, operator: String) {
    let (shared, workers) = (Arc::clone(device), Handle::current());
    device.sessions.spawn_blocking(move || {
        let served = match Builder::new_current_thread().enable_all().build() {
            Ok(runtime) => runtime.block_on(serve(shared, &id, &operator, workers)),
            Err(error) => Err(Fault::io(&error, "its thread")),
        };
        if let Err(fault) = served {
            tracing::warn!("could not open a session for {operator}: {}", fault.message);
        }
    });
}

async fn serve(device: Arc<Device>, id: &str, operator: &str, workers: Handle) -> Result<()> {
    let (path, token) =
        (format!("session/{}/{id}", device.name), device.enrolment.token().unwrap_or_default());
    let Dialled { socket, heartbeat } = device.relay.dial(&path, &token, Channel::config()).await?;
    let mut session =
        Session { device, operator: operator.into(), channel: Channel::new(socket), heartbeat, workers };
    while session.take_call().await.is_ok() {}
    Ok(())
}

struct Session {
    device: Arc<Device>,
    operator: Arc<str>,
    channel: Channel,
    heartbeat: Duration,
    /// The device's own runtime, since a command outlives a session whose link is lost.
    workers: Handle,
}

impl Session {
    async fn take_call(&mut self) -> Result<(), Ended> {
        let json = loop {
            let frame = self.device.stopping.run_until_cancelled(timeout(IDLE, self.channel.receive())).await;
            match frame.and_then(Result::ok).ok_or(Ended::Lost)?? {
                Frame::Json(json) => break json,
                // A long request is arriving.
                Frame::Heartbeat => self.send(channel::heartbeat()).await?,
                // It crossed the last answer.
                Frame::Cancel | Frame::Data(_) => {}
            }
        };
        // A machine that wakes from sleep finds calls whose operators gave up long ago.
        if !self.channel.is_quiet() {
            return Err(Ended::Lost);
        }
        let outcome = match serde_json::from_slice(&json) {
            Ok(request) => self.carry_out(request).await?,
            Err(error) => Err(error.into()),
        };
        let reply = channel::json(&outcome.map_or_else(Reply::Error, Reply::Ok));
        for message in reply.or_else(|fault| channel::json(&Reply::Error(fault))).map_err(|_| Ended::Lost)? {
            self.send(message).await?;
        }
        Ok(())
    }

    /// When the link is lost, a change is still carried through: half of one could be worse than either outcome.
    async fn carry_out(&mut self, request: Request) -> Result<Result<serde_json::Value>, Ended> {
        let is_read_only = request.is_read_only();
        let has_own_end = matches!(request, Request::Run(_) | Request::Download { .. });
        let (sender, mut chunks) = mpsc::channel(QUEUED_CHUNKS);
        let stop = Arc::new(Stop::within(&self.device.stopping));
        let action = Action {
            device: Arc::clone(&self.device),
            operator: Arc::clone(&self.operator),
            stop: Arc::clone(&stop),
            chunks: sender,
        };
        if matches!(request, Request::Info | Request::Stat(_)) {
            // These have nothing to stop or to report on the way, and take less than two changes of thread would.
            return Ok(action.perform(request));
        }
        let work = self.device.sessions.spawn_blocking_on(move || action.perform(request), &self.workers);

        let attend = async {
            let limit = sleep(ACTION_LIMIT);
            tokio::pin!(work, limit);
            loop {
                tokio::select! {
                    biased;
                    frame = self.channel.receive() => if frame? == Frame::Cancel {
                        stop.request();
                    },
                    Some(chunk) = chunks.recv() => self.send(channel::data(chunk)).await?,
                    outcome = &mut work => {
                        // Queued between the two looks above.
                        while let Ok(chunk) = chunks.try_recv() {
                            self.send(channel::data(chunk)).await?;
                        }
                        return Ok(outcome.unwrap_or_else(|panic| Err(panic.into())));
                    }
                    () = &mut limit, if !has_own_end => {
                        stop.request();
                        let seconds = ACTION_LIMIT.as_secs();
                        let message = format!("the device did not finish in {seconds} s. The outcome is unknown");
                        return Ok(Err(Fault::new("ETIMEDOUT", message)));
                    }
                    () = sleep(self.heartbeat) => self.send(channel::heartbeat()).await?,
                }
            }
        };
        attend.await.inspect_err(|ended| {
            if is_read_only || matches!(ended, Ended::Barred(_)) {
                stop.request();
            }
        })
    }

    async fn send(&mut self, message: Message) -> Result<(), Ended> {
        timeout(STALL, self.channel.send(message)).await.unwrap_or(Err(Ended::Lost))
    }
}
