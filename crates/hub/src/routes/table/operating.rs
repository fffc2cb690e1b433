//! The hub itself: its state, its description, and who is calling.

use loopback_core::access::Grant;

use crate::{
    guard::Access::{self, Probe},
    openapi::Operation,
    routes::{Route, operating, pages, route},
};

pub fn routes() -> Vec<Route> {
    let does = Operation::new;
    vec![
        route("/health", Probe)
            .get(pages::health, does("Tells that the hub is up").json::<pages::Health>(200)),
        route("/ready", Probe).get(
            operating::ready,
            does("200 while the store answers and the hub is not stopping, and otherwise 503")
                .json::<operating::Done>(200),
        ),
        route("/status", Access::READ).get(
            pages::status,
            does("The hub's store, and the widgets that have called in").json::<pages::HubStatus>(200),
        ),
        route("/metrics", Access::READ)
            .get(operating::metrics, does("Figures for Prometheus").content(200, "text/plain")),
        route("/access", Access::READ)
            .get(operating::access, does("The caller's token, role and projects").json::<Grant>(200))
            .delete(
                operating::sign_out,
                does("Makes a browser forget its token").json::<operating::Done>(200),
            ),
        route("/openapi.json", Access::READ)
            .get(pages::openapi, does("This description").content(200, "application/json")),
    ]
}
