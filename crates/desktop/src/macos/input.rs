//! Clicks and keys, as Quartz events.

use std::{thread, time::Duration};

use core_graphics::{
    event::{
        CGEvent, CGEventFlags, CGEventTapLocation, CGEventType, CGKeyCode, CGMouseButton, EventField, KeyCode,
    },
    event_source::{CGEventSource, CGEventSourceStateID},
    geometry::CGPoint,
};
use enigo::{Enigo, NewConError, Settings};

use super::not_granted;
use crate::{
    Button, Error,
    chord::{Chord, Modifier, Named, Symbol},
};

/// The window server drops events that come too quickly.
const PACE: Duration = Duration::from_millis(3);

#[rustfmt::skip]
const FUNCTION_KEYS: [CGKeyCode; 20] = [
    KeyCode::F1, KeyCode::F2, KeyCode::F3, KeyCode::F4, KeyCode::F5, KeyCode::F6, KeyCode::F7,
    KeyCode::F8, KeyCode::F9, KeyCode::F10, KeyCode::F11, KeyCode::F12, KeyCode::F13, KeyCode::F14,
    KeyCode::F15, KeyCode::F16, KeyCode::F17, KeyCode::F18, KeyCode::F19, KeyCode::F20,
];

pub struct Input(CGEventSource);

impl Input {
    pub fn open() -> Result<Self, Error> {
        // Without the permission, events vanish in silence. Enigo checks it, and lists the program in the settings.
        if let Err(NewConError::NoPermission) = Enigo::new(&Settings::default()) {
            return Err(not_granted("Accessibility"));
        }
        // A private source knows nothing of Caps Lock, or of keys that the user holds.
        CGEventSource::new(CGEventSourceStateID::Private).map(Self).map_err(no_event)
    }

    pub fn click(&self, point: CGPoint, button: Button, count: u8) -> Result<(), Error> {
        let (button, down, up) = match button {
            Button::Left => (CGMouseButton::Left, CGEventType::LeftMouseDown, CGEventType::LeftMouseUp),
            Button::Right => (CGMouseButton::Right, CGEventType::RightMouseDown, CGEventType::RightMouseUp),
            Button::Middle => (CGMouseButton::Center, CGEventType::OtherMouseDown, CGEventType::OtherMouseUp),
        };
        let event = |kind| CGEvent::new_mouse_event(self.0.clone(), kind, point, button).map_err(no_event);
        let mut events = vec![event(CGEventType::MouseMoved)?];
        for number in 1..=count {
            for event in [event(down)?, event(up)?] {
                // This number makes a double click, and timing does not.
                event.set_integer_value_field(EventField::MOUSE_EVENT_CLICK_STATE, number.into());
                events.push(event);
            }
        }
        post(&events);
        Ok(())
    }

    /// A character is sent as itself, whatever the layout puts on the key that carries it.
    pub fn write(&self, symbol: Symbol) -> Result<(), Error> {
        let keycode = match symbol {
            Symbol::Named(named) => named_key(named)?,
            Symbol::Character(' ') => KeyCode::SPACE,
            Symbol::Character(_) => KeyCode::ANSI_A,
        };
        let events = self.stroke(keycode, CGEventFlags::empty())?;
        if let Symbol::Character(character) = symbol {
            events.iter().for_each(|event| event.set_string(character.encode_utf8(&mut [0; 4])));
        }
        post(&events);
        Ok(())
    }

    /// Every event is made before the first is posted, so an error leaves no key down.
    pub fn press(&self, chord: &Chord) -> Result<(), Error> {
        let keycode = match chord.symbol {
            Symbol::Named(named) => named_key(named)?,
            Symbol::Character(_) if chord.modifiers.is_empty() => return self.write(chord.symbol),
            Symbol::Character(character) => key_in_layout(character)?,
        };
        let (mut presses, mut releases, mut held) = (Vec::new(), Vec::new(), CGEventFlags::empty());
        for modifier in &chord.modifiers {
            let (keycode, flag) = modifier_key(*modifier);
            releases.insert(0, self.key_event(keycode, false, held)?);
            held |= flag;
            presses.push(self.key_event(keycode, true, held)?);
        }
        presses.extend(self.stroke(keycode, held)?);
        post(&presses);
        post(&releases);
        Ok(())
    }

