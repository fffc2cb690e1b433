//! Calls and events of the Chrome DevTools Protocol, over any transport.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use loopback_core::{json, sync::lock};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

/// A call to a page waits for that page's server too, and a development server may be compiling.
const CALL_PATIENCE: Duration = Duration::from_secs(40);

#[derive(Debug, Clone, thiserror::Error)]
pub enum Fault {
    #[error("it has closed")]
    Closed,
    #[error("it gave no answer for {} seconds", CALL_PATIENCE.as_secs())]
    Silent,
    #[error("{0}")]
    Refused(String),
}

#[derive(Debug, Deserialize)]
pub struct Event {
    #[serde(default)]
    pub method: String,
    #[serde(default)]
    pub params: Value,
    #[serde(rename = "sessionId")]
    pub session: Option<String>,
    id: Option<u64>,
    result: Option<Value>,
    error: Option<Value>,
}

/// Speaks to the browser, or to one page of it. Clones share the transport.
#[derive(Clone)]
pub struct Connection {
    outgoing: mpsc::UnboundedSender<String>,
    waiting: Arc<Mutex<Waiting>>,
    session: Option<String>,
}

#[derive(Default)]
struct Waiting {
    latest_id: u64,
    calls: HashMap<u64, oneshot::Sender<Result<Value, Fault>>>,
    listener: Option<mpsc::UnboundedSender<Event>>,
    is_closed: bool,
}

/// A transport's end for what the browser sends. Dropping it fails every call.
pub struct Inlet(Arc<Mutex<Waiting>>);

impl Connection {
    /// Also gives the messages that the transport has to send.
    pub fn new() -> (Self, Inlet, mpsc::UnboundedReceiver<String>) {
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let waiting = Arc::default();
        (Self { outgoing, waiting: Arc::clone(&waiting), session: None }, Inlet(waiting), to_send)
    }

    pub async fn call(&self, method: &str, params: Value) -> Result<Value, Fault> {
        let (answer, answered) = oneshot::channel();
        {
            let mut waiting = lock(&self.waiting);
            if waiting.is_closed {
                return Err(Fault::Closed);
            }
            waiting.latest_id += 1;
            let id = waiting.latest_id;
            waiting.calls.insert(id, answer);
            let mut message = json!({ "id": id, "method": method, "params": params });
            if let Some(session) = &self.session {
                message["sessionId"] = session.as_str().into();
            }
            self.outgoing.send(message.to_string()).map_err(|_| Fault::Closed)?;
        }
        let answer = tokio::time::timeout(CALL_PATIENCE, answered).await.map_err(|_| Fault::Silent)?;
        answer.unwrap_or(Err(Fault::Closed))
    }

    pub async fn attach(&self, target: &Value) -> Result<Self, Fault> {
        let attached =
            self.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true })).await?;
        Ok(Self { session: attached["sessionId"].as_str().map(str::to_owned), ..self.clone() })
    }

    pub fn is_source_of(&self, event: &Event) -> bool {
        self.session == event.session
    }

    /// Every later event, of the browser and of its pages. It ends the subscription before it.
    pub fn subscribe(&self) -> mpsc::UnboundedReceiver<Event> {
        let (listener, events) = mpsc::unbounded_channel();
        lock(&self.waiting).listener = Some(listener);
        events
    }
}

impl Inlet {
    pub fn receive(&self, message: &[u8]) {
        // A page's text may hold half a surrogate pair.
        let Ok(event) = serde_json::from_slice::<Event>(&json::repair(message)) else { return };
        let mut waiting = lock(&self.0);
        match (event.id, &waiting.listener) {
            (Some(id), _) => {
                let refusal =
                    |error: Value| Fault::Refused(error["message"].as_str().unwrap_or_default().into());
                let answer =
                    event.error.map_or(Ok(event.result.unwrap_or_default()), |error| Err(refusal(error)));
                drop(waiting.calls.remove(&id).map(|call| call.send(answer)));
            }
            (None, Some(listener)) => drop(listener.send(event)),
            (None, None) => {}
        }
    }
}

impl Drop for Inlet {
    fn drop(&mut self) {
        *lock(&self.0) = Waiting { is_closed: true, ..Waiting::default() };
    }
}
