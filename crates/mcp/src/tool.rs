//! What a tool is: a name, an argument type that also gives its schema, and a function.

use std::pin::Pin;

use loopback_core::{
    input, schema,
    text::quoted,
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
};

/// Gemini CLI adds this argument to every call.
const IGNORED_ARGUMENT: &str = "wait_for_previous";

/// Implemented by a tool's arguments.
pub trait Operation: JsonSchema + DeserializeOwned + Send + 'static {
    const NAME: &str;
    const DESCRIPTION: &str;
    const IS_READ_ONLY: bool = false;

    fn run(self, call: Call) -> impl Future<Output = Outcome> + Send;
}

type Running = Pin<Box<dyn Future<Output = Outcome> + Send>>;

pub struct Tool {
    name: &'static str,
    description: &'static str,
    is_read_only: bool,
    schema: fn() -> JsonObject,
    start: fn(JsonObject, Call) -> Running,
}

impl Tool {
    pub const fn of<T: Operation>() -> Self {
        Self {
            name: T::NAME,
            description: T::DESCRIPTION,
            is_read_only: T::IS_READ_ONLY,
            schema: schema::of_tool::<T>,
            start: |arguments, call| {
                Box::pin(async move { input::read_exact::<T>(arguments.into())?.run(call).await })
            },
        }
    }

    pub fn describe(&self) -> rmcp::model::Tool {
        // The trail keeps every old value, so no tool destroys anything. Codex runs such tools without asking.
        let annotations =
            ToolAnnotations::new().read_only(self.is_read_only).destructive(false).open_world(false);
        rmcp::model::Tool::new(self.name, self.description, (self.schema)()).with_annotations(annotations)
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
    arguments.remove(IGNORED_ARGUMENT);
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
