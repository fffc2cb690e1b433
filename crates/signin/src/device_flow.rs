//! The OAuth device flow (RFC 8628): the person approves in any browser, while we ask whether they have.

use std::{
    fmt,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use serde::Deserialize;
use serde_json::Value;
use url::Url;

use crate::{
    Access, Credentials, Issuer, PERMISSION,
    error::{Error, LOGIN, shown},
    http::{self, Refusal},
    session::{Grant, Session, seconds},
    token,
};

const GRANT_TYPE: &str = "urn:ietf:params:oauth:grant-type:device_code";
/// Both the interval where the issuer names none, and what `slow_down` adds to it.
const STANDARD_INTERVAL: Duration = Duration::from_secs(5);
const SHORTEST_INTERVAL: Duration = Duration::from_millis(100);
/// The interval doubles up to this while the issuer is unreachable.
const LONGEST_BACKOFF: Duration = Duration::from_secs(30);
const LONGEST_WAIT: Duration = Duration::from_secs(60 * 60);
const STOP_CHECK: Duration = Duration::from_millis(50);

/// A sign-in that waits for the person. Its public fields are safe to show.
pub struct Pending {
    pub verification_uri: String,
    /// The same page with the code filled in.
    pub verification_uri_complete: Option<String>,
    pub user_code: String,
    credentials: Credentials,
    issuer: Issuer,
    token_endpoint: Url,
    resource: Option<String>,
    device_code: String,
    interval: Duration,
    deadline: Instant,
}

#[derive(Deserialize)]
struct Authorization {
    device_code: String,
    user_code: String,
    verification_uri: String,
    verification_uri_complete: Option<String>,
    expires_in: Value,
    #[serde(default)]
    interval: Value,
}

impl Pending {
    pub(crate) fn begin(credentials: Credentials, issuer: Issuer) -> Result<Self, Error> {
        let discovery = issuer.discover()?;
        let (device_endpoint, token_endpoint) = (discovery.device_endpoint()?, discovery.token_endpoint()?);
        let (scope, resource) = (discovery.scope(), discovery.resource());
        let mut form =
            vec![("client_id", issuer.client_id()), ("scope", &scope), ("audience", issuer.audience())];
        form.extend(resource.as_deref().map(|resource| ("resource", resource)));
        let answer: Authorization =
            http::post(&device_endpoint, &form)?.map_err(|refusal| not_set_up(&issuer, &refusal))?;

        let page = |named: &str| issuer.endpoint("verification_uri", named).map(String::from);
        let duration = |value| seconds(value).map(|count| Duration::from_secs(count).min(LONGEST_WAIT));
        Ok(Self {
            verification_uri: page(&answer.verification_uri)?,
            verification_uri_complete: answer.verification_uri_complete.as_deref().map(page).transpose()?,
            user_code: shown(&answer.user_code),
            interval: duration(&answer.interval).unwrap_or(STANDARD_INTERVAL).max(SHORTEST_INTERVAL),
            deadline: Instant::now() + duration(&answer.expires_in).unwrap_or(LONGEST_WAIT),
            device_code: answer.device_code,
            credentials,
            issuer,
            token_endpoint,
            resource,
        })
    }

    /// How long the person has left.
    pub fn expires_in(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// Waits for the person, and keeps the credentials in place of any earlier ones. A stop is seen at once, or
    /// when a request that is under way has ended.
    pub fn finish(mut self, should_stop: &AtomicBool) -> Result<Access, Error> {
        let mut pause = self.interval;
        let mut outage = None;
        loop {
            sleep(pause.min(self.expires_in()), should_stop)?;
            if self.expires_in().is_zero() {
                return Err(outage.unwrap_or_else(too_late));
            }
            let asked_at = token::now();
            let refusal = match self.poll() {
                Ok(Ok(grant)) => return self.credentials.keep(&Session::new(self.issuer, grant, asked_at)?),
                Ok(Err(refusal)) => refusal,
                Err(error) => {
                    outage = Some(error);
                    pause = (pause * 2).min(LONGEST_BACKOFF).max(self.interval);
                    continue;
                }
            };
            match refusal.error.as_str() {
                "authorization_pending" => {}
                "slow_down" => self.interval += STANDARD_INTERVAL,
                "expired_token" => return Err(too_late()),
                // The second is Entra's word.
                "access_denied" | "authorization_declined" => {
                    let message =
                        format!("The sign-in was declined ({}). Run {LOGIN} to try again.", refusal.reason());
                    return Err(Error::new("EACCES", message));
                }
                _ => return Err(not_set_up(&self.issuer, &refusal)),
            }
            (pause, outage) = (self.interval, None);
        }
    }

    fn poll(&self) -> Result<Result<Grant, Refusal>, Error> {
        let mut form = vec![
            ("grant_type", GRANT_TYPE),
            ("device_code", &self.device_code),
            ("client_id", self.issuer.client_id()),
        ];
        form.extend(self.resource.as_deref().map(|resource| ("resource", resource)));
        http::post(&self.token_endpoint, &form)
    }
}

impl fmt::Debug for Pending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Pending")
            .field("verification_uri", &self.verification_uri)
            .finish_non_exhaustive()
    }
}

fn sleep(pause: Duration, should_stop: &AtomicBool) -> Result<(), Error> {
    let end = Instant::now() + pause;
    while !should_stop.load(Ordering::Relaxed) {
        let left = end.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Ok(());
        }
        thread::sleep(left.min(STOP_CHECK));
    }
    Err(Error::new("ECANCELED", format!("The sign-in was stopped. Run {LOGIN} to start again.")))
}

fn too_late() -> Error {
    Error::new(
        "ETIMEDOUT",
        format!("The code expired before the sign-in was approved. Run {LOGIN} for a new one."),
    )
}

fn not_set_up(issuer: &Issuer, refusal: &Refusal) -> Error {
    Error::issuer(format!(
        "The issuer refused the sign-in ({}). It needs a public client \"{}\" (LOOPBACK_CLIENT_ID) that may use the \
         device flow, and the scope {PERMISSION} for the audience \"{}\" (LOOPBACK_AUDIENCE).",
        refusal.reason(),
        issuer.client_id(),
        issuer.audience()
    ))
}
