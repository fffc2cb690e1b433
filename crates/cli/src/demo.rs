//! `loopback demo`: a hub on a scratch store, and a shop to pin.

use std::{
    collections::HashSet,
    env,
    io::{Write, stdout},
    net::Ipv4Addr,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use loopback_core::text::quoted;
use loopback_demo::PROJECT;
use loopback_hub::{BoundHub, Config};
use loopback_setup::{
    Client,
    init::{self, Change, Direction, Request, Scope},
    registration::COMMAND,
};
use loopback_store::Store;
use serde_json::json;
use tokio::net::TcpListener;

use crate::{args::DemoOptions, settings, signals};

const MAX_CHANGES_AT_ONCE: i64 = 1_000;

pub async fn run(db: Option<PathBuf>, options: DemoOptions) -> Result<()> {
    ensure!(db.is_none(), "the demo has a store of its own, and takes no --db. Keep it with --dir");
    settings::check_services()?;
    let stopping = signals::stop_requests()?;
    let hub = BoundHub::bind(Config::local(options.port.unwrap_or(0))).await?;
    let shop = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let (hub_url, shop_url) = (hub.url(), format!("http://{}/", shop.local_addr()?));

    let (folder, scratch) = match options.dir {
        Some(folder) => (std::path::absolute(folder)?, None),
        None => {
            let scratch = tempfile::Builder::new()
                .prefix("loopback-demo-")
                .tempdir()
                .context("cannot make a scratch folder")?;
            (scratch.path().to_owned(), Some(scratch))
        }
    };
    let cannot_write = || format!("cannot write the shop's files to {}", folder.display());
    loopback_demo::write_files(&folder).with_context(cannot_write)?;
    let db = folder.join(".loopback").join("demo.db");
    let store = settings::open_store(Some(db.clone()))?;
    loopback_demo::write_if_missing(&db.with_file_name(".gitignore"), "*\n").with_context(cannot_write)?;
    register_with_agents(&folder, &db).with_context(cannot_write)?;

    let ending = if scratch.is_some() {
        "Ctrl-C stops the demo and deletes its folder."
    } else {
        "Ctrl-C stops the demo."
    };
    let guide = guide(&shop_url, &hub_url, &folder, &db);
    stdout().write_all(format!("{guide}\n{ending}\n").as_bytes())?;
    if !options.no_open {
        open_browser(&shop_url);
    }

    tokio::spawn(announce_pins(store.clone(), store.feed_position().await?));
    tokio::spawn(axum::serve(shop, loopback_demo::router(folder, hub_url)).into_future());
    hub.serve_announced(settings::services(store.clone())?, stopping).await;
    store.close().await;
    Ok(())
}

fn guide(shop_url: &str, hub_url: &str, folder: &Path, store: &Path) -> String {
    let (folder, store) = (folder.display(), store.display());
    format!(
        r#"Loopback demo

  Shop   {shop_url}
  Queue  {hub_url}/queue
  Files  {folder}
  Store  {store}

1. In the shop, press "Place order". It fails with a real 500.
2. Press the Loopback button, pin "Place order", type a title and send it.
3. Hand it to an agent, and watch the pin go blue, pale green and green.
   The shop's folder registers Loopback for Claude Code, Codex and Gemini CLI:

     cd "{folder}"
     claude "Work the feedback queue"    (or codex, or gemini -i)

   Any other MCP client can connect to {hub_url}/mcp

No agent at hand? The pin's item names a missing column. Add `gift_note TEXT,` to the
table `orders` in schema.sql, and run the `loopback verify` command that appears here
once you have pinned. It replays your order, and the pin turns green with before and after.
Edits need no restart. The shop's assistant has a second bug: ask it about returns.
"#
    )
}

/// Prints the command that replays each new pin. The binary may not be on the PATH, and the store is not the usual one.
async fn announce_pins(store: Store, mut position: i64) -> Result<()> {
    let (program, mut announced) = (env::current_exe()?, HashSet::new());
    let mut changes = store.subscribe();
    loop {
        let changed;
        (position, changed) = store.pins_changed_since(position, MAX_CHANGES_AT_ONCE).await?;
        for pin in changed.into_iter().flatten().filter_map(|change| change.pin) {
            if announced.insert(pin.id.clone()) {
                let (title, program, db) = (quoted(&pin.title), program.display(), store.location());
                writeln!(
                    stdout(),
                    "\nPinned {title}. To replay it:\n  \"{program}\" verify {} --db \"{db}\"",
                    pin.id
                )?;
            }
        }
        changes.changed().await?;
    }
}

/// Sets the folder up as `init` does, around registrations that name this binary and the demo's store.
fn register_with_agents(folder: &Path, store: &Path) -> Result<()> {
    let command = json!(env::current_exe()?.to_string_lossy());
    let args = json!(["mcp", "--db", store.to_string_lossy()]);
    let servers =
        format!("{:#}\n", json!({ "mcpServers": { "loopback": { "command": command, "args": args } } }));
    // JSON's strings and arrays are TOML's too.
    let codex = format!("[mcp_servers.loopback]\ncommand = {command}\nargs = {args}\n");
    for (path, content) in
        [(".mcp.json", &servers), (".gemini/settings.json", &servers), (".codex/config.toml", &codex)]
    {
        loopback_demo::write_if_missing(&folder.join(path), content)?;
    }
    let scope =
        Scope::Repo { root: folder.to_owned(), project: PROJECT.parse().map_err(anyhow::Error::msg)? };
    let request = Request {
        scope,
        clients: Client::ALL.into(),
        command: COMMAND.into(),
        direction: Direction::Add,
        checkpoint: false,
    };
    Ok(init::plan(&request).iter().try_for_each(Change::apply)?)
}

fn open_browser(url: &str) {
    if loopback_ask::open_in_browser(url, settings::variable("BROWSER").as_deref()).is_err() {
        eprintln!("No browser could be started. Open {url} yourself.");
    }
}
