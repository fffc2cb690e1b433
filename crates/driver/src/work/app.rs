//! The workspace's own app, started for one replay so that it has the latest code.

use std::{
    cell::RefCell,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener},
    path::Path,
    time::Duration,
};

use loopback_core::text::printable;
use loopback_process::{Tail, Tree, describe, shell};
use tokio::net::TcpStream;

use crate::{Result, cannot, in_words};

const LOOK_INTERVAL: Duration = Duration::from_millis(50);
const OUTPUT_BYTES: usize = 4_000;

pub struct NotStarted {
    pub reason: String,
    pub output: String,
}

/// Does the work while the app listens on the port that the work is given.
pub async fn with_app<T>(
    command: &str,
    folder: &Path,
    patience: Duration,
    work: impl AsyncFnOnce(u16) -> T,
) -> Result<Result<T, NotStarted>> {
    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|free| free.local_addr());
    let port = port.map_err(cannot("find a free port for", folder))?.port();
    let line = command.replace("{port}", &port.to_string());
    let mut process = shell(&line);
    process.current_dir(folder).env("PORT", port.to_string()).env("NO_COLOR", "1").env("BROWSER", "none");
    let output = RefCell::new(Tail::new(OUTPUT_BYTES));
    let tree = Tree::spawn(process).map_err(cannot("start a shell in", folder))?;
    let running = tree.serve(|_, chunk| {
        output.borrow_mut().push(chunk);
        Ok(())
    });
    tokio::pin!(running);

    let listening = async {
        while !is_listening(port).await {
            tokio::time::sleep(LOOK_INTERVAL).await;
        }
    };
    let fault = tokio::select! {
        status = &mut running => {
            let status = describe(status.map_err(cannot("read the app's output in", folder))?);
            Some(format!("`{line}` ended ({status}) before it listened on port {port}"))
        }
        waited = tokio::time::timeout(patience, listening) => waited.err().map(|_| {
            format!("`{line}` was not listening on port {port} after {}", in_words(patience))
        }),
    };
    if let Some(reason) = fault {
        return Ok(Err(NotStarted { reason, output: printable(output.borrow().text().trim()) }));
    }
    let work = work(port);
    tokio::pin!(work);
    tokio::select! {
        done = &mut work => Ok(Ok(done)),
        // The replay will find it down, and say so.
        _ = &mut running => Ok(Ok(work.await)),
    }
}

/// Vite listens on whichever of the two `localhost` means.
async fn is_listening(port: u16) -> bool {
    let connects = async |address: IpAddr| TcpStream::connect((address, port)).await.is_ok();
    connects(Ipv4Addr::LOCALHOST.into()).await || connects(Ipv6Addr::LOCALHOST.into()).await
}
