//! Accepts connections, within limits, until told to stop.

use std::{io::Write, net::SocketAddr, sync::Arc, time::Duration};

use axum::{Router, extract::ConnectInfo};
use hyper::{Request, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower::ServiceExt;

use crate::socket::Socket;

pub const MAX_CONNECTIONS: usize = 4_096;

/// Descriptors kept back for the store and for attachments.
const SPARE_FILES: u64 = 128;

/// For a request's head to arrive. It also ends a connection that is kept alive and idle.
const HEAD_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_HEAD_BYTES: usize = 64 * 1024;

/// For requests in flight to finish, once the hub is told to stop.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(10);

pub async fn run(listener: TcpListener, router: Router, stopping: CancellationToken) {
    let wanted = MAX_CONNECTIONS as u64 + SPARE_FILES;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
    let places = Arc::new(Semaphore::new(files.saturating_sub(SPARE_FILES).max(files / 2) as usize));
    let connections = TaskTracker::new();
    while let Some(accepted) = stopping.run_until_cancelled(listener.accept()).await {
        match (accepted, Arc::clone(&places).try_acquire_owned()) {
            (Ok((stream, peer)), Ok(place)) => {
                let socket = Socket::new(stream, place, stopping.clone());
                connections.spawn(serve(socket, peer, router.clone(), stopping.clone()));
            }
            (Ok((stream, _)), Err(_)) => turn_away(stream),
            (Err(error), _) => {
                tracing::warn!("could not accept a connection: {error}");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    connections.close();
    if tokio::time::timeout(SHUTDOWN_GRACE, connections.wait()).await.is_err() {
        tracing::warn!("stopped with {} connections unfinished", connections.len());
    }
}

async fn serve(socket: Socket, peer: SocketAddr, router: Router, stopping: CancellationToken) {
    let has_asked = CancellationToken::new();
    let service = service_fn(|mut request: Request<Incoming>| {
        has_asked.cancel();
        request.extensions_mut().insert(ConnectInfo(peer));
        router.clone().oneshot(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(socket), service)
        .with_upgrades();
    tokio::pin!(connection);
    // A connection's error is its client's affair: a hang-up, a timeout or malformed HTTP.
    if stopping.run_until_cancelled(connection.as_mut()).await.is_none() && has_asked.is_cancelled() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}

fn turn_away(stream: TcpStream) {
    let body =
        r#"{"ok":false,"error":"the hub has too many open connections","hint":"Try again in a moment."}"#;
    let head = "HTTP/1.1 503 Service Unavailable\r\ncontent-type: application/json\r\nretry-after: 1\r\nconnection: close";
    let answer = format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    // Nothing more can be spent on a client that does not take even this.
    let _ = stream.into_std().and_then(|mut stream| stream.write_all(answer.as_bytes()));
}
