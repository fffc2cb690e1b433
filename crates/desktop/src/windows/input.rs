//! Clicks and keys, by SendInput.

use std::ptr::null_mut;

use windows_sys::Win32::UI::{
    Input::KeyboardAndMouse::*,
    WindowsAndMessaging::{GetForegroundWindow, GetWindowThreadProcessId, SM_SWAPBUTTON, SetCursorPos},
};

use super::{last_error, metric};
use crate::{
    Button, Error,
    chord::{Chord, Modifier, Named, Symbol},
};

/// Without their flag, these would be the keys of the number pad.
const EXTENDED_KEYS: &[VIRTUAL_KEY] = &[
    VK_INSERT,
    VK_DELETE,
    VK_HOME,
    VK_END,
    VK_PRIOR,
    VK_NEXT,
    VK_UP,
    VK_DOWN,
    VK_LEFT,
    VK_RIGHT,
    VK_LWIN,
    VK_APPS,
    VK_NUMLOCK,
    VK_SNAPSHOT,
];

pub fn click(x: i32, y: i32, button: Button, count: u8) -> Result<(), Error> {
    // SAFETY: It takes no pointers.
    if unsafe { SetCursorPos(x, y) } == 0 {
        return Err(last_error("move the pointer"));
    }
    // SendInput presses physical buttons, and a left-handed user has swapped their meanings.
    let flags = match (button, metric(SM_SWAPBUTTON) != 0) {
        (Button::Left, false) | (Button::Right, true) => [MOUSEEVENTF_LEFTDOWN, MOUSEEVENTF_LEFTUP],
        (Button::Right, false) | (Button::Left, true) => [MOUSEEVENTF_RIGHTDOWN, MOUSEEVENTF_RIGHTUP],
        (Button::Middle, _) => [MOUSEEVENTF_MIDDLEDOWN, MOUSEEVENTF_MIDDLEUP],
    };
    let [down, up] = flags.map(|flags| INPUT {
        r#type: INPUT_MOUSE,
        Anonymous: INPUT_0 { mi: MOUSEINPUT { dwFlags: flags, ..Default::default() } },
    });
    (0..count).try_for_each(|_| send(&[down]).and(send(&[up])))
}

/// A character is sent as itself, so that neither the layout nor Caps Lock bears on it.
pub fn write(symbol: Symbol) -> Result<(), Error> {
    match symbol {
        Symbol::Named(named) => press_together(&[virtual_key(named)]),
        Symbol::Character(character) => character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| {
            send(&[0, KEYEVENTF_KEYUP].map(|flags| key_event(0, *unit, KEYEVENTF_UNICODE | flags)))
        }),
    }
}

pub fn press(chord: &Chord) -> Result<(), Error> {
    let mut modifiers = chord.modifiers.clone();
    let key = match chord.symbol {
        Symbol::Named(Named::Delete)
            if modifiers.contains(&Modifier::Control) && modifiers.contains(&Modifier::Alt) =>
        {
            return Err(Error::unsupported(
                "Windows takes Ctrl+Alt+Delete only from a real keyboard. For Task Manager, press ctrl+shift+esc",
            ));
        }
        Symbol::Named(named) => virtual_key(named),
        Symbol::Character(character) => match key_in_layout(character) {
            Some((key, needed)) => {
                modifiers.extend(needed.into_iter().filter(|needed| !chord.modifiers.contains(needed)));
                key
            }
            None if modifiers.is_empty() => return write(chord.symbol),
            // Shortcuts go by these codes in layouts that have no Latin letters.
            None if character.is_ascii_alphanumeric() => character.to_ascii_uppercase() as VIRTUAL_KEY,
            None => {
                return Err(Error::unsupported("the keyboard layout has no key for that chord's character"));
            }
        },
    };
    let held = modifiers.into_iter().map(|modifier| virtual_key(Named::Modifier(modifier)));
    press_together(&held.chain([key]).collect::<Vec<_>>())
}

