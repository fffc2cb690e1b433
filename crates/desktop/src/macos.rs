//! macOS: `screencapture` for pictures, and Quartz events for input. Both are in points, so a Retina monitor's
//! picture is scaled down.

mod capture;
mod input;

use core_graphics::{display::CGDisplay, geometry::CGPoint};

use self::input::Input;
use crate::{
    Button, Error, Screen,
    chord::{Chord, Symbol},
    mosaic::Area,
    picture::Pixels,
};

pub struct Session {
    monitors: Vec<Area>,
    whole: Area,
}

impl Session {
    pub fn open() -> Result<Self, Error> {
        let monitors: Vec<_> =
            CGDisplay::active_displays().unwrap_or_default().into_iter().map(area).collect();
        let whole = monitors.iter().copied().reduce(Area::union).ok_or_else(|| {
            Error::no_display(
                "there is no display: wake it, and start the agent in a signed-in user's session, as a launch \
                 agent does",
            )
        })?;
        Ok(Self { monitors, whole })
    }
}

impl Screen for Session {
    fn size(&self) -> (u32, u32) {
        (self.whole.width, self.whole.height)
    }

    fn capture(&self) -> Result<Pixels, Error> {
        capture::of(self)
    }

    fn click(&self, x: i32, y: i32, button: Button, count: u8) -> Result<(), Error> {
        let point = CGPoint::new((self.whole.left + x).into(), (self.whole.top + y).into());
        Input::open()?.click(point, button, count)
    }

    fn write(&self, symbols: &[Symbol]) -> Result<(), Error> {
        let input = Input::open()?;
        symbols.iter().try_for_each(|symbol| input.write(*symbol))
    }

    fn press(&self, chord: &Chord) -> Result<(), Error> {
        Input::open()?.press(chord)
    }
}

fn area(display: u32) -> Area {
    let bounds = CGDisplay::new(display).bounds();
    let (corner, size) = (bounds.origin, bounds.size);
    Area { left: corner.x as i32, top: corner.y as i32, width: size.width as u32, height: size.height as u32 }
}

fn not_granted(permission: &str) -> Error {
    Error::new(
        "EACCES",
        format!(
            "macOS has not granted {permission}. In System Settings > Privacy & Security > {permission}, allow \
             loopback, or the terminal that started it. Then restart the agent"
        ),
    )
}
