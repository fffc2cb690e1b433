//! Being told to stop.

use std::io;

use tokio_util::sync::CancellationToken;

/// Fires on Ctrl-C or SIGTERM. A second signal ends the process at once.
pub fn stop_requests() -> io::Result<CancellationToken> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);

    let stopping = CancellationToken::new();
    let stop = stopping.clone();
    tokio::spawn(async move {
        for _ in 0..2 {
            tokio::select! {
                _ = interrupt.recv() => stop.cancel(),
                _ = terminate.recv() => stop.cancel(),
            }
        }
        std::process::exit(130);
    });
    Ok(stopping)
}
