//! Turns the browser's events into what was observed, and answers those that hold the page up.
//!
//! Requests are taken from the browser's network layer and not from the page, so a stubbed `fetch` makes none.

use std::sync::{Arc, Mutex};

use base64::{Engine, engine::general_purpose::STANDARD};
use loopback_core::{json, replaying::REFUSAL_HEADER, sync::lock, text::cut};
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedReceiver;
use url::Url;

use super::{CAUSE_WINDOW, Exchange, Kind, Observed, State, bodies::Body};
use crate::{
    browser::{Connection, Event},
    matching::{self, essence, tells_of},
    pattern,
    plan::Plan,
};

const MAX_BODY_BYTES: u64 = 8 * 1024 * 1024;
const ERROR_LIMIT: usize = 2_000;
/// A shorter message could be any error's.
const TELLING_LENGTH: usize = 10;

#[derive(Clone)]
pub struct Observer {
    pub browser: Connection,
    pub tab: Connection,
    /// The id of the tab's own frame.
    pub frame: Value,
    pub plan: Arc<Plan>,
    pub observed: Arc<Mutex<Observed>>,
}

impl Observer {
    pub async fn run(self, mut events: UnboundedReceiver<Event>) {
        while let Some(event) = events.recv().await {
            if self.tab.is_source_of(&event) {
                self.hear(&event.method, event.params);
            } else if event.session.is_none() && event.method == "Fetch.requestPaused" {
                tokio::spawn(self.clone().guard_navigation(event.params));
            }
        }
    }

    fn hear(&self, method: &str, event: Value) {
        let mut observed = lock(&self.observed);
        let id = text(&event["requestId"]);
        match method {
            "Network.requestWillBeSent" => self.hear_request(&mut observed, &event),
            "Network.responseReceived" => {
                let body = observed.bodies.remove(id);
                let Some(exchange) = observed.latest_hop(id) else { return };
                note_response(exchange, &event["response"]);
                exchange.body = body;
                // A call may stream for ever. Code is of no use until it is whole.
                if matches!(exchange.kind, Kind::Call | Kind::Other) {
                    observed.end(id, State::Answered);
                }
            }
            "Network.loadingFinished" => observed.end(id, State::Answered),
            "Network.loadingFailed" => {
                // The browser shows a page of its own for an error that has no body.
                let has_status = observed.latest_hop(id).is_some_and(|exchange| exchange.status >= 400);
                let state = match text(&event["errorText"]) {
                    _ if has_status => State::Answered,
                    "net::ERR_ABORTED" => State::Aborted,
                    _ if event["corsErrorStatus"].is_object() => State::Broken("blocked by CORS".into()),
                    error => State::Broken(error.into()),
                };
                observed.end(id, state);
            }
            "Network.webSocketCreated" => {
                if let Ok(url) = text(&event["url"]).parse() {
                    let action = observed.action;
                    observed.add(Exchange::new(id, Kind::Other, "GET", url, action));
                }
            }
            "Network.webSocketHandshakeResponseReceived" => {
                let Some(exchange) = observed.latest_hop(id) else { return };
                note_response(exchange, &event["response"]);
                observed.end(id, State::Answered);
            }
            "Network.webSocketClosed" => observed.end(id, State::Aborted),
            "Fetch.requestPaused" => drop(tokio::spawn(self.clone().read_answer(event))),
            "Runtime.bindingCalled" => hear_probe(&mut observed, text(&event["payload"])),
            "Page.frameStartedLoading" | "Page.frameStoppedLoading" if event["frameId"] == self.frame => {
                observed.is_navigating = method == "Page.frameStartedLoading";
                observed.keep_window_open(CAUSE_WINDOW);
            }
            "Page.javascriptDialogOpening" => {
                observed.dialog =
                    Some(if event["type"] == "alert" { text(&event["message"]) } else { "" }.into());
                // The report does not hold the answer. What had no effects may have been declined.
                let accept = event["type"] == "beforeunload"
                    || (event["type"] != "prompt" && observed.accepts_dialogs);
                self.answer("Page.handleJavaScriptDialog", json!({ "accept": accept }));
            }
            "Debugger.paused" => {
                self.hear_throw(&mut observed, &event["data"]);
                self.answer("Debugger.resume", json!({}));
            }
            "Inspector.targetCrashed" => observed.has_crashed = true,
            _ => {}
        }
    }

    fn answer(&self, method: &'static str, params: Value) {
        let tab = self.tab.clone();
        tokio::spawn(async move { tab.call(method, params).await });
    }

