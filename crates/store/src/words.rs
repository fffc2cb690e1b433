//! What counts as a word, for the search of every engine.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// "pay" finds "payment", but "41" does not find "410", nor "a" half of the store.
pub fn is_prefix(word: &str) -> bool {
    word.chars().rev().take_while(|letter| letter.is_alphabetic()).count() >= 3
}

/// Sets apart each character of a script that is written without spaces, so that any run of them, however
/// short, is found as a phrase. Full-width and half-width forms become the ordinary ones.
pub fn spaced(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut spaced = String::with_capacity(text.len() * 2);
    for letter in text.nfkc() {
        if is_unspaced_script(letter) || is_emoji(letter) {
            spaced.extend([' ', letter, ' ']);
        } else {
            spaced.push(letter);
        }
    }
    spaced.into()
}

fn is_unspaced_script(letter: char) -> bool {
    matches!(letter,
        '\u{0E00}'..='\u{0EFF}' // Thai, Lao
        | '\u{3005}'..='\u{3007}' | '\u{3040}'..='\u{30FF}' | '\u{31F0}'..='\u{31FF}' // kana
        | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}' // Han
        | '\u{AC00}'..='\u{D7AF}' // Hangul, whose particles attach to the word
    )
}

/// Symbols are indexed, so each must be kept from joining the word beside it.
pub fn is_emoji(letter: char) -> bool {
    matches!(letter, '©' | '®' | '°' | '\u{2300}'..='\u{27BF}' | '\u{2B00}'..='\u{2BFF}' | '\u{FFFD}' | '\u{1F000}'..='\u{1FAFF}')
}
