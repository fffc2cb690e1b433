//! A session, as its operator and its device see it: one call at a time.
//!
//! Binary messages go from end to end, and each starts with a byte that says what it is. Text is between one end and
//! the relay: a fresh token on its way there, and the reason for a hang-up on its way back.

#[cfg(test)]
mod fuzz;

use axum::body::Bytes;
use futures_util::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use tokio_tungstenite::tungstenite::{Message, protocol::WebSocketConfig};

use crate::{Fault, Result, address::Socket};

/// What a relay holds of a session at a time, in each direction.
pub const CHUNK_BYTES: usize = 256 * 1024;
pub const MAX_MESSAGE_BYTES: usize = CHUNK_BYTES + 1;
/// The library clears this much before every read, so more would slow small calls.
pub const READ_BUFFER_BYTES: usize = 32 * 1024;
/// Room for the largest MCP message.
const MAX_JSON_BYTES: usize = 8 * 1024 * 1024;

const HEARTBEAT: u8 = 0;
const JSON_PART: u8 = 1;
const JSON_END: u8 = 2;
const DATA: u8 = 3;
const CANCEL: u8 = 4;

#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    /// The other end lives, and has nothing whole to say yet.
    Heartbeat,
    Json(Vec<u8>),
    Data(Bytes),
    Cancel,
}

/// Why a session is over.
#[derive(Debug)]
pub enum Ended {
    /// On purpose, by the relay.
    Barred(Fault),
    Lost,
}

/// Bytes of a file or a picture, with room for their tag so that they are not copied.
pub struct Chunk(Vec<u8>);

impl Chunk {
    /// Empty at the reader's end.
    pub fn read(source: &mut impl std::io::Read) -> std::io::Result<Self> {
        let mut bytes = vec![DATA; MAX_MESSAGE_BYTES];
        let count = source.read(&mut bytes[1..])?;
        bytes.truncate(1 + count);
        Ok(Self(bytes))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0[1..]
    }
}

pub struct Channel {
    socket: Socket,
    json: Vec<u8>,
}

impl Channel {
    pub fn config() -> WebSocketConfig {
        WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
    }

    pub fn new(socket: Socket) -> Self {
        Self { socket, json: Vec::new() }
    }

    /// May be dropped at any moment.
    pub async fn receive(&mut self) -> Result<Frame, Ended> {
        loop {
            match self.socket.next().await {
                Some(Ok(Message::Binary(message))) => return unpack(&mut self.json, &message),
                Some(Ok(Message::Text(reason))) => {
                    let fault = serde_json::from_str(&reason).map(Fault::harmless);
                    return Err(fault.map_or(Ended::Lost, Ended::Barred));
                }
                Some(Ok(Message::Close(_)) | Err(_)) | None => return Err(Ended::Lost),
                Some(Ok(_)) => {}
            }
        }
    }

    /// Whether nothing is waiting to be read, where only a cancel or a hang-up could be.
    pub fn is_quiet(&mut self) -> bool {
        self.receive().now_or_never().is_none()
    }

    pub async fn send(&mut self, message: Message) -> Result<(), Ended> {
        self.socket.send(message).await.map_err(|_| Ended::Lost)
    }
}

pub fn heartbeat() -> Message {
    Message::binary([HEARTBEAT].as_slice())
}

pub fn cancel() -> Message {
    Message::binary([CANCEL].as_slice())
}

pub fn data(chunk: Chunk) -> Message {
    Message::binary(chunk.0)
}

pub fn json(value: &impl Serialize) -> Result<Vec<Message>> {
    let text = serde_json::to_vec(value)?;
    if text.len() > MAX_JSON_BYTES {
        return Err(Fault::new("EFBIG", format!("a message takes at most {} MB", MAX_JSON_BYTES >> 20)));
    }
    let count = text.len().div_ceil(CHUNK_BYTES);
    let tagged = |(index, part): (usize, &[u8])| {
        [&[if index + 1 == count { JSON_END } else { JSON_PART }], part].concat()
    };
    Ok(text.chunks(CHUNK_BYTES).enumerate().map(tagged).map(Message::binary).collect())
}

fn unpack(json: &mut Vec<u8>, message: &Bytes) -> Result<Frame, Ended> {
    match message.split_first() {
        Some((&tag @ (JSON_PART | JSON_END), part)) if json.len() + part.len() <= MAX_JSON_BYTES => {
            json.extend_from_slice(part);
            Ok(if tag == JSON_END { Frame::Json(std::mem::take(json)) } else { Frame::Heartbeat })
        }
        Some((&HEARTBEAT, _)) => Ok(Frame::Heartbeat),
        Some((&DATA, _)) => Ok(Frame::Data(message.slice(1..))),
        Some((&CANCEL, _)) => Ok(Frame::Cancel),
        _ => Err(Ended::Lost),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_of_any_length_arrives_whole() {
        for length in [0, CHUNK_BYTES - 3, CHUNK_BYTES - 2, CHUNK_BYTES - 1, 3 * CHUNK_BYTES - 2] {
            let (text, mut held) = ("x".repeat(length), Vec::new());
            let messages = json(&text).unwrap().into_iter();
            let mut frames: Vec<Frame> =
                messages.map(|one| unpack(&mut held, &one.into_data()).unwrap()).collect();
            assert_eq!(frames.pop(), Some(Frame::Json(format!("\"{text}\"").into())));
            assert!(frames.iter().all(|frame| *frame == Frame::Heartbeat) && held.is_empty());
        }
    }

    #[test]
    fn endless_json_ends_the_session() {
        let (part, mut held) = (Bytes::from(vec![JSON_PART; MAX_MESSAGE_BYTES]), Vec::new());
        let taken = (0..1000).take_while(|_| unpack(&mut held, &part).is_ok()).count();
        assert_eq!(taken, MAX_JSON_BYTES / CHUNK_BYTES);
    }
}
