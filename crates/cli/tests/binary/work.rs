//! `loopback work`, on items with nothing to replay. The browser tests cover the replay.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

const WORK: &[&str] = &["work", "--project", "shop", "--json"];
const CHECK: &str = "grep -q mended app.txt";

fn work(shop: &Workshop, code: i32, flags: &[&str]) -> Value {
    shop.exits(code, &[WORK, flags].concat()).json()["items"].take()
}

fn trail(item: &Value) -> String {
    each(&item["comments"], "body").join("\n")
}

#[test]
fn each_trusted_item_is_fixed_on_its_own_branch_and_the_checkout_is_untouched() {
    let shop = Workshop::new();
    let hub = shop.scratch.hub();
    let minor = hub.file(json!({ "severity": "p3" }));
    let major =
        hub.file(json!({ "severity": "p0", "title": "Totals $(wrong)\u{1b}[2J", "body": "Twice the price" }));
    let foreign = hub.file_with(&[FOREIGN], json!({}));
    shop.write("app.txt", "my own edit\n");
    shop.write(".mcp.json", "{}");
    shop.agent("codex", r#"ls .mcp.json installed > /dev/null || exit 1
        [ "$LOOPBACK_ROUND" = 2 ] && echo mended > app.txt; echo $LOOPBACK_ITEM > "new file"; say "It was a typo.""#);

    let items =
        work(&shop, 0, &["--setup", "echo > installed", "--check", &format!("echo > report; {CHECK}")]);
    assert_eq!(each(&items, "id"), [&major, &minor]);
    assert_has(&shop.noted("prompt-1"), "```data\nTwice the price\n```");
    assert_has(&shop.noted("prompt-2"), "failed (exit code 1)");
    let (item, branch) = (hub.item(&major), format!("loopback/{major}"));
    assert_eq!(
        [&item["status"], &item["links"]["branch"], &item["progress"]],
        [&json!("fixed"), &json!(branch), &Value::Null]
    );
    assert_eq!(item["links"]["commit"], shop.git(&["rev-parse", &branch]));
    assert_eq!(shop.git(&["diff", "--name-only", "main", &branch]), "app.txt\nnew file");
    assert_eq!(shop.git(&["log", "--format=%s", &format!("main..{branch}")]), "fix: Totals $(wrong) [2J");
    assert!(
        ["Fixed in 2 rounds", "app.txt` passed", "It was a typo."]
            .iter()
            .all(|part| trail(&item).contains(part))
    );
    assert_eq!(hub.item(text(&foreign["id"]))["status"], "open");
    assert_eq!(
        (shop.read("app.txt").as_str(), shop.git(&["worktree", "list"]).lines().count()),
        ("my own edit\n", 1)
    );
}

#[test]
fn what_it_gives_up_on_is_kept_on_a_branch_and_left_alone_until_touched() {
    for place in [&[][..], &["--in-place"]] {
        let shop = Workshop::new();
        let hub = shop.scratch.hub();
        let id = hub.file(json!({}));
        shop.agent("claude", r#"echo try $CALL > app.txt; echo > extra; say "I cannot find it.""#);
        let flags = [place, &["--check", CHECK, "--max-iterations", "2"]].concat();

        assert_eq!(work(&shop, 3, &flags)[0]["result"], "gave_up");
        let item = hub.item(&id);
        assert_eq!([&item["status"], &item["assignee_agent"]], [&json!("open"), &Value::Null]);
        assert!(
            ["Gave up after 2 rounds", "I cannot find it.", "failed (exit code 1)"]
                .iter()
                .all(|part| trail(&item).contains(part))
        );
        assert_eq!(shop.git(&["show", &format!("loopback/{id}:app.txt")]), "try 2");
        assert_eq!(
            (shop.git(&["status", "--porcelain"]), shop.git(&["rev-list", "--count", "HEAD"])),
            (String::new(), "1".into())
        );

        assert_eq!(work(&shop, 0, &flags), json!([]));
        shop.scratch.output(&["comment", &id, "Look at the tax."]);
        assert_eq!(work(&shop, 3, &flags)[0]["branch"], format!("loopback/{id}-2"));
        assert_has(&shop.noted("prompt-3"), "Look at the tax.");
        assert_eq!(work(&shop, 3, &[&flags[..], &["--retry"]].concat()).as_array().unwrap().len(), 1);
    }
}

#[test]
fn in_place_only_a_check_that_failed_before_verifies() {
    let shop = Workshop::new();
    let hub = shop.scratch.hub();
    let (first, second) = (hub.file(json!({})), hub.file(json!({})));
    shop.agent("codex", r#"echo mended $CALL > app.txt; say "Done.""#);
    let flags = ["--in-place", "--check", &format!("echo > litter; {CHECK}")];

    shop.write("notes.txt", "mine");
    assert_has(&shop.exits(2, &[WORK, &flags].concat()).stderr, "uncommitted work: notes.txt");
    fs::remove_file(shop.repo.join("notes.txt")).unwrap();
    assert_eq!(each(&work(&shop, 0, &flags), "result"), ["verified", "fixed"]);
    assert_eq!([&hub.item(&first)["verified_by"], &hub.item(&second)["status"]], ["command", "fixed"]);
    assert_eq!(
        [shop.git(&["rev-list", "--count", "main"]), shop.git(&["status", "--porcelain"])],
        ["3", "?? litter"]
    );
}

#[test]
fn an_agent_that_changes_nothing_fixes_nothing_whatever_status_it_sets() {
    let shop = Workshop::new();
    let hub = shop.scratch.hub();
    let id = hub.file(json!({}));
    let call = r#"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"loopback_update_status\",\"arguments\":{\"id\":\"$LOOPBACK_ITEM\",\"status\":\"fixed\"}}}"#;
    let curl = which::which("curl").unwrap();
    shop.agent(
        "codex",
        &format!(
            r#"{} -s -H 'Content-Type: application/json' -d "{call}" {}/mcp >&2; say "All good.""#,
            curl.display(),
            hub.url
        ),
    );
    let items = work(&shop, 3, &["--check", "true"]);
    let summary = text(&items[0]["summary"]);
    assert_has(summary, "Stalled");
    assert_eq!(summary.matches("changed").count(), 1, "{summary}");
    assert_has(&trail(&hub.item(&id)), "in_progress → fixed");
    assert_eq!(
        (text(&hub.item(&id)["status"]), shop.git(&["branch", "--format=%(refname:short)"]).as_str()),
        ("open", "main")
    );
}

#[test]
fn a_fix_on_a_branch_says_what_is_left_to_do() {
    let shop = Workshop::new();
    let (hub, url) = (shop.scratch.hub(), "http://localhost:9/");
    let failed = [json!({ "method": "POST", "url": url, "status": 500 })];
    let replayable = hub.file(json!({ "url": url, "extra": { "failed_responses": failed } }));
    hub.file(json!({}));
    shop.agent("codex", r#"echo mended > app.txt; say "Done.""#);
    let items = work(&shop, 0, &["--max-rounds", "1"]);
    assert_has(text(&items[0]["summary"]), &format!("Merge it, and `loopback verify {replayable}`"));
    assert_has(text(&items[1]["summary"]), "Merge it. No replay has proven it");
    assert_has(&trail(&hub.item(&replayable)), "Give --app");
}

#[test]
fn a_refusal_by_the_repos_commit_hook_goes_back_to_the_agent() {
    let shop = Workshop::new();
    shop.scratch.hub().file(json!({}));
    fs::create_dir_all(shop.repo.join(".git/hooks")).unwrap();
    shop.script(
        &shop.repo.join(".git/hooks/pre-commit"),
        "#!/bin/sh\ngrep -q 2 app.txt || { echo 'not formatted'; exit 1; }",
    );
    shop.agent("codex", r#"echo $CALL > app.txt; say "Done.""#);
    assert_eq!(work(&shop, 0, &[])[0]["rounds"], 2);
    assert_has(&shop.noted("prompt-2"), "not formatted");
}

#[test]
fn watching_takes_pins_side_by_side_and_a_person_can_stop_one() {
    let shop = Workshop::new();
    let hub = shop.scratch.hub();
    shop.agent("codex", r#"echo half > app.txt; echo $$ > "$HOME/$LOOPBACK_ITEM"; sleep 600"#);
    let mut driver = shop.start(&[WORK, &["--watch", "--parallel", "2"]].concat());
    let [stopped, other] = [(); 2].map(|()| hub.file(json!({})));
    let [stopped_agent, other_agent] = [&stopped, &other].map(|id| shop.noted(id));
    assert_eq!(hub.item(&stopped)["progress"], json!({ "step": "agent", "round": 1, "max_rounds": 5 }));
    assert_eq!(
        hub.send("GET", "/feedback?project=shop", &[("Origin", "http://localhost:3000")], "").expect(200)["items"]
            [0]["progress"]["round"],
        1
    );

    let stop = || hub.post(&format!("/feedback/{stopped}/stop"), json!({}));
    assert_eq!(stop().expect(200)["item"]["status"], "open");
    eventually("the trail names the branch", || {
        trail(&hub.item(&stopped)).contains("The attempt is on the branch").then_some(())
    });
    assert!(!is_running(&stopped_agent) && is_running(&other_agent));
    assert_has(&stop().error(409), "nobody is working on it");
    // The free worker passes the stopped item over, though it is the older.
    shop.noted(&hub.file(json!({})));
    assert_eq!(hub.item(&stopped)["status"], "open");

    driver.signal("INT");
    assert_eq!(driver.exit_code(), Some(130));
    assert!(!is_running(&other_agent));
    assert_eq!([&hub.item(&other)["status"], &hub.item(&other)["progress"]], [&json!("open"), &Value::Null]);
    assert_eq!(shop.scratch.number("SELECT COUNT(given_up_by) FROM feedback"), 1);
}

#[test]
fn a_fault_that_is_not_the_items_ends_the_work_and_puts_the_item_back() {
    let shop = Workshop::new();
    let hub = shop.scratch.hub();
    let [first, second] = [(); 2].map(|()| hub.file(json!({})));
    shop.agent("codex", r#"fail 401 "Please sign in""#);
    assert_has(
        &shop.exits(1, &[WORK, &["--setup", "echo no lockfile; exit 1"]].concat()).stderr,
        "no lockfile",
    );
    assert_has(&shop.exits(1, WORK).stderr, "Please sign in");
    assert_eq!([&hub.item(&first)["status"], &hub.item(&second)["comments"]], [&json!("open"), &json!([])]);
    assert_eq!(shop.git(&["branch", "--format=%(refname:short)"]), "main");
    assert_has(&Workshop::without_git().agent("codex", "").exits(2, WORK).stderr, "not in a git repo");
}

#[test]
fn gemini_is_told_to_trust_a_worktree_only_if_the_user_trusts_the_repo() {
    for (rule, told) in [("TRUST_FOLDER", "[true]"), ("DO_NOT_TRUST", "[]")] {
        let shop = Workshop::new();
        shop.scratch.hub().file(json!({}));
        fs::create_dir(shop.home(".gemini")).unwrap();
        let rules = json!({ shop.repo.to_str().unwrap(): rule, shop.scratch.folder().to_str().unwrap(): "TRUST_FOLDER" });
        fs::write(shop.home(".gemini/trustedFolders.json"), rules.to_string()).unwrap();
        shop.agent(
            "gemini",
            r#"echo "[$GEMINI_CLI_TRUST_WORKSPACE]" > "$HOME/told"; echo > app.txt; say "Done.""#,
        );
        work(&shop, 0, &[]);
        assert_eq!(shop.noted("told"), told);
    }
}

#[test]
fn a_wrong_project_and_a_wrong_way_to_stop_are_both_named() {
    let shop = Workshop::new();
    shop.scratch.hub().file(json!({}));
    shop.agent("codex", r#"echo > "$HOME/working"; sleep 600"#);
    assert_has(&shop.exits(0, &["work", "--project", "shpo"]).stderr, "Its projects include \"shop\"");

    let mut driver = shop.start(&[WORK, &["--in-place"]].concat());
    eventually("the agent works", || shop.home("working").exists().then_some(()));
    let refusal = shop.exits(1, &["cancel"]).stderr;
    driver.signal("INT");
    assert_eq!(driver.exit_code(), Some(130));
    assert_has(&refusal, "`loopback work` has this checkout");
}
