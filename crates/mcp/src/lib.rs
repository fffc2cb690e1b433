//! Loopback's MCP server: thin adapters over the store, and the text that agents read.

mod answer;
mod dialogs;
mod prompt;
mod queue;
mod remote;
mod sets;
mod stdio;
mod synonyms;
mod tool;
mod view;
mod wait;

use std::sync::Arc;

use loopback_ask::Asker;
use loopback_core::{VERSION, item::Item, trust::Provenance};
use loopback_remote::operator::Operator;
use loopback_replay::Settings;
use loopback_store::Store;
use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, GetPromptRequestParams, GetPromptResponse, Implementation,
        ListPromptsResult, ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
};
use tokio_util::sync::CancellationToken;

use crate::tool::Call;
pub use crate::{sets::ToolSet, stdio::serve_stdio};

/// The largest message on either transport.
pub const MAX_MESSAGE_BYTES: usize = 4 * 1024 * 1024;

/// An item as `loopback_get_feedback` words it.
pub fn item_text(item: &Item) -> String {
    view::item(item, view::Format::Markdown).text
}

#[derive(Clone)]
pub struct Server {
    store: Store,
    replay: Settings,
    asker: Asker,
    sets: Vec<ToolSet>,
    /// Only a stdio server has one: a hub's callers must not act under its owner's sign-in.
    operator: Option<Arc<Operator>>,
    /// Whether a driver runs the agent, so that nobody reviews its turns.
    is_unattended: bool,
    transport: Transport,
    /// Ends waiting calls when the process is about to stop.
    stopping: CancellationToken,
}

/// What a hub's guard has granted to the sender of one request.
#[derive(Clone)]
pub struct Permit {
    /// The store, within the caller's grant.
    pub store: Store,
    /// Fires when the hub stops, or the caller's token is revoked.
    pub ended: CancellationToken,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Transport {
    Stdio,
    Http,
}

impl Server {
    /// A server for a hub, which must put a [`Permit`] and a [`Provenance`] among the extensions of each HTTP request.
    pub fn for_http(store: Store, replay: Settings, asker: Asker, stopping: CancellationToken) -> Self {
        let sets = ToolSet::DEFAULT.into();
        Self {
            store,
            replay,
            asker,
            sets,
            operator: None,
            is_unattended: false,
            transport: Transport::Http,
            stopping,
        }
    }

    pub fn for_stdio(store: Store, replay: Settings, asker: Asker, stopping: CancellationToken) -> Self {
        Self { transport: Transport::Stdio, ..Self::for_http(store, replay, asker, stopping) }
    }

    pub fn offering(self, sets: Vec<ToolSet>) -> Self {
        Self { sets, ..self }
    }

    pub fn operating(self, operator: Option<Operator>) -> Self {
        Self { operator: operator.map(Arc::new), ..self }
    }

    pub fn unattended(self, is_unattended: bool) -> Self {
        Self { is_unattended, ..self }
    }

    /// The server as this request's sender may use it.
    fn for_caller(&self, context: &RequestContext<RoleServer>) -> Result<Self, ErrorData> {
        if self.transport == Transport::Stdio {
            return Ok(self.clone());
        }
        let permit = http_request(context).and_then(|request| request.extensions.get().cloned());
        let Permit { store, ended } =
            permit.ok_or_else(|| ErrorData::internal_error("the request passed no guard", None))?;
        Ok(Self { asker: self.asker.through(store.clone()), store, stopping: ended, ..self.clone() })
    }

    /// A hub can put other sets among a request's extensions.
    fn tools(&self, context: &RequestContext<RoleServer>) -> Vec<tool::Tool> {
        sets::tools(
            http_request(context)
                .and_then(|request| request.extensions.get::<Vec<ToolSet>>())
                .unwrap_or(&self.sets),
        )
    }

    fn provenance(&self, context: &RequestContext<RoleServer>) -> Provenance {
        match self.transport {
            Transport::Stdio => Provenance::USER,
            Transport::Http => http_request(context)
                .and_then(|request| request.extensions.get().cloned())
                .unwrap_or(Provenance { trusted: false, origin: None }),
        }
    }
}

fn http_request(context: &RequestContext<RoleServer>) -> Option<&http::request::Parts> {
    context.extensions.get()
}

fn url_parameter(context: &RequestContext<RoleServer>, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(http_request(context)?.uri.query()?.as_bytes());
    pairs.find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| value.into_owned())
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_prompts().build())
            .with_server_info(Implementation::new("loopback", VERSION))
            .with_instructions(sets::instructions(&self.sets))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let role = self.for_caller(&context)?.store.grant().role;
        let tools = self.tools(&context);
        Ok(ListToolsResult::with_all_items(
            tools.iter().filter(|tool| tool.role <= role).map(tool::Tool::describe).collect(),
        ))
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(vec![prompt::describe()]))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        prompt::render(&request).map(Into::into).map_err(|reason| ErrorData::invalid_params(reason, None))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (tools, call) = (self.tools(&context), Call { server: self.for_caller(&context)?, context });
        let ended = call.server.stopping.clone();
        let mut outcome = tool::run(&tools, &request.name, request.arguments.unwrap_or_default(), call).await;
        if ended.is_cancelled() && !self.stopping.is_cancelled() {
            outcome = Err(answer::Failure("the token was revoked during this call.".into()));
        }
        Ok(answer::into_result(outcome).into())
    }
}
