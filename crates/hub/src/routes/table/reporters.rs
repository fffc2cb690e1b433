//! Filing a report, what its secret opens, and the messages that are held.

use loopback_core::conversation::{Conversation, ReporterMessage};

use crate::{
    guard::{
        self,
        Access::{self, Intake, OwnPins, Reporter},
    },
    openapi::Operation,
    routes::{Route, attachments, ingest, items, own_pins, reporter, route},
};

pub fn routes() -> Vec<Route> {
    let does = Operation::new;
    let with_secret = |summary| does(summary).header(guard::SECRET_HEADER, "The secret that /ingest gave");
    let sent_once = |summary| {
        with_secret(summary)
            .header("Idempotency-Key", "A retry with the same key and content changes nothing")
    };
    vec![
        route("/ingest", Intake).post(
            ingest::ingest,
            does("Files a report. Captured context past its limit is cut, and unknown fields are ignored")
                .header(
                    "Idempotency-Key",
                    "A retry with the same key, origin and body gets the first item back",
                )
                .body::<ingest::Filing>()
                .json::<ingest::Filed>(201),
        ),
        route("/reporter/{id}", Reporter).get(
            reporter::conversation,
            with_secret("The questions to an item's reporter, and the reporter's own messages")
                .json::<Conversation>(200),
        ),
        route("/reporter/{id}/messages", Reporter).post(
            reporter::tell,
            sent_once("Replies, adds a note, confirms the fix or reopens")
                .body::<ReporterMessage>()
                .json::<reporter::MessageSent>(200),
        ),
        route("/reporter/{id}/attachments", Reporter).post(
            reporter::upload,
            sent_once("Attaches the body as a reference")
                .query::<attachments::FileName>()
                .file()
                .json::<reporter::FileSent>(201),
        ),
        route("/reporter/{id}/pictures/{picture}", Reporter).get(
            reporter::picture,
            with_secret("The picture `before` or `after` the fix that a replay found")
                .content(200, "image/*"),
        ),
        route("/own-pins", OwnPins).post(
            own_pins::list,
            does("The pins of the items whose secrets are sent. It changes nothing")
                .body::<own_pins::OwnPinsQuery>()
                .json::<own_pins::OwnPins>(200),
        ),
        route("/held-messages", Access::READ).get(
            reporter::held,
            does("Untrusted reporters' messages that await acceptance")
                .query::<reporter::HeldQuery>()
                .json::<reporter::HeldMessages>(200),
        ),
        route("/feedback/{id}/messages/{message}", Access::ADMIN).delete(
            reporter::dismiss,
            does("Dismisses a held message").query::<attachments::AuthorQuery>().json::<items::Changed>(200),
        ),
    ]
}
