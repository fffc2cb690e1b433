//! The rows that are ratios to the floor. The two servers take turns, so that noise falls on both.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::server::{Hub, Server};
use crate::{
    http::{self, Connection},
    median, percentile, verdict,
};

const STARTS: usize = 101;
/// Short, because the machine's own speed drifts by a third within a minute.
const TURN: Duration = Duration::from_secs(1);
const TURNS: usize = 41;
const ITEMS_READ: usize = 100;

pub fn start(server: &Server) -> Result<()> {
    let (floor, homes) = (Server::floor()?, [TempDir::new()?, TempDir::new()?]);
    let (mut times, mut memories) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    for _ in 0..STARTS {
        for (index, server) in [server, &floor].into_iter().enumerate() {
            let started = Instant::now();
            let mut running = server.stdio(homes[index].path())?;
            running.list_tools()?;
            times[index].push(started.elapsed());
            memories[index].push(running.process.peak_megabytes()?);
        }
    }
    let [ours, floor] = times.map(median);
    let ratio = ours.div_duration_f64(floor);
    println!(
        "Spawn to tools/list: {ours:.2?}, the floor {floor:.2?}: {ratio:.2} times; at most 2: {}",
        verdict(ratio <= 2.0)
    );
    let [ours, floor] = memories.map(median);
    println!(
        "Memory of a stdio server: {ours:.1} MB, the floor {floor:.1}; at most 15: {}",
        verdict(ours <= 15.0)
    );
    Ok(())
}

pub async fn load(server: &Server) -> Result<()> {
    let floor = Server::floor()?;
    let hubs = [server.hub().await?, floor.hub().await?];
    let reads = [reading(&hubs[0]).await?, reading(&hubs[1]).await?];
    compare("Durable ingest", &hubs, [vec![http::ingest()], vec![http::ingest()]], 0.8).await?;
    compare("get_feedback over HTTP", &hubs, reads, 0.6).await?;
    let [ours, floor] = [hubs[0].process.peak_megabytes()?, hubs[1].process.peak_megabytes()?];
    println!(
        "Hub memory at its peak: {ours:.1} MB, the floor {floor:.1}; at most 40: {}",
        verdict(ours <= 40.0)
    );
    Ok(())
}

async fn reading(hub: &Hub) -> Result<Vec<String>> {
    try_join_all((0..ITEMS_READ).map(|_| reading_one(hub))).await
}

/// Files a report, and gives the request that reads it.
async fn reading_one(hub: &Hub) -> Result<String> {
    let mut connection = Connection::open(&hub.address).await?;
    let filed: Value = serde_json::from_str(connection.send(&http::ingest()).await?)?;
    let request = http::tool("get_feedback", json!({ "id": filed["id"].as_str().context("no id")? }));
    let answer = connection.send(&request).await?;
    ensure!(answer.contains("gift note") && answer.contains("structuredContent"), "{answer}");
    Ok(request)
}

async fn compare(name: &str, hubs: &[Hub; 2], requests: [Vec<String>; 2], least: f64) -> Result<()> {
    let mut rates = [Vec::new(), Vec::new()];
    for index in (0..2).cycle().take(2 * TURNS) {
        rates[index].push(http::rate(&hubs[index].address, &requests[index], TURN).await?);
    }
    let ratios = Vec::from_iter(rates[0].iter().zip(&rates[1]).map(|(ours, floor)| ours / floor));
    let [low, ratio, high] = [25, 50, 75].map(|percent| percentile(ratios.clone(), percent));
    let [ours, floor] = rates.map(median);
    println!(
        "{name}: {ours:.0} a second, the floor {floor:.0}: {ratio:.2} of it, and {low:.2} to {high:.2} in half of the \
         turns; at least {least}: {}",
        verdict(ratio >= least)
    );
    Ok(())
}
