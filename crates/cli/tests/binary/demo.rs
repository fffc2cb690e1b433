//! The demo, apart from its page, which the browser tests cover.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn the_demo_opens_a_shop_whose_bugs_can_be_fixed_and_then_tidies_up() {
    let scratch = Scratch::on_file();
    let browser = scratch.folder().join("browser");
    fs::write(&browser, "#!/bin/sh\necho \"$1\" > opened\n").unwrap();
    fs::set_permissions(&browser, PermissionsExt::from_mode(0o755)).unwrap();
    let mut demo = Process(
        scratch.command().arg("demo").env("BROWSER", browser).stdout(Stdio::piped()).spawn().unwrap(),
    );
    let lines = BufReader::new(demo.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let guide: Vec<String> = lines.take_while(|line| !line.starts_with("Ctrl-C")).collect();
    let printed = |label: &str| guide.iter().find_map(|line| line.trim().strip_prefix(label)).unwrap().trim();
    let (shop, folder) = (printed("Shop"), Path::new(printed("Files")));
    eventually("the browser opens", || {
        fs::read_to_string(scratch.folder().join("opened")).ok().filter(|url| url.trim() == shop)
    });

    let api = |name: &str, body: Value| {
        request("POST", &format!("{shop}api/{name}"), &[], body.to_string().as_bytes()).unwrap()
    };
    let edit = |file: &str, from: &str, to: &str| {
        fs::write(folder.join(file), fs::read_to_string(folder.join(file)).unwrap().replace(from, to))
            .unwrap();
    };
    let order = json!({ "product_id": 1, "quantity": 2, "email": "a@shop.example", "gift_note": "Enjoy" });
    assert_has(&api("checkout", order.clone()).expect(500).to_string(), "no column named gift_note");
    edit("schema.sql", "  placed_at", "  gift_note TEXT,\n  placed_at");
    assert_eq!(api("checkout", order).expect(200)["rows"][0]["total_cents"], 3800);

    let question = json!({ "question": "Can I return a bag?" });
    assert_has(&api("assistant", question.clone()).text(), "90 days");
    edit("api/assistant.sql", "WHERE", "WHERE NOT archived AND");
    assert_has(&api("assistant", question).text(), "30 days");

    for hidden in
        ["schema.sql", "../schema.sql", "..%2Fschema.sql", "../.loopback/demo.db", "api/..%2Fschema"]
    {
        assert_eq!(request("GET", &format!("{shop}{hidden}"), &[], b"").unwrap().status, 404, "{hidden}");
    }

    let config: Value = serde_json::from_slice(&fs::read(folder.join(".mcp.json")).unwrap()).unwrap();
    let server = &config["mcpServers"]["loopback"];
    let mut registered = scratch.isolate(Command::new(text(&server["command"])));
    let id =
        Agent::start(registered.args(server["args"].as_array().unwrap().iter().map(text))).submit(json!({}));
    assert_eq!(request("GET", &format!("{}/{id}", printed("Queue")), &[], b"").unwrap().status, 200);

    demo.signal("INT");
    assert!(demo.exits_cleanly() && !folder.exists() && !scratch.db().exists());
}
