//! Benchmarks of the binary that `LOOPBACK_BIN` names. `cargo xtask bench` runs them. They read Linux's `/proc`.

mod http;
mod hub;
mod order;
#[cfg(unix)]
mod postgres;
mod process;
mod reads;
mod remote;
mod stdio;

use anyhow::{Result, bail};

use crate::hub::Server;

const USAGE: &str = "usage: loopback-bench hub [--against COMMAND] [start] [load] [reads] [push] [idle]
       loopback-bench postgres [ingest] [reads]
       loopback-bench remote [calls] [download] [slow] [idle]";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["hub", "--against", command, only @ ..] => hub::run(Server::other(command)?, only).await,
        ["hub", only @ ..] => hub::run(Server::loopback()?, only).await,
        ["remote", only @ ..] => remote::run(only).await,
        #[cfg(unix)]
        ["postgres", only @ ..] => postgres::run(only).await,
        ["order", list] => order::write(list).await,
        // The baselines' other ends, which the benchmarks start.
        ["echo"] => remote::calls::serve_echo().await,
        ["send", path] => remote::download::send(path),
        _ => bail!(USAGE),
    }
}

/// Tells which of a subject's parts to run: those that are named, or else all.
fn selection<'a>(only: &'a [&str], known: &[&str]) -> Result<impl Fn(&str) -> bool + use<'a>> {
    if let Some(unknown) = only.iter().find(|name| !known.contains(name)) {
        bail!("there is no benchmark {unknown:?}\n{USAGE}");
    }
    Ok(move |name: &str| only.is_empty() || only.contains(&name))
}

fn median<T: PartialOrd + Copy + Default>(values: Vec<T>) -> T {
    percentile(values, 50)
}

fn percentile<T: PartialOrd + Copy + Default>(mut values: Vec<T>, percent: usize) -> T {
    values.sort_by(|one, other| one.partial_cmp(other).unwrap_or(std::cmp::Ordering::Equal));
    values.get(values.len() * percent / 100).copied().unwrap_or_default()
}

fn verdict(holds: bool) -> &'static str {
    if holds { "holds" } else { "MISSED" }
}
