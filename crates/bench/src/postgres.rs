//! A hub on PostgreSQL, with the server's default settings.

#[path = "../../cli/tests/binary/support/cluster.rs"]
#[allow(dead_code, reason = "The tests use the rest.")]
mod cluster;

use std::{fs, process::Command, time::Duration};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use self::cluster::{Cluster, program, psql};
use crate::{
    http::{self, CONNECTIONS, Connection},
    median,
    process::{Process, loopback},
    reads, selection, verdict,
};

const TURN: Duration = Duration::from_secs(5);
const TURNS: usize = 5;

pub async fn run(only: &[&str]) -> Result<()> {
    let (is_wanted, cluster) = (selection(only, &["ingest", "reads"])?, Cluster::start(""));
    if is_wanted("ingest") {
        ingest(&cluster).await?;
    }
    if is_wanted("reads") {
        growth(&cluster).await?;
    }
    Ok(())
}

struct Hub {
    _process: Process,
    address: String,
    database: String,
    home: TempDir,
}

impl Hub {
    fn start(cluster: &Cluster) -> Result<Self> {
        let (home, database) = (TempDir::new()?, cluster.new_database());
        let process = Process::start(loopback(home.path(), "serve --port 0")?.env("LOOPBACK_DB", &database))?;
        Ok(Self { address: process.says("listening on http://")?, _process: process, database, home })
    }
}

/// `pgbench` inserts the row that the hub stored, into the same table and indexes. It has no triggers, so it keeps no
/// counts, feed or search index.
async fn ingest(cluster: &Cluster) -> Result<()> {
    let (hub, bare) = (Hub::start(cluster)?, Hub::start(cluster)?);
    let request = http::ingest();
    Connection::open(&bare.address).await?.send(&request).await?;
    let columns = "project, type, title, body, route, console_json, network_json, repro_json";
    let values =
        psql(&bare.database, &format!("SELECT format('{}', {columns}) FROM feedback", ["%L"; 8].join(", ")));
    psql(&bare.database, "ALTER TABLE feedback DISABLE TRIGGER USER");
    let script = bare.home.path().join("insert.sql");
    // It would take a colon for the start of a variable.
    let values = values.replace(':', "=");
    let (now, id) = ("CAST(clock_timestamp() AS text)", "concat(clock_timestamp(), pg_backend_pid())");
    fs::write(
        &script,
        format!(
            "INSERT INTO feedback (id, created_at, updated_at, {columns}) VALUES ({id}, {now}, {now}, {values});"
        ),
    )?;

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..TURNS {
        let flags = format!(
            "--no-vacuum --protocol=prepared --client={CONNECTIONS} --time={} --file",
            TURN.as_secs()
        );
        let ran = Command::new(program("pgbench"))
            .args(flags.split(' '))
            .arg(&script)
            .arg(&bare.database)
            .output()?;
        let printed = String::from_utf8_lossy(&ran.stdout);
        let rate =
            printed.split_once("tps = ").and_then(|(_, rest)| rest.split(' ').next()?.parse::<f64>().ok());
        theirs
            .push(rate.filter(|_| ran.status.success()).with_context(|| format!("pgbench failed: {ran:?}"))?);
        ours.push(http::rate(&hub.address, std::slice::from_ref(&request), TURN).await?);
    }
    let [ours, theirs] = [ours, theirs].map(median);
    let ratio = ours / theirs;
    println!(
        "Durable ingest: {ours:.0} a second, pgbench {theirs:.0}: {ratio:.2} of it; at least 0.5: {}",
        verdict(ratio >= 0.5)
    );
    Ok(())
}

async fn growth(cluster: &Cluster) -> Result<()> {
    let hubs = [filled(cluster, 100_000)?, filled(cluster, 1_000_000)?];
    let failures = reads::compare(&[(100_000, &hubs[0].address), (1_000_000, &hubs[1].address)]).await?;
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

/// Three projects, with every status and severity, on fifty routes.
fn filled(cluster: &Cluster, items: u32) -> Result<Hub> {
    let hub = Hub::start(cluster)?;
    let fill = format!(
        "INSERT INTO feedback (id, project, status, severity, type, route, title, created_at, updated_at)
        SELECT 'fb_' || n, 'app-' || n % 3, (ARRAY['open', 'triaged', 'fixed', 'verified', 'wontfix'])[n / 3 % 5 + 1],
            'p' || n / 15 % 4, 'ui', '/page/' || n / 60 % 50, CASE n WHEN 7 THEN 'an awl, a needle' ELSE 'ordinary hay' END, time, time
        FROM generate_series(1, {items}) AS n,
            to_char(timestamp '2026-01-01' + n * interval '1 s', 'YYYY-MM-DD\"T\"HH24:MI:SS.MS\"Z\"') AS time;
        INSERT INTO search SELECT id, to_tsvector('simple', title) FROM feedback; SELECT publish(0)"
    );
    for sql in [fill.as_str(), "VACUUM ANALYZE", "CHECKPOINT"] {
        psql(&hub.database, sql);
    }
    Ok(hub)
}
