//! An item on its way into the store. Its JSON is written out before the writer's turn, which everyone waits for.

use std::sync::OnceLock;

use loopback_core::{item::Item, joining::Lead};
use serde_json::{Value, to_string};

use crate::{
    Result, items, joins,
    sql::{Connection, Param},
};

/// A larger anchor stays off the pin, which every open page is sent.
const MAX_ANCHOR_BYTES: usize = 4 * 1024;

const COLUMNS: &str = "id, created_at, updated_at, trusted, origin, retry_key, project, type, title, body, severity, \
    source, reporter, route, url, dom_selector, screenshot_path, replay_url, console_json, network_json, repro_json, \
    extra_json, anchor_json, reporter_secret, fingerprint, occurrences, last_seen_at, exception_json, leads_json";
const WIDTH: usize = 29;

/// On either engine, about half of the cost of inserting one row is its statement's.
const MAX_ROWS: usize = 16;

/// The statements that insert one row, two rows and so on.
static INSERTS: [OnceLock<String>; MAX_ROWS] = [const { OnceLock::new() }; MAX_ROWS];

pub struct NewItem {
    pub item: Item,
    pub retry_key: Option<String>,
    pub secret: Option<String>,
    /// The name of the token that files it, for the trail.
    pub token: Option<String>,
    leads: Vec<Lead>,
    captured: [String; 4],
    anchor: Option<String>,
    exception: Option<String>,
    leads_json: Option<String>,
}

impl NewItem {
    pub fn new(item: Item, leads: Vec<Lead>) -> Result<Self> {
        let report = &item.report;
        let anchor = report.extra.get("anchor").filter(|anchor| anchor.is_object()).map(Value::to_string);
        Ok(Self {
            captured: [
                to_string(&report.console)?,
                to_string(&report.network)?,
                to_string(&report.repro_steps)?,
                to_string(&report.extra)?,
            ],
            anchor: anchor.filter(|anchor| anchor.len() <= MAX_ANCHOR_BYTES),
            exception: item.exception.as_ref().map(to_string).transpose()?,
            leads_json: (!leads.is_empty()).then(|| to_string(&leads)).transpose()?,
            leads,
            item,
            retry_key: None,
            secret: None,
            token: None,
        })
    }

    fn values(&self) -> [Param<'_>; WIDTH] {
        let (item, report, [console, network, steps, extra]) =
            (&self.item, &self.item.report, &self.captured);
        [
            (&item.id).into(),
            (&item.created_at).into(),
            (&item.created_at).into(),
            item.trusted.into(),
            item.origin.as_ref().into(),
            self.retry_key.as_ref().into(),
            (&report.project).into(),
            report.item_type.as_str().into(),
            (&report.title).into(),
            (&report.body).into(),
            report.severity.as_str().into(),
            report.source.as_str().into(),
            report.reporter.as_str().into(),
            report.route.as_ref().into(),
            report.url.as_ref().into(),
            report.dom_selector.as_ref().into(),
            report.screenshot_path.as_ref().into(),
            report.replay_url.as_ref().into(),
            console.into(),
            network.into(),
            steps.into(),
            extra.into(),
            self.anchor.as_ref().into(),
            self.secret.as_ref().into(),
            report.fingerprint.as_ref().into(),
            item.occurrences.into(),
            item.last_seen_at.as_ref().into(),
            self.exception.as_ref().into(),
            self.leads_json.as_ref().into(),
        ]
    }
}

/// Stores the items, and joins each to the exceptions that came before it.
pub fn insert(connection: &dyn Connection, all: &[&NewItem]) -> Result<()> {
    for rows in all.chunks(MAX_ROWS) {
        let sql = INSERTS[rows.len() - 1].get_or_init(|| statement(rows.len()));
        connection.execute(sql, &Vec::from_iter(rows.iter().flat_map(|new| new.values())))?;
    }
    for NewItem { item, token, .. } in all.iter().filter(|new| new.token.is_some()) {
        items::add_entry(
            connection,
            item,
            item.report.reporter.as_str(),
            token.as_deref(),
            "Filed the report.",
        )?;
    }
    joins::look_back(connection, all.iter().map(|new| (&new.item, new.leads.as_slice())))
}

fn statement(rows: usize) -> String {
    let row = |row| Vec::from_iter((1..=WIDTH).map(|column| format!("?{}", row * WIDTH + column))).join(", ");
    format!("INSERT INTO feedback ({COLUMNS}) VALUES ({})", Vec::from_iter((0..rows).map(row)).join("), ("))
}
