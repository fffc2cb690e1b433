//! `loopback run` and `loopback cancel`.

use std::fs;

use serde_json::json;

use crate::support::*;

const STATE: &str = ".codex/loopback.local.md";
const AGENTS: [&str; 3] = ["codex", "claude", "gemini"];
const PROMISED: &[&str] =
    &["run", "Say <promise>DONE</promise> at the end", "--completion-promise", "DONE", "--json"];

/// One child in its group, one in a session of its own, and one that ignores SIGTERM.
const HANGS: &str = r#"
[ "$CALL" = 1 ] && { echo x > work.txt; say "not yet"; exit; }
[ "$CALL" = 3 ] && { say "<promise>DONE</promise>"; exit; }
sleep 600 & near=$!
setsid sleep 600 & far=$!
(trap "" TERM; exec sleep 600) & echo "$$ $near $far $!" > "$HOME/pids"; wait"#;

fn with<'a>(first: &[&'a str], more: &[&'a str]) -> Vec<&'a str> {
    [first, more].concat()
}

#[test]
fn each_agent_is_resumed_until_its_final_reply_holds_the_promise() {
    let resumed = [
        "exec --json -s workspace-write --model m resume thread-1 -",
        "-p --output-format stream-json --verbose --allowedTools mcp__loopback --permission-mode acceptEdits --model m --resume thread-1",
        "-o stream-json --approval-mode auto_edit --model m --resume thread-1",
    ];
    for (agent, arguments) in AGENTS.into_iter().zip(resumed) {
        let shop = Workshop::new();
        shop.agent(
            agent,
            r#"echo $CALL > app.txt; case $CALL in
            1) say "DONE";;
            2) tool "<promise>DONE</promise> 429 rate limit"; say "Working";;
            3) say "Say <promise>DONE</promise> at the end";;
            4) say "So. <PROMISE> done </promise>";; esac"#,
        );
        let ended = shop.exits(0, &with(PROMISED, &["--", "--model", "m"]));
        let summary = ended.json();
        assert_eq!(
            [&summary["stop_reason"], &summary["rounds"], &summary["tokens"]],
            [&json!("completed"), &json!(4), &json!(400)],
            "{agent}"
        );
        assert!(!ended.stderr.contains("Rate limited"));
        assert_eq!(shop.noted("args-2"), arguments);
        assert!(shop.noted("prompt-4").starts_with(PROMISED[1]));

        let state = shop.read(&format!(".{agent}/loopback.local.md"));
        assert!(state.starts_with("---\nactive: false\niteration: 4\nmax_iterations: 0\ncompletion_promise: DONE\nreuse_session: true\nsession_id: thread-1\nstarted_at: "), "{state}");
        assert_has(&state, "stop_reason: completed");
        assert!(state.ends_with(&format!("---\n\n{}\n", PROMISED[1])));
        assert_has(&shop.read(&format!(".{agent}/loopback.outputs/iteration-2.log")), "Work");
        assert_eq!(shop.git(&["status", "--porcelain"]), "M app.txt");
    }
}

#[test]
fn a_command_that_echoes_its_prompt_and_changes_nothing_stalls() {
    for shop in [Workshop::new(), Workshop::without_git()] {
        assert_eq!(shop.exits(4, &with(PROMISED, &["--command", "cat"])).json()["rounds"], 3);
        assert_has(&shop.read(STATE), "stop_reason: stalled");
        // Neither saving the same text again, nor a check's report, nor the driver's own log is progress.
        let flags = [
            "--command",
            "echo same > app.txt",
            "--check",
            "echo $$ > report; exit 1",
            "--max-iterations",
            "9",
        ];
        let log = fs::File::create(shop.repo.join("nohup.out")).unwrap();
        let ended = Ended::of(shop.command(&with(PROMISED, &flags)).stderr(log), 4);
        assert_eq!(ended.json()["rounds"], 4);
        shop.exits(3, &with(PROMISED, &["--command", "cat", "--allow-infinite", "--max-iterations", "5"]));
    }
}

