//! What a tool is: a name, an argument type that also gives its schema, and a function.

use std::pin::Pin;

use loopback_ask::{agent_name, labels_in};
use loopback_core::{
    ask::Labels,
    input, schema,
    text::quoted,
    vocabulary::Role,
    workflow::{Actor, Name},
};
use loopback_store::Store;
use rmcp::{
    RoleServer,
    model::{JsonObject, ToolAnnotations},
    service::RequestContext,
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::{
    Server, Transport,
    answer::{Failure, Outcome},
    http_request, synonyms, url_parameter,
};

/// Gemini CLI adds this argument to every call.
const IGNORED_ARGUMENT: &str = "wait_for_previous";

/// Implemented by a tool's arguments.
pub trait Operation: JsonSchema + DeserializeOwned + Send + 'static {
    const NAME: &str;
    const DESCRIPTION: &str;
    const IS_READ_ONLY: bool = false;
    /// The least role that is offered the tool. A question changes the inbox, though clients count it as read-only.
    const ROLE: Role = Role::Write;
    const REACH: Reach = Reach::Store;
    /// As the tool that this one replaces did.
    const IGNORES_UNKNOWN_ARGUMENTS: bool = false;

    fn run(self, call: Call) -> impl Future<Output = Outcome> + Send;
}

/// How far a tool's effects go, from which clients decide whether to ask before they run it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The trail keeps every old value, so nothing is destroyed. Codex runs such tools without asking.
    Store,
    /// It talks to a relay, and changes nothing on a remote machine.
    Bridge,
    Machine,
}

type Running = Pin<Box<dyn Future<Output = Outcome> + Send>>;

#[derive(Clone, Copy)]
pub struct Tool {
    pub name: &'static str,
    pub role: Role,
    description: &'static str,
    is_read_only: bool,
    reach: Reach,
    schema: fn() -> serde_json::Value,
    start: fn(JsonObject, Call) -> Running,
}

impl Tool {
    pub const fn of<T: Operation>() -> Self {
        Self {
            name: T::NAME,
            role: T::ROLE,
            description: T::DESCRIPTION,
            is_read_only: T::IS_READ_ONLY,
            reach: T::REACH,
            schema: schema::of_input::<T>,
            start: |arguments, call| {
                let read =
                    if T::IGNORES_UNKNOWN_ARGUMENTS { input::read::<T> } else { input::read_exact::<T> };
                let refuse = |invalid| match T::REACH {
                    Reach::Store => Failure::from(invalid),
                    Reach::Bridge | Reach::Machine => Failure(format!("EINVAL: {invalid}")),
                };
                Box::pin(async move { read(arguments.into()).map_err(refuse)?.run(call).await })
            },
        }
    }

    pub fn describe(&self) -> rmcp::model::Tool {
        let annotations = ToolAnnotations::new()
            .read_only(self.is_read_only)
            .destructive(self.reach == Reach::Machine && !self.is_read_only)
            .open_world(self.reach != Reach::Store);
        rmcp::model::Tool::new(self.name, self.description, schema::of_tool((self.schema)()))
            .with_annotations(annotations)
    }
}

pub async fn run(tools: &[Tool], name: &str, mut arguments: JsonObject, call: Call) -> Outcome {
    let Some(tool) = tools.iter().find(|tool| tool.name == name) else {
        let known: Vec<&str> = tools.iter().map(|tool| tool.name).collect();
        return Err(Failure(format!(
            "there is no tool {}. The tools are {}.",
            quoted(name),
            known.join(", ")
        )));
    };
    call.store().grant().require(tool.role).map_err(loopback_store::Error::from)?;
    arguments.remove(IGNORED_ARGUMENT);
    synonyms::rename(name, &mut arguments);
    (tool.start)(arguments, call).await
}

/// One call of a tool.
pub struct Call {
    pub server: Server,
    pub context: RequestContext<RoleServer>,
}

impl Call {
    pub fn store(&self) -> &Store {
        &self.server.store
    }

    /// The client's name for itself. Over stateless HTTP an older client tells it only in a header.
    pub fn agent(&self) -> String {
        let by_header = http_request(&self.context).map(|request| {
            let header = request.headers.get(http::header::USER_AGENT).and_then(|name| name.to_str().ok());
            header.unwrap_or_default().split('/').next().unwrap_or_default().to_owned()
        });
        let client =
            if by_header.is_some() { self.context.meta.client_info() } else { self.context.client_info() };
        let named = url_parameter(&self.context, "agent").or(client.map(|client| client.name)).or(by_header);
        agent_name(&named.unwrap_or_default())
    }

    /// A hub's own folder says nothing of its caller's, which the URL can name.
    pub fn labels(&self) -> Labels {
        let folder = match self.server.transport {
            Transport::Stdio => std::env::current_dir().ok(),
            Transport::Http => url_parameter(&self.context, "folder").map(Into::into),
        };
        let labels = match folder {
            // The folder is on the caller's machine, and is not looked for on this one.
            Some(folder) if !self.store().grant().owns_machine => Labels {
                agent: self.agent(),
                project: None,
                folder: Some(folder.to_string_lossy().into_owned()),
            },
            Some(folder) => labels_in(&folder, self.agent()),
            None => Labels { agent: self.agent(), project: None, folder: None },
        };
        Labels { project: url_parameter(&self.context, "project").or(labels.project), ..labels }
    }

    pub fn actor(&self, name: Name) -> Actor {
        let process = if self.server.transport == Transport::Stdio { self.store().process() } else { None };
        Actor { name: name.0, process }
    }

    /// An actor whose claims last while this process does, if the process is the caller's own.
    pub async fn claimant(&self, name: Name) -> Result<Actor, Failure> {
        if self.server.transport == Transport::Stdio {
            self.store().enlist_process().await?;
        }
        Ok(self.actor(name))
    }
}