    fn hear_request(&self, observed: &mut Observed, event: &Value) {
        let (id, request) = (text(&event["requestId"]), &event["request"]);
        let kind = match text(&event["type"]) {
            "Document" if event["frameId"] == self.frame => Kind::Page,
            "Fetch" | "XHR" => Kind::Call,
            "Script" | "Stylesheet" => Kind::Code,
            "Preflight" => return,
            _ => Kind::Other,
        };
        let Some(url) =
            text(&request["url"]).parse().ok().filter(|url: &Url| url.scheme().starts_with("http"))
        else {
            return;
        };
        let asked = format!("{url} {}", text(&request["postData"]));
        let mut exchange = Exchange::new(id, kind, text(&request["method"]), url, observed.action);
        // As the widget tells them.
        exchange.is_graphql =
            pattern!(r#"(?i)graphql|\bgql\b|"query": ?"(\\n| )*(query|mutation|fragment|\{)|persistedQuery"#)
                .is_in(&asked);
        let operation = pattern!(r#"(?:operationName(?:=|": ?")|(?:query|mutation) )(\w+)"#);
        exchange.operation = operation.first_group(&asked).filter(|_| exchange.is_graphql);
        exchange.accepts_html =
            header(&request["headers"], "accept").is_some_and(|types| types.contains("text/html"));

        let next = observed.exchanges.len();
        if let Some(before) = observed.latest_hop(id).filter(|_| event["redirectResponse"].is_object()) {
            note_response(before, &event["redirectResponse"]);
            (before.next, exchange.action) = (Some(next), before.action);
            exchange.first_method = before.first_method.clone();
            observed.end(id, State::Answered);
        }
        observed.add(exchange);
    }

    fn hear_throw(&self, observed: &mut Observed, thrown: &Value) {
        let thrown = thrown["description"].as_str().or(thrown["value"].as_str()).unwrap_or_default();
        let message = matching::first_line(thrown);
        for (index, error) in self.plan.symptoms.errors.iter().enumerate() {
            let is_its = tells_of(&error.text, message)
                || (essence(message).len() >= TELLING_LENGTH && tells_of(message, &error.text));
            if is_its && !observed.thrown.contains(&index) {
                observed.thrown.push(index);
            }
        }
    }

    /// Holds the answer back while its body is read. Afterwards the page may have left, or never have read it.
    async fn read_answer(self, event: Value) {
        let held = json!({ "requestId": event["requestId"] });
        let body = match self.is_worth_reading(&event) {
            true => self.tab.call("Fetch.getResponseBody", held.clone()).await.ok(),
            false => None,
        };
        let body = body.map(|answer| match text(&answer["body"]) {
            encoded if answer["base64Encoded"] == true => {
                Body::of(&STANDARD.decode(encoded).unwrap_or_default())
            }
            plain => Body::of(plain.as_bytes()),
        });
        lock(&self.observed).bodies.extend(body.map(|body| (text(&event["networkId"]).to_owned(), body)));
        let _ = self.tab.call("Fetch.continueRequest", held).await;
    }

    fn is_worth_reading(&self, event: &Value) -> bool {
        let headers = event["responseHeaders"].as_array().into_iter().flatten();
        let headers: Value = headers.map(|header| (text(&header["name"]), header["value"].clone())).collect();
        let (status, request) = (event["responseStatusCode"].as_u64().unwrap_or(0), &event["request"]);
        let is_text = header(&headers, "content-type").is_none_or(|mime| {
            pattern!(r"(?i)json|^text/|xml").is_in(mime)
                && !pattern!(r"(?i)stream|ndjson|jsonl|json-seq").is_in(mime)
        });
        let is_small =
            header(&headers, "content-length").and_then(|size| size.parse().ok()) <= Some(MAX_BODY_BYTES);
        let Ok(url) = text(&request["url"]).parse::<Url>() else { return false };
        let is_reported = || {
            let mut reported = self.plan.symptoms.requests.iter();
            reported.any(|then| matching::is_same_request(&then.url, &url, &|_| true))
        };
        let is_redirected = event["redirectedRequestId"].is_string();
        let is_telling = || {
            event["resourceType"] != "Document"
                && (request["method"] != "GET"
                    || is_redirected
                    || url.as_str().contains("graphql")
                    || is_reported())
        };
        is_text && is_small && (status >= 400 || ((200..300).contains(&status) && is_telling()))
    }

    /// Lets the tab load documents of the app's origin alone, and a new window none. Its frames load what they like.
    async fn guard_navigation(self, event: Value) {
        let url = text(&event["request"]["url"]).parse::<Url>().ok();
        let is_allowed = if event["frameId"] == self.frame {
            let is_own = url.as_ref().is_some_and(|url| matching::is_on(url, &self.plan.origin));
            if !is_own {
                lock(&self.observed).exit = url;
            }
            is_own
        } else {
            self.tab.call("DOM.getFrameOwner", json!({ "frameId": event["frameId"] })).await.is_ok()
        };
        let id = &event["requestId"];
        let _ = match is_allowed {
            true => self.browser.call("Fetch.continueRequest", json!({ "requestId": id })).await,
            false => {
                self.browser
                    .call("Fetch.failRequest", json!({ "requestId": id, "errorReason": "Aborted" }))
                    .await
            }
        };
    }
}

fn hear_probe(observed: &mut Observed, payload: &str) {
    let Ok(message) = json::parse(payload.as_bytes()) else { return };
    if let Some(error) = message["error"].as_str() {
        return observed.add_error(cut(error, ERROR_LIMIT).into());
    }
    let Ok(mut url) = text(&message["failed"]["url"]).parse::<Url>() else { return };
    url.set_fragment(None);
    if let Some(exchange) = observed.exchanges.iter_mut().rfind(|exchange| exchange.url == url) {
        exchange.is_rejected = true;
    }
}

fn note_response(exchange: &mut Exchange, response: &Value) {
    exchange.status = response["status"].as_u64().and_then(|status| status.try_into().ok()).unwrap_or(0);
    exchange.mime = text(&response["mimeType"]).into();
    exchange.is_hubs = header(&response["headers"], REFUSAL_HEADER).is_some();
}

fn header<'a>(headers: &'a Value, wanted: &str) -> Option<&'a str> {
    headers.as_object()?.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?.1.as_str()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
