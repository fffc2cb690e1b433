//! Many items: listed, counted or followed.

use axum::{
    Extension, Json,
    extract::{WebSocketUpgrade, ws::rejection::WebSocketUpgradeRejection},
    http::Uri,
    response::{IntoResponse, Response},
};
use loopback_core::listing::{Filter, Stats, Window, read_statuses};
use loopback_store::Detail;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Admitted, body, guard::Sight, problem::Result};

#[derive(Deserialize, JsonSchema)]
pub struct ListQuery {
    #[serde(flatten)]
    filter: Filter,
    /// Any of these, such as open,triaged
    statuses: Option<String>,
    #[serde(default = "default_limit")]
    #[schemars(range(min = 1, max = 1000))]
    limit: u64,
    #[serde(default)]
    offset: u64,
    /// list leaves captured context empty; rows also the body, and adds a thumbnail
    view: Option<View>,
}

fn default_limit() -> u64 {
    50
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum View {
    Full,
    List,
    Rows,
    Pins,
}

#[derive(Deserialize, JsonSchema)]
pub struct ProjectQuery {
    #[schemars(extend("x-trim" = true))]
    project: Option<String>,
}

pub async fn list(hub: Admitted, Extension(sight): Extension<Sight>, uri: Uri) -> Result<Response> {
    let ListQuery { mut filter, statuses, limit, offset, view } = body::query(&uri)?;
    filter.statuses = read_statuses("statuses", statuses.as_deref().unwrap_or_default())?;
    let window = Window { offset, limit };
    let detail = match (sight, view) {
        (Sight::Pins, _) | (_, Some(View::Pins)) => {
            filter
                .project
                .iter()
                .filter(|project| hub.store.grant().covers(project))
                .for_each(|project| hub.widgets.note(project));
            return Ok(Json(hub.store.pins(filter, window).await?).into_response());
        }
        (Sight::Everything, Some(View::Rows)) => {
            return Ok(Json(hub.store.rows(filter, window).await?).into_response());
        }
        (Sight::Everything, Some(View::List)) => Detail::Brief,
        (Sight::Everything, Some(View::Full) | None) => Detail::Whole,
    };
    Ok(Json(hub.store.list(filter, window, detail).await?).into_response())
}

pub async fn stats(hub: Admitted, uri: Uri) -> Result<Json<Stats>> {
    Ok(Json(hub.store.stats(body::query::<ProjectQuery>(&uri)?.project).await?))
}

pub async fn live(
    hub: Admitted,
    uri: Uri,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let ProjectQuery { project } = body::query(&uri)?;
    let upgrade = crate::live::one_way(upgrade)?;
    let listener = hub.live.join(hub.store.grant(), project).await?;
    Ok(upgrade.on_upgrade(move |socket| listener.push_to(socket, hub.stopping)))
}
