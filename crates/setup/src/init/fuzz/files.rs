//! Sound files of a user's own, in the many ways that each format can be spelled.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{select, subsequence},
};

/// Starts the one word of each comment, and a number ends it.
pub const NOTE: &str = "note-";

/// The names at the top of [`settings`], and those that `init` adds there.
pub const SETTINGS: [&str; 7] =
    ["model", "mcpServers", "permissions", "context", "hooks", "env", "enabledMcpjsonServers"];

/// Its code blocks may quote all that `init` writes.
pub fn markdown() -> impl Strategy<Value = String> {
    let line = select(
        &["# Règles", "", "  indented  ", "`@AGENTS.md`", "```a``` inline", "<!-- a note -->", "- 日本語\t"]
            [..],
    );
    let quoted = [
        "<!-- loopback:queue:begin -->",
        "<!-- loopback:queue:end -->",
        "<!-- Added by `loopback init`: -->\n@AGENTS.md",
        "code",
    ];
    // The opening, the closing, and what looks like a closing.
    let fences = [
        ("```", "```", "~~~"),
        ("~~~md", "~~~~", "```"),
        ("````md", "````", "```"),
        ("  ```", "  ``` ", "```sh"),
    ];
    let block = select(fences.to_vec()).prop_flat_map(move |(opening, closing, other)| {
        vec(select([&quoted[..], &[other]].concat()), 0..4)
            .prop_map(move |lines| [vec![opening], lines, vec![closing]].concat().join("\n"))
    });
    vec(prop_oneof![2 => line.prop_map(String::from), 1 => block], 0..5)
        .prop_map(|parts| [vec!["Ours.".to_owned()], parts].concat().join("\n"))
}

/// JSON with comments. Each `~` is a gap, and a comma may stand at each `^`.
pub fn settings() -> impl Strategy<Value = String> {
    let members: [&[&str]; 6] = [
        &[r#""model"~:~"a // b""#, r#""m\u006fdel":~null"#],
        &[
            r#""mcpServers":~{~}"#,
            r#""mcpServers":~{~"other":~{"command": "x", "args": [~"é"^~]}^~}"#,
            r#""mcpServers":~{~"loopback":~{~"command": "/opt/lb"~,~"timeout": 5^~}^~}"#,
            r#""mcpServers":~{~"loopback":~{~"url": "http://hub.test/mcp"^~}~,~"z": {}~}"#,
        ],
        &[
            r#""permissions":~{~"allow":~[~]~}"#,
            r#""permissions":~{~"allow":~[~"Bash(ls)"^~]~,~"deny": []^~}"#,
        ],
        &[
            r#""context":~{~"fileName":~"RULES.md"^~}"#,
            r#""context":~{~"fileName":~[~"A.md"~,~"B.md"^~]~}"#,
            r#""context":~{~}"#,
        ],
        &[
            r#""hooks":~{~"Stop":~[~{"hooks": [{"command": "say"}]}^~]^~}"#,
            r#""hooks":~{~"AfterAgent":~[~]~}"#,
        ],
        &[r#""env":~{~"A": "1"^~}"#],
    ];
    let members = members.map(select).prop_flat_map(|members| subsequence(members.to_vec(), 0..=4));
    let gap = select(&["", "", " ", " ", "\n", "\n  ", "\n\t", " /* § */ ", " // §\n", "\n  // §\n  "][..]);
    (members, vec(gap, 1..12), any::<bool>()).prop_map(|(members, gaps, has_last_commas)| {
        let last = if members.is_empty() { "" } else { "^" };
        let text = format!("~{{~{}{last}~}}~", members.join("~,~"))
            .replace('^', if has_last_commas { "," } else { "" });
        filled(&text, &gaps)
    })
}

/// TOML. Each `~` ends a line.
pub fn codex() -> impl Strategy<Value = String> {
    let servers = [
        "",
        "mcp_servers = {}~",
        "mcp_servers = { other = { command = 'x' } }~",
        "mcp_servers = { loopback = { command = '/opt/lb' }, other.command = 'x' }~",
        "mcp_servers.other.command = 'x'~",
        "mcp_servers.loopback.command = '/opt/lb'~mcp_servers.other.command = 'x'~",
        "[mcp_servers]~",
        "[mcp_servers]~other = { command = 'x' }~loopback.url = 'http://hub.test/mcp#a'~",
        "[mcp_servers.other]~command   = 'x'~",
        "[ \"mcp_servers\" . 'loopback' ]~command = '/opt/lb'~args = [~'mcp',~]~tool_timeout_sec = 5~",
        "[mcp_servers.loopback.env]~A = '#1'~",
        "[mcp_servers.loopback]~[mcp_servers.loopback.env]~A = '1'~",
    ];
    let top = select(&["", "model = \"m\"~", "prompt = '''\n[mcp_servers.loopback]\n# kept\n'''~"][..]);
    let rest = select(&["", "[profiles.fast]~list = [~1,~]~"][..]);
    let end = select(&["\n", "\n", "\n\n", "\n  ", " # §\n", "\n# §\n"][..]);
    (top, select(servers.to_vec()), rest, vec(end, 1..8)).prop_map(|(top, servers, rest, ends)| {
        filled(&[top, servers, rest].concat(), &ends).trim_end().to_owned()
    })
}

/// With each `~` replaced by the next filling, and each comment numbered.
fn filled(text: &str, fillings: &[&str]) -> String {
    let mut fillings = fillings.iter().cycle().enumerate();
    let mut fill = |part: &str| match (part.strip_suffix('~'), fillings.next()) {
        (Some(part), Some((number, filling))) => {
            format!("{part}{}", filling.replace('§', &format!("{NOTE}{number}")))
        }
        _ => part.to_owned(),
    };
    text.split_inclusive('~').map(&mut fill).collect()
}
