//! What a person sees who opens the hub in a browser without a token.

use axum::{
    extract::Request,
    http::{Method, StatusCode, header},
    response::{Html, IntoResponse, Response},
};

use crate::body::header_text;

/// Its form asks for the same page with `?token=`, which the hub trades for a cookie.
const PAGE: &str = include_str!("sign_in.html");
const POLICY: &str =
    "default-src 'none'; style-src 'self' 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'";

pub fn is_wanted_by(request: &Request) -> bool {
    request.method() == Method::GET
        && header_text(request.headers(), header::ACCEPT).is_some_and(|types| types.starts_with("text/html"))
}

pub fn page(has_tried: bool) -> Response {
    let fault = r#"<p role="alert">That token has been revoked, or is not one of this hub's.</p>"#;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::WWW_AUTHENTICATE, "Bearer"),
    ];
    (
        StatusCode::UNAUTHORIZED,
        headers,
        Html(PAGE.replace("<!-- fault -->", if has_tried { fault } else { "" })),
    )
        .into_response()
}
