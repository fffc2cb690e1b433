//! X11: GetImage for pictures, and XTEST for input. The root window spans all monitors.

mod fetches;
mod keyboard;
mod keymap;
mod reader;

use std::env;

use x11rb::{
    connection::{Connection, RequestConnection},
    errors::{ConnectionError, ParseError, ReplyError, ReplyOrIdError},
    image::{Image, PixelLayout},
    protocol::{
        xproto::{self, ConnectionExt as _, Window},
        xtest::{self, ConnectionExt as _},
    },
    rust_connection::RustConnection,
};

use crate::{
    Button, Error, Screen,
    chord::{Chord, Symbol},
    picture::Pixels,
};

pub struct Server {
    name: String,
    connection: RustConnection,
    root: Window,
    width: u16,
    height: u16,
}

impl Server {
    pub fn open(name: Option<&str>) -> Result<Self, Error> {
        let name = match name {
            Some(name) => name.to_owned(),
            None => session_display(|variable| env::var(variable).ok())?,
        };
        let (connection, screen) = RustConnection::connect(Some(&name)).map_err(|error| {
            Error::no_display(format!(
                "cannot open the X display {name}: {error}. Check DISPLAY and XAUTHORITY, and run the agent as \
                 the user who is signed in there"
            ))
        })?;
        // A service may be given XWayland's DISPLAY and none of Wayland's variables.
        if connection.extension_information("XWAYLAND")?.is_some() {
            return Err(wayland());
        }
        let xproto::Screen { root, width_in_pixels: width, height_in_pixels: height, .. } =
            connection.setup().roots[screen];
        Ok(Self { name, connection, root, width, height })
    }

    fn require(&self, extension: &'static str) -> Result<(), Error> {
        let lacking =
            || Error::unsupported(format!("input needs the X server's {extension} extension: enable it"));
        self.connection.extension_information(extension)?.map(drop).ok_or_else(lacking)
    }

    /// Returns once the server has handled the event.
    fn fake(&self, event: u8, detail: u8, (x, y): (i16, i16)) -> Result<(), Error> {
        Ok(self
            .connection
            .xtest_fake_input(event, detail, x11rb::CURRENT_TIME, self.root, x, y, 0)?
            .check()?)
    }
}

impl Screen for Server {
    fn size(&self) -> (u32, u32) {
        (self.width.into(), self.height.into())
    }

    fn capture(&self) -> Result<Pixels, Error> {
        let (image, visual) = Image::get(&self.connection, self.root, 0, 0, self.width, self.height)?;
        let depths = self.connection.setup().roots.iter().flat_map(|screen| &screen.allowed_depths);
        let layout = depths
            .flat_map(|depth| &depth.visuals)
            .find(|known| known.visual_id == visual)
            .and_then(|visual| PixelLayout::from_visual_type(*visual).ok())
            .ok_or_else(|| {
                Error::unsupported("the screen uses a palette: give it a depth of 16 bits or more")
            })?;

        let mut rgb = Vec::with_capacity(usize::from(self.width) * usize::from(self.height) * 3);
        for y in 0..self.height {
            for x in 0..self.width {
                let (red, green, blue) = layout.decode(image.get_pixel(x, y));
                rgb.extend_from_slice(&[(red >> 8) as u8, (green >> 8) as u8, (blue >> 8) as u8]);
            }
        }
        Ok(Pixels { rgb, width: self.width.into(), height: self.height.into() })
    }

    fn click(&self, x: i32, y: i32, button: Button, count: u8) -> Result<(), Error> {
        self.require(xtest::X11_EXTENSION_NAME)?;
        let meant = match button {
            Button::Left => 1,
            Button::Middle => 2,
            Button::Right => 3,
        };
        // XTEST presses physical buttons, and a left-handed user has swapped their meanings.
        let meanings = self.connection.get_pointer_mapping()?.reply()?.map;
        let physical = (1..=u8::MAX).zip(meanings).find(|(_, meaning)| *meaning == meant);
        let physical = physical.map_or(meant, |(physical, _)| physical);

        // No X screen is larger than 16 signed bits can say.
        let point = (x as i16, y as i16);
        self.fake(xproto::MOTION_NOTIFY_EVENT, 0, point)?;
        for _ in 0..count {
            self.fake(xproto::BUTTON_PRESS_EVENT, physical, point)?;
            self.fake(xproto::BUTTON_RELEASE_EVENT, physical, point)?;
        }
        Ok(())
    }

    fn write(&self, symbols: &[Symbol]) -> Result<(), Error> {
        keyboard::strike(self, &[], symbols)
    }

    fn press(&self, chord: &Chord) -> Result<(), Error> {
        keyboard::strike(self, &chord.modifiers, &[chord.symbol])
    }
}

fn session_display(variable: impl Fn(&str) -> Option<String>) -> Result<String, Error> {
    let variable = |name| variable(name).filter(|value| !value.is_empty());
    if variable("WAYLAND_DISPLAY").is_some() || variable("XDG_SESSION_TYPE").as_deref() == Some("wayland") {
        return Err(wayland());
    }
    variable("DISPLAY").ok_or_else(|| {
        Error::no_display(
            "there is no display, as DISPLAY is not set. Start the agent in the graphical session, or set \
             DISPLAY (often :0) and XAUTHORITY for it",
        )
    })
}

fn wayland() -> Error {
    Error::unsupported(
        "this session runs Wayland, which keeps the screen and input from other programs, even through \
         XWayland. Sign in to an X11 (Xorg) session. To use another X server, name it in DISPLAY, and unset \
         WAYLAND_DISPLAY and XDG_SESSION_TYPE",
    )
}

macro_rules! from_x11_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::failed(format!("a request to the X server failed: {error}"))
            }
        }
    )*};
}
from_x11_errors!(ConnectionError, ParseError, ReplyError, ReplyOrIdError);

#[cfg(test)]
mod tests {
    use super::*;

    fn display_with(variables: &[(&str, &str)]) -> Result<String, &'static str> {
        let variable =
            |name: &str| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
        session_display(variable).map_err(|error| error.code)
    }

    #[test]
    fn the_environment_names_the_display() {
        assert_eq!(display_with(&[("DISPLAY", ":7"), ("WAYLAND_DISPLAY", "")]), Ok(":7".to_owned()));
        assert_eq!(display_with(&[]), Err("ENODISPLAY"));
        assert_eq!(display_with(&[("DISPLAY", ":7"), ("WAYLAND_DISPLAY", "wayland-0")]), Err("ENOTSUP"));
        assert_eq!(display_with(&[("DISPLAY", ":7"), ("XDG_SESSION_TYPE", "wayland")]), Err("ENOTSUP"));
    }
}