    fn stroke(&self, keycode: CGKeyCode, held: CGEventFlags) -> Result<[CGEvent; 2], Error> {
        Ok([self.key_event(keycode, true, held)?, self.key_event(keycode, false, held)?])
    }

    fn key_event(&self, keycode: CGKeyCode, is_down: bool, held: CGEventFlags) -> Result<CGEvent, Error> {
        let event = CGEvent::new_keyboard_event(self.0.clone(), keycode, is_down).map_err(no_event)?;
        // Arrows and function keys come with these flags, and the system's shortcuts expect them.
        let own =
            event.get_flags() & (CGEventFlags::CGEventFlagSecondaryFn | CGEventFlags::CGEventFlagNumericPad);
        event.set_flags(own | held);
        Ok(event)
    }
}

fn post(events: &[CGEvent]) {
    for event in events {
        event.post(CGEventTapLocation::HID);
        thread::sleep(PACE);
    }
}

fn no_event((): ()) -> Error {
    Error::failed("macOS cannot make an input event: start the agent in a signed-in user's session")
}

fn key_in_layout(character: char) -> Result<CGKeyCode, Error> {
    // Enigo also answers 0 for what it cannot find. That key is A, or Q on a French keyboard.
    CGKeyCode::try_from(enigo::Key::Unicode(character))
        .ok()
        .filter(|keycode| *keycode != KeyCode::ANSI_A || matches!(character, 'a' | 'q'))
        .ok_or_else(|| Error::unsupported("the keyboard layout has no key for that chord's character"))
}

fn modifier_key(modifier: Modifier) -> (CGKeyCode, CGEventFlags) {
    match modifier {
        Modifier::Control => (KeyCode::CONTROL, CGEventFlags::CGEventFlagControl),
        Modifier::Shift => (KeyCode::SHIFT, CGEventFlags::CGEventFlagShift),
        Modifier::Alt => (KeyCode::OPTION, CGEventFlags::CGEventFlagAlternate),
        Modifier::Meta => (KeyCode::COMMAND, CGEventFlags::CGEventFlagCommand),
    }
}

fn named_key(named: Named) -> Result<CGKeyCode, Error> {
    let lacking = || Error::unsupported("a Mac's keyboard has no such key");
    Ok(match named {
        Named::Modifier(modifier) => modifier_key(modifier).0,
        Named::Function(number) => *FUNCTION_KEYS.get(usize::from(number - 1)).ok_or_else(lacking)?,
        Named::Enter => KeyCode::RETURN,
        Named::Tab => KeyCode::TAB,
        Named::Space => KeyCode::SPACE,
        Named::Escape => KeyCode::ESCAPE,
        Named::Backspace => KeyCode::DELETE,
        Named::Delete => KeyCode::FORWARD_DELETE,
        Named::Home => KeyCode::HOME,
        Named::End => KeyCode::END,
        Named::PageUp => KeyCode::PAGE_UP,
        Named::PageDown => KeyCode::PAGE_DOWN,
        Named::Up => KeyCode::UP_ARROW,
        Named::Down => KeyCode::DOWN_ARROW,
        Named::Left => KeyCode::LEFT_ARROW,
        Named::Right => KeyCode::RIGHT_ARROW,
        Named::CapsLock => KeyCode::CAPS_LOCK,
        Named::Insert
        | Named::NumLock
        | Named::ScrollLock
        | Named::PrintScreen
        | Named::Pause
        | Named::Menu => {
            return Err(lacking());
        }
    })
}
