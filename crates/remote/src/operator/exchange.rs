//! One call on one session.

use std::time::Duration;

use axum::body::Bytes;
use serde_json::Value;
use tokio::{
    sync::mpsc,
    time::{Instant, timeout},
};
use tokio_tungstenite::tungstenite::Message;
use tokio_util::sync::CancellationToken;

use super::Identity;
use crate::{
    Fault, Fingerprint, Result,
    address::Dialled,
    channel::{self, Channel, Ended, Frame},
    wire::{MISSED_BEATS, Reply, Request},
};

/// Well within a device's patience, and that of routers, which forget an idle connection without a word.
const SHELF_LIFE: Duration = Duration::from_secs(30);
const CANCEL_PATIENCE: Duration = Duration::from_secs(1);

pub struct Session {
    channel: Channel,
    host: Fingerprint,
    token: String,
    silence: Duration,
    used_at: Instant,
}

/// Where a call's bytes go.
#[derive(Default)]
pub struct Chunks {
    pub sink: Option<mpsc::Sender<Bytes>>,
    pub have_begun: bool,
}

/// How a call can end with no answer. Its session is then of no more use.
pub enum Break {
    Lost,
    Silent(Duration),
    Barred(Fault),
    Cancelled,
}

impl From<Ended> for Break {
    fn from(ended: Ended) -> Self {
        match ended {
            Ended::Lost => Self::Lost,
            Ended::Barred(fault) => Self::Barred(fault),
        }
    }
}

impl Break {
    pub fn into_fault(self, host: &Fingerprint, request: &Request) -> Fault {
        let Fault { code, message } = match self {
            Self::Lost => Fault::new("ECONNRESET", format!("the link to {host} dropped before it answered")),
            Self::Silent(silence) => Fault::new(
                "ETIMEDOUT",
                format!("{host} has been unresponsive for {} s", silence.as_secs_f64()),
            ),
            Self::Barred(fault) => fault,
            Self::Cancelled => {
                Fault::new("ECANCELED", format!("the call was stopped before {host} answered"))
            }
        };
        let advice = if request.is_read_only() {
            "Nothing was changed"
        } else {
            "The outcome is unknown: the call ran once or not at all, and is not sent again. Check before you repeat it"
        };
        Fault { code, message: format!("{message}. {advice}") }
    }
}

impl Session {
    pub fn new(dialled: Dialled, host: Fingerprint, token: String) -> Self {
        let silence = dialled.heartbeat * MISSED_BEATS;
        Self { channel: Channel::new(dialled.socket), host, token, silence, used_at: Instant::now() }
    }

    pub fn serves(&mut self, host: &Fingerprint, token: &str) -> bool {
        self.host == *host
            && self.token == token
            && self.used_at.elapsed() < SHELF_LIFE
            && self.channel.is_quiet()
    }

    pub async fn exchange(
        &mut self,
        request: &Request,
        identity: &Identity,
        chunks: &mut Chunks,
        cancel: &CancellationToken,
    ) -> Result<Result<Value>, Break> {
        let messages = match channel::json(request) {
            Ok(messages) => messages,
            Err(fault) => return Ok(Err(fault)),
        };
        let call = async {
            for message in messages {
                self.send(message).await?;
            }
            self.answer(identity, chunks).await
        };
        let outcome = cancel.run_until_cancelled(call).await.unwrap_or(Err(Break::Cancelled));
        if matches!(outcome, Err(Break::Cancelled)) {
            // A mere hang-up would let a command run on.
            let _ = timeout(CANCEL_PATIENCE, self.channel.send(channel::cancel())).await;
        }
        self.used_at = Instant::now();
        outcome
    }

    async fn answer(&mut self, identity: &Identity, chunks: &mut Chunks) -> Result<Result<Value>, Break> {
        loop {
            match timeout(self.silence, self.channel.receive())
                .await
                .map_err(|_| Break::Silent(self.silence))??
            {
                Frame::Json(json) => {
                    return Ok(match serde_json::from_slice(&json) {
                        Ok(Reply::Ok(value)) => Ok(value),
                        Ok(Reply::Error(fault)) => Err(fault.harmless()),
                        Err(error) => Err(error.into()),
                    });
                }
                Frame::Data(bytes) => {
                    chunks.have_begun = true;
                    chunks
                        .sink
                        .as_ref()
                        .ok_or(Break::Lost)?
                        .send(bytes)
                        .await
                        .map_err(|_| Break::Cancelled)?;
                }
                Frame::Heartbeat | Frame::Cancel => {}
            }
            // The relay ends a session when its token expires. If none can be had, it will say so then.
            if let Ok(fresh) = identity.token().await
                && fresh != self.token
            {
                self.send(Message::text(&fresh)).await?;
                self.token = fresh;
            }
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), Break> {
        Ok(timeout(self.silence, self.channel.send(message))
            .await
            .map_err(|_| Break::Silent(self.silence))??)
    }
}
