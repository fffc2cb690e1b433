//! Webhooks: their signatures, and the events in them.

mod posthog;

use base64::{Engine, engine::general_purpose::STANDARD};
use loopback_core::event::Event;
use ring::hmac;

pub use self::posthog::read as read_posthog;
use crate::{
    Error, MEGABYTE, Result,
    event::{self, Delivery, MAX_URL},
    fields::{self, text},
};

pub const MAX_BYTES: usize = 2 * MEGABYTE;

/// How far a signed time may lie from ours, as Standard Webhooks advises.
const TOLERANCE_SECONDS: u64 = 5 * 60;

/// The headers of Standard Webhooks.
pub struct Signed<'a> {
    pub id: &'a str,
    pub timestamp: &'a str,
    /// Several, while a secret is being changed.
    pub signatures: &'a str,
}

/// Sentry signs the body alone, so a time in its headers would prove nothing.
pub fn check_sentry(secret: &str, signature: &str, body: &[u8]) -> Result<()> {
    let signature = hex::decode(signature.trim()).unwrap_or_default();
    hmac::verify(&hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()), body, &signature)
        .map_err(|_| Error::Signature("the Sentry-Hook-Signature header is missing or wrong".into()))
}

pub fn check_standard(secret: &str, signed: &Signed, body: &[u8]) -> Result<()> {
    // The standard's secrets are base64. Any other is taken as it was typed.
    let key = STANDARD.decode(secret.trim_start_matches("whsec_")).unwrap_or_else(|_| secret.into());
    let key = hmac::Key::new(hmac::HMAC_SHA256, &key);
    let message = [signed.id.as_bytes(), b".", signed.timestamp.as_bytes(), b".", body].concat();
    let mut signatures =
        signed.signatures.split(' ').filter_map(|one| STANDARD.decode(one.strip_prefix("v1,")?).ok()).take(5);
    if !signatures.any(|signature| hmac::verify(&key, &message, &signature).is_ok()) {
        return Err(Error::Signature("the webhook-signature header is missing or wrong".into()));
    }
    let now = chrono::Utc::now().timestamp();
    if !signed.timestamp.parse::<i64>().is_ok_and(|time| time.abs_diff(now) <= TOLERANCE_SECONDS) {
        return Err(Error::Signature(format!(
            "webhook-timestamp is more than {} minutes from the hub's clock",
            TOLERANCE_SECONDS / 60
        )));
    }
    Ok(())
}

/// The event of an issue alert. Sentry's other notices, such as that of an installation, have none.
pub fn read_sentry(project: &str, body: &[u8]) -> Result<Option<Event>> {
    let notice = fields::object(body, "the body")?;
    let sent = &notice["data"]["event"];
    if !sent.is_object() {
        return Ok(None);
    }
    let id = text(&sent["event_id"], 64).unwrap_or_else(|| id_of(body));
    let mut event = event::error(&Delivery { project, sent_at: None }, &id, sent);
    // Sentry has grouped it already, perhaps by rules of the team's own.
    if let Some(issue) = text(&sent["issue_id"], 64) {
        event.report.fingerprint = Some(format!("sentry:{issue}"));
    }
    for (name, value) in [("sentry_url", &sent["web_url"]), ("alert_rule", &notice["data"]["triggered_rule"])]
    {
        event.report.extra.extend(text(value, MAX_URL).map(|value| (name.into(), value.into())));
    }
    Ok(Some(event))
}

/// Stands in for a missing id, so that a redelivery is still known.
fn id_of(body: &[u8]) -> String {
    fields::digest([&*String::from_utf8_lossy(body)])
}
