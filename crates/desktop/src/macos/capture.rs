//! Copies each monitor with `screencapture`.

use std::{fs::File, io::BufReader, process::Command};

use core_graphics::access::ScreenCaptureAccess;

use super::{Session, not_granted};
use crate::{
    Error,
    mosaic::{self, Area},
    picture::Pixels,
};

pub fn of(session: &Session) -> Result<Pixels, Error> {
    // Without the permission, the picture would show only the wallpaper. Asking lists the program in the settings.
    if !ScreenCaptureAccess.preflight() && !ScreenCaptureAccess.request() {
        return Err(not_granted("Screen Recording"));
    }
    let monitors: Result<Vec<_>, _> =
        session.monitors.iter().map(|area| of_monitor(*area).map(|pixels| (*area, pixels))).collect();
    let monitors = monitors.map_err(|error| Error::failed(format!("screencapture failed: {error}")))?;
    Ok(mosaic::assemble(session.whole, &monitors))
}

fn of_monitor(Area { left, top, width, height }: Area) -> Result<Pixels, Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("screen.png");
    let output = Command::new("/usr/sbin/screencapture")
        .args(["-x", "-t", "png", &format!("-R{left},{top},{width},{height}")])
        .arg(&file)
        .output()?;
    if !output.status.success() {
        return Err(format!("{} ({})", String::from_utf8_lossy(&output.stderr).trim(), output.status).into());
    }

    let mut decoder = png::Decoder::new(BufReader::new(File::open(file)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("the picture is too large")?];
    let frame = reader.next_frame(&mut samples)?;
    let rgb = samples.chunks_exact(frame.color_type.samples()).flat_map(|pixel| match *pixel {
        [red, green, blue, ..] => [red, green, blue],
        _ => [pixel[0]; 3],
    });
    Ok(Pixels { rgb: rgb.collect(), width: frame.width, height: frame.height })
}
