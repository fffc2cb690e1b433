//! Pushed updates.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{WebSocket, client::IntoClientRequest};

use crate::support::*;

pub struct Page(WebSocket<TcpStream>);

impl Page {
    pub fn open(hub: &Hub, query: &str, origin: &str) -> Self {
        let mut request = format!("ws://{}/live{query}", hub.address()).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        let mut page = Self(tungstenite::client(request, hub.raw("")).unwrap().0);
        assert_eq!(page.read(), json!({ "type": "sync" }));
        page
    }

    pub fn read(&mut self) -> Value {
        let message = std::iter::repeat_with(|| self.0.read().unwrap()).find(|message| message.is_text());
        serde_json::from_str(message.unwrap().to_text().unwrap()).unwrap()
    }
}

#[test]
fn another_process_s_change_reaches_its_project_s_pages_as_a_pin() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let mut pages: Vec<Page> = (0..30).map(|_| Page::open(&hub, "?project=shop", FOREIGN.1)).collect();
    let mut dashboard = Page::open(&hub, "", &hub.url);

    let elsewhere = agent.submit(json!({ "project": "other" }));
    assert_eq!(each(&dashboard.read()["pins"], "id"), [&elsewhere]);
    let id = agent.submit(json!({ "body": "Private words" }));
    let pins = hub.get("/feedback?project=shop&view=pins").expect(200)["items"].take();
    for page in pages.iter_mut().chain([&mut dashboard]) {
        assert_eq!(page.read(), json!({ "type": "changes", "pins": pins, "removed": [] }));
    }

    agent.next("codex");
    assert_eq!(each(&pages[0].read()["pins"], "status"), ["in_progress"]);
    agent.call("update_feedback", json!({ "id": id, "project": "other" }));
    assert_eq!(pages[0].read(), json!({ "type": "changes", "pins": [], "removed": [id] }));
}

#[test]
fn pushing_resumes_after_every_page_has_left() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    for _ in 0..5 {
        let mut page = Page::open(&hub, "?project=shop", FOREIGN.1);
        let id = agent.submit(json!({}));
        assert_eq!(each(&page.read()["pins"], "id"), [id]);
    }
}

#[test]
fn a_flood_of_changes_tells_pages_to_fetch_afresh() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let mut page = Page::open(&hub, "?project=shop", FOREIGN.1);
    let flood = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1001)
        INSERT INTO feedback (id, project, created_at, updated_at, type, title) SELECT n, 'shop', '', '', 'ui', 'Flood' FROM numbers";
    scratch.execute(flood);
    assert_eq!(page.read(), json!({ "type": "sync" }));
}
