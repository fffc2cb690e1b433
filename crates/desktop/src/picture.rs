//! Screenshots as files.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;

/// Small text stays legible at this.
const JPEG_QUALITY: u8 = 85;

#[derive(Debug, Clone)]
pub struct Picture {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
    pub format: Format,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Format {
    #[default]
    Png,
    #[serde(alias = "jpg")]
    Jpeg,
}

impl Format {
    pub fn mime(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
        }
    }
}

/// Three bytes for each pixel, row by row from the top.
pub struct Pixels {
    pub rgb: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Pixels {
    pub fn encode(&self, format: Format) -> Result<Picture, Error> {
        let mut bytes = Vec::new();
        match format {
            Format::Png => self.write_png(&mut bytes),
            Format::Jpeg => self.write_jpeg(&mut bytes),
        }
        .map_err(|error| Error::failed(format!("cannot encode the screenshot: {error}")))?;
        Ok(Picture { bytes, width: self.width, height: self.height, format })
    }

    fn write_png(&self, bytes: &mut Vec<u8>) -> Result<(), Box<dyn std::error::Error>> {
        let mut encoder = png::Encoder::new(bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        // Screens repeat from row to row, and one filter is quicker than trying all five.
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb)?;
        Ok(writer.finish()?)
    }

    fn write_jpeg(&self, bytes: &mut Vec<u8>) -> Result<(), Box<dyn std::error::Error>> {
        let (width, height) = (self.width.try_into()?, self.height.try_into()?);
        let encoder = jpeg_encoder::Encoder::new(bytes, JPEG_QUALITY);
        Ok(encoder.encode(&self.rgb, width, height, jpeg_encoder::ColorType::Rgb)?)
    }
}
