//! The names of keys, and chords such as `ctrl+shift+t`.

use std::str::FromStr;

use crate::Error;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chord {
    pub modifiers: Vec<Modifier>,
    pub symbol: Symbol,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Character(char),
    Named(Named),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Modifier {
    Control,
    Shift,
    Alt,
    Meta,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Named {
    Modifier(Modifier),
    /// From 1 to `LAST_FUNCTION_KEY`.
    Function(u8),
    Enter,
    Tab,
    Space,
    Escape,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Up,
    Down,
    Left,
    Right,
    CapsLock,
    NumLock,
    ScrollLock,
    PrintScreen,
    Pause,
    Menu,
}

const LAST_FUNCTION_KEY: u8 = 24;

/// The first of each key's names is the one that an error lists.
const NAMES: &[(Named, &[&str])] = &[
    (Named::Modifier(Modifier::Control), &["Ctrl", "Control", "Ctl"]),
    (Named::Modifier(Modifier::Shift), &["Shift"]),
    (Named::Modifier(Modifier::Alt), &["Alt", "Option", "Opt"]),
    (Named::Modifier(Modifier::Meta), &["Meta", "Cmd", "Command", "Super", "Win", "Windows"]),
    (Named::Enter, &["Enter", "Return"]),
    (Named::Tab, &["Tab"]),
    (Named::Space, &["Space", "Spacebar"]),
    (Named::Escape, &["Escape", "Esc"]),
    (Named::Backspace, &["Backspace"]),
    (Named::Delete, &["Delete", "Del"]),
    (Named::Insert, &["Insert", "Ins"]),
    (Named::Home, &["Home"]),
    (Named::End, &["End"]),
    (Named::PageUp, &["PageUp", "PgUp", "Prior"]),
    (Named::PageDown, &["PageDown", "PgDn", "PgDown", "Next"]),
    (Named::Up, &["Up", "ArrowUp", "UpArrow"]),
    (Named::Down, &["Down", "ArrowDown", "DownArrow"]),
    (Named::Left, &["Left", "ArrowLeft", "LeftArrow"]),
    (Named::Right, &["Right", "ArrowRight", "RightArrow"]),
    (Named::CapsLock, &["CapsLock"]),
    (Named::NumLock, &["NumLock"]),
    (Named::ScrollLock, &["ScrollLock"]),
    (Named::PrintScreen, &["PrintScreen", "Print", "PrtSc"]),
    (Named::Pause, &["Pause", "Break"]),
    (Named::Menu, &["Menu", "ContextMenu", "Apps"]),
];

const SPELLED_CHARACTERS: &[(&str, char)] =
    &[("plus", '+'), ("minus", '-'), ("equal", '='), ("comma", ','), ("period", '.'), ("slash", '/')];

impl Chord {
    pub const MAX_CHARACTERS: usize = 100;

    /// Whether it only types a character.
    pub fn is_text(&self) -> bool {
        matches!(self.symbol, Symbol::Character(_))
            && self.modifiers.iter().all(|held| *held == Modifier::Shift)
    }
}

impl FromStr for Chord {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.chars().nth(Self::MAX_CHARACTERS).is_some() {
            return Err(unknown_key());
        }
        if let Some(symbol) = symbol(text) {
            return Ok(Self { modifiers: Vec::new(), symbol });
        }

        let mut modifiers = Vec::new();
        let mut rest = text.trim();
        // A plus with nothing before it is the key itself, as in `ctrl++`.
        while let Some((name, after)) = rest.split_once('+').filter(|(name, _)| !name.is_empty()) {
            let Some(Symbol::Named(Named::Modifier(modifier))) = symbol(name) else {
                return Err(unknown_key());
            };
            if !modifiers.contains(&modifier) {
                modifiers.push(modifier);
            }
            rest = after.trim();
        }
        let symbol = match symbol(rest).ok_or_else(unknown_key)? {
            // `Ctrl+C` is written with a capital, and means no Shift.
            Symbol::Character(letter) if !modifiers.is_empty() => {
                Symbol::Character(letter.to_lowercase().next().unwrap_or(letter))
            }
            symbol => symbol,
        };
        Ok(Self { modifiers, symbol })
    }
}

fn symbol(name: &str) -> Option<Symbol> {
    match name.parse::<char>() {
        Ok('\n' | '\r') => return Some(Symbol::Named(Named::Enter)),
        Ok('\t') => return Some(Symbol::Named(Named::Tab)),
        Ok(character) => return (!character.is_control()).then_some(Symbol::Character(character)),
        Err(_) => {}
    }
    let name = name.replace([' ', '_', '-'], "");
    let is_it = |known: &str| known.eq_ignore_ascii_case(&name);
    let named = NAMES.iter().find(|(_, names)| names.iter().copied().any(is_it)).map(|(key, _)| *key);
    let function = (1..=LAST_FUNCTION_KEY).find(|number| is_it(&format!("F{number}"))).map(Named::Function);
    let spelled = SPELLED_CHARACTERS.iter().find(|(known, _)| is_it(known));
    named.or(function).map(Symbol::Named).or(spelled.map(|(_, character)| Symbol::Character(*character)))
}

/// It does not repeat the name, which may be text that was meant to be typed.
fn unknown_key() -> Error {
    let names: Vec<_> = NAMES.iter().map(|(_, names)| names[0]).collect();
    Error::invalid(format!(
        "unknown key. Give one character, F1 to F{LAST_FUNCTION_KEY}, or one of {}. A chord puts modifiers \
         before one key, as in ctrl+shift+t",
        names.join(", ")
    ))
}

#[cfg(test)]
mod tests {
    use super::{Modifier::*, *};

    #[test]
    fn chords_are_read_as_people_write_them() {
        let (character, named) = (Symbol::Character, Symbol::Named);
        let cases: &[(&str, &[Modifier], Symbol)] = &[
            ("a", &[], character('a')),
            ("A", &[], character('A')),
            ("+", &[], character('+')),
            (" ", &[], character(' ')),
            ("RETURN", &[], named(Named::Enter)),
            ("Page_Down", &[], named(Named::PageDown)),
            ("f24", &[], named(Named::Function(24))),
            ("win", &[], named(Named::Modifier(Meta))),
            ("Ctrl+Shift+T", &[Control, Shift], character('t')),
            ("Control+Alt+Delete", &[Control, Alt], named(Named::Delete)),
            (" cmd + É ", &[Meta], character('é')),
            ("ctrl++", &[Control], character('+')),
            ("ctrl + +", &[Control], character('+')),
            ("ctrl+plus", &[Control], character('+')),
            ("ctrl+control+-", &[Control], character('-')),
        ];
        for &(text, modifiers, symbol) in cases {
            assert_eq!(text.parse(), Ok(Chord { modifiers: modifiers.to_vec(), symbol }), "{text}");
        }
    }

    #[test]
    fn an_unknown_key_lists_the_known_ones() {
        for text in ["", "hunter2", "F0", "F25", "ctrl+", "a+b", "+a", "ctrl+++", "Enter+a", "\u{7}"] {
            let error = text.parse::<Chord>().unwrap_err();
            assert_eq!(error.code, "EINVAL");
            assert!(error.message.contains("PageUp") && !error.message.contains("hunter2"), "{text}");
        }
    }
}
