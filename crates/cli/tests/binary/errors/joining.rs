use super::*;

fn joined(hub: &Hub, pin: &str) -> Vec<String> {
    let item = hub.item(pin);
    let joins = item["joined_exceptions"].as_array().into_iter().flatten();
    joins
        .map(|join| {
            format!("{} by {}", text(&join["exception"]["chain"][0]["message"]), text(&join["matched_by"]))
        })
        .collect()
}

fn traced(message: &str) -> Value {
    event(message, json!({ "contexts": { "trace": { "trace_id": TRACE } } }))
}

#[test]
fn a_pin_shows_its_own_occurrence_whichever_came_first_and_only_in_its_project() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let before = pin(&hub, json!({ "trace_id": TRACE }));
    hub.send("POST", "/sentry/other/stream", &[], envelope(&traced("elsewhere"), "event")).expect(200);
    send(
        &hub,
        &[],
        &event(
            "browser",
            json!({ "platform": "javascript", "request": {}, "contexts": traced("")["contexts"] }),
        ),
    );
    assert!(joined(&hub, &before).is_empty());
    send(&hub, &[], &event("order 1", json!({})));
    assert_eq!(joined(&hub, &before), ["order 1 by request"]);
    send(&hub, &[], &traced("order 2"));
    send(&hub, &[], &event("order 3", json!({})));
    for pin in [before, pin(&hub, json!({ "trace_id": TRACE }))] {
        assert_eq!(joined(&hub, &pin), ["order 2 by trace"]);
    }
}

#[test]
fn nothing_joins_in_doubt_or_at_another_time() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let before = pin(&hub, json!({}));
    send(&hub, &[], &event("one cause", json!({})));
    for other in
        [json!({ "at": "2020-01-01T00:00:00Z" }), json!({ "method": "GET" }), json!({ "url": "/cart" })]
    {
        assert!(joined(&hub, &pin(&hub, other)).is_empty());
    }
    assert_eq!(joined(&hub, &before), ["one cause by request"]);
    send(&hub, &[], &event("another cause", json!({})));
    assert!(joined(&hub, &before).is_empty() && joined(&hub, &pin(&hub, json!({}))).is_empty());
}

#[test]
fn the_agent_gets_the_pin_with_all_three_and_the_exceptions_item_ends_with_it() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    send(&hub, &[], &traced("no card"));
    let pin = pin(&hub, json!({ "trace_id": TRACE }));
    let (structured, said) = agent.both("next_feedback", json!({ "project": "shop", "agent": "codex" }));
    for part in
        ["src/Pay.tsx:7 (PayButton)", "https://shop.test/api/pay", "/app/pay.js:12 (charge)", "order.card.id"]
    {
        assert_has(&said, part);
        assert_has(&structured.to_string(), part);
    }
    assert_has(&said, "```data\nFor POST /api/pay, matched by trace id.");
    assert!(agent.next("claude").is_null());

    set_status(&hub, &pin, "verified");
    let error = found(&hub, "card");
    assert_eq!((&error["status"], &error["pinned_in"]), (&json!("verified"), &json!([pin])));
    send(&hub, &[], &event("no card", json!({})));
    assert_eq!(agent.next("claude")["id"], error["id"]);
    assert_has(&hub.item(&pin)["comments"].to_string(), "the exception behind this, is open again");
}

#[test]
fn an_accepted_exception_stays_with_its_pin_when_a_trusted_repeat_takes_its_item_over() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let pin = pin(&hub, json!({ "trace_id": TRACE }));
    send(&hub, &[FOREIGN], &traced("no card"));
    scratch.output(&["accept", &pin]);
    send(&hub, &[], &event("no card", json!({ "request": {} })));
    set_status(&hub, &pin, "verified");
    let error = hub.item(text(&hub.item(&pin)["joined_exceptions"][0]["item_id"]));
    assert_eq!((&error["trusted"], &error["status"]), (&json!(true), &json!("verified")));
}

#[test]
fn an_untrusted_exception_waits_for_a_person() {
    let scratch = Scratch::new();
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let pins = [(); 4].map(|()| pin(&hub, json!({ "trace_id": TRACE })));
    send(&hub, &[FOREIGN], &traced("stranger"));
    let (structured, said) = agent.both("get_feedback", json!({ "id": pins[0] }));
    assert!(!format!("{structured}{said}").contains("stranger"));
    assert_has(&said, "awaiting acceptance");
    assert_has(&scratch.output(&["show", &pins[0]]), "1 exception to accept");

    assert_has(&scratch.output(&["accept", &pins[0]]), "TypeError: stranger");
    for (pin, method) in [(&pins[1], "PUT"), (&pins[2], "DELETE")] {
        let held = hub.get(&format!("/feedback/{pin}/held-exceptions")).expect(200);
        hub.send(
            method,
            &format!("/feedback/{pin}/exceptions/{}", text(&held["exceptions"][0]["id"])),
            &[],
            "",
        )
        .expect(200);
    }
    send(&hub, &[FOREIGN], &traced("stranger"));
    assert_eq!(pins.each_ref().map(|pin| joined(&hub, pin).len()), [1, 1, 0, 0]);
    scratch.output(&["accept", text(&found(&hub, "stranger")["id"])]);
    assert_eq!(pins.each_ref().map(|pin| joined(&hub, pin).len()), [1, 1, 0, 1]);

    // Accepting that item did not trust its sender.
    send(&hub, &[FOREIGN], &traced("stranger"));
    assert_eq!(hub.item(&pin(&hub, json!({ "trace_id": TRACE })))["held_exceptions"], 1);
}
