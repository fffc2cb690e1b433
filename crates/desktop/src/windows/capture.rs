//! Copies the screen with GDI.

use std::{ffi::c_void, ptr::null_mut, slice};

use windows_sys::Win32::Graphics::Gdi::{
    BI_RGB, BITMAPINFO, BITMAPINFOHEADER, BitBlt, CAPTUREBLT, CreateCompatibleDC, CreateDIBSection,
    DIB_RGB_COLORS, DeleteDC, DeleteObject, GdiFlush, GetDC, ReleaseDC, SRCCOPY, SelectObject,
};

use super::{VirtualScreen, last_error};
use crate::{Error, Screen, picture::Pixels};

const ACTION: &str = "copy the screen";

pub fn of(screen: &VirtualScreen) -> Result<Pixels, Error> {
    let VirtualScreen { left, top, width, height } = *screen;
    let header = BITMAPINFOHEADER {
        biSize: size_of::<BITMAPINFOHEADER>() as u32,
        biWidth: width,
        // A negative height puts the top row first.
        biHeight: -height,
        biPlanes: 1,
        biBitCount: 32,
        biCompression: BI_RGB,
        ..Default::default()
    };
    let format = BITMAPINFO { bmiHeader: header, ..Default::default() };
    let mut bits = null_mut();

    // SAFETY: Each handle is checked before use and freed once, by its own function. The context is dropped before
    // the bitmap that is selected into it. `bits` points at four bytes for each pixel while the bitmap lives, and
    // GDI has finished writing them after the flush.
    let rgb = unsafe {
        let source = Handle::new(GetDC(null_mut()), |context| ReleaseDC(null_mut(), context))?;
        let bitmap = CreateDIBSection(source.raw, &format, DIB_RGB_COLORS, &mut bits, null_mut(), 0);
        let bitmap = Handle::new(bitmap, |bitmap| DeleteObject(bitmap))?;
        let copy = Handle::new(CreateCompatibleDC(source.raw), |context| DeleteDC(context))?;
        // Without CAPTUREBLT, layered windows such as tooltips are left out.
        if SelectObject(copy.raw, bitmap.raw).is_null()
            || BitBlt(copy.raw, 0, 0, width, height, source.raw, left, top, SRCCOPY | CAPTUREBLT) == 0
        {
            return Err(last_error(ACTION));
        }
        GdiFlush();
        let pixels = slice::from_raw_parts(bits.cast::<[u8; 4]>(), width as usize * height as usize);
        pixels.iter().flat_map(|&[blue, green, red, _]| [red, green, blue]).collect()
    };
    let (width, height) = screen.size();
    Ok(Pixels { rgb, width, height })
}

struct Handle {
    raw: *mut c_void,
    free: fn(*mut c_void) -> i32,
}

impl Handle {
    fn new(raw: *mut c_void, free: fn(*mut c_void) -> i32) -> Result<Self, Error> {
        if raw.is_null() { Err(last_error(ACTION)) } else { Ok(Self { raw, free }) }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        (self.free)(self.raw);
    }
}
