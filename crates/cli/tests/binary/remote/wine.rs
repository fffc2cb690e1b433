//! The Windows build as a device, under Wine, with the relay and the bridge on Linux.

use std::{env, process::Command};

use serde_json::json;

use super::stage::Stage;
use crate::support::*;

/// Ends every program in the prefix, which is this suite's own.
struct Wine<'a>(&'a Site);

impl Wine<'_> {
    fn command(&self, program: &str) -> Command {
        let mut command = self.0.scratch.isolate(Command::new(program));
        command.env("WINEPREFIX", env::var("WINEPREFIX").unwrap()).env("PATH", "/usr/bin:/bin");
        command.env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8");
        command
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        let _ = self.command("wineserver").arg("--kill").status();
    }
}

#[test]
#[ignore = "`cargo xtask platforms` builds for Windows, and runs this"]
fn the_windows_agent_serves_files_commands_and_its_desktop() {
    let (site, stage) = (Site::new(), Stage::start());
    let (wine, token) = (Wine(&site), site.enroll(&["--fingerprint", "till"]));
    let mut agent = wine.command("wine");
    agent.arg(env::var("LOOPBACK_WINDOWS_BIN").unwrap()).env("DISPLAY", &stage.name);
    agent.args(
        "remote agent --fingerprint till --root root --allow files,run,screen,input --log audit.log"
            .split(' '),
    );
    let _device = site.connect(agent.args(["--relay", &site.url, "--provisioning-token", &token]));
    let mut bridge = site.bridge();
    let info = bridge.call("info", json!({}));
    assert_eq!([&info["system"], &info["shells"][0]], ["windows x86_64", "cmd"]);

    bridge.call("write_file", json!({ "path": "conf\\app.ini", "content": "a=1\r\nb=é\r\n" }));
    let absolute = format!("{}\\CONF\\app.ini", text(&info["root"]));
    bridge.call("edit_file", json!({ "path": absolute, "old_string": "1\nb", "new_string": "2\nb" }));
    assert_eq!(site.read("root/conf/app.ini"), "a=2\r\nb=é\r\n");
    assert_eq!(bridge.call("grep", json!({ "pattern": "é$" }))["matches"][0]["path"], "conf/app.ini");
    assert_eq!(bridge.call("download", json!({ "path": "conf/app.ini" }))["size"], 11);
    for outside in ["..\\deny.txt", "C:\\windows\\win.ini"] {
        bridge.fails("EACCES", "read_file", json!({ "path": outside }));
    }

    let ran = bridge.run(r#"echo "a b"& echo no>&2& exit 3"#);
    assert_eq!(ran, json!({ "exitCode": 3, "stdout": "\"a b\"\r\n", "stderr": "no\r\n" }));
    let has_window = |title: &str| stage.run("xwininfo -root -tree").contains(title);
    bridge.fails("ETIMEDOUT", "run", json!({ "command": "clock", "timeoutMs": 3000 }));
    eventually("the timed-out tree has gone", || (!has_window("clock.exe")).then_some(()));

    site.write("root/typed.txt", [0xFF, 0xFE]);
    bridge.call("run", json!({ "command": "notepad typed.txt", "background": true }));
    eventually("Notepad opens", || has_window("typed.txt - Notepad").then_some(()));
    let shot = bridge.result("screenshot", json!({}));
    assert_eq!(
        [&shot["structuredContent"]["width"], &shot["content"][1]["mimeType"]],
        [&json!(640), &json!("image/png")]
    );
    // A window takes no keys for a while after it shows.
    eventually("the typed text is saved", || {
        bridge.call("click", json!({ "x": 200, "y": 200 }));
        bridge.call("key", json!({ "key": "ctrl+a" }));
        bridge.call("type", json!({ "text": "héllo 日本" }));
        bridge.call("key", json!({ "key": "ctrl+s" }));
        std::thread::sleep(std::time::Duration::from_millis(500));
        (bridge.result("read_file", json!({ "path": "typed.txt" }))["structuredContent"]["content"]
            == "héllo 日本")
            .then_some(())
    });
    bridge.call("screenshot", json!({ "desktop": "Default" }));
    bridge.fails("ENOENT", "screenshot", json!({ "desktop": "Nowhere" }));
    assert_has(&site.read("audit.log"), "notepad typed.txt");
}
