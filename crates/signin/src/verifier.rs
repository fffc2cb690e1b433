//! The relay's check of an operator's access token.

use std::time::SystemTime;

use crate::{
    Issuer, PERMISSION,
    error::{Error, LOGIN, shown},
    keys::{self, KeyPace, Keys},
    token::{self, Token},
};

/// How far the issuer's clock may be ahead of ours. Expiry has no such grace, because it also ends live connections.
const CLOCK_SKEW_SECONDS: u64 = 60;

pub struct Verifier {
    issuer: Issuer,
    keys: Keys,
}

/// Somebody whose token is good, and who has the permission.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Operator {
    /// The email, else the preferred user name, else the subject, safe to show.
    pub name: String,
    /// Each of those that the token has, exactly as it has them. Any of them can be denied.
    pub names: Vec<String>,
    pub token_id: Option<String>,
    pub expires_at: SystemTime,
}

impl Verifier {
    /// Asks nothing of the issuer until the first token comes.
    pub fn new(issuer: Issuer) -> Self {
        Self::with_pace(issuer, KeyPace::default())
    }

    pub fn with_pace(issuer: Issuer, pace: KeyPace) -> Self {
        Self { issuer, keys: Keys::new(pace) }
    }

    pub fn verify(&self, token: &str) -> Result<Operator, Error> {
        let token = Token::read(token).ok_or_else(|| {
            Error::auth(format!(
                "The token is not a JWT of at most 64 KB. Run {LOGIN}; the issuer must give JWTs for the audience \"{}\".",
                self.issuer.audience()
            ))
        })?;
        self.check_origin(&token)?;
        self.check_purpose(&token)?;
        let expires_at = check_times(&token)?;
        let subject = token.text("sub").ok_or_else(|| {
            Error::auth("The token does not say whose it is. Have the issuer put `sub` in access tokens.")
        })?;
        let name = token.friendly_name().unwrap_or_else(|| shown(subject));
        if !token.may_operate() {
            let message = format!(
                "{name} lacks the permission {PERMISSION}. Have it granted at the issuer, then run {LOGIN}."
            );
            return Err(Error::new("EACCES", message));
        }
        let names = ["sub", "email", "preferred_username"].iter().filter_map(|claim| token.text(claim));
        Ok(Operator {
            name,
            names: names.map(str::to_owned).collect(),
            token_id: token.text("jti").map(str::to_owned),
            expires_at,
        })
    }

    fn check_origin(&self, token: &Token) -> Result<(), Error> {
        let named = token.text("iss").unwrap_or_default();
        if !self.issuer.is_called(named) {
            return Err(Error::auth(format!(
                "The token's issuer is \"{}\", not {}. Set LOOPBACK_ISSUER as the relay has it, and run {LOGIN}.",
                shown(named),
                self.issuer.url()
            )));
        }
        let name = token.header("alg").unwrap_or_default();
        let algorithm = keys::algorithm(name).ok_or_else(|| {
            Error::auth(format!(
                "The token's algorithm \"{}\" is not accepted. Have the issuer sign with RS256, PS256, ES256 or EdDSA.",
                shown(name)
            ))
        })?;
        if token.has_critical_extension() {
            return Err(Error::auth(
                "The token needs a JWT extension (`crit`). Have the issuer give plain JWTs.",
            ));
        }
        self.keys.check_signature(&self.issuer, token, algorithm)
    }

    fn check_purpose(&self, token: &Token) -> Result<(), Error> {
        let audiences = token.list("aud");
        if !audiences.contains(&self.issuer.audience()) {
            return Err(Error::auth(format!(
                "The token's audience is \"{}\", not \"{}\". Set LOOPBACK_AUDIENCE as the relay has it, check that \
                 the issuer puts it in `aud`, and run {LOGIN}.",
                shown(&audiences.join(", ")),
                self.issuer.audience()
            )));
        }
        if !token.is_access_token(&self.issuer) {
            return Err(Error::auth(format!(
                "The token looks like an ID token, and an access token is needed: one with a `scope` or the type \
                 at+jwt. Run {LOGIN}."
            )));
        }
        Ok(())
    }
}

fn check_times(token: &Token) -> Result<SystemTime, Error> {
    let now = token::now();
    let Some(expiry) = token.seconds("exp") else {
        return Err(Error::auth("The token never expires. Have the issuer put `exp` in access tokens."));
    };
    if expiry <= now {
        return Err(Error::auth(format!("The token has expired. Run {LOGIN}, or check the relay's clock.")));
    }
    if token.has("nbf") && token.seconds("nbf").is_none_or(|start| start > now + CLOCK_SKEW_SECONDS) {
        return Err(Error::auth("The token is not valid yet. Check the clocks of the relay and the issuer."));
    }
    Ok(token::time(expiry))
}
