//! The picture that comes with a pin.

use base64::{Engine, engine::general_purpose::STANDARD};

use crate::{
    attachment::{Attachment, Upload},
    vocabulary::Intent,
};

const NAME_PREFIX: &str = "screenshot.";

/// The upload in a data URL, if it holds a picture.
pub fn from_data_url(url: &str) -> Option<Upload> {
    let (_, encoded) = url.strip_prefix("data:")?.split_once(";base64,")?;
    let bytes = STANDARD.decode(encoded).ok()?;
    let mime = picture_type(&bytes)?;
    let name = format!("{NAME_PREFIX}{}", mime.trim_start_matches("image/").replace("jpeg", "jpg"));
    Some(Upload { name, mime: mime.into(), intent: Intent::Reference, target: None, bytes })
}

/// The newest screenshot among an item's attachments.
pub fn among(attachments: &[Attachment]) -> Option<&Attachment> {
    attachments.iter().rfind(|file| file.intent == Intent::Reference && file.name.starts_with(NAME_PREFIX))
}

/// The media type of a picture that every model reads. It goes by the bytes, because a model's API refuses the
/// whole conversation over one picture whose label is wrong.
pub fn picture_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xFF, 0xD8, 0xFF, ..] => Some("image/jpeg"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}
