//! Reading and working the queue.

use loopback_core::{
    insights::Insights,
    item::{Item, Pin, Row},
    listing::{Page, Stats},
    vocabulary::Role,
    workflow::{CommentForm, StatusForm},
};

use crate::{
    guard::Access::{self, PinList, PinUpdates},
    live::LiveMessage,
    openapi::Operation,
    routes::{Route, attachments, bulk, insights, items, lists, mcp, route},
};

pub fn routes() -> Vec<Route> {
    let does = Operation::new;
    vec![
        route("/feedback", PinList).get(
            lists::list,
            does("Lists items. Another origin gets pins, and must name a project")
                .query::<lists::ListQuery>()
                .json::<Page<Item>>(200)
                .json::<Page<Row>>(200)
                .json::<Page<Pin>>(200),
        ),
        route("/live", PinUpdates).get(
            lists::live,
            does("A WebSocket that pushes changed pins, each message as described under 101")
                .query::<lists::ProjectQuery>()
                .json::<LiveMessage>(101),
        ),
        route("/stats", Access::READ)
            .get(lists::stats, does("Counts items").query::<lists::ProjectQuery>().json::<Stats>(200)),
        route("/insights", Access::READ).get(
            insights::insights,
            does("Who holds what, and each project's days. A browser gets the dashboard's page for it")
                .query::<insights::InsightsQuery>()
                .json::<Insights>(200)
                .content(200, "text/html"),
        ),
        route("/feedback/{id}", Access::trusted(Role::Read, Role::Write))
            .get(items::get, does("One item, with its trail and attachments").json::<Item>(200))
            .patch(items::edit, does("Edits an item").body::<items::EditBody>().json::<items::Changed>(200)),
        route("/feedback/{id}/markdown", Access::READ)
            .get(items::markdown, does("The item as an agent reads it").content(200, "text/markdown")),
        route("/feedback/{id}/accept", Access::ADMIN).post(
            items::accept,
            does("Accepts an untrusted report, and its held messages")
                .body::<items::AcceptBody>()
                .json::<items::Changed>(200),
        ),
        route("/feedback/{id}/stop", Access::WRITE).post(
            items::stop,
            does("Takes an item in progress from its holder. `loopback work` ends its agent")
                .body::<items::StopBody>()
                .json::<items::Changed>(200),
        ),
        route("/feedback/{id}/attachments", Access::WRITE).post(
            attachments::upload,
            does("Attaches the body as a file")
                .query::<attachments::UploadQuery>()
                .query::<attachments::AuthorQuery>()
                .file()
                .json::<attachments::Attached>(201),
        ),
        route("/feedback/{id}/attachments/{attachment}", Access::WRITE).delete(
            attachments::remove,
            does("Removes an attachment")
                .query::<attachments::AuthorQuery>()
                .json::<attachments::Removed>(200),
        ),
        route("/blob/{id}/{attachment}", Access::READ)
            .get(attachments::download, does("An attachment's bytes").content(200, "*/*")),
        route("/queue/{id}/comment", Access::WRITE).post(
            items::comment,
            does("Adds a comment, from JSON or a form. Redirects to the item, unless only JSON is accepted")
                .header("Idempotency-Key", "A retry with the same key and text changes nothing")
                .body::<CommentForm>()
                .json::<items::Changed>(200)
                .empty(303),
        ),
        route("/queue/{id}/status", Access::WRITE).post(
            items::set_status,
            does("Sets the status, from JSON or a form. Redirects to the item, unless only JSON is accepted")
                .body::<StatusForm>()
                .json::<items::Changed>(200)
                .empty(303),
        ),
        route("/bulk", Access::WRITE).post(
            bulk::change,
            does("Sets the status, severity or type of many items, or accepts them")
                .body::<bulk::BulkBody>()
                .json::<bulk::BulkDone>(200),
        ),
        route("/bulk/{token}/undo", Access::WRITE).post(
            bulk::undo,
            does("Takes a bulk change back, on the items that nobody has changed since")
                .query::<attachments::AuthorQuery>()
                .json::<bulk::BulkDone>(200),
        ),
        route("/mcp", Access::READ).post(
            mcp::exchange,
            does("MCP over streamable HTTP, stateless. ?tools= names other sets, and ?agent=, ?project= and ?folder= label questions")
                .content(200, "application/json")
                .content(200, "text/event-stream"),
        ),
]
}
