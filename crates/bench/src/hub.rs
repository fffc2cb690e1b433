//! A hub and its stdio servers on SQLite, or any other server that has the same contract.

mod against_floor;
mod listening;
mod server;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;

use self::server::Hub;
pub use self::server::Server;
use crate::{http, reads, selection};

const SIZES: [u32; 3] = [10_000, 100_000, 1_000_000];

/// A slow server is spared a size that would take longer than this to fill.
const LONGEST_FILL: Duration = Duration::from_secs(600);

pub async fn run(server: Server, only: &[&str]) -> Result<()> {
    let is_wanted = selection(only, &["start", "load", "reads", "push", "idle"])?;
    let mut failures = Vec::new();
    if is_wanted("start") {
        against_floor::start(&server)?;
    }
    if is_wanted("load") {
        against_floor::load(&server).await?;
    }
    if is_wanted("reads") {
        failures.extend(growth(&server).await?);
    }
    if is_wanted("push") {
        failures.extend(
            listening::push(&server).await.err().map(|error| format!("Pushes were not measured: {error}")),
        );
    }
    if is_wanted("idle") {
        listening::idle(&server).await?;
    }
    // Another server need not have what was added to the contract.
    failures.iter().for_each(|failure| println!("{failure}"));
    ensure!(failures.is_empty() || !server.is_loopback, "some rows failed");
    Ok(())
}

async fn growth(server: &Server) -> Result<Vec<String>> {
    let (mut hubs, mut time_for_one) = (Vec::new(), Duration::ZERO);
    for items in SIZES {
        if time_for_one * items > LONGEST_FILL {
            println!("{items} items are left out: filing them would take {:.0?}", time_for_one * items);
            break;
        }
        let (hub, started) = (server.hub().await?, Instant::now());
        fill(&hub, items).await?;
        time_for_one = started.elapsed() / items;
        hubs.push((items, hub));
    }
    reads::compare(&Vec::from_iter(hubs.iter().map(|(items, hub)| (*items, hub.address.as_str())))).await
}

/// Through the contract alone, so every item is open. That is the worst case for a list of open ones.
async fn fill(hub: &Hub, items: u32) -> Result<u32> {
    let report = |number: u32| {
        json!({
            "project": format!("app-{}", number % 3), "type": "ui", "severity": format!("p{}", number / 3 % 4),
            "route": format!("/page/{}", number / 12 % 50), "title": if number == 7 { "an awl, a needle" } else { "ordinary hay" },
        })
    };
    http::send_all(&hub.address, |number| (number < items).then(|| http::post("/ingest", &report(number))))
        .await
}
