//! The least that a server on axum, rmcp and rusqlite can cost: one tool, group commits, and no product logic.
//!
//! `loopback-floor --db PATH` speaks MCP on stdio, and with `--http --port N` it is a hub.

use std::{
    env,
    sync::{Arc, Mutex},
    thread,
};

use anyhow::{Context, Result};
use axum::{
    Json, Router,
    http::StatusCode,
    routing::{get, post},
    serve::ListenerExt,
};
use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, JsonObject, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
    },
    service::RequestContext,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
    },
};
use rusqlite::{Connection, params};
use serde_json::{Value, json};
use tokio::{
    net::TcpListener,
    runtime::Builder,
    sync::{mpsc, oneshot},
};

/// The same as Loopback's, which would otherwise have a head start.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SCHEMA: &str = "PRAGMA journal_mode = WAL;
    CREATE TABLE items (id INTEGER PRIMARY KEY, project, status, severity, route, report);
    CREATE INDEX by_status ON items (status, severity);
    CREATE INDEX by_project ON items (project, status, severity);
    CREATE INDEX by_route ON items (route, project);
    CREATE VIRTUAL TABLE search USING fts5 (title, body, content = '', columnsize = 0);
    CREATE TABLE counts (project PRIMARY KEY, items) WITHOUT ROWID;
    CREATE TABLE feed (seq INTEGER PRIMARY KEY, item)";

/// A report as it came and as it was parsed, and where its id goes.
type Filing = (String, Value, oneshot::Sender<i64>);

fn main() -> Result<()> {
    let flag = |name: &str| env::args().skip_while(|argument| argument != name).nth(1);
    let path = flag("--db").context("--db is required")?;
    let reader = Connection::open(&path)?;
    if !reader.table_exists(None, "items")? {
        reader.execute_batch(SCHEMA)?;
    }
    let floor = Floor(Arc::new(Mutex::new(reader)));
    match flag("--port") {
        Some(port) => Builder::new_multi_thread().enable_all().build()?.block_on(hub(floor, path, port)),
        None => Builder::new_current_thread().enable_all().build()?.block_on(async {
            Ok(floor.serve((tokio::io::stdin(), tokio::io::stdout())).await?.waiting().await.map(drop)?)
        }),
    }
}

async fn hub(floor: Floor, path: String, port: String) -> Result<()> {
    let (filings, queue) = mpsc::unbounded_channel::<Filing>();
    thread::spawn(move || write(&path, queue).expect("the floor's writer failed"));
    let ingest = async move |text: String| {
        let report = serde_json::from_str(&text).map_err(|_| StatusCode::BAD_REQUEST)?;
        let (reply, id) = oneshot::channel();
        filings.send((text, report, reply)).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
        let id = id.await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
        Ok::<_, StatusCode>((StatusCode::CREATED, Json(json!({ "ok": true, "id": id.to_string() }))))
    };
    let config =
        StreamableHttpServerConfig::default().with_legacy_session_mode(false).with_json_response(true);
    let mcp = StreamableHttpService::new(
        move || Ok(floor.clone()),
        Arc::new(NeverSessionManager::default()),
        config,
    );
    let router =
        Router::new().route("/health", get("{}")).route("/ingest", post(ingest)).route_service("/mcp", mcp);
    let listener = TcpListener::bind(format!("127.0.0.1:{port}")).await?;
    Ok(axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).await?)
}

fn write(path: &str, mut queue: mpsc::UnboundedReceiver<Filing>) -> Result<()> {
    let (connection, mut filings) = (Connection::open(path)?, Vec::new());
    connection.execute_batch("PRAGMA synchronous = FULL")?;
    let mut item = connection.prepare("INSERT INTO items VALUES (NULL, ?1, 'open', 'p2', ?2, ?3)")?;
    let mut words = connection.prepare("INSERT INTO search (rowid, title, body) VALUES (?1, ?2, ?3)")?;
    let mut count = connection
        .prepare("INSERT INTO counts VALUES (?1, 1) ON CONFLICT DO UPDATE SET items = items + 1")?;
    let mut feed = connection.prepare("INSERT INTO feed VALUES (NULL, ?1)")?;
    while queue.blocking_recv_many(&mut filings, 1024) > 0 {
        connection.execute_batch("BEGIN IMMEDIATE")?;
        let mut answers = Vec::new();
        for (text, report, reply) in filings.drain(..) {
            let field = |name: &str| report[name].as_str();
            let id = item.insert(params![field("project"), field("route"), text])?;
            words.execute(params![id, field("title"), field("body")])?;
            count.execute([field("project")])?;
            feed.execute([id])?;
            answers.push((reply, id));
        }
        connection.execute_batch("COMMIT")?;
        for (reply, id) in answers {
            let _ = reply.send(id);
        }
    }
    Ok(())
}

#[derive(Clone)]
struct Floor(Arc<Mutex<Connection>>);

impl Floor {
    fn report(&self, id: &str) -> Option<String> {
        let connection = self.0.lock().ok()?;
        let mut select = connection.prepare_cached("SELECT report FROM items WHERE id = ?1").ok()?;
        select.query_row([id], |row| row.get(0)).ok()
    }
}

impl ServerHandler for Floor {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let schema = JsonObject::from_iter([("type".into(), "object".into())]);
        Ok(ListToolsResult::with_all_items(vec![Tool::new(
            "loopback_get_feedback",
            "Read one item.",
            schema,
        )]))
    }

    /// As the contract asks, the item comes both as text and as structured content.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let text = request.arguments.and_then(|arguments| self.report(arguments.get("id")?.as_str()?));
        let text = text.ok_or_else(|| ErrorData::invalid_params("there is no such item", None))?;
        let structured = serde_json::from_str(&text).ok();
        let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
        result.structured_content = structured;
        Ok(result.into())
    }
}
