//! One person's sign-in: the tokens, and when they run out.

use std::{fmt, time::SystemTime};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Issuer,
    error::{Error, LOGIN, shown},
    http,
    token::{self, Token},
};

/// A token is refreshed in the last third of its life, and no sooner than this before its end.
const MAX_MARGIN_SECONDS: u64 = 5 * 60;

/// An access token that is good now.
#[derive(Clone)]
pub struct Access {
    pub token: String,
    /// The email, else the preferred user name, else the subject.
    pub name: String,
    pub issuer: String,
    pub expires_at: SystemTime,
    /// From when it is worth asking [`Credentials::access`](crate::Credentials::access) for a new one. It equals
    /// `expires_at` if the issuer gave no refresh token.
    pub refresh_at: SystemTime,
    /// Whether the token has the permission. Only the relay's check binds.
    pub may_operate: bool,
    /// "the keychain", or the path of the file.
    pub kept_in: String,
}

impl fmt::Debug for Access {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Access")
            .field("name", &self.name)
            .field("issuer", &self.issuer)
            .field("expires_at", &self.expires_at)
            .field("refresh_at", &self.refresh_at)
            .field("may_operate", &self.may_operate)
            .field("kept_in", &self.kept_in)
            .finish_non_exhaustive()
    }
}

/// The token endpoint's answer.
#[derive(Deserialize)]
pub(crate) struct Grant {
    access_token: String,
    refresh_token: Option<String>,
    id_token: Option<String>,
    #[serde(default)]
    expires_in: Value,
}

/// Times are seconds since 1970 by this machine's clock, which need not agree with the issuer's.
#[derive(Serialize, Deserialize)]
pub(crate) struct Session {
    pub issuer: Issuer,
    name: String,
    access_token: String,
    refresh_token: Option<String>,
    pub expires_at: u64,
    pub refresh_at: u64,
}

impl Session {
    pub fn new(issuer: Issuer, grant: Grant, asked_at: u64) -> Result<Self, Error> {
        let mut session = Self {
            issuer,
            name: String::new(),
            access_token: String::new(),
            refresh_token: None,
            expires_at: 0,
            refresh_at: 0,
        };
        session.take(grant, asked_at)?;
        Ok(session)
    }

    /// Even when it fails, the refresh token may be a new one, and the old one spent.
    pub fn refresh(&mut self) -> Result<(), Error> {
        let Some(refresh_token) = &self.refresh_token else {
            return Err(Error::auth(format!(
                "The sign-in has expired, and the issuer gave no refresh token. Run {LOGIN}, and allow \
                 offline_access at the issuer to stay signed in."
            )));
        };
        let discovery = self.issuer.discover()?;
        let resource = discovery.resource();
        let mut form = vec![
            ("grant_type", "refresh_token"),
            ("refresh_token", refresh_token),
            ("client_id", self.issuer.client_id()),
        ];
        form.extend(resource.as_deref().map(|resource| ("resource", resource)));
        let asked_at = token::now();
        let grant = http::post(&discovery.token_endpoint()?, &form)?.map_err(|refusal| {
            Error::auth(format!(
                "The issuer refused to renew the sign-in ({}). Run {LOGIN}.",
                refusal.reason()
            ))
        })?;
        self.take(grant, asked_at)
    }

    /// Not every issuer can revoke, and one that is down must not keep anybody from signing out.
    pub fn revoke_if_possible(&self) {
        let Some(token) = &self.refresh_token else { return };
        let Ok(endpoint) = self.issuer.discover().and_then(|found| found.revocation_endpoint()) else {
            return;
        };
        let form = [
            ("token", &**token),
            ("token_type_hint", "refresh_token"),
            ("client_id", self.issuer.client_id()),
        ];
        let _ = http::post::<Value>(&endpoint, &form);
    }

    pub fn access(&self, kept_in: String) -> Access {
        Access {
            token: self.access_token.clone(),
            name: self.name.clone(),
            issuer: self.issuer.url().to_owned(),
            expires_at: token::time(self.expires_at),
            refresh_at: token::time(self.refresh_at),
            may_operate: Token::read(&self.access_token).is_some_and(|token| token.may_operate()),
            kept_in,
        }
    }

    fn take(&mut self, grant: Grant, asked_at: u64) -> Result<(), Error> {
        // An issuer that does not rotate refresh tokens gives none with a refresh.
        if let Some(rotated) = grant.refresh_token.filter(|token| !token.is_empty()) {
            self.refresh_token = Some(rotated);
        }
        let token = Token::read(&grant.access_token).ok_or_else(|| {
            Error::issuer(format!(
                "The issuer gave an opaque access token, which a relay cannot check. It must give JWTs for the \
                 audience \"{}\": register an API of that name there, or set LOOPBACK_AUDIENCE.",
                self.issuer.audience()
            ))
        })?;
        let claimed =
            token.seconds("exp").map(|end| end.saturating_sub(token.seconds("iat").unwrap_or(asked_at)));
        let life = seconds(&grant.expires_in).or(claimed).filter(|life| *life > 0).ok_or_else(|| {
            Error::issuer("The issuer gave an access token with no lifetime. Set one for its access tokens.")
        })?;
        // Auth0 has the email in the ID token alone, and a refresh need not bring one.
        let identity = grant.id_token.as_deref().and_then(Token::read);
        match token.friendly_name().or_else(|| identity?.friendly_name()) {
            Some(name) => self.name = name,
            None if self.name.is_empty() => self.name = shown(token.text("sub").unwrap_or("somebody")),
            None => {}
        }
        let margin = if self.refresh_token.is_some() { life.div_ceil(3).min(MAX_MARGIN_SECONDS) } else { 0 };
        self.expires_at = asked_at.saturating_add(life);
        self.refresh_at = self.expires_at - margin;
        self.access_token = grant.access_token;
        Ok(())
    }
}

/// Some issuers put their numbers in quotes.
pub(crate) fn seconds(value: &Value) -> Option<u64> {
    value.as_f64().map(|number| number as u64).or_else(|| value.as_str()?.parse().ok())
}
