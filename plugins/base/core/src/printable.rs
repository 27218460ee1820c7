//! Keeps text from files and peers from commanding a terminal.

use std::fmt::{Display, Write};

/// `text` on one line, with each control character spelt as JSON spells it.
///
/// ```
/// assert_eq!(ochre_core::printable("\x1b[2Jhi"), r"\u001b[2Jhi");
/// ```
pub fn printable(text: impl Display) -> String {
    let mut line = String::new();
    for character in text.to_string().chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            write!(line, "\\u{:04x}", u32::from(character)).expect("a string takes any text");
        } else {
            line.push(character);
        }
    }
    line
}
