//! Text as the keys that type it.

use crate::{
    Error,
    chord::{Named, Symbol},
};

pub const MAX_CHARACTERS: usize = 10_000;

pub fn symbols(text: &str) -> Result<Vec<Symbol>, Error> {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(Error::invalid(format!("`text` is over {MAX_CHARACTERS} characters: type it in parts")));
    }
    let symbol = |character: char| match character {
        '\n' | '\r' => Ok(Symbol::Named(Named::Enter)),
        '\t' => Ok(Symbol::Named(Named::Tab)),
        _ if character.is_control() => Err(Error::invalid(
            "`text` holds a control character, so nothing was typed: press keys such as Escape by name",
        )),
        _ => Ok(Symbol::Character(character)),
    };
    text.replace("\r\n", "\n").chars().map(symbol).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_ending_is_one_enter() {
        assert_eq!(symbols("\r\n\n\r").unwrap(), [Symbol::Named(Named::Enter); 3]);
    }

    #[test]
    fn refusals_do_not_repeat_the_text() {
        assert!(symbols(&"é".repeat(MAX_CHARACTERS)).is_ok());
        for text in ["secret\u{1b}".to_owned(), "secret".repeat(MAX_CHARACTERS)] {
            let error = symbols(&text).unwrap_err();
            assert_eq!(error.code, "EINVAL");
            assert!(!error.message.contains("secret"));
        }
    }
}
