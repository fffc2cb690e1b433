//! Screenshots and input, against Xvfb and real windows.
#![cfg(target_os = "linux")]

mod ping;
mod stage;

use std::{io::Cursor, thread, time::Duration};

use loopback_desktop::{Button, Click, Display, Error, Format, Key, Screenshot, Type};
use x11rb::protocol::{
    xkb::{self, ConnectionExt as _},
    xproto::ConnectionExt as _,
};

use crate::stage::{Stage, eventually, signal};

#[test]
fn a_screenshot_has_each_pixel_in_its_place() {
    let mut stage = Stage::start();
    stage.open_terminal();
    let display = Display::x11(&stage.name);

    let picture = Screenshot::default().take_on(&display).unwrap();
    assert_eq!((picture.width, picture.height, picture.format.mime()), (640, 480, "image/png"));
    let mut rgb = vec![0; 640 * 480 * 3];
    png::Decoder::new(Cursor::new(picture.bytes)).read_info().unwrap().next_frame(&mut rgb).unwrap();
    let at = |x: usize, y: usize| &rgb[(y * 640 + x) * 3..][..3];
    assert_eq!([at(100, 50), at(99, 50), at(100, 49)], [[255, 128, 0], [0; 3], [0; 3]]);

    let jpeg = Screenshot { format: Format::Jpeg, desktop: None }.take_on(&display).unwrap();
    assert!(jpeg.bytes.starts_with(&[0xff, 0xd8]) && jpeg.bytes.ends_with(&[0xff, 0xd9]));
}

#[test]
fn clicks_reach_the_window() {
    let mut stage = Stage::start();
    stage.open_event_viewer();
    click(&stage, 0, 0, Button::Left, None).unwrap();
    click(&stage, 639, 479, Button::Right, None).unwrap();
    click(&stage, 300, 200, Button::Middle, Some(2)).unwrap();

    eventually(|| events(&stage, "ButtonRelease").len() == 4);
    let presses = events(&stage, "ButtonPress");
    let seen: Vec<_> =
        presses.iter().map(|event| (between(event, "root:(", ")"), between(event, "button ", ","))).collect();
    assert_eq!(seen, [("0,0", "1"), ("639,479", "3"), ("300,200", "2"), ("300,200", "2")]);
}

#[test]
fn chords_hold_their_modifiers_and_let_go() {
    let mut stage = Stage::start();
    stage.open_event_viewer();
    for key in
        ["Ctrl+Shift+T", "ctrl++", "Control+Alt+Delete", "cmd+q", "ctrl+é", "F5", "F24", "A", "a", "End"]
    {
        press(&stage, key);
    }

    eventually(|| events(&stage, "KeyRelease").iter().any(|event| event.contains("End")));
    let presses = events(&stage, "KeyPress");
    assert_eq!(presses.len(), events(&stage, "KeyRelease").len());
    let seen: Vec<_> = presses
        .iter()
        .map(|event| (between(event, "state ", ","), between(between(event, "keysym", "\n"), ", ", ")")))
        .filter(|(_, name)| !name.ends_with("_L"))
        .map(|(state, name)| format!("{state} {name}"))
        .collect();
    assert_eq!(
        seen.join(", "),
        "0x5 T, 0x5 plus, 0xc Delete, 0x40 q, 0x4 eacute, 0x0 F5, 0x0 F24, 0x1 A, 0x0 a, 0x0 End"
    );
}

#[test]
fn any_text_arrives_and_the_keyboard_is_left_as_it_was() {
    // More characters than there are spare keycodes.
    let han: String = ('一'..).take(20).collect();
    let text = format!("Hello, <Wörld> @ÉéßİΩя€ ^`~\t👩‍💻 e\u{301} {han}");
    for layout in ["us", "fr", "ru,de"] {
        let mut stage = Stage::start();
        let (connection, _) = x11rb::connect(Some(&stage.name)).unwrap();
        connection.xkb_use_extension(1, 0).unwrap().reply().unwrap();
        stage.run(&format!("setxkbmap {layout}"));
        assert!(stage.run("setxkbmap -query").contains(&format!(" {layout}\n")));
        stage.open_terminal();
        press(&stage, "CapsLock");
        let (core, none) = (xkb::ID::USE_CORE_KBD.into(), Default::default());
        connection.xkb_latch_lock_state(core, none, none, true, xkb::Group::M2, none, false, 0).unwrap();
        let keyboard = || {
            let state = connection.xkb_get_state(core).unwrap().reply().unwrap();
            let keysyms = connection.get_keyboard_mapping(8, 248).unwrap().reply().unwrap().keysyms;
            (u16::from(state.mods), u8::from(state.group), keysyms)
        };
        let before = keyboard();
        assert_eq!((before.0, before.1), (2, u8::from(layout.contains(','))));

        write(&stage, &format!("{text}\r\n")).unwrap();
        eventually(|| stage.received().ends_with('\r'));
        assert_eq!(stage.received(), format!("{text}\r"), "{layout}");
        assert!(keyboard() == before, "{layout} was changed");
    }
}

#[test]
fn a_busy_window_still_reads_the_right_characters() {
    let mut stage = Stage::start();
    let terminal = stage.open_terminal();
    let text: String = ('一'..).take(30).chain(['.']).collect();

    signal("STOP", terminal);
    thread::scope(|scope| {
        scope.spawn(|| write(&stage, &text).unwrap());
        thread::sleep(Duration::from_secs(1));
        signal("CONT", terminal);
    });
    eventually(|| stage.received().ends_with('.'));
    assert_eq!(stage.received(), text);
}

#[test]
fn refusals_say_why() {
    let stage = Stage::start();
    let refused = |error: Error, code: &str, words: &str| {
        assert!(error.code == code && error.message.contains(words), "{error:?}");
    };
    for (x, y) in [(640, 0), (0, 480), (-1, 0), (65_546, 0)] {
        refused(click(&stage, x, y, Button::Left, None).unwrap_err(), "EINVAL", "640x480");
    }
    refused(click(&stage, 0, 0, Button::Left, Some(0)).unwrap_err(), "EINVAL", "1 to 3");
    let named = Screenshot { format: Format::Png, desktop: Some("Winlogon".to_owned()) };
    refused(named.take_on(&Display::x11(&stage.name)).unwrap_err(), "ENOTSUP", "only Windows");
    refused(Screenshot::default().take_on(&Display::x11("nonsense")).unwrap_err(), "ENODISPLAY", "DISPLAY");
}

fn click(stage: &Stage, x: i32, y: i32, button: Button, count: Option<u8>) -> Result<(), Error> {
    Click { x, y, button, count, desktop: None }.perform_on(&Display::x11(&stage.name))
}

fn write(stage: &Stage, text: &str) -> Result<(), Error> {
    Type { text: text.to_owned(), desktop: None }.perform_on(&Display::x11(&stage.name))
}

fn press(stage: &Stage, key: &str) {
    Key { key: key.to_owned(), desktop: None }.perform_on(&Display::x11(&stage.name)).unwrap();
}

/// The paragraphs that xev printed about events of one kind.
fn events(stage: &Stage, kind: &str) -> Vec<String> {
    stage.received().split("\n\n").filter(|event| event.starts_with(kind)).map(str::to_owned).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).and_then(|(_, rest)| rest.split_once(end)).expect(text).0
}
