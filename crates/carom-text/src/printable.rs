//! Users' text, made safe to show on a terminal.

use std::fmt::{self, Display, Write};

/// Shows each control character as its JSON escape, so that a name can neither command the terminal
/// nor start a line of its own.
pub struct Printable<T>(pub T);

impl<T: Display> Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|c| match c.is_control() {
            true => write!(f, "\\u{:04x}", u32::from(c)),
            false => f.write_char(c),
        })
    }
}
