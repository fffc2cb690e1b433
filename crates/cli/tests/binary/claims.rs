//! Many agents on one queue.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::*;

fn agent_with_lease(scratch: &Scratch, seconds: &str) -> Agent {
    Agent::start(scratch.command().env("LOOPBACK_LEASE_SECONDS", seconds))
}

fn expire_leases(scratch: &Scratch) {
    let sql = "UPDATE feedback SET lease_expires_at = '2000-01-01T00:00:00.000Z' WHERE lease_expires_at IS NOT NULL";
    scratch.execute(sql);
}

#[test]
fn eight_processes_claim_one_item_and_one_wins() {
    let scratch = Scratch::new();
    let mut agents: Vec<Agent> = (0..8).map(|_| scratch.agent()).collect();
    let namings: [fn(usize) -> String; 2] = [|number| format!("agent-{number}"), |_| "claude-code".into()];
    for name in namings {
        let id = agents[0].submit(json!({}));
        let claim = |(number, agent): (usize, &mut Agent)| {
            agent.result("claim_feedback", json!({ "id": id, "agent": name(number) }))
        };
        let (lost, won): (Vec<_>, Vec<_>) = at_once(agents.iter_mut().enumerate(), claim)
            .into_iter()
            .partition(|result| result["isError"] == true);
        assert_eq!(won.len(), 1);
        let holder = &won[0]["structuredContent"]["assignee_agent"];
        lost.iter()
            .for_each(|result| assert_has(text(&result["content"][0]["text"]), &format!("held by {holder}")));
        assert_eq!(
            agents[0].call("get_feedback", json!({ "id": id }))["comments"].as_array().unwrap().len(),
            1
        );
    }
}

#[test]
fn racing_processes_drain_a_queue_with_nothing_lost_or_doubled() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let filed: BTreeSet<String> =
        (0..120).map(|number| hub.file(json!({ "severity": format!("p{}", number % 4) }))).collect();
    let agents = (0..8).map(|_| scratch.agent());
    let taken = at_once(agents, |mut agent| {
        std::iter::from_fn(|| agent.next("claude-code")["id"].as_str().map(str::to_owned)).collect::<Vec<_>>()
    })
    .concat();
    assert_eq!(taken.len(), filed.len());
    assert_eq!(BTreeSet::from_iter(taken), filed);
    assert_eq!(scratch.number("SELECT COUNT(*) FROM comments"), 120);
}

#[test]
fn next_takes_the_most_severe_then_the_oldest_of_its_own_project() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let [mild, first, second, closed] =
        ["p3", "p1", "p1", "p0"].map(|severity| agent.submit(json!({ "severity": severity })));
    agent.submit(json!({ "project": "other", "severity": "p0" }));
    agent.call("update_status", json!({ "id": first, "status": "triaged" }));
    agent.call("resolve_feedback", json!({ "id": closed, "resolution": "wontfix" }));
    for id in [first, second, mild] {
        let item = agent.next("codex");
        assert_eq!(
            [&item["id"], &item["status"], &item["assignee_agent"]].map(text),
            [&id, "in_progress", "codex"]
        );
    }
    assert_eq!(
        agent.call("next_feedback", json!({ "project": "shop", "agent": "codex", "wait_seconds": 0.05 })),
        json!({ "item": null })
    );
    let (structured, shown) = agent.both("next_feedback", json!({ "project": "shpo", "agent": "codex" }));
    assert_has(&shown, "other\nshop");
    assert_eq!(structured["projects"], json!(["other", "shop"]));
}

#[test]
fn a_wait_wakes_on_another_process_and_other_tools_answer_meanwhile() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let wait = agent.wait_for_next("codex");
    assert_eq!(agent.call("get_stats", json!({}))["total"], 0);
    let id = scratch.hub().file(json!({}));
    assert_eq!(agent.answer_to(wait)["structuredContent"]["item"]["id"], id);
}

#[test]
fn a_cancelled_wait_takes_nothing() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let wait = agent.wait_for_next("gone");
    agent.write(
        json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": wait } }),
    );
    agent.request("ping", json!({}));
    let id = agent.submit(json!({}));
    let item = scratch.agent().next("codex");
    assert_eq!((text(&item["id"]), each(&item["comments"], "author")), (id.as_str(), vec!["codex"]));
}

#[test]
fn a_released_or_reopened_item_is_available_again() {
    let scratch = Scratch::new();
    let (mut holder, mut other) = (scratch.agent(), scratch.agent());
    let id = holder.submit(json!({}));
    assert_has(&holder.refusal("release_feedback", json!({ "id": id, "agent": "codex" })), "nobody holds it");
    holder.next("codex");
    for name in ["gemini", "codex"] {
        assert_has(
            &other.refusal("release_feedback", json!({ "id": id, "agent": name })),
            r#"held by "codex""#,
        );
    }
    let released =
        holder.call("release_feedback", json!({ "id": id, "agent": "codex", "note": "Tried the cache" }));
    assert!(
        released["status"] == "open"
            && released.get("assignee_agent").is_none()
            && released.get("lease_expires_at").is_none()
    );

    assert_eq!(other.next("gemini")["id"], id);
    holder.call("update_status", json!({ "id": id, "status": "open", "author": "human" }));
    assert_eq!(holder.next("codex")["id"], id);
}

