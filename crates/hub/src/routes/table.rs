//! Every route, with its guard and its description. The router and `/openapi.json` are both made from this table.

mod errors;
mod files;
mod inbox;
mod operating;
mod queue;
mod reporters;

use super::Route;

pub fn table() -> Vec<Route> {
    let parts =
        [reporters::routes, queue::routes, inbox::routes, errors::routes, files::routes, operating::routes];
    parts.into_iter().flat_map(|routes| routes()).collect()
}
