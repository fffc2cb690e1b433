//! The one shape of every HTTP error.

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use loopback_core::{
    input::{Invalid, Issue},
    json::JsonError,
    workflow::Refusal,
};
use loopback_store::Error;
use schemars::JsonSchema;
use serde::Serialize;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Problem {
    #[serde(skip)]
    status: StatusCode,
    #[serde(skip)]
    retry_after_seconds: Option<u64>,
    ok: bool,
    error: String,
    /// How to mend it.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    issues: Vec<Issue>,
}

impl Problem {
    pub fn new(status: StatusCode, error: impl Into<String>) -> Self {
        Self {
            status,
            retry_after_seconds: None,
            ok: false,
            error: error.into(),
            hint: None,
            issues: Vec::new(),
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn retry_after(self, seconds: u64) -> Self {
        Self { retry_after_seconds: Some(seconds), ..self }
    }

    pub fn is_unauthorised(&self) -> bool {
        self.status == StatusCode::UNAUTHORIZED
    }

    pub fn unavailable(error: impl Into<String>) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, error).hint("Try again in a moment.").retry_after(1)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let retry_after =
            self.retry_after_seconds.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        let challenge = self.is_unauthorised().then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.status, retry_after, challenge, Json(self)).into_response()
    }
}

impl From<Invalid> for Problem {
    fn from(invalid: Invalid) -> Self {
        let problem = Self::new(StatusCode::BAD_REQUEST, invalid.to_string());
        Self { issues: invalid.issues, ..problem }
    }
}

impl From<JsonError> for Problem {
    fn from(error: JsonError) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error.to_string()).hint("Send one JSON object, in UTF-8.")
    }
}

impl From<loopback_intake::Error> for Problem {
    fn from(error: loopback_intake::Error) -> Self {
        use loopback_intake::Error::{Encoding, Malformed, Signature, TooLarge};
        let problem = |status| Self::new(status, error.to_string());
        match error {
            Malformed(_) => problem(StatusCode::BAD_REQUEST).hint("Nothing of it was stored."),
            TooLarge(_) => problem(StatusCode::PAYLOAD_TOO_LARGE),
            Encoding(_) => problem(StatusCode::UNSUPPORTED_MEDIA_TYPE),
            Signature(_) => problem(StatusCode::UNAUTHORIZED)
                .hint("The sender and the hub need the same signing secret, and the right time."),
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        if error.is_fault() {
            tracing::warn!("{error}");
        }
        let message = error.to_string();
        match error {
            Error::NoItem(_) | Error::NoAttachment(_) | Error::NoHeldMessage(_) | Error::NoAsk(_) | Error::NoAskFile(_) | Error::NothingToUndo => {
                Self::new(StatusCode::NOT_FOUND, message)
            }
            Error::Refused(Refusal::Invalid(invalid)) => invalid.into(),
            Error::Refused(Refusal::NotAllowed(_)) => Self::new(StatusCode::FORBIDDEN, message),
            Error::Refused(Refusal::Unproven(_)) => Self::new(StatusCode::FORBIDDEN, message)
                .hint("Replay it with `loopback verify`, or have a person confirm it on the pin or in the dashboard."),
            Error::Refused(_) => Self::new(StatusCode::CONFLICT, message),
            Error::NoJoin(_) => Self::new(StatusCode::NOT_FOUND, message),
            Error::OverBudget(_) => crate::guard::too_many(message, 60),
            Error::Busy | Error::Closed | Error::Unavailable(_) => Self::unavailable(message),
            Error::Full => {
                Self::new(StatusCode::INSUFFICIENT_STORAGE, message).hint("Free some space and try again.")
            }
            Error::Newer { .. } | Error::Foreign | Error::Failed(_) => {
                Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
            }
        }
    }
}
