//! Who holds what, and each project's days.

use serde_json::json;

use crate::support::*;

#[test]
fn days_count_what_was_opened_and_what_turned_green() {
    let scratch = Scratch::on_file();
    let hub = scratch.hub();
    let ids = [0, 1, 2, 3].map(|_| hub.file(json!({})));
    hub.file(json!({ "project": "blog" }));
    let backdate = |id: &str, by: &str| {
        let sql =
            "UPDATE feedback SET created_at = strftime('%Y-%m-%dT%H:%M:%fZ', updated_at, ?2) WHERE id = ?1";
        scratch.sqlite().execute(sql, [id, by]).unwrap();
    };
    for id in [&ids[0], &ids[1], &ids[3]] {
        hub.tool("resolve_feedback", json!({ "id": id, "resolution": "verified" }));
    }
    // As a 0.9.4 server writes it.
    scratch.sqlite().execute("UPDATE feedback SET status = 'verified' WHERE id = ?1", [&ids[2]]).unwrap();
    hub.tool("update_status", json!({ "id": ids[3], "status": "open" }));
    for (id, by) in ids.iter().zip(["-1 days", "-2 days", "-40 days"]) {
        backdate(id, by);
    }
    hub.tool(
        "add_comment",
        json!({ "id": ids[0], "author": "human", "body": "Later words do not move the green" }),
    );

    let insights = hub.get("/insights?days=7&utc_offset=-480").expect(200);
    assert_eq!(each(&insights["projects"], "project"), ["blog", "shop"]);
    let shop = &insights["projects"][1];
    let figures = ["opened", "verified", "median_seconds", "p90_seconds"].map(|name| &shop[name]);
    assert_eq!(figures, [3, 3, 2 * 86_400, 40 * 86_400]);
    let days = shop["days"].as_array().unwrap();
    assert_eq!((days.len(), days.iter().filter(|day| day["opened"] == 1).count()), (7, 3));
    let local_day = "SELECT date(created_at, '-480 minutes') FROM feedback WHERE id = ?1";
    let filed_on: String = scratch.sqlite().query_row(local_day, [&ids[1]], |row| row.get(0)).unwrap();
    assert_eq!(days.iter().find(|day| day["opened"] == 1).unwrap()["date"], filed_on);
    assert_has(&hub.get("/insights?days=0").error(400), "from 1 to 365");
}

#[test]
fn holders_are_listed_with_their_lapsed_claims_marked() {
    let scratch = Scratch::new();
    let hub = Hub::start(scratch.command().env("LOOPBACK_LEASE_SECONDS", "0.1").arg("serve"));
    let mut agent = scratch.agent();
    let (living, gone) = (hub.file(json!({})), hub.file(json!({})));
    agent.call("claim_feedback", json!({ "id": living, "agent": "claude-code" }));
    hub.tool("claim_feedback", json!({ "id": gone, "agent": "codex" }));
    let holders = eventually("the lease lapses", || {
        Some(hub.get("/insights").expect(200)["holders"].take())
            .filter(|holders| holders[1]["lapsed"] == true)
    });
    assert_eq!(
        (each(&holders, "agent"), &holders[0]["lapsed"]),
        (vec!["claude-code", "codex"], &json!(false))
    );
    assert_eq!(holders[0]["since"], hub.item(&living)["comments"][0]["created_at"]);
    assert_eq!(hub.get("/insights?project=blog").expect(200), json!({ "holders": [], "projects": [] }));
}
