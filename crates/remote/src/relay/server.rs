//! Accepts connections, with or without TLS.

use std::{net::SocketAddr, time::Duration};

use axum::{Router, extract::ConnectInfo};
use hyper::{Request, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
};
use tokio_rustls::TlsAcceptor;
use tower::ServiceExt;

/// For a handshake, and again for a request's head. Until then a peer has shown no token.
const STRANGER_PATIENCE: Duration = Duration::from_secs(10);
const MAX_HEAD_BYTES: usize = 32 * 1024;

pub async fn run(listener: TcpListener, tls: Option<TlsAcceptor>, router: Router) {
    // Each device holds a descriptor, and the usual allowance is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("cannot raise the limit on open files: {error}");
    }
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!("could not accept a connection: {error}");
                tokio::time::sleep(Duration::from_millis(500)).await;
                continue;
            }
        };
        // It fails only for a peer that has gone already.
        let _ = stream.set_nodelay(true);
        let router = router.clone();
        match tls.clone() {
            None => drop(tokio::spawn(serve(stream, peer, router))),
            Some(tls) => drop(tokio::spawn(async move {
                if let Ok(Ok(secured)) = tokio::time::timeout(STRANGER_PATIENCE, tls.accept(stream)).await {
                    serve(secured, peer, router).await;
                }
            })),
        }
    }
}

async fn serve(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    peer: SocketAddr,
    router: Router,
) {
    let service = service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.clone().oneshot(request)
    });
    // A connection's error is its client's affair.
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(STRANGER_PATIENCE)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades()
        .await;
}
