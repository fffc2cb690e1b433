//! Who signs operators in, and where its endpoints are.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::{
    PERMISSION,
    error::{Error, shown},
    http::{self, is_loopback},
};

const DISCOVERY_PATH: &str = "/.well-known/openid-configuration";

/// An OpenID Connect issuer, with the names that Loopback has there.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[String; 3]", into = "[String; 3]")]
pub struct Issuer {
    url: Url,
    client_id: String,
    audience: String,
}

impl Issuer {
    /// Takes the address as people type it: a bare host, with a trailing slash, or that of the discovery document.
    /// A bare host means https, except on loopback.
    pub fn new(url: &str, client_id: &str, audience: &str) -> Result<Self, Error> {
        Ok(Self {
            url: address(url.trim())?,
            client_id: name("client id", client_id)?,
            audience: name("audience", audience)?,
        })
    }

    /// Without a trailing slash.
    pub fn url(&self) -> &str {
        self.url.as_str().trim_end_matches('/')
    }

    pub fn client_id(&self) -> &str {
        &self.client_id
    }

    pub fn audience(&self) -> &str {
        &self.audience
    }

    /// Auth0 ends its own name with a slash, and most others do not.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        Url::parse(name).is_ok_and(|url| url.as_str().trim_end_matches('/') == self.url())
    }

    pub(crate) fn discover(&self) -> Result<Discovery<'_>, Error> {
        let mut url = self.url.clone();
        url.set_path(&format!("{}{DISCOVERY_PATH}", self.url.path().trim_end_matches('/')));
        let document: Document = http::get(&url)?;
        if !self.is_called(&document.issuer) {
            return Err(Error::issuer(format!(
                "The issuer at {} calls itself \"{}\". Set LOOPBACK_ISSUER to the address that its tokens name.",
                self.url(),
                shown(&document.issuer)
            )));
        }
        Ok(Discovery { issuer: self, document })
    }

    /// An address that the issuer named. Parsing escapes whatever a terminal would act on.
    pub(crate) fn endpoint(&self, field: &str, named: &str) -> Result<Url, Error> {
        let is_local = |url: &Url| url.scheme() == "http" && is_loopback(url) && is_loopback(&self.url);
        Url::parse(named).ok().filter(|url| url.scheme() == "https" || is_local(url)).ok_or_else(|| {
            Error::issuer(format!(
                "The {field} of {} is \"{}\", which is not an https address. Correct the issuer's public address.",
                self.url(),
                shown(named)
            ))
        })
    }
}

impl TryFrom<[String; 3]> for Issuer {
    type Error = Error;

    fn try_from([url, client_id, audience]: [String; 3]) -> Result<Self, Error> {
        Self::new(&url, &client_id, &audience)
    }
}

impl From<Issuer> for [String; 3] {
    fn from(issuer: Issuer) -> Self {
        [issuer.url.into(), issuer.client_id, issuer.audience]
    }
}

fn address(typed: &str) -> Result<Url, Error> {
    let invalid = || {
        let message = "The issuer is not a web address with only a host and a path. \
                       Give one such as https://login.example.com/realms/staff.";
        Error::new("EINVAL", message)
    };
    let parse = |text: &str| Url::parse(text).map_err(|_| invalid());
    let mut url = if typed.contains("://") {
        parse(typed)?
    } else {
        let secure = parse(&format!("https://{typed}"))?;
        if is_loopback(&secure) { parse(&format!("http://{typed}"))? } else { secure }
    };
    let has_extras =
        !url.username().is_empty() || url.password().is_some() || url.query().or(url.fragment()).is_some();
    if has_extras || !matches!(url.scheme(), "http" | "https") {
        return Err(invalid());
    }
    if url.scheme() == "http" && !is_loopback(&url) {
        let message =
            format!("The issuer {url} is plain http, so tokens would travel in the clear. Use https.");
        return Err(Error::new("EINVAL", message));
    }
    let path =
        url.path().trim_end_matches('/').trim_end_matches(DISCOVERY_PATH).trim_end_matches('/').to_owned();
    url.set_path(&path);
    Ok(url)
}

fn name(what: &str, typed: &str) -> Result<String, Error> {
    let name = typed.trim();
    if name.is_empty() || name.contains(char::is_control) {
        let message =
            format!("The {what} is empty or holds a control character. Copy it from the issuer's settings.");
        return Err(Error::new("EINVAL", message));
    }
    Ok(name.to_owned())
}

/// What an issuer says of itself.
pub(crate) struct Discovery<'a> {
    issuer: &'a Issuer,
    document: Document,
}

#[derive(Deserialize)]
struct Document {
    issuer: String,
    device_authorization_endpoint: Option<String>,
    token_endpoint: Option<String>,
    revocation_endpoint: Option<String>,
    jwks_uri: Option<String>,
    /// Only Microsoft Entra has this, in all of its clouds.
    cloud_instance_name: Option<String>,
}

impl Discovery<'_> {
    pub fn device_endpoint(&self) -> Result<Url, Error> {
        self.endpoint("device_authorization_endpoint", &self.document.device_authorization_endpoint)
    }

    pub fn token_endpoint(&self) -> Result<Url, Error> {
        self.endpoint("token_endpoint", &self.document.token_endpoint)
    }

    pub fn revocation_endpoint(&self) -> Result<Url, Error> {
        self.endpoint("revocation_endpoint", &self.document.revocation_endpoint)
    }

    pub fn keys_endpoint(&self) -> Result<Url, Error> {
        self.endpoint("jwks_uri", &self.document.jwks_uri)
    }

    /// Entra takes a bare scope for one of Microsoft Graph's, and wants the API's name before it.
    pub fn scope(&self) -> String {
        let api = if self.is_entra() { format!("{}/", self.issuer.audience) } else { String::new() };
        format!("openid profile email offline_access {api}{PERMISSION}")
    }

    /// The audience as an RFC 8707 resource, which must be a URI. Entra refuses a request that has one.
    pub fn resource(&self) -> Option<String> {
        let audience = &self.issuer.audience;
        (!self.is_entra() && Url::parse(audience).is_ok()).then(|| audience.clone())
    }

    fn is_entra(&self) -> bool {
        self.document.cloud_instance_name.is_some()
    }

    fn endpoint(&self, field: &str, named: &Option<String>) -> Result<Url, Error> {
        let Some(named) = named else {
            return Err(Error::issuer(format!(
                "{} names no {field}. Use an OpenID Connect issuer with the device flow turned on.",
                self.issuer.url()
            )));
        };
        self.issuer.endpoint(field, named)
    }
}
