//! Lists, counts and search.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn lists_and_counts_agree_with_the_items_after_any_changes() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let choices: [(&str, &[&str]); 7] = [
        ("project", &["a", "b"]),
        ("route", &["/", "/cart"]),
        ("type", &["ui", "ux"]),
        ("severity", &["p0", "p1", "p3"]),
        ("source", &["manual", "widget"]),
        ("status", &["open", "triaged", "in_progress", "fixed", "verified"]),
        ("assignee_agent", &["codex", "gemini"]),
    ];
    let mut seed = 7_u64;
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % below
    };
    let mut ids = Vec::new();
    for step in 0..150 {
        let [project, route, kind, severity, source, status, agent] =
            choices.map(|(_, values)| values[random(values.len())]);
        if step % 3 == 0 {
            let headers: &[_] = if random(4) == 0 { &[FOREIGN] } else { &[] };
            let fields = json!({ "project": project, "route": (step % 2 == 0).then_some(route), "type": kind, "severity": severity, "source": source });
            ids.push(text(&hub.file_with(headers, fields)["id"]).to_owned());
        }
        let id = &ids[random(ids.len())];
        let result = match random(3) {
            0 => hub.tool("update_status", json!({ "id": id, "status": status })),
            1 => hub.tool("claim_feedback", json!({ "id": id, "agent": agent, "force": true })),
            _ => hub.tool(
                "update_feedback",
                json!({ "id": id, "project": project, "route": route, "severity": severity }),
            ),
        };
        assert_eq!(result["isError"], false);
    }

    let mut items: Vec<Value> = ids.iter().rev().map(|id| hub.item(id)).collect();
    items.sort_by_key(|item| item["severity"].to_string());
    for round in 0..100 {
        let mut filter = choices.map(|(name, values)| (name, values[random(values.len())])).to_vec();
        filter.retain(|_| random(4) == 0);
        let matches = |item: &&Value| filter.iter().all(|(name, value)| item[name] == *value);
        let expected: Vec<&str> = items.iter().filter(matches).map(|item| text(&item["id"])).collect();
        let query: String = filter.iter().map(|(name, value)| format!("&{name}={value}")).collect();
        let (offset, q) = (random(4), if round % 2 == 0 { "" } else { "button" });
        let page = hub.get(&format!("/feedback?limit=9&offset={offset}&q={q}{query}")).expect(200);
        assert_eq!(page["total"], expected.len(), "{query}");
        assert_eq!(
            each(&page["items"], "id"),
            expected.iter().copied().skip(offset).take(9).collect::<Vec<_>>(),
            "{query}"
        );
        let next = Some(offset + 9).filter(|next| *next < expected.len());
        assert_eq!(
            (&page["has_more"], page.get("next_offset")),
            (&json!(next.is_some()), next.map(Value::from).as_ref())
        );
    }

    let stats = hub.tool("get_stats", json!({}))["structuredContent"].take();
    assert_eq!(stats["total"], items.len());
    for project in stats["projects"].as_array().unwrap() {
        for status in choices[5].1 {
            let count = items
                .iter()
                .filter(|item| item["project"] == project["project"] && item["status"] == *status)
                .count();
            assert_eq!(project["by_status"].get(status), (count > 0).then(|| json!(count)).as_ref());
        }
    }
}

#[test]
fn each_view_shows_its_share() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = hub.file(json!({ "body": "Words", "route": "/", "dom_selector": "#pay", "console": ["line"], "extra": { "a": 1 } }));
    hub.tool("claim_feedback", json!({ "id": id, "agent": "codex" }));
    hub.tool("link_change", json!({ "id": id, "pr_url": "https://git.example/1", "commit": "abc" }));
    let first = |view: &str| hub.get(&format!("/feedback?view={view}")).expect(200)["items"][0].take();

    let (full, brief, pin) = (first(""), first("list"), first("pins"));
    assert!(full["console"] == json!(["line"]) && full.get("comments").is_none());
    assert_eq!(
        [&brief["body"], &brief["console"], &brief["extra"]],
        [&json!("Words"), &json!([]), &json!({})]
    );
    let expected = json!({
        "id": id, "project": "shop", "route": "/", "title": "The button is broken", "type": "ui", "severity": "p2",
        "status": "in_progress", "assignee_agent": "codex", "dom_selector": "#pay", "links": { "pr_url": "https://git.example/1" },
        "trusted": true, "created_at": full["created_at"], "updated_at": full["updated_at"],
    });
    assert_eq!(pin, expected);
    for (query, named) in
        [("limit=1001", "limit"), ("offset=-1", "offset"), ("status=done", "status"), ("view=all", "view")]
    {
        assert_eq!(hub.get(&format!("/feedback?{query}")).expect(400)["issues"][0]["path"], named);
    }
}

#[test]
fn search_finds_words_in_any_script_and_takes_no_syntax() {
    let scratch = Scratch::new();
    let mut agent = scratch.agent();
    let [english, chinese, japanese, edited] = [
        json!({ "title": "Checkout fails at the café", "body": "Error 410: user_id is NOT set" }),
        json!({ "title": "购物车的价格显示错误" }),
        json!({ "title": "合計がNaNになる🛒", "body": "ﾎﾞﾀﾝを押すとエラー" }),
        json!({ "title": "Untitled" }),
    ]
    .map(|fields| agent.submit(fields));
    agent.call("add_comment", json!({ "id": english, "author": "ann", "body": "The migration is missing" }));
    agent.call("update_feedback", json!({ "id": edited, "title": "Renamed since" }));

    let mut search =
        |words: &str| each(&agent.call("list_feedback", json!({ "q": words }))["items"], "id").join(" ");
    for (id, queries) in [
        (
            &english,
            &[
                "CHECKOUT",
                "check",
                "cafe",
                "410",
                "user_id",
                "migration checkout",
                "\"checkout\"",
                "NOT",
                "(error",
                "fails - error",
            ][..],
        ),
        (&chinese, &["价格", "购物车", "错", "购物车 错误"]),
        (&japanese, &["合計", "nan", "ボタン", "エラー　押す", "🛒", "合計がNaN"]),
        (&edited, &["renamed", &format!(" {edited} ")]),
    ] {
        queries.iter().for_each(|words| assert_eq!(search(words), *id, "{words}"));
    }
    for words in [
        "41",
        "格价",
        "checkout OR renamed",
        "words:checkout",
        "NEAR(checkout fails)",
        "\"",
        "*",
        "^",
        "%",
        "'; DROP TABLE feedback; --",
    ] {
        assert_eq!(search(words), "", "{words}");
    }
    let many: Vec<String> = ('一'..).take(250).map(String::from).collect();
    assert_eq!(search(&many.join(" ")), "");
}
