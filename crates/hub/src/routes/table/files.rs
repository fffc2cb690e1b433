//! The widget's and the dashboard's files and pages.

use crate::{
    guard::Access::{self, Open},
    openapi::Operation,
    routes::{Route, pages, route},
};

pub fn routes() -> Vec<Route> {
    let does = Operation::new;
    let widget = |path, summary| {
        route(path, Open).get(pages::widget, does(summary).content(200, "text/javascript").empty(304))
    };
    vec![
        widget("/widget.js", "The widget's first load"),
        widget("/widget.full.js", "The whole widget in one file, for copying into an app"),
        widget("/widget.ui.js", "The widget's picker, form and cards"),
        widget("/widget.source.js", "The widget's source locations"),
        widget("/widget.screenshot.js", "The widget's screenshots"),
        route("/design.css", Open).get(
            pages::design,
            does("The design tokens and their recipes").content(200, "text/css").empty(304),
        ),
        route("/r/{file}", Open).get(
            pages::registry,
            does("A shadcn registry: registry.json, or an item's NAME.json").content(200, "application/json"),
        ),
        route("/", Access::READ).get(pages::home, does("Redirects to the dashboard").empty(303)),
        route("/queue", Access::READ).get(pages::queue, does("The dashboard").content(200, "text/html")),
        route("/queue/{id}", Access::READ)
            .get(pages::item, does("An item in the dashboard").content(200, "text/html")),
        route("/assets/{name}", Access::READ)
            .get(pages::asset, does("A file of the dashboard").content(200, "*/*").empty(304)),
    ]
}