#[test]
fn the_holder_may_claim_again_and_force_takes_over() {
    let scratch = Scratch::new();
    let (mut holder, mut other) = (scratch.agent(), scratch.agent());
    let id = holder.submit(json!({}));
    let claim = |name: &str, force: bool| json!({ "id": id, "agent": name, "force": force });
    holder.call("claim_feedback", claim("codex", false));
    assert_eq!(each(&holder.call("claim_feedback", claim("codex", false))["comments"], "author"), ["codex"]);
    let taken = other.call("claim_feedback", claim("gemini", true));
    assert_eq!(each(&taken["comments"], "body")[1], "Claimed by gemini, by force from codex.");
    assert_has(&holder.refusal("claim_feedback", claim("codex", false)), "gemini");
}

#[test]
fn once_its_process_has_gone_a_claim_belongs_to_the_name() {
    let scratch = Scratch::new();
    let (mut holder, mut restarted, hub) = (scratch.agent(), scratch.agent(), scratch.hub());
    let id = holder.submit(json!({}));
    let claim = json!({ "id": id, "agent": "codex" });
    holder.next("codex");
    assert_has(&restarted.refusal("claim_feedback", claim.clone()), "in another process");
    assert_eq!(hub.tool("claim_feedback", claim.clone())["isError"], true);

    drop(holder);
    assert_has(&restarted.refusal("claim_feedback", json!({ "id": id, "agent": "gemini" })), "codex");
    for _ in 0..2 {
        assert_eq!(hub.tool("claim_feedback", claim.clone())["isError"], false);
    }
    assert_eq!(restarted.call("claim_feedback", claim)["assignee_agent"], "codex");
}

#[test]
fn a_living_process_keeps_its_lease_and_a_dead_one_loses_it() {
    let scratch = Scratch::new();
    let (mut holder, mut other) = (agent_with_lease(&scratch, "0.3"), scratch.agent());
    let id = holder.submit(json!({}));
    holder.next("codex");
    let mut lease_ends = BTreeSet::new();
    eventually("the lease has been renewed well past its length", || {
        assert!(other.next("gemini").is_null());
        lease_ends.insert(other.call("get_feedback", json!({ "id": id }))["lease_expires_at"].to_string());
        (lease_ends.len() > 5).then_some(())
    });

    let wait = other.wait_for_next("gemini");
    drop(holder);
    let item = other.answer_to(wait)["structuredContent"]["item"].take();
    assert_eq!(
        each(&item["comments"], "body"),
        ["Claimed by codex.", "Claimed by gemini, after the lease of codex lapsed."]
    );
}

#[test]
fn a_process_that_slept_through_its_lease_still_holds_the_item() {
    let scratch = Scratch::new();
    let mut holder = scratch.agent();
    holder.submit(json!({}));
    holder.next("codex");
    expire_leases(&scratch);
    assert!(scratch.agent().next("gemini").is_null());
}

#[test]
fn only_the_holders_writes_renew_and_only_work_in_progress_lapses() {
    let scratch = Scratch::new();
    let (hub, mut other) = (scratch.hub(), scratch.agent());
    let [renewed, linked, lapsed, fixed] = [(); 4].map(|()| hub.file(json!({})));
    for id in [&renewed, &linked, &lapsed, &fixed] {
        hub.tool("claim_feedback", json!({ "id": id, "agent": "codex" }));
    }
    hub.tool("update_status", json!({ "id": fixed, "status": "fixed", "author": "codex" }));
    expire_leases(&scratch);
    hub.tool("add_comment", json!({ "id": renewed, "author": "codex", "body": "Still at it" }));
    hub.tool("link_change", json!({ "id": linked, "commit": "abc" }));
    hub.tool("add_comment", json!({ "id": lapsed, "author": "ann", "body": "Any news?" }));

    assert_eq!(
        other.call("claim_feedback", json!({ "id": lapsed, "agent": "gemini" }))["assignee_agent"],
        "gemini"
    );
    for id in [renewed, linked, fixed] {
        assert_has(&other.refusal("claim_feedback", json!({ "id": id, "agent": "gemini" })), "codex");
    }
    assert!(other.next("gemini").is_null());
}

#[test]
fn an_item_that_an_agent_gave_up_on_comes_last_for_it_until_someone_adds_to_it() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let [hard, easy, easier] =
        ["p0", "p2", "p3"].map(|severity| agent.submit(json!({ "severity": severity })));
    let give_up = json!({ "id": hard, "agent": "codex", "note": "Cannot reproduce it" });
    agent.next("codex");
    agent.call("release_feedback", give_up.clone());
    assert_eq!(agent.next("codex")["id"], easy);

    agent.call("add_comment", json!({ "id": hard, "author": "ann", "body": "Sign in first" }));
    assert_eq!(agent.next("codex")["id"], hard);
    agent.call("release_feedback", give_up);
    for id in [easier, hard] {
        assert_eq!(agent.next("codex")["id"], id);
    }
}

#[test]
fn claiming_a_closed_item_says_that_it_stays_closed() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let id = agent.submit(json!({}));
    agent.call("resolve_feedback", json!({ "id": id, "resolution": "verified" }));
    let (item, shown) = agent.both("claim_feedback", json!({ "id": id, "agent": "codex" }));
    for form in [item.to_string(), shown] {
        assert_has(&form, "It is still verified");
    }
}
