//! The server on standard input and output.

use std::io;

use loopback_core::json;
use rmcp::{ServiceExt, service::ServerInitializeError, transport::async_rw::AsyncRwTransport};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream};

use crate::{MAX_MESSAGE_BYTES, Server};

/// Serves until standard input closes or the server is told to stop, and answers the calls in flight first.
pub async fn serve_stdio(server: Server) -> io::Result<()> {
    let (repaired, input) = tokio::io::duplex(64 * 1024);
    let stopped = server.stopping.clone();
    tokio::spawn(async move {
        stopped.run_until_cancelled(forward_repaired(repaired)).await;
        stopped.cancel();
    });
    let transport =
        AsyncRwTransport::new_server(input, tokio::io::stdout()).with_max_line_length(MAX_MESSAGE_BYTES);
    match server.serve(transport).await {
        Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    }
}

/// The SDK drops a line that it cannot parse without a word, which would leave its caller waiting forever.
async fn forward_repaired(mut output: DuplexStream) -> io::Result<()> {
    let mut input = BufReader::new(tokio::io::stdin());
    loop {
        let mut line = Vec::new();
        // A longer line passes in pieces, and the SDK refuses it by its id.
        if (&mut input).take(MAX_MESSAGE_BYTES as u64 + 2).read_until(b'\n', &mut line).await? == 0 {
            // Ends a last message that had no line end.
            return output.write_all(b"\n").await;
        }
        output.write_all(&json::repair(String::from_utf8_lossy(&line).as_bytes())).await?;
    }
}
