//! What a webhook destination of PostHog posts: an exception, a user's words, or any other event.

use loopback_core::{
    event::Event,
    vocabulary::{ItemType, Source},
};
use serde_json::{Value, json};

use crate::{
    Error, Result,
    event::{self, Delivery, MAX_URL},
    fields::{self, excerpt, first_text, list, pairs, text},
    fingerprint, stack,
};

/// Properties that hold what a person wrote, beside a survey's answers.
const WORDS: [&str; 4] = ["message", "feedback", "comment", "text"];

pub fn read(project: &str, body: &[u8]) -> Result<Event> {
    let notice = fields::object(body, "the body")?;
    let (sent, delivery) = (&notice["event"], Delivery { project, sent_at: None });
    let Some(name) = text(&sent["event"], 100) else {
        return Err(Error::Malformed(
            "the body has no event.event: keep the destination's default JSON body".into(),
        ));
    };
    let properties = &sent["properties"];
    let key = delivery.key(&text(&sent["uuid"], 64).unwrap_or_else(|| super::id_of(body)));
    let url = text(&properties["$current_url"], MAX_URL);
    let said =
        pairs(properties).filter(|(name, _)| name.starts_with("$survey_response") || WORDS.contains(name));
    let said: Vec<String> = said.take(20).filter_map(|(_, words)| text(words, 5_000)).collect();

    let mut event = if name == "$exception" {
        exception(&delivery, key, properties)
    } else if said.is_empty() {
        behaviour(&delivery, key, &name, sent, url.as_deref())
    } else {
        delivery.event(key, Source::Posthog, ItemType::Ux, &said.join("\n\n"))
    };
    event::set_page(&mut event.report, url);
    event.report.replay_url = replay_url(&notice);
    let extra = &mut event.report.extra;
    extra.insert("event".into(), name.into());
    for (name, value, limit) in [
        ("posthog_url", &sent["url"], MAX_URL),
        ("distinct_id", &sent["distinct_id"], 200),
        ("elements_chain", &sent["elements_chain"], 1_000),
        ("user_agent", &properties["$raw_user_agent"], 300),
    ] {
        extra.extend(text(value, limit).map(|value| (name.into(), value.into())));
    }
    let own = excerpt(pairs(properties).filter(|(name, _)| !name.starts_with('$')), 2_000);
    extra.extend((!own.is_empty()).then(|| ("properties".into(), own.into())));
    Ok(Event { happened_at: delivery.happened_at(&sent["timestamp"]), ..event })
}

fn exception(delivery: &Delivery, key: String, properties: &Value) -> Event {
    // PostHog lists the root cause last, and older SDKs send a type and a message alone.
    let mut values: Vec<Value> = list(&properties["$exception_list"]).iter().rev().cloned().collect();
    if values.is_empty() {
        values.push(
            json!({ "type": properties["$exception_type"], "value": properties["$exception_message"] }),
        );
    }
    let exception = stack::exception(&json!({ "exception": values }));
    let heading = exception.chain.first().map(|thrown| thrown.heading()).unwrap_or_default();
    let item_type = if properties["$current_url"].is_string() { ItemType::Ui } else { ItemType::Backend };
    let mut event = delivery.event(key, Source::Posthog, item_type, &heading);
    let issue = first_text([&properties["$exception_issue_id"], &properties["$exception_fingerprint"]], 150);
    event.report.fingerprint =
        Some(issue.map_or_else(|| fingerprint::derive(&exception, None), |id| format!("posthog:{id}")));
    event.report.severity = event::severity(&properties["$exception_level"]);
    event.report.body.clear();
    Event { exception: Some(exception), ..event }
}

/// A rage click or the like. Those on one element of one page are one item.
fn behaviour(delivery: &Delivery, key: String, name: &str, sent: &Value, url: Option<&str>) -> Event {
    let what = match name {
        "$rageclick" => "Rage click",
        "$dead_click" => "Dead click",
        other => other,
    };
    let path = url.and_then(loopback_core::joining::path_of);
    let element =
        text(&sent["properties"]["$el_text"], 60).map(|words| format!(" on \"{words}\"")).unwrap_or_default();
    let place = path.as_ref().map(|path| format!(" at {path}")).unwrap_or_default();
    let mut event = delivery.event(key, Source::Posthog, ItemType::Ui, &format!("{what}{element}{place}"));
    let chain = text(&sent["elements_chain"], 1_000).unwrap_or_default();
    let parts =
        [name, &element, &place, chain.split(';').next().unwrap_or_default()].map(fingerprint::without_ids);
    event.report.fingerprint = Some(fields::digest(parts.iter().map(String::as_str)));
    event
}

/// An event's own address is its project's, and then `/events/…`. A page's properties could name any site.
fn replay_url(notice: &Value) -> Option<String> {
    let is_id = |id: &&str| {
        (1..=100).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let session = notice["event"]["properties"]["$session_id"].as_str().filter(is_id)?;
    let of_event = || Some(notice["event"]["url"].as_str()?.split_once("/events/")?.0);
    let project = notice["project"]["url"].as_str().or_else(of_event)?.trim_end_matches('/');
    let is_web = project.starts_with("https://") || project.starts_with("http://");
    (is_web && project.len() <= 1_000).then(|| format!("{project}/replay/{session}"))
}
