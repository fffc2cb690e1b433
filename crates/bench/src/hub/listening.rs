//! A hub with open pages and agents beside it.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, future::try_join_all};
use serde_json::json;
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config, tungstenite::protocol::WebSocketConfig,
};

use super::server::{Hub, Server};
use crate::{median, percentile, stdio::StdioServer, verdict};

const PAGES: usize = 1000;
const CHANGES: usize = 100;
const PUSH_PATIENCE: Duration = Duration::from_secs(20);

const AGENTS: usize = 10;
/// Longer than a thread of a pool waits for more work, so that none ends while its time is counted.
const SETTLING: Duration = Duration::from_secs(12);
const IDLE: Duration = Duration::from_secs(20);

type Page = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// The change is made in another process, which is the longer way.
pub async fn push(server: &Server) -> Result<()> {
    let hub = server.hub().await?;
    let (mut agent, mut pages) = (server.stdio(hub.home.path())?, Vec::new());
    let id = file(&mut agent)?;
    for _ in 0..PAGES {
        pages.push(open_page(&hub).await?);
    }
    let mut times = Vec::new();
    for number in 0..CHANGES {
        let (title, started) = (format!("Change {number}."), Instant::now());
        agent.begin("loopback_update_feedback", json!({ "id": id, "title": title }))?;
        let hear = async |page: &mut Page| {
            while !page.next().await.context("the hub hung up")??.to_text()?.contains(&title) {}
            anyhow::Ok(started.elapsed())
        };
        times.extend(timeout(PUSH_PATIENCE, try_join_all(pages.iter_mut().map(hear))).await??);
        agent.answer()?;
    }
    let (middle, slow) = (median(times.clone()), percentile(times, 99));
    println!(
        "A change reaches {PAGES} pages: median {middle:.1?}, p99 {slow:.1?}, with the hub at {:.1} MB; under 100 ms: {}",
        hub.process.peak_megabytes()?,
        verdict(slow < Duration::from_millis(100))
    );
    Ok(())
}

/// Each agent holds a claim, and a page is open if the server has live updates.
pub async fn idle(server: &Server) -> Result<()> {
    let (hub, mut agents) = (server.hub().await?, Vec::new());
    let page = open_page(&hub).await;
    ensure!(page.is_ok() || !server.is_loopback, "no page could listen");
    for _ in 0..AGENTS {
        let mut agent = server.stdio(hub.home.path())?;
        let id = file(&mut agent)?;
        agent.begin("loopback_claim_feedback", json!({ "id": id, "agent": "bench" }))?;
        agent.answer()?;
        agents.push(agent);
    }
    let processes = || agents.iter().map(|agent| &agent.process).chain([&hub.process]);
    let cpu_time = || processes().map(|process| process.cpu_time()).sum::<Result<Duration>>();
    tokio::time::sleep(SETTLING).await;
    let before = cpu_time()?;
    tokio::time::sleep(IDLE).await;
    let used = cpu_time()?.checked_sub(before).context("a thread ended, and its time with it")?;
    let percent = 100.0 * used.div_duration_f64(IDLE);
    let largest = agents
        .iter()
        .map(|agent| agent.process.peak_megabytes())
        .try_fold(0.0, |most: f64, one| one.map(|one| most.max(one)))?;
    println!(
        "An idle hub and {AGENTS} stdio servers: {percent:.3}% of a core; under 1%: {}",
        verdict(percent < 1.0)
    );
    println!(
        "Memory of a stdio server that has worked: {largest:.1} MB; at most 15: {}",
        verdict(largest <= 15.0)
    );
    Ok(())
}

fn file(agent: &mut StdioServer) -> Result<String> {
    let report = json!({ "project": "shop", "type": "ui", "title": "The cart is empty", "route": "/cart", "console": ["[error] no cart"] });
    agent.begin("loopback_submit_feedback", report)?;
    Ok(agent.answer()?.1["id"].as_str().context("no id")?.into())
}

async fn open_page(hub: &Hub) -> Result<Page> {
    let (url, config) = (format!("ws://{}/live?project=shop", hub.address), WebSocketConfig::default());
    let mut page = connect_async_with_config(url, Some(config.read_buffer_size(1024)), true).await?.0;
    // Every change after the first message is pushed.
    page.next().await.context("the hub hung up")??;
    Ok(page)
}
