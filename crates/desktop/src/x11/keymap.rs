//! Which key gives a symbol.

use std::collections::HashMap;

use x11rb::{
    NO_SYMBOL,
    connection::Connection,
    protocol::xproto::{ConnectionExt as _, Keycode},
};
use xkeysym::{RawKeysym, key};

use super::Server;
use crate::{
    Error,
    chord::{Modifier, Named, Symbol},
};

/// Added to a code point, it gives that character's keysym.
const UNICODE_KEYSYMS: RawKeysym = 0x0100_0000;

#[derive(Clone, Copy)]
pub struct Place {
    pub keycode: Keycode,
    pub needs_shift: bool,
}

/// The first layout's keys, plain and with Shift.
pub struct Keymap {
    places: HashMap<RawKeysym, Place>,
    /// Keycodes that mean nothing.
    pub spare: Vec<Keycode>,
}

impl Keymap {
    pub fn read(server: &Server) -> Result<Self, Error> {
        let connection = &server.connection;
        let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
        let mapping = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let modifiers = connection.get_modifier_mapping()?.reply()?.keycodes;
        let keys = (first..=last).zip(mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into()));

        let mut places = HashMap::new();
        for needs_shift in [false, true] {
            for (keycode, keysyms) in keys.clone() {
                if let Some(&keysym) = keysyms.get(usize::from(needs_shift)) {
                    places.entry(keysym).or_insert(Place { keycode, needs_shift });
                }
            }
        }
        let spare = keys
            .filter(|(keycode, keysyms)| {
                keysyms.iter().all(|keysym| *keysym == NO_SYMBOL) && !modifiers.contains(keycode)
            })
            .map(|(keycode, _)| keycode)
            .collect();
        Ok(Self { places, spare })
    }

    pub fn find(&self, symbol: Symbol) -> Option<Place> {
        self.places.get(&keysym(symbol)).copied()
    }

    pub fn modifier(&self, modifier: Modifier) -> Result<Keycode, Error> {
        let place = self.find(Symbol::Named(Named::Modifier(modifier)));
        let lacking = || Error::unsupported(format!("the keyboard layout has no left {modifier:?} key"));
        Ok(place.ok_or_else(lacking)?.keycode)
    }
}

pub fn keysym(symbol: Symbol) -> RawKeysym {
    let named = match symbol {
        Symbol::Character(latin @ ..='ÿ') => return latin.into(),
        Symbol::Character(character) => return UNICODE_KEYSYMS + u32::from(character),
        Symbol::Named(named) => named,
    };
    match named {
        Named::Modifier(Modifier::Control) => key::Control_L,
        Named::Modifier(Modifier::Shift) => key::Shift_L,
        Named::Modifier(Modifier::Alt) => key::Alt_L,
        Named::Modifier(Modifier::Meta) => key::Super_L,
        Named::Function(number) => key::F1 + u32::from(number - 1),
        Named::Enter => key::Return,
        Named::Tab => key::Tab,
        Named::Space => key::space,
        Named::Escape => key::Escape,
        Named::Backspace => key::BackSpace,
        Named::Delete => key::Delete,
        Named::Insert => key::Insert,
        Named::Home => key::Home,
        Named::End => key::End,
        Named::PageUp => key::Page_Up,
        Named::PageDown => key::Page_Down,
        Named::Up => key::Up,
        Named::Down => key::Down,
        Named::Left => key::Left,
        Named::Right => key::Right,
        Named::CapsLock => key::Caps_Lock,
        Named::NumLock => key::Num_Lock,
        Named::ScrollLock => key::Scroll_Lock,
        Named::PrintScreen => key::Print,
        Named::Pause => key::Pause,
        Named::Menu => key::Menu,
    }
}
