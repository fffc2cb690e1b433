//! A desktop of this process's window station.

use std::io;

use windows_sys::Win32::{
    Foundation::ERROR_INVALID_FUNCTION,
    System::{
        StationsAndDesktops::{CloseDesktop, HDESK, OpenDesktopW, OpenInputDesktop, SetThreadDesktop},
        SystemServices::MAXIMUM_ALLOWED,
    },
};

use super::last_error;
use crate::Error;

pub struct Desktop(HDESK);

// SAFETY: The handle belongs to the process, and any of its threads may use it.
unsafe impl Sync for Desktop {}

impl Desktop {
    pub fn receiving_input() -> Result<Self, Error> {
        // SAFETY: It takes no pointers.
        let handle = unsafe { OpenInputDesktop(0, 0, MAXIMUM_ALLOWED) };
        if !handle.is_null() {
            return Ok(Self(handle));
        }
        if io::Error::last_os_error().raw_os_error() == Some(ERROR_INVALID_FUNCTION.cast_signed()) {
            return Err(Error::no_display(
                "there is no display in a service or an SSH session: start the agent in a signed-in user's \
                 session, as a logon task does",
            ));
        }
        Err(last_error("open the input desktop"))
    }

    pub fn named(name: &str) -> Result<Self, Error> {
        if name.contains(['\0', '\\']) {
            return Err(Error::invalid("`desktop` is a name without its window station, such as Default"));
        }
        let wide: Vec<u16> = name.encode_utf16().chain([0]).collect();
        // SAFETY: The name ends in a zero, and outlives the call.
        let handle = unsafe { OpenDesktopW(wide.as_ptr(), 0, 0, MAXIMUM_ALLOWED) };
        if !handle.is_null() {
            return Ok(Self(handle));
        }
        if io::Error::last_os_error().kind() == io::ErrorKind::NotFound {
            let message = format!("there is no desktop named {name:?}: leave `desktop` out, or try Default");
            return Err(Error::new("ENOENT", message));
        }
        Err(last_error("open that desktop"))
    }

    /// Moves the calling thread there.
    pub fn join(&self) -> Result<(), Error> {
        // SAFETY: The handle is open.
        if unsafe { SetThreadDesktop(self.0) } == 0 { Err(last_error("join the desktop")) } else { Ok(()) }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // SAFETY: The handle is open, and is not used again.
        unsafe { CloseDesktop(self.0) };
    }
}
