//! Error trackers, and the exceptions that they bring.

use crate::{
    guard::Access::{self, Envelopes, Webhook},
    openapi::Operation,
    routes::{Route, attachments::AuthorQuery, errors, items::Changed, merging, route},
};

pub fn routes() -> Vec<Route> {
    let does = Operation::new;
    let envelopes = |path, summary| {
        route(path, Envelopes).post(errors::envelope, does(summary).file().json::<errors::Received>(200))
    };
    vec![
        envelopes(
            "/sentry/{project}/api/{number}/envelope/",
            "Takes an envelope from an SDK whose DSN ends in /sentry/PROJECT/1",
        ),
        envelopes(
            "/sentry/{project}/stream",
            "Takes an envelope from an SDK that has this URL as SENTRY_SPOTLIGHT",
        ),
        envelopes("/sentry/{project}", "The same, for a SENTRY_SPOTLIGHT that was given without /stream"),
        route("/webhooks/sentry/{project}", Webhook).post(
            errors::sentry,
            does("Files a Sentry issue alert, untrusted")
                .header(
                    "Sentry-Hook-Signature",
                    "The body's HMAC-SHA256 under LOOPBACK_SENTRY_SECRET, in hex",
                )
                .file()
                .json::<errors::Delivered>(200),
        ),
        route("/webhooks/posthog/{project}", Webhook).post(
            errors::posthog,
            does("Files a PostHog event, untrusted")
                .header("webhook-id", "As in Standard Webhooks")
                .header("webhook-timestamp", "Within five minutes of the hub's clock")
                .header("webhook-signature", "Made with LOOPBACK_POSTHOG_SECRET")
                .file()
                .json::<errors::Delivered>(200),
        ),
        route("/feedback/{id}/merge", Access::WRITE).post(
            merging::merge,
            does("Closes this item as a duplicate of another, and gives that other")
                .body::<merging::MergeBody>()
                .json::<Changed>(200),
        ),
        route("/feedback/{id}/held-exceptions", Access::READ).get(
            merging::held,
            does("The untrusted exceptions that wait to join this item").json::<merging::HeldExceptions>(200),
        ),
        route("/feedback/{id}/exceptions/{join}", Access::ADMIN)
            .put(
                merging::accept,
                does("Accepts a held exception").query::<AuthorQuery>().json::<Changed>(200),
            )
            .delete(
                merging::dismiss,
                does("Dismisses a held exception, or a joined one")
                    .query::<AuthorQuery>()
                    .json::<Changed>(200),
            ),
    ]
}
