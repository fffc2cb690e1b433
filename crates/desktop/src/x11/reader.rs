//! Learns when the focused window has read its keys.
//!
//! A key event holds only a keycode. A client that hears of a new mapping fetches the one that the server has by
//! then, so a busy client reads the wrong character if the mapping has changed again.

use std::{
    thread,
    time::{Duration, Instant},
};

use x11rb::{
    CURRENT_TIME, NONE,
    connection::Connection,
    errors::ReplyError,
    protocol::{
        Event,
        xproto::{
            AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, EventMask,
            InputFocus, Window,
        },
    },
};

use super::{Server, fetches::Fetches};
use crate::Error;

const PATIENCE: Duration = Duration::from_secs(5);
/// For a client that has fetched the mapping to get through the keys that follow.
const SETTLING: Duration = Duration::from_millis(200);
const POLLING: Duration = Duration::from_millis(2);

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        WM_PROTOCOLS,
        _NET_WM_PING,
    }
}

pub struct Reader<'a> {
    server: &'a Server,
    window: Window,
    sign: Sign<'a>,
}

enum Sign<'a> {
    /// Toolkits answer a ping in its turn, and so after the keys.
    Ping(Atoms),
    /// Older programs, such as xterm, are seen to fetch the mapping.
    Fetch(Fetches<'a>),
    /// Only time can pass.
    None,
}

impl<'a> Reader<'a> {
    /// Call it before the mapping changes.
    pub fn find(server: &'a Server) -> Result<Self, Error> {
        // The window may close while it is being asked about, and the server may lack RECORD.
        Self::of_focus(server).or(Ok(Self { server, window: server.root, sign: Sign::None }))
    }

    fn of_focus(server: &'a Server) -> Result<Self, Error> {
        let connection = &server.connection;
        let atoms = Atoms::new(connection)?.reply()?;
        let focus = focused_window(server)?;
        let mut window = focus;
        while window != server.root {
            let protocols =
                connection.get_property(false, window, atoms.WM_PROTOCOLS, AtomEnum::ATOM, 0, 64)?;
            if protocols.reply()?.value32().into_iter().flatten().any(|atom| atom == atoms._NET_WM_PING) {
                return Ok(Self { server, window, sign: Sign::Ping(atoms) });
            }
            window = connection.query_tree(window)?.reply()?.parent;
        }
        let sign =
            if focus == server.root { Sign::None } else { Sign::Fetch(Fetches::watch(server, focus)?) };
        Ok(Self { server, window: focus, sign })
    }

    /// Waits for it, and is false if the window is still there and gave no sign.
    pub fn catches_up(self) -> Result<bool, Error> {
        let connection = &self.server.connection;
        match &self.sign {
            Sign::Ping(atoms) => {
                // The answer is sent to the root window.
                let listen = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
                connection.change_window_attributes(self.server.root, &listen)?;
                let data = [atoms._NET_WM_PING, CURRENT_TIME, self.window, 0, 0];
                let ping = ClientMessageEvent::new(32, self.window, atoms.WM_PROTOCOLS, data);
                connection.send_event(false, self.window, EventMask::NO_EVENT, ping)?;
                self.wait_until(|| {
                    while let Some(event) = connection.poll_for_event()? {
                        if matches!(event, Event::ClientMessage(answer) if answer.data.as_data32()[..3] == data[..3]) {
                            return Ok(true);
                        }
                    }
                    Ok(false)
                })
            }
            Sign::Fetch(fetches) => {
                let has_fetched = self.wait_until(|| Ok(fetches.one_within(Duration::ZERO)))?;
                let deadline = Instant::now() + PATIENCE;
                while fetches.one_within(SETTLING) && Instant::now() < deadline {}
                Ok(has_fetched)
            }
            Sign::None => {
                thread::sleep(SETTLING);
                Ok(true)
            }
        }
    }

    fn wait_until(&self, mut has_read: impl FnMut() -> Result<bool, Error>) -> Result<bool, Error> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            let is_gone = self.server.connection.get_window_attributes(self.window)?.reply().is_err();
            if is_gone || has_read()? {
                return Ok(true);
            }
            thread::sleep(POLLING);
        }
        Ok(false)
    }
}

/// Keys go to the window under the pointer if that is within the focus, as it always is with no window manager.
fn focused_window(server: &Server) -> Result<Window, ReplyError> {
    let focus = server.connection.get_input_focus()?.reply()?.focus;
    let mut window =
        if focus == NONE || focus == Window::from(InputFocus::POINTER_ROOT) { server.root } else { focus };
    loop {
        match server.connection.query_pointer(window)?.reply()?.child {
            NONE => return Ok(window),
            child => window = child,
        }
    }
}
