//! What a small call costs, against a WebSocket echo between two processes.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::{SinkExt, StreamExt};
use loopback_files::{ReadFile, Stat};
use loopback_remote::wire::Request;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_tungstenite::{
    accept_async_with_config, connect_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};
use tokio_util::sync::CancellationToken;

use super::Site;
use crate::{median, process::Process};

/// The kinds take turns, so that a change in the machine's pace meets them all.
const TURNS: usize = 20;
const CALLS_IN_A_TURN: usize = 250;

/// With the library's own 128 KB, the echo would be slower than it need be.
fn echo_config() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(4096))
}

pub async fn measure(site: &Site) -> Result<()> {
    let echo = Process::helper(&["echo"])?;
    let (mut direct, _) = connect_async_with_config(echo.says("listening on ")?, echo_config(), true).await?;
    let (operator, mut bridge, never) = (site.operator(), site.bridge()?, CancellationToken::new());
    let (host, stat) = (operator.host().await?, Request::Stat(Stat { path: "small".into() }));
    let read = Request::ReadFile(ReadFile { path: "small".into(), ..ReadFile::default() });
    let message = Message::binary(serde_json::to_vec(&stat)?);

    let mut times: [Vec<Duration>; 5] = Default::default();
    for _ in 0..TURNS {
        turn(&mut times[0], async || {
            direct.send(message.clone()).await?;
            Ok(direct.next().await.context("the echo ended")?.map(drop)?)
        })
        .await?;
        turn(&mut times[1], async || {
            Ok(operator.call::<Value>(&host, &Request::Info, &never).await.map(drop)?)
        })
        .await?;
        turn(&mut times[2], async || {
            ensure!(operator.call::<Value>(&host, &stat, &never).await?["size"] == 5);
            Ok(())
        })
        .await?;
        turn(&mut times[3], async || {
            ensure!(operator.call::<Value>(&host, &read, &never).await?["content"] == "small");
            Ok(())
        })
        .await?;
        turn(&mut times[4], async || {
            bridge.begin("remote_stat", json!({ "path": "small" }))?;
            bridge.answer().map(drop)
        })
        .await?;
    }
    let medians = times.map(median);
    let names = [
        "A direct WebSocket echo",
        "info through the relay",
        "stat through the relay",
        "read_file through the relay",
        "stat from an MCP client",
    ];
    for (name, time) in names.into_iter().zip(medians) {
        println!("{name}: {} µs, {:.2} times the echo", time.as_micros(), time.div_duration_f64(medians[0]));
    }
    Ok(())
}

async fn turn(times: &mut Vec<Duration>, mut call: impl AsyncFnMut() -> Result<()>) -> Result<()> {
    for _ in 0..CALLS_IN_A_TURN {
        let started = Instant::now();
        call().await?;
        times.push(started.elapsed());
    }
    Ok(())
}

pub async fn serve_echo() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    eprintln!("listening on ws://{}", listener.local_addr()?);
    let (stream, _) = listener.accept().await?;
    stream.set_nodelay(true)?;
    let mut socket = accept_async_with_config(stream, echo_config()).await?;
    while let Some(message) = socket.next().await {
        socket.send(message?).await?;
    }
    Ok(())
}
