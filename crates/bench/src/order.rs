//! Lists the functions that a stdio server and then a hub run in ordinary work, for `crates/cli/build.rs`.
//!
//! It needs Valgrind, and a release binary that has its symbols.

use std::{collections::BTreeSet, fs, path::Path, sync::LazyLock};

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    http::{self, Connection},
    hub::Server,
    process::{self, Process},
};

pub async fn write(list: &str) -> Result<()> {
    let home = TempDir::new()?;
    let trace = home.path().join("trace");
    let server = Server::other(&format!(
        "valgrind --tool=callgrind --demangle=no --compress-strings=no --callgrind-out-file={} {}",
        shlex::try_quote(&trace.to_string_lossy())?,
        shlex::try_quote(&process::binary()?)?
    ))?;

    // Making the store is no ordinary work.
    Server::loopback()?.stdio(home.path())?.list_tools()?;
    let mut agent = server.stdio(home.path())?;
    agent.list_tools()?;
    let at_start = functions_run(&mut agent.process, &trace)?;

    let mut agent = server.stdio(home.path())?;
    let report = json!({ "project": "shop", "type": "ui", "title": "No cart", "route": "/", "console": ["[error] no cart"] });
    agent.begin("loopback_submit_feedback", report)?;
    let id = agent.answer()?.1["id"].take();
    for (tool, arguments) in [
        ("get_stats", json!({})),
        ("list_feedback", json!({ "project": "shop" })),
        ("next_feedback", json!({ "project": "shop", "agent": "bench" })),
        ("claim_feedback", json!({ "id": id, "agent": "bench" })),
        ("get_feedback", json!({ "id": id })),
        ("add_comment", json!({ "id": id, "author": "bench", "body": "Found it." })),
        ("link_change", json!({ "id": id, "commit": "abc123" })),
        ("update_status", json!({ "id": id, "status": "fixed" })),
    ] {
        agent.begin(&format!("loopback_{tool}"), arguments)?;
        agent.answer()?;
    }
    let of_stdio = functions_run(&mut agent.process, &trace)?;

    let mut hub = server.hub().await?;
    let mut connection = Connection::open(&hub.address).await?;
    let filed: Value = serde_json::from_str(connection.send(&http::ingest()).await?)?;
    connection.send(&http::tool("get_feedback", json!({ "id": filed["id"] }))).await?;
    connection.send(&http::get("/feedback?view=pins&project=shop")).await?;
    drop(connection);
    let of_hub = functions_run(&mut hub.process, &trace)?;

    let mut seen = BTreeSet::new();
    let names = [at_start, of_stdio, of_hub].into_iter().flatten().filter(|name| seen.insert(name.clone()));
    Ok(fs::write(list, names.map(|name| format!("{name}\n")).collect::<String>())?)
}

/// The binary's own, each as a pattern for the linker.
fn functions_run(process: &mut Process, trace: &Path) -> Result<BTreeSet<String>> {
    process.signal("TERM")?;
    process.child.wait()?;
    let trace = fs::read_to_string(trace).with_context(|| process.log().unwrap_or_default())?;
    let (binary, mut is_own, mut names) = (fs::canonicalize(process::binary()?)?, false, BTreeSet::new());
    for line in trace.lines() {
        match line.split_once('=') {
            // Callgrind names no file for code outside `.text`, which is where an earlier list has put most of it.
            Some(("ob", object)) => is_own = object == "???" || Path::new(object) == binary,
            Some(("fn", symbol)) if is_own => names.extend(pattern(symbol)),
            _ => {}
        }
    }
    let has_store = names.iter().any(|name| name.starts_with("_R") && name.contains("loopback_store"));
    ensure!(has_store && names.contains("sqlite3_step"), "the trace lacks symbols, or Rust's are not in v0");
    Ok(names)
}

/// Leaves open what differs between builds: crates' hashes, references by position, and the compiler's suffixes.
fn pattern(symbol: &str) -> Option<String> {
    static UNSTABLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("(C)s[0-9A-Za-z]{9,11}_|(B)[0-9A-Za-z]{0,3}_").expect("the pattern is fixed")
    });
    // Callgrind marks recursion with an apostrophe, and gives what has no name in brackets or as an address.
    let symbol = symbol.split('\'').next().filter(|name| !name.starts_with(['(', '0']))?;
    let name = symbol.split('.').next()?;
    Some(match name.strip_prefix("_R") {
        Some(path) => format!("_R{}", UNSTABLE.replace_all(path, "$1$2*_")),
        None => name.into(),
    })
}
