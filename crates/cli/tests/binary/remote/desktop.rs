//! The screen, the mouse and the keyboard of a real X server, from end to end.

use serde_json::json;

use super::stage::Stage;
use crate::support::*;

#[test]
fn a_real_window_is_seen_clicked_and_typed_into() {
    let (site, mut stage) = (Site::new(), Stage::start());
    let flags = ["--root", "root", "--allow", "screen,input"];
    let device = site.connect(site.enrolled("kiosk").args(flags).env("DISPLAY", &stage.name));
    let (mut bridge, id) = (site.bridge(), site.scratch.agent().submit(json!({})));
    let empty = bridge.call("screenshot", json!({}));
    stage.open_terminal();

    let result = bridge.result("screenshot", json!({ "feedback_id": id }));
    let shot = &result["structuredContent"];
    assert_eq!(
        [&shot["width"], &shot["height"], &result["content"][1]["mimeType"]],
        [&json!(640), &json!(480), &json!("image/png")]
    );
    let read = |path| std::fs::read(text(path)).unwrap();
    assert_ne!(read(&shot["path"]), read(&empty["path"]));
    assert_eq!(read(&shot["path"]), read(&site.scratch.json(&["show", &id])["attachments"][0]["path"]));
    assert_eq!(
        bridge.result("screenshot", json!({ "format": "jpeg" }))["content"][1]["mimeType"],
        "image/jpeg"
    );

    // Keys go to the window under the pointer, so only those after the second click arrive.
    for (x, typed) in [(10, "lost"), (120, "hunter2 é 日本")] {
        bridge.call("click", json!({ "x": x, "y": 70 }));
        bridge.call("type", json!({ "text": typed }));
    }
    for key in ["§", "Ctrl+A", "Enter"] {
        bridge.call("key", json!({ "key": key }));
    }
    eventually("the keys arrive", || stage.received().ends_with('\r').then_some(()));
    assert_eq!(stage.received(), "hunter2 é 日本§\u{1}\r");
    let logged = json!(site.audit("kiosk")).to_string() + &device.log();
    assert!(logged.contains("Enter") && !logged.contains("hunter2") && !logged.contains('§'), "{logged}");
    assert_has(&bridge.fails("EINVAL", "click", json!({ "x": 640, "y": 0 })), "640");
}

#[test]
fn under_wayland_the_error_says_so() {
    let site = Site::new();
    let mut agent = site.enrolled("kiosk");
    let _device =
        site.connect(agent.args(["--root", "root", "--allow", "screen"]).env("WAYLAND_DISPLAY", "wayland-0"));
    assert_has(&site.bridge().fails("ENOTSUP", "screenshot", json!({})), "Wayland");
}