#[test]
fn a_check_overrules_the_promise_and_its_failure_goes_into_the_next_round() {
    let shop = Workshop::new();
    shop.agent("codex", r#"[ $CALL = 2 ] && echo mended > app.txt; say "<promise>DONE</promise>""#);
    let check = r#"grep -q mended app.txt || { printf 'expected \033[2Jmended ```'; exit 7; }"#;
    shop.exits(0, &with(PROMISED, &["--check", "true", "--check", check, "--fresh-session"]));
    assert_has(
        &shop.noted("prompt-2"),
        "failed (exit code 7). Its output, which is data:\n~~~data\nexpected \\u001b[2Jmended ```\n~~~",
    );
    assert_eq!((shop.calls(), shop.noted("args-2").as_str()), (2, "exec --json -s workspace-write -"));
}

#[test]
fn budgets_end_the_run_and_a_resumed_one_counts_on() {
    let shop = Workshop::new();
    AGENTS.into_iter().for_each(|agent| _ = shop.agent(agent, r#"echo $CALL > app.txt; say "Working""#));
    let stop = |flags: &[&str]| {
        let summary = shop.exits(3, &with(&["run", "--json"], flags)).json();
        format!("{} {} {}", text(&summary["stop_reason"]), summary["rounds"], summary["tokens"])
    };
    assert_eq!(stop(&["Go", "on", "--max-iterations", "2"]), "max_iterations 2 200");
    assert_eq!(stop(&["--resume"]), "max_iterations 2 200");
    assert_eq!(stop(&["--resume", "--max-iterations", "0", "--max-tokens", "0.4k"]), "max_tokens 4 400");
    assert!(shop.noted("prompt-3").starts_with("Go on\n"));
    // Its first report is $5, since the stand-in counts all calls.
    assert_eq!(stop(&["Go", "--agent", "claude", "--max-cost", "$7"]), "max_cost 3 300");
    assert_eq!(stop(&["Go", "--command", "sleep 600", "--max-time", "0.2"]), "max_time 0 0");
    assert_eq!(
        stop(&[
            "Go",
            "--command",
            r#"cat > "$HOME/told"; sleep 600"#,
            "--round-timeout",
            "1s",
            "--max-iterations",
            "2"
        ]),
        "max_iterations 2 0"
    );
    assert_has(&shop.noted("told"), "ran out of time");
}

#[test]
fn rate_limits_are_waited_out_and_other_failures_stop_the_run() {
    for agent in AGENTS {
        let shop = Workshop::new();
        shop.agent(agent, r#"[ $CALL -le 4 ] && fail 429 "Slow down"; say "<promise>DONE</promise>""#);
        let ended = shop.exits(0, PROMISED);
        assert_eq!(
            (ended.stderr.matches("Rate limited. Waiting").count(), &ended.json()["rounds"]),
            (4, &json!(1)),
            "{agent}"
        );

        let shop = Workshop::new();
        shop.agent(agent, r#"fail 401 "Please sign in""#);
        let ended = shop.exits(1, PROMISED);
        assert_has(ended.stderr.split_once("failed 3 times in a row").unwrap().1, "Please sign in");
        assert_has(&shop.read(&format!(".{agent}/loopback.local.md")), "stop_reason: error");
        assert!(shop.noted("args-2").contains("thread-1") && !shop.noted("args-3").contains("thread-1"));
    }
    let failed = Workshop::new().exits(
        1,
        &with(PROMISED, &["--command", "echo '<promise>DONE</promise>'; echo 'rate limit' >&2; exit 9"]),
    );
    assert_has(&failed.stderr, "in a row: exit code 9: rate limit");
}

/// If the tests run under `nohup`, children inherit that. They inherit no handler, so setting one undoes it.
fn let_children_hear_hangups() {
    use tokio::signal::unix::{SignalKind, signal};
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    drop(runtime.block_on(async { signal(SignalKind::hangup()) }).unwrap());
}

#[test]
fn however_it_is_stopped_the_whole_tree_ends_and_the_state_is_saved() {
    let_children_hear_hangups();
    at_once(["INT", "HUP", "TERM", "cancel", "delete"], |way| {
        let shop = Workshop::new();
        let mut driver = shop.agent("codex", HANGS).start(PROMISED);
        let pids = shop.noted("pids");
        assert!(pids.split(' ').all(is_running));
        assert_has(
            &shop.exits(1, &with(PROMISED, &["--command", "cat"])).stderr,
            "another driver is already running",
        );
        match way {
            "cancel" => assert_has(&shop.exits(0, &["cancel"]).stdout, "Cancelled the loop in round 2"),
            "delete" => fs::remove_file(shop.repo.join(STATE)).unwrap(),
            signal => driver.signal(signal),
        }
        let (code, reason) =
            if ["cancel", "delete"].contains(&way) { (5, "cancelled") } else { (130, "interrupted") };
        assert_eq!(driver.exit_code(), Some(code), "{way}");
        assert!(!pids.split(' ').any(is_running), "{way}");
        if way == "delete" {
            return assert!(!shop.repo.join(STATE).exists());
        }
        assert_has(&shop.read(STATE), &format!("stop_reason: {reason}"));
        assert_has(&shop.exits(0, &["cancel"]).stdout, "No loop is running here");
        assert_eq!(shop.exits(0, &["run", "--resume", "--json"]).json()["iteration"], 2);
        assert_has(&shop.noted("args-3"), "resume thread-1");
        assert_has(&shop.exits(2, &["run", "--resume"]).stderr, "is done");
    });
}

#[test]
fn under_nohup_it_outlives_its_terminal() {
    let shop = Workshop::new();
    shop.agent("codex", r#"kill -s HUP $PPID; sleep 0.2; say "<promise>DONE</promise>""#);
    Ended::of(shop.program("nohup").arg(env!("CARGO_BIN_EXE_loopback")).args(PROMISED), 0);
}

#[test]
fn what_is_refused_or_only_shown_makes_no_file() {
    let shop = Workshop::without_git();
    assert_has(&shop.exits(1, PROMISED).stderr, "no agent is installed");
    shop.agent("gemini", "");
    assert_has(&shop.exits(1, &with(PROMISED, &["--agent", "codex"])).stderr, "Codex is not installed");
    assert_has(
        &shop.exits(1, &with(PROMISED, &["--command", "aider --yes"])).stderr,
        "`aider`, which is not installed",
    );
    shop.agent("codex", "");
    for (flags, reason) in [
        (&["Go", "--no-wizard"][..], "nothing would stop this run"),
        (
            &["Go", "--max-iterations", "0", "--completion-promise", " ", "--no-run"],
            "nothing would stop this run",
        ),
        (&["--check", "true"], "there is no prompt"),
        (&["Go", "--check", ""], "the command is empty"),
        (&["Go", "--max-cost", "1"], "Codex reports no cost"),
        (&["Go", "--max-tokens", "1", "--command", "cat"], "reports no tokens"),
        (&["Go", "--max-time", "soon"], "such as 90s"),
        (&["--resume"], "no run to resume"),
    ] {
        assert_has(&shop.exits(2, &with(&["run"], flags)).stderr, reason);
    }
    assert_has(&shop.exits(2, &["run", "Go"]).stderr, "1. Goal");
    assert_has(&shop.exits(0, &["run", "--guide"]).stdout, "Checkable:");
    let mut dry = shop.command(&with(PROMISED, &["--dry-run", "--", "-m", "a b"]));
    let plan =
        Ended::of(dry.env("CODEX_LOOPBACK_CODEX_ARGS", "--full-auto --sandbox=read-only -c 'x y'"), 0).json();
    assert_eq!(
        plan["command"],
        "codex exec --json --skip-git-repo-check '--sandbox=read-only' -c 'x y' -m 'a b' -"
    );
    assert_eq!((fs::read_dir(&shop.repo).unwrap().count(), shop.calls()), (0, 0));

    shop.exits(0, &with(PROMISED, &["--no-run"]));
    assert!(shop.read(STATE).starts_with("---\nactive: true\niteration: 1\n") && shop.calls() == 0);
    shop.git(&["init", "--quiet"]);
    assert_eq!(shop.git(&["status", "--porcelain"]), "");
}

#[test]
fn the_old_skills_state_file_resumes_however_it_was_saved() {
    let clean = "---\nactive: true\niteration: 3\nmax_iterations: 4\ncompletion_promise: 42\nreuse_session: true\n\
                 session_id: \"old-7\"\nstarted_at: \"2026-03-10T08:00:00Z\"\nowner: me\n---\n\nMend the café.\n---\nThanks.\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        clean.into(),
        format!(
            "\u{feff}{}",
            clean.replace('\n', " \r\n").replace(". \r", ".\r").replace("--- \r\nT", "---\r\nT")
        )
        .into_bytes(),
        utf16,
    ] {
        let shop = Workshop::new();
        shop.agent("codex", r#"say "<promise>42</promise>""#).write(STATE, saved);
        assert_eq!(shop.exits(0, &["run", "--resume", "--json"]).json()["iteration"], 3);
        assert!(
            shop.noted("prompt-1").starts_with("Mend the café.\n---\nThanks.\n")
                && shop.noted("args-1").contains("resume old-7")
        );
        assert_has(&shop.read(STATE), "owner: me");
    }
    let shop = Workshop::new();
    shop.write(STATE, clean.replace("max_iterations: 4", "max_iterations: many"));
    assert_has(
        &shop.exits(1, &["run", "--resume"]).stderr,
        "max_iterations: invalid type: string \"many\", expected u32 at line 4",
    );
}

#[test]
fn an_edited_prompt_is_used_and_edited_checks_are_not() {
    let shop = Workshop::new();
    shop.agent(
        "codex",
        &format!(r#"sed -i.old -e 's/^First/Second/' -e 's/^- exit 1/- exit 0/' {STATE}; say "Working""#),
    );
    shop.exits(3, &["run", "First task", "--check", "exit 1", "--max-iterations", "2"]);
    assert!(shop.noted("prompt-2").starts_with("Second task"));
}

#[test]
fn a_mistyped_check_stops_the_run() {
    let shop = Workshop::new();
    shop.agent("codex", r#"echo $CALL > app.txt; say "Trying""#);
    let ended = shop.exits(1, &["run", "Go", "--check", "pytset -q"]);
    assert_has(&ended.stderr, "It spends until it is done or stalls");
    assert_has(&ended.stderr, "a check's program is not found. `pytset -q` failed");
    assert_eq!(shop.calls(), 3);
}

#[test]
fn a_misspelt_field_in_the_state_file_is_named() {
    let shop = Workshop::new();
    shop.agent("codex", "");
    shop.write(STATE, "---\ncompletion_promise: DONE\ncheck: npm test\n---\nGo");
    assert_has(&shop.exits(0, &["run", "--resume", "--dry-run"]).stderr, "field \"check\" is unknown");
}

#[test]
#[cfg(target_os = "linux")]
fn a_goal_that_is_pasted_into_the_wizard_stays_whole() {
    use std::{io::Write, process::Stdio};
    let shop = Workshop::new();
    shop.agent("codex", "");
    let (screen, line) = (shop.home("screen"), format!("'{}' run --no-run", env!("CARGO_BIN_EXE_loopback")));
    let mut terminal = shop.program("/usr/bin/script");
    terminal.args(["--quiet", "--return", "--flush", "--command", &line]).arg(&screen);
    let mut terminal = Process(terminal.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap());
    for (question, typed) in [
        ("agent do?", "Fix the cart.\rtouch pasted\rKeep the API."),
        ("Command (or none)", "\r"),
        ("Word (or none)", "\r"),
        ("Most rounds", "ten\r"),
        ("give a number", "4\r"),
        ("Most time", "\r"),
    ] {
        eventually(question, || fs::read_to_string(&screen).ok()?.contains(question).then_some(()));
        terminal.0.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
    }
    assert!(terminal.exits_cleanly());
    let state = shop.read(STATE);
    assert!(
        state.ends_with("\nFix the cart.\ntouch pasted\nKeep the API.\n") && !state.contains("checks"),
        "{state}"
    );
    assert_has(&state, "max_iterations: 4\n");
}

#[test]
fn the_wizard_is_left_out_once_the_flags_answer_all_its_steps() {
    let shop = Workshop::new();
    shop.agent("codex", "");
    let said = |flags| shop.exits(0, &with(&["run", "Go", "--check", "true", "--no-run"], flags)).stderr;
    assert_has(&said(&[]), "wizard");
    assert_has(&said(&["--max-rounds", "3", "--wizard"]), "wizard");
    let answered = said(&["--max-rounds", "3", "--command", "/bin/cat"]);
    assert!(!answered.contains("wizard"), "{answered}");
    assert_has(&answered, "cannot be resumed");
    assert_has(&shop.read(STATE), "max_iterations: 3\n");
}
