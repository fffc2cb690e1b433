//! Being told to stop.

use std::io;

use tokio_util::sync::CancellationToken;

/// The exit status after Ctrl-C, as shells have it.
pub const INTERRUPTED: u8 = 130;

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
        std::process::exit(INTERRUPTED.into());
    });
    Ok(stopping)
}

/// Also fires when the terminal closes, for a command whose children would not hear of that.
pub fn stop_requests_or_hangup() -> io::Result<CancellationToken> {
    let stopping = stop_requests()?;
    #[cfg(unix)]
    if !is_hangup_ignored() {
        let (mut hangup, stop) =
            (tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?, stopping.clone());
        tokio::spawn(async move {
            hangup.recv().await;
            stop.cancel();
        });
    }
    Ok(stopping)
}

/// As under `nohup`, which a handler would undo. A child inherits that, so it can be asked without unsafe code.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    loopback_process::shell("kill -s HUP $$").into_std().output().is_ok_and(|shell| shell.status.success())
}