/// Every key is released, whatever became of the presses.
fn press_together(keys: &[VIRTUAL_KEY]) -> Result<(), Error> {
    let layout = focused_layout();
    let event = |key: &VIRTUAL_KEY, flags| {
        // SAFETY: The system checks the layout's handle.
        let scan_code = unsafe { MapVirtualKeyExW((*key).into(), MAPVK_VK_TO_VSC, layout) };
        let extended = if EXTENDED_KEYS.contains(key) { KEYEVENTF_EXTENDEDKEY } else { 0 };
        key_event(*key, scan_code as u16, flags | extended)
    };
    let presses: Vec<_> = keys.iter().map(|key| event(key, 0)).collect();
    let releases: Vec<_> = keys.iter().rev().map(|key| event(key, KEYEVENTF_KEYUP)).collect();
    send(&presses).and(send(&releases))
}

fn key_event(key: VIRTUAL_KEY, scan_code: u16, flags: KEYBD_EVENT_FLAGS) -> INPUT {
    let event = KEYBDINPUT { wVk: key, wScan: scan_code, dwFlags: flags, ..Default::default() };
    INPUT { r#type: INPUT_KEYBOARD, Anonymous: INPUT_0 { ki: event } }
}

fn send(events: &[INPUT]) -> Result<(), Error> {
    let count = events.len() as u32;
    // SAFETY: The pointer, count and size describe the slice.
    let sent = unsafe { SendInput(count, events.as_ptr(), size_of::<INPUT>() as i32) };
    if sent == count { Ok(()) } else { Err(last_error("send input")) }
}

/// Each thread has its own layout.
fn focused_layout() -> HKL {
    // SAFETY: The process id may be left out. With no window the thread is 0, which means this one.
    unsafe { GetKeyboardLayout(GetWindowThreadProcessId(GetForegroundWindow(), null_mut())) }
}

fn key_in_layout(character: char) -> Option<(VIRTUAL_KEY, Vec<Modifier>)> {
    let unit = u16::try_from(character).ok()?;
    // SAFETY: The system checks the layout's handle.
    let found = unsafe { VkKeyScanExW(unit, focused_layout()) };
    let [key, state] = u16::try_from(found).ok()?.to_le_bytes();
    let bits = [(1, Modifier::Shift), (2, Modifier::Control), (4, Modifier::Alt)];
    let needed = bits.into_iter().filter(|(bit, _)| state & bit != 0).map(|(_, modifier)| modifier);
    Some((key.into(), needed.collect()))
}

fn virtual_key(named: Named) -> VIRTUAL_KEY {
    match named {
        Named::Modifier(Modifier::Control) => VK_LCONTROL,
        Named::Modifier(Modifier::Shift) => VK_LSHIFT,
        Named::Modifier(Modifier::Alt) => VK_LMENU,
        Named::Modifier(Modifier::Meta) => VK_LWIN,
        Named::Function(number) => VK_F1 + u16::from(number - 1),
        Named::Enter => VK_RETURN,
        Named::Tab => VK_TAB,
        Named::Space => VK_SPACE,
        Named::Escape => VK_ESCAPE,
        Named::Backspace => VK_BACK,
        Named::Delete => VK_DELETE,
        Named::Insert => VK_INSERT,
        Named::Home => VK_HOME,
        Named::End => VK_END,
        Named::PageUp => VK_PRIOR,
        Named::PageDown => VK_NEXT,
        Named::Up => VK_UP,
        Named::Down => VK_DOWN,
        Named::Left => VK_LEFT,
        Named::Right => VK_RIGHT,
        Named::CapsLock => VK_CAPITAL,
        Named::NumLock => VK_NUMLOCK,
        Named::ScrollLock => VK_SCROLL,
        Named::PrintScreen => VK_SNAPSHOT,
        Named::Pause => VK_PAUSE,
        Named::Menu => VK_APPS,
    }
}
