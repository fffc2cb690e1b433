//! Screenshots and input on X11, Windows and macOS.
//!
//! A screenshot shows all monitors, and a click is given in that picture's pixels. Every call blocks. Make one at a
//! time, because there is one keyboard.

mod actions;
mod chord;
mod error;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(any(target_os = "macos", test))]
mod mosaic;
mod picture;
mod text;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;

pub use crate::{
    actions::{Button, Click, Key, Screenshot, Type},
    error::Error,
    picture::{Format, Picture},
};
use crate::{
    chord::{Chord, Symbol},
    picture::Pixels,
};

/// Where an action takes place. The default is the display of this process's session.
#[derive(Debug, Clone, Default)]
pub struct Display {
    #[cfg(not(any(windows, target_os = "macos")))]
    name: Option<String>,
}

impl Display {
    /// The X server of that name, such as `:1`, whatever the environment says.
    #[cfg(not(any(windows, target_os = "macos")))]
    pub fn x11(name: &str) -> Self {
        Self { name: Some(name.to_owned()) }
    }

    fn with_screen<T: Send>(
        &self,
        desktop: Option<&str>,
        act: impl FnOnce(&dyn Screen) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let desktop = desktop.filter(|name| !name.is_empty());
        if desktop.is_some() && !cfg!(windows) {
            return Err(Error::unsupported("only Windows has named desktops: leave `desktop` out"));
        }
        #[cfg(windows)]
        return windows::on_desktop(desktop, act);
        #[cfg(target_os = "macos")]
        return act(&macos::Session::open()?);
        #[cfg(not(any(windows, target_os = "macos")))]
        return act(&x11::Server::open(self.name.as_deref())?);
    }
}

/// What each platform provides. Arguments have been checked, and points count from the picture's top left.
trait Screen {
    fn size(&self) -> (u32, u32);
    fn capture(&self) -> Result<Pixels, Error>;
    fn click(&self, x: i32, y: i32, button: Button, count: u8) -> Result<(), Error>;
    fn write(&self, symbols: &[Symbol]) -> Result<(), Error>;
    fn press(&self, chord: &Chord) -> Result<(), Error>;
}
