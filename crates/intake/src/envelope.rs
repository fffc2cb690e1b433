//! Sentry's envelope: a line of JSON, and then items, each a line of JSON and a payload.

use loopback_core::{
    attachment::{MAX_ATTACHMENT_BYTES, Upload},
    event::Event,
    id,
    text::{last_chars, one_line, quoted},
    vocabulary::Intent,
};
use serde_json::Value;

use crate::{
    Error, MEGABYTE, Result,
    event::{self, Delivery},
    fields,
};

/// Both as it is sent and unpacked.
pub const MAX_BYTES: usize = 20 * MEGABYTE;

const MAX_HEADER_BYTES: usize = 64 * 1024;
const MAX_ITEMS: usize = 1_000;

/// An SDK sends one event at a time, and perhaps a user's words with it.
const MAX_EVENTS: usize = 20;

#[derive(Debug, Default)]
pub struct Envelope {
    /// What the sender is answered with.
    pub event_id: String,
    /// An SDK that posts through a tunnel names its DSN only here.
    pub dsn: Option<String>,
    pub events: Vec<Event>,
    /// The key of the event that the files belong to.
    pub event_key: String,
    pub files: Vec<Upload>,
    /// Says so for each file that was too large to keep.
    pub dropped: Vec<String>,
}

/// Reads all of it, or refuses all of it. Items of other types are passed over.
pub fn read(project: &str, mut bytes: &[u8]) -> Result<Envelope> {
    let header = read_header(&mut bytes, "the envelope's header")?;
    let mut items = Vec::new();
    while !bytes.trim_ascii_start().is_empty() {
        if items.len() == MAX_ITEMS {
            return Err(Error::TooLarge(format!(
                "the envelope is too large: the limit is {MAX_ITEMS} items"
            )));
        }
        bytes = bytes.trim_ascii_start();
        items.push(read_item(&mut bytes, items.len() + 1)?);
    }

    let delivery = Delivery { project, sent_at: fields::millis(&header["sent_at"]) };
    let mut event_id = fields::text(&header["event_id"], 64);
    let mut envelope = Envelope { dsn: header["dsn"].as_str().map(Into::into), ..Envelope::default() };
    for Item { kind, name, mime, payload } in items {
        match kind.as_str() {
            "event" | "feedback" | "user_report" if envelope.events.len() == MAX_EVENTS => {
                return Err(Error::TooLarge(format!(
                    "the envelope is too large: the limit is {MAX_EVENTS} events"
                )));
            }
            "event" | "feedback" => {
                let sent = fields::object(payload, &format!("the {kind}"))?;
                let own_id = fields::text(&sent["event_id"], 64);
                let shared_id = event_id.get_or_insert_with(|| own_id.clone().unwrap_or_else(made_up_id));
                // The envelope's id is its first event's.
                let id = if envelope.events.is_empty() {
                    shared_id.clone()
                } else {
                    own_id.unwrap_or_else(made_up_id)
                };
                let is_feedback = kind == "feedback" || sent["type"] == "feedback";
                envelope.events.push(if is_feedback {
                    event::feedback(&delivery, &id, &sent)
                } else {
                    event::error(&delivery, &id, &sent)
                });
            }
            "user_report" => {
                let sent = fields::object(payload, "the user report")?;
                let id = fields::text(&sent["event_id"], 64)
                    .or_else(|| event_id.clone())
                    .unwrap_or_else(made_up_id);
                envelope.events.push(event::user_report(&delivery, &id, &sent));
            }
            "attachment" if payload.len() > MAX_ATTACHMENT_BYTES => envelope.dropped.push(format!(
                "{} was not kept: the limit for an attachment is {} MB.",
                quoted(&name),
                MAX_ATTACHMENT_BYTES / MEGABYTE
            )),
            "attachment" if !payload.is_empty() => {
                envelope.files.push(Upload {
                    name,
                    mime,
                    intent: Intent::Reference,
                    target: None,
                    bytes: payload.into(),
                });
            }
            _ => {}
        }
    }
    if event_id.is_none() && !envelope.files.is_empty() {
        return Err(Error::Malformed(
            "an attachment that comes alone needs an event_id in the envelope's header".into(),
        ));
    }
    envelope.event_id = event_id.unwrap_or_else(made_up_id);
    envelope.event_key = delivery.key(&envelope.event_id);
    Ok(envelope)
}

fn made_up_id() -> String {
    fields::digest([id::generate("event").0.as_str()])
}

struct Item<'a> {
    kind: String,
    /// These two are an attachment's.
    name: String,
    mime: String,
    payload: &'a [u8],
}

fn read_item<'a>(bytes: &mut &'a [u8], number: usize) -> Result<Item<'a>> {
    let malformed = |fault: String| Error::Malformed(format!("item {number} of the envelope {fault}"));
    let header = read_header(bytes, &format!("the header of item {number}"))?;
    let kind = header["type"].as_str().ok_or_else(|| malformed("has no type".into()))?;
    let payload = match &header["length"] {
        Value::Null => take_line(bytes),
        length => {
            let length = length.as_u64().and_then(|length| usize::try_from(length).ok());
            let length =
                length.ok_or_else(|| malformed("has a length that is not a count of bytes".into()))?;
            let payload = bytes.split_off(..length);
            let payload = payload.ok_or_else(|| {
                malformed(format!("is cut short: it has {} of {length} bytes", bytes.len()))
            })?;
            if !matches!(take_line(bytes), b"" | b"\r") {
                return Err(malformed(format!(
                    "goes on past its length of {length}, which must count bytes"
                )));
            }
            payload
        }
    };
    let path = header["filename"].as_str().and_then(|path| path.rsplit(['/', '\\']).next());
    let name = one_line(last_chars(path.filter(|name| !name.is_empty()).unwrap_or("attachment"), 200));
    let given = header["content_type"].as_str().and_then(|mime| mime.parse::<mime_guess::Mime>().ok());
    let mime = given.filter(|mime| mime.essence_str().len() <= 200);
    let mime = mime.unwrap_or_else(|| mime_guess::from_path(&name).first_or_octet_stream());
    Ok(Item { kind: kind.into(), name, mime: mime.essence_str().into(), payload })
}

fn read_header(bytes: &mut &[u8], what: &str) -> Result<Value> {
    let line = take_line(bytes);
    if line.len() > MAX_HEADER_BYTES {
        return Err(Error::Malformed(format!("{what} is longer than {} KB", MAX_HEADER_BYTES / 1024)));
    }
    fields::object(line, what)
}

fn take_line<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let (line, rest) = bytes.split_at(memchr::memchr(b'\n', bytes).unwrap_or(bytes.len()));
    *bytes = rest.get(1..).unwrap_or_default();
    line
}
