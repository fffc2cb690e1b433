//! An item's exceptions as stack traces, which cost a fraction of their JSON and can lose their ends.

use loopback_core::{exception::JoinedException, item::Item};
use serde_json::Value;

pub fn own(item: &Item) -> Value {
    item.exception.as_ref().map(|exception| exception.in_words()).into()
}

pub fn joined(item: &Item) -> Value {
    let stacks: Vec<String> = item.joined_exceptions.iter().map(JoinedException::in_words).collect();
    if stacks.is_empty() { Value::Null } else { stacks.into() }
}

/// How the item stands to others, and what follows from it. Only our own words and ids are in it.
pub fn advice(item: &Item) -> Value {
    let has_requests = item.joined_exceptions.iter().any(|join| join.request.is_some());
    let sentences = [
        item.merged_into.as_ref().map(|id| format!("This is a duplicate. Work on {id} instead.")),
        has_requests.then(|| "Leave a joined exception's own item alone: it is verified when this one is.".into()),
        item.pinned_in.first().map(|id| format!("A person met this exception: {id} has their report.")),
        item.held_exceptions.map(|_| {
            format!(
                "An untrusted exception that may explain this is awaiting acceptance. Tell the user: a person accepts it \
                 in the dashboard or with `loopback accept {}`. Do not accept it yourself.",
                item.id
            )
        }),
    ];
    let sentences: Vec<String> = sentences.into_iter().flatten().collect();
    (!sentences.is_empty()).then(|| sentences.join(" ")).into()
}
