//! A window that answers pings, as toolkits do, and looks each key up as late as it can.

use std::{thread, time::Duration};

use x11rb::{
    connection::Connection,
    protocol::{Event, xproto::*},
    wrapper::ConnectionExt as _,
};

use crate::{stage::Stage, write};

#[test]
fn a_slow_window_is_waited_for_until_it_answers() -> Result<(), Box<dyn std::error::Error>> {
    let stage = Stage::start();
    let (client, _) = x11rb::connect(Some(&stage.name))?;
    let (root, window) = (client.setup().roots[0].root, client.generate_id()?);
    let keys = CreateWindowAux::new().event_mask(EventMask::KEY_PRESS);
    client.create_window(0, window, root, 0, 0, 640, 480, 0, WindowClass::INPUT_OUTPUT, 0, &keys)?;
    let protocols = client.intern_atom(false, b"WM_PROTOCOLS")?.reply()?.atom;
    let ping = client.intern_atom(false, b"_NET_WM_PING")?.reply()?.atom;
    client.change_property32(PropMode::REPLACE, window, protocols, AtomEnum::ATOM, &[ping])?;
    client.map_window(window)?.check()?;

    let text: String = ('一'..).take(30).collect();
    let mut received = String::new();
    thread::scope(|scope| {
        let typing = scope.spawn(|| write(&stage, &text).unwrap());
        while !typing.is_finished() {
            thread::sleep(Duration::from_millis(500));
            while let Some(event) = client.poll_for_event()? {
                match event {
                    Event::KeyPress(key) => {
                        let keysym = client.get_keyboard_mapping(key.detail, 1)?.reply()?.keysyms[0];
                        received.extend(char::from_u32(keysym & 0x00ff_ffff));
                    }
                    Event::ClientMessage(ping) => {
                        let answer = ClientMessageEvent { window: root, ..ping };
                        client.send_event(false, root, EventMask::SUBSTRUCTURE_NOTIFY, answer)?.check()?;
                    }
                    _ => {}
                }
            }
        }
        assert_eq!(received, text);
        Ok(())
    })
}
