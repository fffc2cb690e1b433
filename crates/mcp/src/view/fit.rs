//! Fits an item into one answer. It loses its oldest and bulkiest parts first, and never its newest comment.

use loopback_core::workflow::CLAIMED_BY;
use serde_json::{Map, Value, json};

use super::{
    BUDGET, FAILURE_SIZE,
    shrink::{count_fitting, greatest, is_within, newest, shrink, size, text_size},
};
use crate::answer::Answer;

/// Ids, titles, names and the like are no longer than this, and are never cut.
const SMALL_FIELD: usize = 420;

pub fn within_budget(fields: Map<String, Value>, render: impl Fn(&Value) -> String) -> Answer {
    let fits = |shown: &Value| size(shown) <= BUDGET && text_size(&render(shown)) <= BUDGET;
    let whole = Value::Object(fields);
    if is_within(&whole, BUDGET) {
        let text = render(&whole);
        if text.len() <= BUDGET || text_size(&text) <= BUDGET {
            return Answer::new(text, whole);
        }
    }
    // Cut once to what could ever be shown, so that the search below costs the same for an item of any size.
    let bounded = with_allowance(&whole, BUDGET, usize::MAX);
    let attempt = |allowance, comment_room| marked(with_allowance(&bounded, allowance, comment_room), &whole);
    let structured = if fits(&attempt(0, usize::MAX)) {
        attempt(greatest(BUDGET, |allowance| fits(&attempt(allowance, usize::MAX))), usize::MAX)
    } else {
        // Only a comment that escaping has made several times its length comes to this.
        attempt(0, greatest(BUDGET, |room| fits(&attempt(0, room))))
    };
    Answer::new(render(&structured), structured)
}

/// Gives each field the same allowance, and a multiple of it to those that an agent needs most.
fn with_allowance(item: &Value, allowance: usize, comment_room: usize) -> Value {
    let fields = item.as_object().into_iter().flatten().map(|(name, value)| {
        let kept = match (name.as_str(), value.as_array().map(Vec::as_slice)) {
            ("source_locations" | "failures" | "errors" | "joined_exceptions", Some([first, rest @ ..])) => {
                let first = shrink(first, (allowance * 4).max(FAILURE_SIZE / 2));
                [&[first], &rest[..count_fitting(rest.iter(), allowance * 2)]].concat().into()
            }
            ("comments", Some(trail @ [.., last])) => {
                // The claim that fetched the item must not push out what a person said last.
                let is_claim = last["body"].as_str().is_some_and(|body| body.starts_with(CLAIMED_BY));
                let (older, latest) = trail.split_at(trail.len().saturating_sub(1 + usize::from(is_claim)));
                let mut latest = latest.to_vec();
                latest.iter_mut().for_each(|entry| entry["body"] = shrink(&entry["body"], comment_room));
                [newest(older, allowance * 2), &latest].concat().into()
            }
            ("attachments", Some(entries)) => newest(entries, allowance * 4).into(),
            (_, Some(entries)) => newest(entries, allowance).into(),
            ("exception", None) => shrink(value, (allowance * 4).max(FAILURE_SIZE / 2)),
            ("advice", None) => value.clone(),
            ("body", None) => shrink(value, (allowance * 4).max(SMALL_FIELD)),
            ("extra", None) => shrink(value, (allowance * 2).max(SMALL_FIELD)),
            _ => shrink(value, allowance.max(SMALL_FIELD)),
        };
        (name.clone(), kept)
    });
    Value::Object(fields.collect())
}

fn marked(mut shown: Value, whole: &Value) -> Value {
    let is_cut = |(name, value): &(&String, &Value)| {
        !matches!(name.as_str(), "follow_up" | "source_locations" | "failures" | "errors")
            && shown[name.as_str()] != **value
    };
    let parts: Vec<&String> =
        whole.as_object().into_iter().flatten().filter(is_cut).map(|(name, _)| name).collect();
    let hint =
        "Cut to fit, oldest first. To read the rest of one, call loopback_get_feedback with id and part.";
    shown["truncated"] = json!({ "parts": parts, "hint": hint });
    shown
}
