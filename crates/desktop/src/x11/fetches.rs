//! Tells when one client asks for the keyboard mapping. RECORD reports those two requests, and no keys.

use std::{sync::mpsc, thread, time::Duration};

use x11rb::{
    connection::{Connection, RequestConnection},
    protocol::{
        record::{ConnectionExt as _, Context, ExtRange, Range, Range8, Range16},
        xkb,
        xproto::{GET_KEYBOARD_MAPPING_REQUEST, Window},
    },
};

use super::Server;
use crate::Error;

pub struct Fetches<'a> {
    server: &'a Server,
    context: Context,
    reports: mpsc::Receiver<()>,
}

impl<'a> Fetches<'a> {
    /// Watches the client that owns the window.
    pub fn watch(server: &'a Server, window: Window) -> Result<Self, Error> {
        let connection = &server.connection;
        let only = |opcode| Range8 { first: opcode, last: opcode };
        let xkb =
            connection.extension_information(xkb::X11_EXTENSION_NAME)?.map_or(0, |xkb| xkb.major_opcode);
        let get_map = xkb::GET_MAP_REQUEST.into();
        let requests = Range {
            core_requests: only(GET_KEYBOARD_MAPPING_REQUEST),
            ext_requests: ExtRange { major: only(xkb), minor: Range16 { first: get_map, last: get_map } },
            ..Range::default()
        };
        let context = connection.generate_id()?;
        connection.record_create_context(context, 0, &[window], &[requests])?.check()?;
        let (report, reports) = mpsc::channel();
        let fetches = Self { server, context, reports };

        // The reports take up a whole connection, until the context is freed.
        let recorder = Server::open(Some(&server.name))?.connection;
        thread::spawn(move || {
            let replies = recorder.record_enable_context(context).into_iter().flatten();
            replies.map_while(Result::ok).try_for_each(|_| report.send(()))
        });
        // The first says that recording has begun.
        fetches.reports.recv().map_err(|_| Error::failed("the X server does not record"))?;
        Ok(fetches)
    }

    pub fn one_within(&self, time: Duration) -> bool {
        self.reports.recv_timeout(time).is_ok()
    }
}

impl Drop for Fetches<'_> {
    fn drop(&mut self) {
        // Closing the connection would free it too.
        let _ = self.server.connection.record_free_context(self.context).map(|freed| freed.check());
    }
}
