//! Windows: GDI for pictures, and SendInput for input, on a thread that has joined the desktop.

mod capture;
mod desktop;
mod input;

use std::{io, thread};

use windows_sys::Win32::{
    Foundation::{ERROR_ACCESS_DENIED, ERROR_INVALID_HANDLE},
    UI::{
        HiDpi::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE, SetThreadDpiAwarenessContext},
        WindowsAndMessaging::{
            GetSystemMetrics, SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN, SM_XVIRTUALSCREEN, SM_YVIRTUALSCREEN,
        },
    },
};

use self::desktop::Desktop;
use crate::{
    Button, Error, Screen,
    chord::{Chord, Symbol},
    picture::Pixels,
};

pub fn on_desktop<T: Send>(
    name: Option<&str>,
    act: impl FnOnce(&dyn Screen) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    // It is closed after the thread has ended, because a desktop in use cannot be.
    let desktop = name.map_or_else(Desktop::receiving_input, Desktop::named)?;
    // Only a thread that has no windows or hooks may change its desktop.
    thread::scope(|scope| {
        let on_thread = scope.spawn(|| {
            desktop.join()?;
            act(&VirtualScreen::measure()?)
        });
        on_thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The rectangle around all monitors. Its corner is negative if one is left of the primary, or above it.
struct VirtualScreen {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
}

impl VirtualScreen {
    fn measure() -> Result<Self, Error> {
        // SAFETY: It takes a constant. From here on, this thread's coordinates are unscaled pixels.
        unsafe { SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE) };
        let [left, top, width, height] =
            [SM_XVIRTUALSCREEN, SM_YVIRTUALSCREEN, SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN].map(metric);
        if width <= 0 || height <= 0 {
            return Err(Error::no_display("this session has no display: connect a monitor"));
        }
        Ok(Self { left, top, width, height })
    }
}

impl Screen for VirtualScreen {
    fn size(&self) -> (u32, u32) {
        (self.width.unsigned_abs(), self.height.unsigned_abs())
    }

    fn capture(&self) -> Result<Pixels, Error> {
        capture::of(self)
    }

    fn click(&self, x: i32, y: i32, button: Button, count: u8) -> Result<(), Error> {
        input::click(self.left + x, self.top + y, button, count)
    }

    fn write(&self, symbols: &[Symbol]) -> Result<(), Error> {
        symbols.iter().try_for_each(|symbol| input::write(*symbol))
    }

    fn press(&self, chord: &Chord) -> Result<(), Error> {
        input::press(chord)
    }
}

fn metric(index: i32) -> i32 {
    // SAFETY: Any index is allowed.
    unsafe { GetSystemMetrics(index) }
}

/// Why this thread's last call failed.
fn last_error(action: &str) -> Error {
    let error = io::Error::last_os_error();
    match error.raw_os_error().map(i32::cast_unsigned) {
        // GDI reports a desktop that is not shown as an invalid handle.
        Some(ERROR_ACCESS_DENIED | ERROR_INVALID_HANDLE) => Error::new(
            "EACCES",
            format!(
                "cannot {action}: {error}. The desktop must be the one on the screen, and the lock screen and \
                 UAC prompts are closed to a user's programs: unlock the machine, or reconnect its session"
            ),
        ),
        _ => Error::failed(format!("cannot {action}: {error}")),
    }
}
