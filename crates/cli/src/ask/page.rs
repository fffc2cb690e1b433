//! Serving the inbox from a process that is no hub.

use std::{env, io, path::PathBuf, sync::Arc, time::Duration};

use anyhow::Result;
use loopback_ask::{Asker, Page, PageAddress};
use loopback_core::VERSION;
use loopback_hub::{BindError, BoundHub, Config, Services, Tabs};
use loopback_store::Store;
use serde_json::json;
use tokio::{process::Command, sync::Mutex, task::JoinHandle};
use tokio_util::sync::CancellationToken;

use crate::{output::print_json, settings, signals};

/// A page that lost its connection tries again within this.
const RECONNECT_GRACE: Duration = Duration::from_secs(30);

/// The page that an asking process serves when no hub does.
pub struct OwnPage {
    store: Store,
    serving: Arc<Mutex<Option<Serving>>>,
}

struct Serving {
    host: String,
    port: u16,
    token: Option<String>,
    tabs: Tabs,
    stopping: CancellationToken,
    task: JoinHandle<()>,
}

impl OwnPage {
    pub fn with_asker(store: &Store) -> Result<(Self, Asker)> {
        let (services, (config, insists)) = (settings::services(store.clone())?, settings::page_config()?);
        let (serving, asking) = (Arc::<Mutex<Option<Serving>>>::default(), services.asking.clone());
        let slot = Arc::clone(&serving);
        let serve = Box::new(move || -> std::pin::Pin<Box<dyn Future<Output = _> + Send>> {
            let (config, services, slot) = (config.clone(), services.clone(), Arc::clone(&slot));
            Box::pin(async move {
                let (started, address) = Serving::start(config, services).await.map_err(io::Error::other)?;
                *slot.lock().await = Some(started);
                Ok(address)
            })
        });
        Ok((
            Self { store: store.clone(), serving },
            Asker::new(store.clone(), asking, Page::OnDemand { serve, insists }),
        ))
    }

    /// A person may be typing into it, so a page that is open on a pending question passes to a successor.
    pub async fn close(self) {
        let Some(serving) = self.serving.lock().await.take() else { return };
        let is_in_use =
            serving.tabs.is_any_open() && self.store.pending_asks().await.is_ok_and(|all| !all.is_empty());
        serving.stopping.cancel();
        if is_in_use && let Err(error) = serving.start_successor(&self.store) {
            eprintln!("warning: the inbox's page ends with this process: {error}");
        }
        let _ = serving.task.await;
    }
}

impl Serving {
    async fn start(config: Config, services: Services) -> Result<(Self, PageAddress), BindError> {
        let host = config.host.clone();
        // A tab whose server was killed holds what was typed since, and can only come back to the same port.
        let again = match services.store.last_page_port().filter(|_| config.port == 0) {
            Some(port) => BoundHub::bind(Config { port, ..config.clone() }).await.ok(),
            None => None,
        };
        let is_chosen = config.port != 0;
        let hub = match again {
            Some(hub) => hub,
            None => bind_or_any_port(config).await?,
        };
        if !is_chosen {
            services.store.note_page_port(hub.address().port());
        }
        let (address, port, stopping) = (hub.page_address(), hub.address().port(), CancellationToken::new());
        let (token, tabs) = (hub.token().map(str::to_owned), hub.tabs());
        let task = tokio::spawn(hub.serve(services, stopping.clone()));
        Ok((Self { host, port, token, tabs, stopping, task }, address))
    }

    fn start_successor(&self, store: &Store) -> io::Result<()> {
        let mut successor = Command::new(env::current_exe()?);
        successor
            .args(["ask", "succeed", &self.host, &self.port.to_string()])
            .env("LOOPBACK_DB", store.location().variable());
        successor.envs(self.token.iter().map(|token| ("LOOPBACK_TOKEN", token)));
        loopback_process::detach(successor).map(drop)
    }
}

async fn bind_or_any_port(config: Config) -> Result<BoundHub, BindError> {
    match BoundHub::bind(config.clone()).await {
        Err(BindError::PortTaken(port)) => {
            eprintln!("warning: port {port} is in use, so the inbox takes another");
            BoundHub::bind(Config { port: 0, ..config }).await
        }
        bound => bound,
    }
}

pub async fn succeed(db: Option<PathBuf>, host: String, port: u16) -> Result<()> {
    const TRIES: u32 = 100;
    let config = Config { host, port, ..settings::page_config()?.0 };
    let mut bound = BoundHub::bind(config.clone()).await;
    // Its predecessor is only now letting go of the port.
    for _ in 0..TRIES {
        if !matches!(bound, Err(BindError::PortTaken(_))) {
            break;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
        bound = BoundHub::bind(config.clone()).await;
    }
    let hub = bound?;
    let tabs = hub.tabs();
    serve_until(db, hub, async move { tabs.all_closed(RECONNECT_GRACE).await }).await
}

pub async fn serve_for_editor(db: Option<PathBuf>, port: u16) -> Result<()> {
    let hub = bind_or_any_port(Config::local(port)).await?;
    settings::open_store(db.clone())?.close().await;
    print_json(&json!({ "url": hub.url(), "port": hub.address().port(), "version": VERSION }))?;
    serve_until(db, hub, async {
        drop(tokio::io::copy(&mut tokio::io::stdin(), &mut tokio::io::sink()).await)
    })
    .await
}

async fn serve_until(
    db: Option<PathBuf>,
    hub: BoundHub,
    end: impl Future<Output = ()> + Send + 'static,
) -> Result<()> {
    let (store, stopping) = (settings::open_store(db)?, signals::stop_requests()?);
    let stop = stopping.clone();
    tokio::spawn(async move {
        end.await;
        stop.cancel();
    });
    hub.serve(settings::services(store.clone())?, stopping).await;
    store.close().await;
    Ok(())
}
