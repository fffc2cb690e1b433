//! The four actions. Their types are also the schemas of the tools' arguments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Display, Error, Format, Picture, chord::Chord, text};

const MAX_CLICKS: u8 = 3;

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Screenshot {
    #[serde(default)]
    pub format: Format,
    /// Windows only: a desktop's name. Default: the input desktop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub desktop: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Click {
    /// Pixels from the screenshot's left.
    #[schemars(range(min = 0))]
    pub x: i32,
    /// Pixels from the screenshot's top.
    #[schemars(range(min = 0))]
    pub y: i32,
    #[serde(default)]
    pub button: Button,
    /// 2 is a double click.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = MAX_CLICKS))]
    pub count: Option<u8>,
    /// Windows only: a desktop's name. Default: the input desktop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub desktop: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Button {
    #[default]
    Left,
    Right,
    Middle,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Type {
    /// Any Unicode. A newline presses Enter.
    #[schemars(length(max = text::MAX_CHARACTERS))]
    pub text: String,
    /// Windows only: a desktop's name. Default: the input desktop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub desktop: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Key {
    /// A key or a chord: Enter, F5, ctrl+shift+t.
    #[schemars(length(min = 1, max = Chord::MAX_CHARACTERS))]
    pub key: String,
    /// Windows only: a desktop's name. Default: the input desktop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub desktop: Option<String>,
}

impl Screenshot {
    pub fn take(&self) -> Result<Picture, Error> {
        self.take_on(&Display::default())
    }

    pub fn take_on(&self, display: &Display) -> Result<Picture, Error> {
        display.with_screen(self.desktop.as_deref(), |screen| screen.capture())?.encode(self.format)
    }
}

impl Click {
    pub fn perform(&self) -> Result<(), Error> {
        self.perform_on(&Display::default())
    }

    pub fn perform_on(&self, display: &Display) -> Result<(), Error> {
        let Self { x, y, button, .. } = *self;
        let count = self.count.unwrap_or(1);
        if !(1..=MAX_CLICKS).contains(&count) {
            return Err(Error::invalid(format!("`count` is {count}, and must be from 1 to {MAX_CLICKS}")));
        }
        display.with_screen(self.desktop.as_deref(), |screen| {
            let (width, height) = screen.size();
            let is_within = |place, length| u32::try_from(place).is_ok_and(|place| place < length);
            if !is_within(x, width) || !is_within(y, height) {
                return Err(Error::invalid(format!(
                    "({x}, {y}) is outside the screen, which is {width}x{height} with (0, 0) at the top left"
                )));
            }
            screen.click(x, y, button, count)
        })
    }
}

impl Type {
    pub fn perform(&self) -> Result<(), Error> {
        self.perform_on(&Display::default())
    }

    pub fn perform_on(&self, display: &Display) -> Result<(), Error> {
        let symbols = text::symbols(&self.text)?;
        display.with_screen(self.desktop.as_deref(), |screen| screen.write(&symbols))
    }
}

impl Key {
    pub fn perform(&self) -> Result<(), Error> {
        self.perform_on(&Display::default())
    }

    pub fn perform_on(&self, display: &Display) -> Result<(), Error> {
        let chord: Chord = self.key.parse()?;
        display.with_screen(self.desktop.as_deref(), |screen| screen.press(&chord))
    }

    /// The key as given, unless it is typed text. What names no key may be a password sent to the wrong tool.
    pub fn for_log(&self) -> String {
        match self.key.parse::<Chord>() {
            Ok(chord) if chord.is_text() => "(a character)".to_owned(),
            Ok(_) => self.key.clone(),
            Err(_) => "(an unknown key)".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json, to_value};

    use super::*;

    #[test]
    fn the_log_shows_keys_and_hides_text() {
        let logged = |key: &str| Key { key: key.to_owned(), desktop: None }.for_log();
        for key in ["Enter", "shift+Tab", "Ctrl+C", "ctrl++", "win"] {
            assert_eq!(logged(key), key);
        }
        for key in ["a", "É", "Shift+a", "+", "plus", " "] {
            assert_eq!(logged(key), "(a character)");
        }
        assert_eq!(logged("hunter2"), "(an unknown key)");
    }

    #[test]
    fn arguments_have_defaults() {
        let click: Click = from_value(json!({"x": 1, "y": 2})).unwrap();
        assert_eq!(to_value(click).unwrap(), json!({"x": 1, "y": 2, "button": "left"}));
        assert_eq!(from_value::<Screenshot>(json!({})).unwrap().format, Format::Png);
        assert_eq!(from_value::<Screenshot>(json!({"format": "jpg"})).unwrap().format, Format::Jpeg);
    }
}
