//! Headers that open a route to pages on any origin. Cookies are never allowed with them.

use axum::{
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};

pub const RESOURCE_POLICY: HeaderName = HeaderName::from_static("cross-origin-resource-policy");

pub fn opened(response: Response) -> Response {
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::ACCESS_CONTROL_EXPOSE_HEADERS, "retry-after, idempotent-replayed, x-sentry-rate-limits"),
        (RESOURCE_POLICY, "cross-origin"),
    ];
    (headers, response).into_response()
}

pub fn preflight(request: &HeaderMap) -> Response {
    // Whatever is asked for, because an app's tracing adds headers of its own to every request.
    let asked = request.get(header::ACCESS_CONTROL_REQUEST_HEADERS).cloned();
    let allowed = asked.unwrap_or(HeaderValue::from_static("content-type, authorization, idempotency-key"));
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, OPTIONS"),
        (header::ACCESS_CONTROL_MAX_AGE, "7200"),
        (HeaderName::from_static("access-control-allow-private-network"), "true"),
    ];
    opened(
        (StatusCode::NO_CONTENT, headers, [(header::ACCESS_CONTROL_ALLOW_HEADERS, allowed)]).into_response(),
    )
}
