//! The pins of a visitor's own reports, which are all that a public hub shows without a token.

use std::collections::BTreeMap;

use axum::{Json, body::Body, http::HeaderMap};
use loopback_core::{
    input::Invalid,
    item::{Pin, PinLinks},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Admitted, body, problem::Result};

const MAX_SECRETS: usize = 200;

#[derive(Deserialize, JsonSchema)]
pub struct OwnPinsQuery {
    #[schemars(extend("x-trim" = true))]
    project: String,
    /// Left out, it is every route
    route: Option<String>,
    /// The secret that /ingest gave for each item, by the item's id; at most 200
    secrets: BTreeMap<String, String>,
}

#[derive(Serialize, JsonSchema)]
pub struct OwnPins {
    items: Vec<Pin>,
}

pub async fn list(hub: Admitted, headers: HeaderMap, body: Body) -> Result<Json<OwnPins>> {
    let OwnPinsQuery { project, route, secrets } = body::fields(&headers, body).await?;
    if secrets.len() > MAX_SECRETS {
        return Err(Invalid::field("secrets", format!("may name at most {MAX_SECRETS} items")).into());
    }
    let pins = hub.store.own_pins(secrets.into_iter().collect()).await?.into_iter();
    let wanted = pins.filter(|pin| pin.project == project && (route.is_none() || pin.route == route));
    // Branches and pull requests are the team's own business.
    let items = wanted.map(|pin| Pin { links: PinLinks { branch: None, pr_url: None }, ..pin }).collect();
    Ok(Json(OwnPins { items }))
}
