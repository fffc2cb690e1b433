//! Presses keys. What the layout lacks is lent a spare keycode for as long as the window needs to read it.

use x11rb::{
    NO_SYMBOL,
    protocol::{
        xkb::{self, ConnectionExt as _, Group},
        xproto::{ConnectionExt as _, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Keycode, ModMask},
        xtest,
    },
};
use xkeysym::RawKeysym;

use super::{
    Server,
    keymap::{Keymap, Place, keysym},
    reader::Reader,
};
use crate::{
    Error,
    chord::{Modifier, Symbol},
};

/// Strikes each symbol with those modifiers held.
pub fn strike(server: &Server, modifiers: &[Modifier], mut symbols: &[Symbol]) -> Result<(), Error> {
    server.require(xtest::X11_EXTENSION_NAME)?;
    server.require(xkb::X11_EXTENSION_NAME)?;
    let keymap = Keymap::read(server)?;
    let shift = keymap.modifier(Modifier::Shift)?;
    let held = modifiers.iter().map(|modifier| keymap.modifier(*modifier)).collect::<Result<Vec<_>, _>>()?;
    if keymap.spare.is_empty() && symbols.iter().any(|symbol| keymap.find(*symbol).is_none()) {
        return Err(Error::unsupported(
            "the keyboard layout lacks one of these keys and has no spare keycode: choose a layout that has it",
        ));
    }

    // Named keys leave the locks alone, so that CapsLock can change them.
    let has_characters = symbols.iter().any(|symbol| matches!(symbol, Symbol::Character(_)));
    let _unlocked = has_characters.then(|| Unlocked::new(server)).transpose()?;
    let mut loans = Loans { server, keycodes: Vec::new() };
    while !symbols.is_empty() {
        let Batch { places, lent } = Batch::first_of(symbols, &keymap);
        symbols = &symbols[places.len()..];

        let reader = (!lent.is_empty()).then(|| Reader::find(server)).transpose()?;
        loans.lend(&lent)?;
        for Place { keycode, needs_shift } in places {
            let added_shift = (needs_shift && !held.contains(&shift)).then_some(shift);
            press_together(server, &[&held, added_shift.as_slice(), &[keycode]].concat())?;
        }
        if let Some(reader) = reader
            && !reader.catches_up()?
            && !symbols.is_empty()
        {
            return Err(Error::failed(
                "the focused window does not read its keys, so only part of the text was typed. Take a \
                 screenshot to see how much",
            ));
        }
    }
    Ok(())
}

/// Every key is released, whatever became of the presses.
fn press_together(server: &Server, keycodes: &[Keycode]) -> Result<(), Error> {
    let mut result = keycodes.iter().try_for_each(|keycode| server.fake(KEY_PRESS_EVENT, *keycode, (0, 0)));
    for keycode in keycodes.iter().rev() {
        result = result.and(server.fake(KEY_RELEASE_EVENT, *keycode, (0, 0)));
    }
    result
}

/// As many symbols as one use of the spare keycodes can type.
#[derive(Default)]
struct Batch {
    places: Vec<Place>,
    lent: Vec<(Keycode, RawKeysym)>,
}

impl Batch {
    fn first_of(symbols: &[Symbol], keymap: &Keymap) -> Self {
        let mut batch = Self::default();
        for &symbol in symbols {
            let Some(place) = keymap.find(symbol).or_else(|| batch.borrow(keysym(symbol), keymap)) else {
                break;
            };
            batch.places.push(place);
        }
        batch
    }

    fn borrow(&mut self, keysym: RawKeysym, keymap: &Keymap) -> Option<Place> {
        let index = self.lent.iter().position(|(_, lent)| *lent == keysym).unwrap_or(self.lent.len());
        let keycode = *keymap.spare.get(index)?;
        if index == self.lent.len() {
            self.lent.push((keycode, keysym));
        }
        Some(Place { keycode, needs_shift: false })
    }
}

/// Spare keycodes that have a meaning until this is dropped.
struct Loans<'a> {
    server: &'a Server,
    keycodes: Vec<Keycode>,
}

impl Loans<'_> {
    fn lend(&mut self, meanings: &[(Keycode, RawKeysym)]) -> Result<(), Error> {
        if meanings.is_empty() {
            return Ok(());
        }
        let connection = &self.server.connection;
        // Under a grab, no client can fetch a mapping that is half changed.
        connection.grab_server()?;
        let changed = meanings.iter().try_for_each(|&(keycode, keysym)| {
            if !self.keycodes.contains(&keycode) {
                self.keycodes.push(keycode);
            }
            // On both levels, because the server would turn a lone capital into a small letter.
            connection.change_keyboard_mapping(1, keycode, 2, &[keysym; 2])?.check()
        });
        connection.ungrab_server()?.check()?;
        Ok(changed?)
    }
}

impl Drop for Loans<'_> {
    fn drop(&mut self) {
        let blanks: Vec<_> = self.keycodes.iter().map(|keycode| (*keycode, NO_SYMBOL)).collect();
        // This fails only if the server is gone, and its mapping with it.
        let _ = self.lend(&blanks);
    }
}

/// Caps Lock is off and the first layout is chosen, until this is dropped.
struct Unlocked<'a> {
    server: &'a Server,
    before: xkb::GetStateReply,
}

impl<'a> Unlocked<'a> {
    fn new(server: &'a Server) -> Result<Self, Error> {
        server.connection.xkb_use_extension(1, 0)?.reply()?;
        let before = server.connection.xkb_get_state(xkb::ID::USE_CORE_KBD.into())?.reply()?;
        let unlocked = Self { server, before };
        unlocked.lock(ModMask::default(), Group::M1)?;
        Ok(unlocked)
    }

    fn lock(&self, modifiers: ModMask, layout: Group) -> Result<(), Error> {
        // Mod2 is Num Lock, which changes no key that is used here.
        let affected = ModMask::from(u16::from(self.before.locked_mods) & !u16::from(ModMask::M2));
        let (keyboard, no_latches) = (xkb::ID::USE_CORE_KBD.into(), ModMask::default());
        let connection = &self.server.connection;
        Ok(connection
            .xkb_latch_lock_state(
                keyboard,
                affected,
                modifiers & affected,
                true,
                layout,
                no_latches,
                false,
                0,
            )?
            .check()?)
    }
}

impl Drop for Unlocked<'_> {
    fn drop(&mut self) {
        // This fails only if the server is gone.
        let _ = self.lock(self.before.locked_mods, self.before.locked_group);
    }
}
