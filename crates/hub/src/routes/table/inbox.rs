//! The inbox. Answering takes an admin, so that an agent's token cannot approve its own request.

use loopback_ask::Completions;
use loopback_core::{
    ask::{AnswerForm, Ask, Checkpoint, Draft},
    listing::Page,
    vocabulary::Role,
};

use crate::{
    guard::Access,
    openapi::Operation,
    routes::{
        Route,
        asks::{self, checkpoint, files, live},
        attachments::FileName,
        pages, route,
    },
};

pub fn routes() -> Vec<Route> {
    let does = Operation::new;
    let page =
        |path, summary| route(path, Access::READ).get(pages::queue, does(summary).content(200, "text/html"));
    vec![
        page("/inbox", "The inbox"),
        page("/inbox/{id}", "A question in the inbox"),
        route("/api/asks", Access::trusted(Role::Read, Role::Write))
            .get(asks::list, does("Lists questions").query::<asks::AsksQuery>().json::<Page<Ask>>(200))
            .post(asks::put, does("Opens a dialog").body::<asks::NewQuestion>().json::<asks::Asked>(201)),
        route("/api/asks/live", Access::READ).get(
            live::listen,
            does("A WebSocket that tells of each change, as described under 101")
                .query::<live::TabQuery>()
                .json::<live::InboxChange>(101),
        ),
        route("/api/asks/{id}", Access::READ).get(asks::get, does("One question").json::<Ask>(200)),
        route("/api/asks/{id}/answer", Access::ADMIN).post(
            asks::answer,
            does("Answers a question. A second answer gets 409")
                .body::<AnswerForm>()
                .json::<asks::Answered>(200),
        ),
        route("/api/asks/{id}/result", Access::WRITE).get(
            asks::result,
            does("Given a ticket: the result as its tool gives it, or {action: \"pending\", ticket}")
                .query::<asks::ResultQuery>()
                .content(200, "application/json"),
        ),
        route("/api/asks/{id}/draft", Access::ADMIN).put(
            asks::save_draft,
            does("Keeps what has been typed").body::<Draft>().json::<asks::Saved>(200),
        ),
        route("/api/asks/{id}/completions", Access::ADMIN).get(
            asks::completions,
            does("Files, issues or commands of the question's folder")
                .query::<asks::CompletionQuery>()
                .json::<Completions>(200),
        ),
        route("/api/asks/{id}/files", Access::ADMIN).post(
            files::add,
            does("Adds the body to the draft, as a file")
                .query::<FileName>()
                .file()
                .json::<files::FileAdded>(201),
        ),
        route("/api/asks/{id}/files/{file}", Access::trusted(Role::Read, Role::Admin))
            .get(files::get, does("A file's bytes").content(200, "*/*"))
            .delete(files::remove, does("Removes a file from the draft").json::<asks::Saved>(200)),
        route("/api/checkpoint", Access::trusted(Role::Read, Role::Admin))
            .get(checkpoint::get, does("The checkpoint's switch and queued replies").json::<Checkpoint>(200))
            .put(
                checkpoint::switch,
                does("Switches it on or off").body::<checkpoint::Switch>().json::<Checkpoint>(200),
            ),
        route("/api/checkpoint/replies", Access::ADMIN).post(
            checkpoint::queue,
            does("Queues a reply for the next turn that ends")
                .body::<checkpoint::NewReply>()
                .json::<Checkpoint>(200),
        ),
        route("/api/checkpoint/replies/{id}", Access::ADMIN)
            .delete(checkpoint::unqueue, does("Takes a queued reply back").json::<Checkpoint>(200)),
    ]
}
